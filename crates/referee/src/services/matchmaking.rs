//! Who may be matched with whom. The host's matchmaker only follows the tickets.

use serde::{Deserialize, Serialize};
use set3d_protocol::{
    MatchKind, Queue, RoomTerms,
    nakama::http::{Code, Refusal},
};

use super::{Caller, recovery::held_seat};
use crate::{
    Host, HostError, Key, Terms, contacts::ContactLists, rating::Rating, standing::Standing,
    stored::Versioned,
};

/// A Ranked search's initial rating range, and how much the range grows each second.
const FIRST_REACH: i32 = 100;
const REACH_A_SECOND: i32 = 20;

/// Clients renew a ticket every five seconds. After a longer gap than this the search is a new one.
const SEARCH_GAP_MS: u64 = 12_000;

/// One player's search. The client chooses only the queue, and the server sets the rest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Ticket {
    /// The queue to search in.
    pub queue: Queue,
    /// The player who is searching.
    pub user_id: String,
    /// The fewest players to start with, after a short wait for more.
    pub min_count: usize,
    /// The most players in the match.
    pub max_count: usize,
    /// The player's rating; zero outside Ranked.
    pub rating: i32,
    /// The largest accepted difference between the player's rating and a rival's.
    pub reach: i32,
    /// Whom the player has blocked. It is empty in Ranked, where blocks could pick the rivals.
    pub avoids: Vec<String>,
}

impl Ticket {
    /// Whether two tickets can be matched. The Nakama module states this rule as a matchmaker query.
    pub fn suits(&self, other: &Self) -> bool {
        self.queue == other.queue
            && self.user_id != other.user_id
            && (self.rating - other.rating).abs() <= self.reach.min(other.reach)
            && !self.avoids.contains(&other.user_id)
            && !other.avoids.contains(&self.user_id)
    }
}

/// When a player's search began, and when it was last renewed.
#[derive(Serialize, Deserialize)]
struct QueueTicket {
    since: u64,
    renewed: u64,
}

/// The ticket for a client that asks for the queue of this name. A fresh search starts narrow.
pub fn ticket(
    host: &mut impl Host,
    caller: &Caller,
    queue: &str,
    is_fresh: bool,
) -> Result<Ticket, Refusal> {
    let unknown = || Refusal::new(Code::INVALID_ARGUMENT, "queue must be quick or ranked");
    let queue = Queue::named(queue).ok_or_else(unknown)?;
    check_standing(host, caller, queue)?;
    let (max_count, rating, reach, blocked) = match queue {
        Queue::Quick => (4, 0, 0, ContactLists::of(host, &caller.user_id)?.blocked),
        Queue::Ranked => {
            let rating = Rating::of(host, &caller.user_id, caller.now)?;
            (2, rating.shown(), reach(host, caller, is_fresh)?, Vec::new())
        }
    };
    let (user_id, avoids) =
        (caller.user_id.clone(), blocked.into_iter().map(|it| it.user_id).collect());
    Ok(Ticket { queue, user_id, min_count: 2, max_count, rating, reach, avoids })
}

pub(super) fn check_standing(
    host: &mut impl Host,
    caller: &Caller,
    queue: Queue,
) -> Result<(), Refusal> {
    let standing = Standing::of(host, &caller.user_id)?;
    let reason = match standing.wait_ms(caller.now).div_ceil(1000) {
        _ if standing.is_banned => "this account is banned".into(),
        _ if held_seat(host, &standing, caller.now).is_some() => "a seat is held for you".into(),
        seconds @ 1.. if queue == Queue::Ranked => format!("{}: {seconds} s", Queue::WAIT),
        _ => return Ok(()),
    };
    Err(Refusal::new(Code::FAILED_PRECONDITION, reason))
}

/// Where a player's Ranked search is stored.
pub(crate) fn search_key(user_id: &str) -> Key {
    Key::of_user("searches", "ranked", user_id)
}

fn reach(host: &mut impl Host, caller: &Caller, is_fresh: bool) -> Result<i32, HostError> {
    let Caller { user_id, now } = caller;
    let entry = Versioned::<QueueTicket>::read(host, search_key(user_id))?;
    let is_renewed = |it: &&QueueTicket| (it.renewed..it.renewed + SEARCH_GAP_MS).contains(now);
    let running = entry.value.as_ref().filter(|it| !is_fresh && is_renewed(it));
    let since = running.map_or(*now, |search| search.since);
    host.write(&[entry.replaced_by(&QueueTicket { since, renewed: *now })])?;
    let seconds = (now.saturating_sub(since) / 1000).min(3600) as i32;
    Ok(FIRST_REACH + seconds * REACH_A_SECOND)
}

/// Creates the match for users whom the matchmaker has put together. Returns its id.
pub fn matched(
    host: &mut impl Host,
    queue: Queue,
    users: Vec<String>,
    now: u64,
) -> Result<String, Refusal> {
    Ok(host.create_match(&terms_of(queue, users, now)?)?)
}

/// The terms on which a queue's matches are played.
pub(super) fn terms_of(queue: Queue, users: Vec<String>, now: u64) -> Result<Terms, Refusal> {
    let (kind, preset) = match queue {
        Queue::Quick => (MatchKind::Quick, "quick"),
        Queue::Ranked => (MatchKind::Ranked, "tournament"),
    };
    let standard = RoomTerms { preset: preset.into(), overrides: None }.resolve();
    Ok(Terms::new(kind, standard.map_err(|error| Refusal::new(Code::INTERNAL, error))?, now, users))
}
