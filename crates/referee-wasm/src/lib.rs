//! The referee behind a handful of exports, for the Nakama module in `nakama/`.
//!
//! Nakama interprets this as JavaScript, so the busy path, match data in and out, crosses as plain
//! bytes. Everything else crosses as JSON. It is built twice, with one of its two features each
//! time, and an instance is one match or else serves RPCs.

mod host;
#[cfg(feature = "services")]
mod services;

use std::cell::RefCell;

use serde::Deserialize;
use set3d_protocol::{CloseReason, JoinMetadata, nakama::socket::Presence};
use set3d_referee::{Connection, Departure, Incoming, MatchHandler, Terms};

use host::{Nakama, reply};

#[cfg(feature = "tables")]
type Handler = set3d_referee::Referee;
#[cfg(not(feature = "tables"))]
type Handler = set3d_referee::Tournament;

thread_local! {
    /// The input buffer, which holds the bytes that JavaScript wrote last.
    static INPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static INBOX: RefCell<Vec<Incoming>> = const { RefCell::new(Vec::new()) };
    static REFEREE: RefCell<Option<Handler>> = const { RefCell::new(None) };
}

/// A call to the referee that is infrequent enough to be passed as JSON.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Call {
    Create { match_id: String, terms: Terms },
    Admits { user_id: String, metadata: JoinMetadata },
    Join { connection: Connection, presence: Presence, metadata: JoinMetadata },
    Leave { connection: Connection, dropped: bool },
    Stop {},
}

/// Makes room for the input of the next export that is called, or for a host's answer.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    INPUT.with_borrow_mut(|input| {
        *input = vec![0; length];
        input.as_mut_ptr()
    })
}

/// Runs the [`Call`] in the input. Those that have a result hand it to the import `reply`.
#[unsafe(no_mangle)]
pub extern "C" fn call(now: f64) {
    let (host, now) = (&mut Nakama, now as u64);
    let Ok(call) = serde_json::from_slice(&INPUT.take()) else { return };
    REFEREE.with_borrow_mut(|slot| match (call, slot) {
        (Call::Create { match_id, terms }, slot) => {
            *slot = Some(Handler::open(host, match_id, terms, now))
        }
        (Call::Admits { user_id, metadata }, Some(referee)) => {
            reply(&referee.admits(&user_id, &metadata).map_err(|refusal| refusal.to_string()));
        }
        (Call::Join { connection, presence, metadata }, Some(referee)) => {
            referee.join(host, now, connection, presence, metadata);
        }
        (Call::Leave { connection, dropped }, Some(referee)) => {
            let how = if dropped { Departure::Dropped } else { Departure::Left };
            referee.leave(now, connection, how);
        }
        (Call::Stop {}, Some(referee)) => referee.close(host, CloseReason::ServerStopping),
        (_, None) => {}
    });
}

/// Queues the input as match data for the next Tick.
#[unsafe(no_mangle)]
pub extern "C" fn receive(connection: u32, received_at: f64, op_code: f64) {
    INBOX.with_borrow_mut(|inbox| {
        inbox.push(Incoming {
            connection: Connection(connection),
            received_at: received_at as u64,
            op_code: op_code as i64,
            data: INPUT.take(),
        });
    });
}

/// Runs a Tick on what has been received.
#[unsafe(no_mangle)]
pub extern "C" fn tick(now: f64) {
    REFEREE.with_borrow_mut(|referee| {
        if let Some(referee) = referee {
            referee.tick(&mut Nakama, now as u64, &INBOX.take());
        }
    });
}

/// When a Tick is next needed without messages, or -1 once the match has closed.
#[unsafe(no_mangle)]
pub extern "C" fn deadline() -> f64 {
    REFEREE.with_borrow(|referee| referee.as_ref()?.next_deadline()).map_or(-1.0, |it| it as f64)
}
