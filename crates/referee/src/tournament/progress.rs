//! All of a tournament that outlasts a server: who is in it, their results, and what is left to play.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use set3d_protocol::{
    MemberId, Name,
    tournament::{ENTRANTS, Entrant, TournamentPhase, WINNERS_POINTS},
};

use super::seating;
use crate::referee::Placing;

/// How many can watch, beyond those who compete.
const MAX_WATCHERS: usize = 16;
const MAX_REMOVED: usize = 128;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Progress {
    pub phase: TournamentPhase,
    /// How many rounds are over.
    pub rounds_played: u8,
    /// How many times tables have been seated.
    pub deal: u32,
    /// The tables of the present round that have no result yet.
    pub unplayed: Vec<Vec<MemberId>>,
    pub held: bool,
    pub locked: bool,
    /// The host's account.
    pub host: String,
    /// The leader first.
    pub people: Vec<Participant>,
    pub removed: Vec<String>,
    last_id: u32,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Participant {
    pub user_id: String,
    pub entrant: Entrant,
    /// Everyone whom they have shared a table with, once for each time.
    met: Vec<MemberId>,
    /// A random number that orders equals.
    lot: u32,
    /// The highest `seq` that they have sent to this match, on any socket.
    #[serde(skip)]
    pub last_seq: Option<u64>,
}

impl Progress {
    pub fn of_user(&self, user_id: &str) -> Option<&Participant> {
        self.people.iter().find(|it| it.user_id == user_id)
    }

    pub fn get(&self, id: MemberId) -> Option<&Participant> {
        self.people.iter().find(|it| it.entrant.member_id == id)
    }

    pub fn get_mut(&mut self, id: MemberId) -> Option<&mut Participant> {
        self.people.iter_mut().find(|it| it.entrant.member_id == id)
    }

    pub fn entrant_mut(&mut self, id: MemberId) -> Option<&mut Entrant> {
        self.get_mut(id).map(|it| &mut it.entrant)
    }

    pub fn is_full(&self) -> bool {
        self.people.len() >= ENTRANTS.end() + MAX_WATCHERS
    }

    pub fn takes_more_players(&self) -> bool {
        self.phase != TournamentPhase::Finished
            && self.people.iter().filter(|it| it.entrant.competes()).count() < *ENTRANTS.end()
    }

    /// Those who would be seated now.
    pub fn available(&self) -> impl Iterator<Item = &Participant> {
        self.people.iter().filter(|it| !it.entrant.away && !it.entrant.watching)
    }

    /// Adds a newcomer, who watches if there is no place to play.
    pub fn enter(&mut self, user_id: &str, watching: bool, lot: u32) -> MemberId {
        self.last_id += 1;
        let watching = watching || !self.takes_more_players();
        let entrant = Entrant { member_id: MemberId(self.last_id), watching, ..Entrant::default() };
        self.people.push(Participant {
            user_id: user_id.into(),
            entrant,
            met: Vec::new(),
            lot,
            last_seq: None,
        });
        MemberId(self.last_id)
    }

    pub fn distinct_name(&self, name: Name, user_id: &str) -> Name {
        let others = self.people.iter().filter(|it| it.user_id != user_id);
        name.distinct_from(others.map(|it| &it.entrant.name))
    }

    /// Frees the places of those who have gone without playing.
    pub fn forget_passers_by(&mut self) {
        self.people.retain(|Participant { entrant, user_id, .. }| {
            let has_a_table = self.unplayed.iter().flatten().any(|&it| it == entrant.member_id);
            !entrant.away || entrant.deals > 0 || has_a_table || *user_id == self.host
        });
    }

    pub fn remove(&mut self, id: MemberId) {
        let gone = self.people.extract_if(.., |it| it.entrant.member_id == id);
        self.removed.extend(gone.map(|it| it.user_id));
        self.removed.drain(..self.removed.len().saturating_sub(MAX_REMOVED));
    }

    /// Seats everyone who is available for a new round.
    pub fn seat_round(&mut self, table_size: u8) {
        let mut players = Vec::from_iter(self.available());
        players.sort_by_key(|it| (Reverse(it.entrant.merit()), it.lot));
        let ids = Vec::from_iter(players.iter().map(|it| it.entrant.member_id));
        let meetings = |player: &&Participant| {
            let mut row = vec![0; ids.len()];
            player
                .met
                .iter()
                .filter_map(|met| ids.iter().position(|it| it == met))
                .for_each(|index| row[index] += 1);
            row
        };
        let tables =
            seating::seat(&Vec::from_iter(players.iter().map(meetings)), table_size.into());
        self.unplayed =
            tables.iter().map(|table| table.iter().map(|&index| ids[index]).collect()).collect();
    }

    /// Counts a table's result. Whoever was seated there and has no placing shares last place.
    /// Without any placing it is void.
    pub fn count(&mut self, table: &[MemberId], placings: &[Placing]) {
        self.unplayed.retain(|it| it != table);
        let placing = |user_id: &str| placings.iter().find(|it| it.user_id == user_id);
        let merits = Vec::from_iter(table.iter().map(|&id| placing(&self.get(id)?.user_id)?.merit));
        for Participant { user_id, entrant, met, .. } in &mut self.people {
            let Some(seat) = table.iter().position(|&it| it == entrant.member_id) else { continue };
            entrant.table = None;
            if placings.is_empty() {
                continue;
            }
            let rivals = table.len() as u32 - 1;
            let beaten = merits.iter().filter(|&&it| it < merits[seat]).count() as u32;
            let level = merits.iter().filter(|&&it| it == merits[seat]).count() as u32 - 1;
            entrant.points += WINNERS_POINTS * (2 * beaten + level) / (2 * rivals);
            entrant.wins += u32::from(beaten == rivals);
            entrant.sets += placing(user_id).map_or(0, |it| it.sets);
            entrant.deals += 1;
            met.extend(table.iter().filter(|&&it| it != entrant.member_id));
        }
        self.people.sort_by_key(|it| Reverse(it.entrant.merit()));
    }
}
