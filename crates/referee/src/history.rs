//! What an account has played: its latest rivals, and its record against strangers.

use serde::{Deserialize, Serialize};
use set3d_protocol::{
    DealId, Identity,
    recovery::MissedDeal,
    social::{PastDeal, Person, Record},
};

use crate::{HostError, Key, ObjectStore, Write, stored::Versioned};

const RIVALS_KEPT: usize = 12;
const DEALS_KEPT: usize = 8;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct History {
    /// The latest first.
    pub rivals: Vec<Person>,
    pub record: Record,
    /// The latest first.
    pub recent: Vec<PastDeal>,
    /// How many deals have been put in `recent`. Their moves are stored in a ring of objects.
    stored: usize,
}

impl History {
    pub fn entry(host: &mut impl ObjectStore, user_id: &str) -> Result<Versioned<Self>, HostError> {
        Versioned::read(host, Key::of_user("players", "history", user_id))
    }

    pub fn of(host: &mut impl ObjectStore, user_id: &str) -> Result<Self, HostError> {
        Ok(Self::entry(host, user_id)?.value.unwrap_or_default())
    }

    /// Puts a rival at the top of the list.
    pub fn meet(&mut self, rival: Person) {
        self.rivals.retain(|it| it.user_id != rival.user_id);
        self.rivals.insert(0, rival);
        self.rivals.truncate(RIVALS_KEPT);
    }

    /// Counts a deal in the record.
    pub fn count(&mut self, deal: &MissedDeal) {
        *match deal.end.winners.contains(&deal.player_id) {
            true if deal.end.winners.len() == 1 => &mut self.record.wins,
            true => &mut self.record.draws,
            false => &mut self.record.losses,
        } += 1;
    }

    /// Adds a deal to the recent ones. Returns the write that stores its moves.
    pub fn show(&mut self, user_id: &str, deal: &MissedDeal) -> Option<Write> {
        let MissedDeal { player_id, start, end, .. } = deal;
        let score = |it: &Identity| (it.name.clone(), end.scores.get(it.player_id).unwrap_or(0));
        let mut scores = Vec::from_iter(start.players.iter().map(score));
        scores.rotate_left(start.players.iter().position(|it| it.player_id == *player_id)?);
        let won = end.winners == [*player_id];
        self.recent.insert(0, PastDeal { deal_id: start.deal_id?, kind: start.kind, scores, won });
        self.recent.truncate(DEALS_KEPT);
        self.stored += 1;
        Some(Write::over(self.moves_key(user_id, start.deal_id?)?, deal))
    }

    /// Where the moves of one of the recent deals are.
    pub fn moves_key(&self, user_id: &str, deal_id: DealId) -> Option<Key> {
        let age = self.recent.iter().position(|it| it.deal_id == deal_id)?;
        let slot = self.stored.checked_sub(age)? % DEALS_KEPT;
        Some(Key::of_user("deals", &slot.to_string(), user_id))
    }
}
