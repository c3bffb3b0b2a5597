//! A player's standing in a match.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{GameRules, Penalty, Twist};

/// A player's seat in a match, counted from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u8);

impl PlayerId {
    /// The id as an index into a list of players.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Who makes a player's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerType {
    /// A person at this device.
    Human,
    /// The computer.
    Ai,
    /// A person elsewhere.
    Remote,
}

/// One player of a match. A [`Match`](crate::Match) hands out only shared references to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player {
    /// The seat.
    pub id: PlayerId,
    /// Who plays it.
    pub player_type: PlayerType,
    /// Sets found less points lost, never below zero.
    pub score: u32,
    /// Sets found.
    pub sets_found: u32,
    /// Wrong Claims that were penalised.
    pub penalties: u32,
    /// Whether the player gave up.
    pub conceded: bool,
    /// The match time at which the player's clock reaches zero, in a timed match.
    pub deadline: Option<Duration>,
    /// The match time before which the player may not claim.
    pub locked_until: Duration,
    /// The rule that is bent for this player, if one is.
    pub twist: Option<Twist>,
}

impl Player {
    pub(crate) fn new(id: PlayerId, player_type: PlayerType, rules: &GameRules) -> Self {
        Self {
            id,
            player_type,
            score: 0,
            sets_found: 0,
            penalties: 0,
            conceded: false,
            deadline: rules.time_limit(),
            locked_until: Duration::ZERO,
            twist: None,
        }
    }

    /// Whether the player has conceded or run out of time.
    pub fn is_out(&self, now: Duration) -> bool {
        self.conceded || self.deadline.is_some_and(|deadline| deadline <= now)
    }

    /// Whether the player may make a Claim.
    pub fn can_claim(&self, now: Duration) -> bool {
        !self.is_out(now) && self.locked_until <= now
    }

    pub(crate) fn penalise(&mut self, rules: &GameRules, now: Duration) -> Option<Penalty> {
        let penalty = rules.penalty(self.score)?;
        match penalty {
            Penalty::Points(points) => self.score -= points,
            Penalty::Time(time) => {
                self.deadline = self.deadline.map(|it| it.saturating_sub(time).max(now));
            }
            Penalty::LockOut(time) => self.locked_until = now.saturating_add(time),
        }
        self.penalties = self.penalties.saturating_add(1);
        Some(penalty)
    }
}
