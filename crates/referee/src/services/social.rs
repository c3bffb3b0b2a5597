//! The lobby's RPCs: listed matches, profiles, contacts, challenges and reports.

use serde_json::value::RawValue;
use set3d_protocol::{
    Name, Queue, Rate,
    nakama::http::{Code, Refusal},
    rpc::{Done, MatchFound},
    social::{
        Challenge, ChallengeOffer, ContactChange, Contacts, Decline, Directory, Notice, Person,
        Profile, ReadDeal,
    },
};

use super::{Caller, limit, matchmaking};
use crate::{
    Host, HostError, Terms,
    contacts::ContactLists,
    history::History,
    rating::Rating,
    reports,
    standing::Standing,
    stored::{read_raw, retrying},
};

const ROOMS_LISTED: usize = 12;
const LIVE_LISTED: usize = 6;

const CHALLENGES: Rate = Rate { burst: 5, every_ms: 15_000 };
const DECLINES: Rate = Rate { burst: 20, every_ms: 1000 };
const REPORTS: Rate = Rate { burst: 5, every_ms: 600_000 };

/// Refuses what is not an account's id, before a host is asked about it.
fn check_id(user_id: &str) -> Result<&str, Refusal> {
    let fits = |(place, byte): (usize, u8)| match place {
        8 | 13 | 18 | 23 => byte == b'-',
        _ => matches!(byte, b'0'..=b'9' | b'a'..=b'f'),
    };
    let is_id = user_id.len() == 36 && user_id.bytes().enumerate().all(fits);
    is_id
        .then_some(user_id)
        .ok_or_else(|| Refusal::new(Code::INVALID_ARGUMENT, "userId must be an account's id"))
}

fn check_other<'a>(caller: &Caller, user_id: &'a str) -> Result<&'a str, Refusal> {
    if user_id == caller.user_id {
        return Err(Refusal::new(Code::INVALID_ARGUMENT, "userId must be another player's"));
    }
    check_id(user_id)
}

/// Whether the caller may see a player's profile and presence.
fn is_visible(host: &mut impl Host, caller: &Caller, user_id: &str) -> Result<bool, HostError> {
    if user_id == caller.user_id {
        return Ok(true);
    }
    let standing = Standing::of(host, user_id)?;
    Ok(!standing.is_hidden
        && !standing.is_banned
        && !ContactLists::of(host, user_id)?.blocks(&caller.user_id))
}

pub(super) fn browse(host: &mut impl Host, caller: &Caller) -> Result<Directory, HostError> {
    let (lists, mut rooms) =
        (ContactLists::of(host, &caller.user_id)?, host.listings(true, ROOMS_LISTED));
    rooms.retain(|room| !room.host.as_ref().is_some_and(|it| lists.blocks(it)));
    Ok(Directory { rooms, live: host.listings(false, LIVE_LISTED) })
}

/// A hidden profile gets the same refusal as one that does not exist.
fn no_profile() -> Refusal {
    Refusal::new(Code::NOT_FOUND, "there is no such profile")
}

fn visible_history(
    host: &mut impl Host,
    caller: &Caller,
    user_id: &str,
) -> Result<Option<History>, Refusal> {
    match is_visible(host, caller, check_id(user_id)?)? {
        true => Ok(History::entry(host, user_id)?.value),
        false => Err(no_profile()),
    }
}

pub(super) fn profile(
    host: &mut impl Host,
    caller: &Caller,
    user_id: &str,
) -> Result<Profile, Refusal> {
    let (history, rating) =
        (visible_history(host, caller, user_id)?, Rating::of(host, user_id, caller.now)?);
    let is_rated = rating.matches > 0;
    let History { record, recent, .. } =
        history.or(is_rated.then(History::default)).ok_or_else(no_profile)?;
    Ok(Profile {
        rating: is_rated.then(|| rating.shown()),
        provisional: rating.rivals_needed > 0,
        record,
        recent,
    })
}

pub(super) fn deal(
    host: &mut impl Host,
    caller: &Caller,
    ReadDeal { user_id, deal_id }: &ReadDeal,
) -> Result<Box<RawValue>, Refusal> {
    let history = visible_history(host, caller, user_id)?.ok_or_else(no_profile)?;
    let key = history.moves_key(user_id, *deal_id).ok_or_else(no_profile)?;
    read_raw(host, &key)?.ok_or_else(no_profile)
}

pub(super) fn contacts(
    host: &mut impl Host,
    caller: &Caller,
    change: Option<ContactChange>,
) -> Result<Contacts, Refusal> {
    change.iter().try_for_each(|change| change_contacts(host, caller, change))?;
    let user_id = caller.user_id.clone();
    let (lists, mut rivals) =
        (ContactLists::of(host, &user_id)?, History::of(host, &user_id)?.rivals);
    rivals.retain(|it| !lists.has(&it.user_id));
    let known = Vec::from_iter(lists.followed.iter().chain(&rivals).map(|it| &*it.user_id));
    let mut online = host.who_is_online(&known);
    online.retain(|other| is_visible(host, caller, other) == Ok(true));
    let (hidden, ContactLists { followed, blocked }) =
        (Standing::of(host, &user_id)?.is_hidden, lists);
    Ok(Contacts { user_id, hidden, followed, rivals, blocked, online })
}

fn change_contacts(
    host: &mut impl Host,
    caller: &Caller,
    change: &ContactChange,
) -> Result<(), Refusal> {
    let person = match change {
        &ContactChange::Hide(is_hidden) => {
            return Ok(Standing::update(host, &caller.user_id, &|it| it.is_hidden = is_hidden)?);
        }
        ContactChange::Follow(it) | ContactChange::Block(it) | ContactChange::Forget(it) => it,
    };
    check_other(caller, &person.user_id)?;
    let fits = retrying(|| {
        let mut entry = ContactLists::entry(host, &caller.user_id)?;
        let mut lists = entry.value.take().unwrap_or_default();
        for list in [&mut lists.followed, &mut lists.blocked] {
            list.retain(|it| it.user_id != person.user_id);
        }
        match change {
            ContactChange::Follow(_) => lists.followed.push(person.clone()),
            ContactChange::Block(_) => lists.blocked.push(person.clone()),
            _ => {}
        }
        if lists.followed.len().max(lists.blocked.len()) > Contacts::MAX {
            return Ok(false);
        }
        entry.store(host, &lists).map(|()| true)
    })?;
    fits.then_some(()).ok_or_else(|| Refusal::new(Code::FAILED_PRECONDITION, "that list is full"))
}

pub(super) fn challenge(
    host: &mut impl Host,
    caller: &Caller,
    Challenge { user_id, name, rated }: Challenge,
) -> Result<MatchFound, Refusal> {
    check_other(caller, &user_id)?;
    let queue = if rated { Queue::Ranked } else { Queue::Quick };
    matchmaking::check_standing(host, caller, queue)?;
    limit(host, caller, "challenges", CHALLENGES)?;
    if host.who_is_online(&[&user_id]).is_empty() || !is_visible(host, caller, &user_id)? {
        return Err(Refusal::new(Code::NOT_FOUND, "that player is not available"));
    }
    let users = vec![caller.user_id.clone(), user_id.clone()];
    let terms = Terms { is_challenge: true, ..matchmaking::terms_of(queue, users, caller.now)? };
    let name = Standing::of(host, &caller.user_id)?.name.map_or(name, Name::from);
    let (from, match_id) =
        (Person { user_id: caller.user_id.clone(), name }, host.create_match(&terms)?);
    host.notify(
        &user_id,
        &Notice::Challenged(ChallengeOffer { from, match_id: match_id.clone(), rated }),
    );
    Ok(MatchFound { match_id })
}

/// The challenger heeds the notice only if it names their match, whose id only the two players know.
pub(super) fn decline(
    host: &mut impl Host,
    caller: &Caller,
    Decline { user_id, match_id }: Decline,
) -> Result<Done, Refusal> {
    check_other(caller, &user_id)?;
    limit(host, caller, "declines", DECLINES)?;
    if !host.who_is_online(&[&user_id]).is_empty() {
        host.notify(&user_id, &Notice::Declined(match_id));
    }
    Ok(Done {})
}

pub(super) fn report(
    host: &mut impl Host,
    caller: &Caller,
    about: &Person,
) -> Result<Done, Refusal> {
    check_other(caller, &about.user_id)?;
    limit(host, caller, "reports", REPORTS)?;
    reports::add(host, about, &caller.user_id)?;
    Ok(Done {})
}
