//! What a server decides outside a match: RPCs, what a client may store, and who plays whom.

mod accounts;
mod daily;
mod matchmaking;
mod purchases;
pub(crate) mod rooms;

use serde::{Deserialize, Serialize};
use set3d_protocol::{
    Allowance, PROTOCOL_VERSION, Rate, RoomTerms,
    nakama::http::{Code, Refusal},
    rpc::{
        CreateLink, DailyStart, DailyStatus, DeleteAccount, FindRoom, Greeting, Hello, ListGrants,
        Receipt, RedeemLink, Rpc,
    },
};

use crate::{
    Host, HostError, Key,
    rating::Rating,
    stored::{Versioned, retrying, to_json},
};
pub use accounts::check_client_write;
pub use matchmaking::{Ticket, matched, ticket};

/// A user who is asking for something, and when.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Caller {
    /// The user's id.
    pub user_id: String,
    /// The wall clock's time, in milliseconds since 1970.
    pub now: u64,
}

/// Runs an RPC on its JSON payload. `None` if there is none with this id.
pub fn rpc(
    host: &mut impl Host,
    caller: &Caller,
    id: &str,
    payload: &str,
) -> Option<Result<String, Refusal>> {
    Some(match id {
        Hello::ID => answer(payload, |Hello {}| hello(host, caller)),
        RoomTerms::ID => answer(payload, |terms| rooms::create(host, caller, &terms)),
        FindRoom::ID => answer(payload, |FindRoom { code }| rooms::find(host, caller, &code)),
        DailyStatus::ID => answer(payload, |DailyStatus {}| daily::status(host, caller)),
        DailyStart::ID => answer(payload, |DailyStart { day }| daily::start(host, caller, day)),
        CreateLink::ID => answer(payload, |CreateLink {}| accounts::create_link(host, caller)),
        RedeemLink::ID => answer(payload, |link| accounts::redeem_link(host, caller, &link)),
        DeleteAccount::ID => answer(payload, |DeleteAccount {}| accounts::delete(host, caller)),
        Receipt::ID => answer(payload, |receipt| purchases::validate(host, caller, &receipt)),
        ListGrants::ID => answer(payload, |ListGrants {}| purchases::list(host, caller)),
        _ => return None,
    })
}

fn answer<R: Rpc>(
    payload: &str,
    run: impl FnOnce(R) -> Result<R::Reply, Refusal>,
) -> Result<String, Refusal> {
    if payload.len() > R::MAX_BYTES {
        return Err(Refusal::new(Code::INVALID_ARGUMENT, "the payload is too long"));
    }
    let payload = if payload.is_empty() { "{}" } else { payload };
    let request = serde_json::from_slice(payload.as_bytes());
    run(request.map_err(|error| Refusal::new(Code::INVALID_ARGUMENT, error))?)
        .map(|it| to_json(&it))
}

fn hello(host: &mut impl Host, caller: &Caller) -> Result<Greeting, Refusal> {
    let rating = Rating::of(host, &caller.user_id)?;
    Ok(Greeting {
        protocol: PROTOCOL_VERSION,
        rating: rating.shown(),
        ranked_matches: rating.matches,
    })
}

/// Counts a request against the caller's stored allowance of this name, or refuses it.
fn limit(host: &mut impl Host, caller: &Caller, name: &str, rate: Rate) -> Result<(), Refusal> {
    #[derive(Default, Serialize, Deserialize)]
    struct Used {
        until: Allowance,
    }
    let allowed = retrying(|| {
        let mut entry =
            Versioned::<Used>::read(host, Key::of_user("limits", name, &caller.user_id))?;
        let mut used = entry.value.take().unwrap_or_default();
        if !used.until.take(rate, caller.now) {
            return Ok::<_, HostError>(false);
        }
        host.write(&[entry.replaced_by(&used)]).map(|_| true)
    })?;
    let refusal = || Refusal::new(Code::RESOURCE_EXHAUSTED, "too many tries; wait a moment");
    allowed.then_some(()).ok_or_else(refusal)
}
