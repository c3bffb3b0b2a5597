//! The exports that answer RPCs and hooks.

use serde::Deserialize;
use set3d_protocol::{Allowance, Queue, Rate};
use set3d_referee::{
    admin,
    services::{self, Caller},
};

use crate::{
    INPUT,
    host::{Nakama, reply},
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Rpc { user_id: String, id: String, payload: String },
    CheckWrite { collection: String, key: String },
    Ticket { user_id: String, queue: String, fresh: bool },
    Matched { queue: Queue, users: Vec<String> },
    Admin(admin::Command),
}

/// Answers the [`Request`] in the input, through the import `reply`.
#[unsafe(no_mangle)]
pub extern "C" fn serve(now: f64) {
    let (host, now) = (&mut Nakama, now as u64);
    let Ok(request) = serde_json::from_slice(&INPUT.take()) else { return };
    match request {
        Request::Rpc { user_id, id, payload } => {
            services::rpc(host, &Caller { user_id, now }, &id, &payload).inspect(reply);
        }
        Request::CheckWrite { collection, key } => {
            reply(&services::check_client_write(&collection, &key))
        }
        Request::Ticket { user_id, queue, fresh } => {
            reply(&services::ticket(host, &Caller { user_id, now }, &queue, fresh));
        }
        Request::Matched { queue, users } => reply(&services::matched(host, queue, users, now)),
        Request::Admin(command) => reply(&admin::run(host, now, command)),
    }
}

/// Counts one request against an allowance and returns the new allowance, or -1 if it is over the
/// limit. `kind` is 0 for match data, 1 for a join and 2 for any other request.
#[unsafe(no_mangle)]
pub extern "C" fn allow(kind: usize, allowance: f64, now: f64) -> f64 {
    let rate = [Rate::MESSAGES, Rate::JOINS].get(kind).copied().unwrap_or(Rate::REQUESTS);
    let mut allowance = Allowance(allowance as u64);
    if allowance.take(rate, now as u64) { allowance.0 as f64 } else { -1.0 }
}
