//! Private Rooms. Codes are kept in storage, because a match's label is public.

use serde::{Deserialize, Serialize};
use set3d_protocol::{
    MatchKind, Rate, RoomCode, RoomTerms,
    nakama::http::{Code, Refusal},
    rpc::{MatchFound, RoomCreated},
};

use super::{Caller, limit};
use crate::{
    Host, HostError, Key, Terms,
    stored::{Versioned, retrying},
};

/// One rate limit for creating rooms and trying codes. At this rate, guessing a code takes a year.
const ROOM_REQUESTS: Rate = Rate { burst: 30, every_ms: 3000 };

/// How many open rooms one account can have created. On Nakama each takes megabytes of memory.
const MAX_ROOMS: usize = 8;

/// The matches of an account's latest rooms, some of which may have closed.
#[derive(Default, Serialize, Deserialize)]
struct CreatedRooms {
    matches: Vec<String>,
}

pub(crate) fn key(code: &RoomCode) -> Key {
    Key::of_server("rooms", code)
}

pub(super) fn create(
    host: &mut impl Host,
    caller: &Caller,
    wanted: &RoomTerms,
) -> Result<RoomCreated, Refusal> {
    let (preset, rules) =
        wanted.resolve().map_err(|it| Refusal::new(Code::INVALID_ARGUMENT, it))?;
    limit(host, caller, "rooms", ROOM_REQUESTS)?;
    let mut list =
        Versioned::<CreatedRooms>::read(host, Key::of_user("limits", "made", &caller.user_id))?;
    let mut made = list.value.take().unwrap_or_default();
    if made.matches.len() >= MAX_ROOMS {
        made.matches.retain(|match_id| host.match_exists(match_id));
    }
    if made.matches.len() >= MAX_ROOMS {
        return Err(Refusal::new(Code::RESOURCE_EXHAUSTED, "too many of your rooms are open"));
    }
    // The code is reserved before the match is created. A match deletes its code when it closes, so
    // it must never be given one that belongs to another match.
    let (code, mut entry) = retrying(|| {
        let code = RoomCode::from_random(host.random());
        let mut entry = Versioned::absent(key(&code));
        entry.store(host, &MatchFound { match_id: String::new() }).map(|()| (code, entry))
    })?;
    let terms = Terms {
        kind: MatchKind::Room,
        preset: preset.into(),
        rules,
        code: Some(code.clone()),
        daily: None,
        created_at: caller.now,
        users: vec![caller.user_id.clone()],
    };
    let opened = host.create_match(&terms).and_then(|match_id| {
        made.matches.push(match_id.clone());
        let room = MatchFound { match_id };
        entry.store(host, &room).map(|()| room.match_id)
    });
    let match_id = opened.inspect_err(|_| _ = host.delete(&key(&code)))?;
    // If this conflicts with another request, the code is never returned and the empty room closes.
    list.store(host, &made)?;
    Ok(RoomCreated { match_id, code })
}

pub(super) fn find(
    host: &mut impl Host,
    caller: &Caller,
    code: &RoomCode,
) -> Result<MatchFound, Refusal> {
    limit(host, caller, "rooms", ROOM_REQUESTS)?;
    let no_room = || Refusal::new(Code::NOT_FOUND, "no room has that code");
    let stored = Versioned::<MatchFound>::read(host, key(code))?.value;
    let room = stored.filter(|room| !room.match_id.is_empty()).ok_or_else(no_room)?;
    if host.match_exists(&room.match_id) {
        return Ok(room);
    }
    // The code is stale: its server was killed before the match could delete it.
    host.delete(&key(code)).map_err(HostError::into).and(Err(no_room()))
}
