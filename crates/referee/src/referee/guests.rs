//! Everyone who has been in a match. What is kept here survives leaving and coming back: a number,
//! a name that nobody else has, a handicap, and a line in the evening's standings.

use std::cmp::Reverse;

use set3d_protocol::{EveningStanding, MemberId, Name};

/// Past this many, a guest who has gone is forgotten.
const MAX_GUESTS: usize = 128;
const MAX_STANDINGS: usize = 32;

#[derive(Debug)]
pub(super) struct Guest {
    /// Empty for an AI.
    pub user_id: String,
    pub standing: EveningStanding,
    pub handicap_sec: u32,
    pub is_here: bool,
    pub is_removed: bool,
}

#[derive(Debug, Default)]
pub(super) struct Guests {
    all: Vec<Guest>,
    last_id: u32,
}

impl Guests {
    pub fn of_user(&self, user_id: &str) -> Option<&Guest> {
        self.all.iter().find(|it| it.user_id == user_id)
    }

    pub fn get(&self, id: MemberId) -> Option<&Guest> {
        self.all.iter().find(|it| it.standing.member_id == id)
    }

    pub fn get_mut(&mut self, id: MemberId) -> Option<&mut Guest> {
        self.all.iter_mut().find(|it| it.standing.member_id == id)
    }

    /// Notes that a user, or with an empty id a new AI, is here. Returns their number and name.
    pub fn arrive(&mut self, user_id: &str, name: Name) -> (MemberId, Name) {
        let known = self.all.iter().position(|it| !user_id.is_empty() && it.user_id == user_id);
        let mut guest = known.map(|index| self.all.remove(index)).unwrap_or_else(|| {
            self.last_id += 1;
            let standing =
                EveningStanding { member_id: MemberId(self.last_id), ..Default::default() };
            Guest {
                user_id: user_id.into(),
                standing,
                handicap_sec: 0,
                is_here: true,
                is_removed: false,
            }
        });
        if self.all.len() >= MAX_GUESTS {
            let gone = self.all.iter().enumerate().filter(|(_, it)| !it.is_here);
            let least_missed = gone.min_by_key(|(_, it)| (it.is_removed, it.standing.deals));
            least_missed.map(|(index, _)| index).map(|index| self.all.remove(index));
        }
        let in_sight = self.all.iter().filter(|it| it.is_here || it.standing.deals > 0);
        guest.standing.name = name.distinct_from(in_sight.map(|it| &it.standing.name));
        guest.is_here = true;
        let EveningStanding { member_id, name, .. } = &self.all.push_mut(guest).standing;
        (*member_id, name.clone())
    }

    pub fn go(&mut self, id: MemberId) {
        self.get_mut(id).into_iter().for_each(|guest| guest.is_here = false);
    }

    pub fn count_deal(&mut self, id: MemberId, is_won: bool, sets: u32) {
        if let Some(Guest { standing, .. }) = self.get_mut(id) {
            standing.wins += u32::from(is_won);
            standing.sets += sets;
            standing.deals += 1;
        }
    }

    pub fn reset_standings(&mut self) {
        for Guest { standing, .. } in &mut self.all {
            (standing.wins, standing.sets, standing.deals) = (0, 0, 0);
        }
    }

    /// By wins, then by Sets, and then by fewest deals.
    pub fn standings(&self) -> Vec<EveningStanding> {
        let mut standings = Vec::<EveningStanding>::new();
        let order = |it: &EveningStanding| (Reverse((it.wins, it.sets)), it.deals, it.member_id);
        // Inserted in order, because a sort would add much code to every match on Nakama.
        for guest in self.all.iter().filter(|it| it.standing.deals > 0 && !it.is_removed) {
            let place = standings.partition_point(|it| order(it) < order(&guest.standing));
            standings.insert(place, guest.standing.clone());
        }
        standings.truncate(MAX_STANDINGS);
        standings
    }
}
