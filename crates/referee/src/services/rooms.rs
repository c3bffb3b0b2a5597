//! The codes of Private Rooms and tournaments. They are kept in storage, and never in a listing.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use set3d_protocol::{
    MatchKind, Rate, RoomCode, RoomTerms,
    nakama::http::{Code, Refusal},
    rpc::{MatchFound, RoomCreated},
    tournament::{CreateTournament, Schedule},
};

use super::{Caller, limit};
use crate::{
    Host, HostError, Key, Terms,
    stored::{Versioned, retrying},
};

/// One rate limit for creating rooms and trying codes. At this rate, guessing a code takes a year.
const ROOM_REQUESTS: Rate = Rate { burst: 30, every_ms: 3000 };

/// How many open rooms one account can have created, and how many of its tournaments are kept. On
/// Nakama each open one takes megabytes of memory.
const MAX_ROOMS: usize = 8;

/// The clock of a tournament whose rules have none, so that no idle table holds a round up.
const TOURNAMENT_TIME_SEC: Option<NonZeroU32> = NonZeroU32::new(600);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct CreatedRooms {
    /// The matches of an account's latest rooms, some of which may have closed.
    matches: Vec<String>,
    /// The codes of its latest tournaments, the oldest first.
    tournaments: Vec<RoomCode>,
}

/// What a code leads to.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct CodeEntry {
    /// Empty while the code is only reserved.
    match_id: String,
    /// A tournament outlasts its match, which is created again from these terms.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tournament: Option<Terms>,
}

pub(crate) fn key(code: &RoomCode) -> Key {
    Key::of_server("rooms", code)
}

/// Where a tournament's progress is stored.
pub(crate) fn tournament_key(code: &RoomCode, creator: &str) -> Key {
    Key::of_user("tournaments", &code.to_string(), creator)
}

fn created_by(host: &mut impl Host, user_id: &str) -> Result<Versioned<CreatedRooms>, HostError> {
    Versioned::read(host, Key::of_user("limits", "made", user_id))
}

fn terms_of(kind: MatchKind, caller: &Caller, wanted: &RoomTerms) -> Result<Terms, Refusal> {
    let rules = wanted.resolve().map_err(|it| Refusal::new(Code::INVALID_ARGUMENT, it))?;
    Ok(Terms::new(kind, rules, caller.now, vec![caller.user_id.clone()]))
}

pub(super) fn create(
    host: &mut impl Host,
    caller: &Caller,
    wanted: &RoomTerms,
) -> Result<RoomCreated, Refusal> {
    open(host, caller, terms_of(MatchKind::Room, caller, wanted)?)
}

pub(super) fn create_tournament(
    host: &mut impl Host,
    caller: &Caller,
    CreateTournament { rules, schedule }: &CreateTournament,
) -> Result<RoomCreated, Refusal> {
    if !Schedule::ROUNDS.contains(&schedule.rounds)
        || !Schedule::TABLE_SIZES.contains(&schedule.table_size)
    {
        let reason = "rounds must be from 1 to 12, and tableSize from 2 to 4";
        return Err(Refusal::new(Code::INVALID_ARGUMENT, reason));
    }
    let mut terms = terms_of(MatchKind::Tournament, caller, rules)?;
    terms.schedule = Some(*schedule);
    terms.rules.time_limit_seconds = terms.rules.time_limit_seconds.or(TOURNAMENT_TIME_SEC);
    open(host, caller, terms)
}

fn open(host: &mut impl Host, caller: &Caller, mut terms: Terms) -> Result<RoomCreated, Refusal> {
    limit(host, caller, "rooms", ROOM_REQUESTS)?;
    let mut list = created_by(host, &caller.user_id)?;
    let mut made = list.value.take().unwrap_or_default();
    if made.matches.len() >= MAX_ROOMS {
        made.matches.retain(|match_id| host.match_exists(match_id));
    }
    let is_tournament = terms.schedule.is_some();
    if made.matches.len() >= MAX_ROOMS
        || (is_tournament && !make_way(host, &caller.user_id, &mut made.tournaments)?)
    {
        return Err(Refusal::new(Code::RESOURCE_EXHAUSTED, "too many of your rooms are open"));
    }
    // The code is reserved before the match is created. A match deletes its code when it closes, so
    // it must never be given one that belongs to another match.
    let (code, mut entry) = retrying(|| {
        let code = RoomCode::from_random(host.random());
        let mut entry = Versioned::absent(key(&code));
        entry.store(host, &CodeEntry::default()).map(|()| (code, entry))
    })?;
    terms.code = Some(code.clone());
    made.tournaments.extend(is_tournament.then(|| code.clone()));
    let opened = host.create_match(&terms).and_then(|match_id| {
        made.matches.push(match_id.clone());
        let room = CodeEntry { match_id, tournament: is_tournament.then_some(terms) };
        // If this conflicts with another request, the code is never returned and the empty room closes.
        list.store(host, &made)?;
        entry.store(host, &room).map(|()| room.match_id)
    });
    let match_id = opened.inspect_err(|_| _ = host.delete(&key(&code)))?;
    Ok(RoomCreated { match_id, code })
}

/// Deletes the oldest tournament that is not open, if the list is full. Returns whether another fits.
fn make_way(
    host: &mut impl Host,
    creator: &str,
    codes: &mut Vec<RoomCode>,
) -> Result<bool, HostError> {
    let mut index = 0;
    while codes.len() >= MAX_ROOMS && index < codes.len() {
        let entry = Versioned::<CodeEntry>::read(host, key(&codes[index]))?.value;
        if entry.is_some_and(|it| host.match_exists(&it.match_id)) {
            index += 1;
        } else {
            let code = codes.remove(index);
            host.delete(&key(&code))?;
            host.delete(&tournament_key(&code, creator))?;
        }
    }
    Ok(codes.len() < MAX_ROOMS)
}

/// Deletes the codes of an account's tournaments, which are not the account's own objects.
pub(super) fn forget_tournaments(host: &mut impl Host, user_id: &str) -> Result<(), HostError> {
    let made = created_by(host, user_id)?.value.unwrap_or_default();
    made.tournaments.iter().try_for_each(|code| host.delete(&key(code)))
}

pub(super) fn find(
    host: &mut impl Host,
    caller: &Caller,
    code: &RoomCode,
) -> Result<MatchFound, Refusal> {
    limit(host, caller, "rooms", ROOM_REQUESTS)?;
    let match_id = retrying(|| match_of(host, code, caller.now))?;
    let no_room = || Refusal::new(Code::NOT_FOUND, "no room has that code");
    Ok(MatchFound { match_id: match_id.ok_or_else(no_room)? })
}

fn match_of(host: &mut impl Host, code: &RoomCode, now: u64) -> Result<Option<String>, HostError> {
    let mut entry = Versioned::<CodeEntry>::read(host, key(code))?;
    let Some(mut room) = entry.value.take().filter(|room| !room.match_id.is_empty()) else {
        return Ok(None);
    };
    if !host.match_exists(&room.match_id) {
        // A room's code is stale: its server was killed before the match could delete it.
        let Some(terms) = &mut room.tournament else {
            return host.delete(&key(code)).map(|()| None);
        };
        terms.created_at = now;
        room.match_id = host.create_match(terms)?;
        // Of several who ask at once, one stores their match. Nobody joins the others, which close.
        entry.store(host, &room)?;
    }
    Ok(Some(room.match_id))
}
