//! What a server decides outside a match: RPCs, what a client may store, and who plays whom.

mod accounts;
mod daily;
pub(crate) mod matchmaking;
mod purchases;
mod recovery;
pub(crate) mod rooms;
mod social;

use serde::{Deserialize, Serialize};
use set3d_protocol::{
    Allowance, PROTOCOL_VERSION, Rate, RoomTerms,
    nakama::http::{Code, Refusal},
    recovery::{Recover, SeenDeal},
    rpc::{
        CreateLink, DailyStart, DailyStatus, DeleteAccount, Done, FindRoom, Greeting, Hello,
        ListGrants, Receipt, RedeemLink, Rpc, TakeCensus,
    },
    social::{Browse, Challenge, Decline, ListContacts, ReadDeal, ReadProfile, ReportName},
    tournament::CreateTournament,
};

use crate::{
    Host, HostError, Key, missed,
    rating::Rating,
    standing::Standing,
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
        TakeCensus::ID => answer(payload, |TakeCensus {}| Ok(host.census())),
        Recover::ID => request(payload)
            .and_then(|Recover { seat }| Ok(to_json(&recovery::recover(host, caller, seat)?))),
        SeenDeal::ID => answer(payload, |SeenDeal { deal_id }| {
            Ok(missed::forget(host, &caller.user_id, deal_id).map(|()| Done {})?)
        }),
        RoomTerms::ID => answer(payload, |terms| rooms::create(host, caller, &terms)),
        FindRoom::ID => answer(payload, |FindRoom { code }| rooms::find(host, caller, &code)),
        CreateTournament::ID => answer(payload, |it| rooms::create_tournament(host, caller, &it)),
        Browse::ID => answer(payload, |Browse {}| Ok(social::browse(host, caller)?)),
        ReadProfile::ID => {
            answer(payload, |ReadProfile { user_id }| social::profile(host, caller, &user_id))
        }
        ReadDeal::ID => {
            request(payload).and_then(|it| Ok(social::deal(host, caller, &it)?.get().into()))
        }
        ListContacts::ID => {
            answer(payload, |ListContacts { change }| social::contacts(host, caller, change))
        }
        Challenge::ID => answer(payload, |it| social::challenge(host, caller, it)),
        Decline::ID => answer(payload, |it| social::decline(host, caller, it)),
        ReportName::ID => answer(payload, |ReportName(about)| social::report(host, caller, &about)),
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
    run(request(payload)?).map(|reply| to_json(&reply))
}

fn request<R: Rpc>(payload: &str) -> Result<R, Refusal> {
    if payload.len() > R::MAX_BYTES {
        return Err(Refusal::new(Code::INVALID_ARGUMENT, "the payload is too long"));
    }
    let payload = if payload.is_empty() { "{}" } else { payload };
    serde_json::from_slice(payload.as_bytes())
        .map_err(|error| Refusal::new(Code::INVALID_ARGUMENT, error))
}

fn hello(host: &mut impl Host, Caller { user_id, now }: &Caller) -> Result<Greeting, Refusal> {
    let (rating, standing) = (Rating::of(host, user_id, *now)?, Standing::of(host, user_id)?);
    Ok(Greeting {
        protocol: PROTOCOL_VERSION,
        rating: rating.shown(),
        ranked_matches: rating.matches,
        deviation: rating.deviation(),
        rivals_needed: rating.rivals_needed,
        season: rating.season.number,
        history: rating.history,
        wait_ms: standing.wait_ms(*now),
        banned: standing.is_banned,
        has_seat: recovery::held_seat(host, &standing, *now).is_some(),
        has_missed_deal: missed::read(host, user_id)?.is_some(),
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
