//! Tournaments: many tables under one code, seated round by round.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use set3d_rules::GameRules;

use crate::{
    MemberId, Name, RoomCode, RoomTerms,
    rpc::{RoomCreated, Rpc},
};

/// How many people a tournament starts with at least, and takes at most.
pub const ENTRANTS: RangeInclusive<usize> = 4..=64;

/// The points for first place at a table. Last place gets none, and the rest are evenly between.
pub const WINNERS_POINTS: u32 = 12;

/// How many rounds are played, and at what tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Schedule {
    /// How many rounds.
    pub rounds: u8,
    /// The most players at a table. Where pairs leave one over, one table has three.
    pub table_size: u8,
}

impl Schedule {
    /// What `rounds` can be.
    pub const ROUNDS: RangeInclusive<u8> = 1..=12;
    /// What `table_size` can be.
    pub const TABLE_SIZES: RangeInclusive<u8> = 2..=4;
}

impl Default for Schedule {
    fn default() -> Self {
        Self { rounds: 4, table_size: 4 }
    }
}

/// Opens a tournament, whose code is then found like a room's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CreateTournament {
    /// The rules of every deal.
    pub rules: RoomTerms,
    /// Its rounds and tables.
    #[serde(default)]
    pub schedule: Schedule,
}

impl Rpc for CreateTournament {
    const ID: &str = "tournament_create";
    type Reply = RoomCreated;
}

/// How far a tournament has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum TournamentPhase {
    /// Until the host starts it.
    #[default]
    Gathering,
    /// Tables are in play.
    Playing,
    /// Between two rounds, or before a server restart's lost deals are dealt again.
    Break,
    /// The last round is over.
    Finished,
}

/// The data of `match_tournament`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TournamentState {
    /// What people join it with.
    pub code: Option<RoomCode>,
    /// The rules of every deal.
    pub rules: GameRules,
    /// Its rounds and tables.
    pub schedule: Schedule,
    /// How far it has come.
    pub phase: TournamentPhase,
    /// The round in play, or in a break the next, from 1.
    pub round: u8,
    /// The `round` in the `match_start` of the latest deals. A round that is dealt again has a new one.
    pub deal: u32,
    /// In a break, the time until the next tables are seated, unless that is being held back.
    pub starts_in_ms: Option<u32>,
    /// Whether the host is holding the next round back.
    pub held: bool,
    /// Whether only those who have been here can come in.
    pub locked: bool,
    /// Who runs it.
    pub host_id: Option<MemberId>,
    /// Everyone, the leader first.
    pub entrants: Vec<Entrant>,
}

impl TournamentState {
    /// One of the entrants.
    pub fn entrant(&self, id: MemberId) -> Option<&Entrant> {
        self.entrants.iter().find(|it| it.member_id == id)
    }

    /// Those who compete, each with their place. Equal points and Sets share one.
    pub fn standings(&self) -> impl Iterator<Item = (usize, &Entrant)> + Clone {
        let competing = self.entrants.iter().filter(|it| it.competes());
        let all = competing.clone();
        competing
            .map(move |it| (1 + all.clone().filter(|other| other.merit() > it.merit()).count(), it))
    }
}

/// One person in a tournament.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Entrant {
    /// Their number in the tournament.
    pub member_id: MemberId,
    /// Their display name.
    pub name: Name,
    /// The id of their picture.
    pub avatar: Name,
    /// Points for their places at their tables.
    pub points: u32,
    /// Tables won outright.
    pub wins: u32,
    /// Sets taken.
    pub sets: u32,
    /// Rounds played.
    pub deals: u32,
    /// Their table, from 1, while it is in play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<u8>,
    /// Whether they are not connected. They are not seated until they are back.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub away: bool,
    /// Whether they only watch.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub watching: bool,
}

impl Entrant {
    /// Whether they have a place in the standings.
    pub fn competes(&self) -> bool {
        !self.watching || self.deals > 0 || self.table.is_some()
    }

    /// What the standings are ordered by.
    pub fn merit(&self) -> (u32, u32) {
        (self.points, self.sets)
    }
}
