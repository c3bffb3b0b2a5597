//! What a match stores about players who go: their seat, the result that they miss, and a strike for
//! leaving a Ranked match. None of it may stop the match, so a failure to store it is only logged,
//! which the host does.

use set3d_protocol::{MatchKind, recovery::HeldSeat};

use super::{Phase, Referee};
use crate::{ObjectStore, missed, standing::Standing};

impl Referee {
    /// Follows up on the sockets that have closed since the last Tick.
    pub(super) fn note_drops(&mut self, host: &mut impl ObjectStore) {
        while let Some((user_id, has_missed_the_end)) = self.members.take_new_drop() {
            if has_missed_the_end {
                self.keep_result_for(host, &user_id);
            } else if self.is_awaited(&user_id) {
                let (match_id, kind) = (self.match_id.clone(), self.terms.kind);
                let seat = HeldSeat { match_id, kind, day: None };
                Standing::update(host, &user_id, &|it| it.hold(seat.clone(), self.wall_time()))
                    .ok();
            }
        }
    }

    /// Whether this is a player whom strangers are waiting for, in a deal or before the first.
    fn is_awaited(&self, user_id: &str) -> bool {
        self.terms.kind.is_matchmade()
            && self.round.as_ref().is_none_or(|round| {
                let is_in = round.tag_of(user_id).is_some_and(|tag| !round.has_conceded(tag));
                is_in && self.phase == Phase::Playing
            })
    }

    pub(super) fn release_seat(&self, host: &mut impl ObjectStore, user_id: &str) {
        Standing::update(host, user_id, &|standing| standing.release(&self.match_id)).ok();
    }

    /// At a deal's end, keeps its result for those who are away. Those who seem to be here are pinged,
    /// and theirs is kept if they drop without an answer.
    pub(super) fn tell_the_absent(&mut self, host: &mut impl ObjectStore) {
        let Some(round) = &self.round else { return };
        let mut absent = Vec::from_iter(round.timed_out_users().map(String::from));
        for member in self.members.iter_mut().filter(|it| round.tag_of(&it.user_id).is_some()) {
            if member.connection().is_none() {
                absent.push(member.user_id.clone());
            } else if member.round_trip.is_measured() {
                member.may_have_missed_the_end = true;
                member.round_trip.ping_at = self.now;
            }
        }
        for user_id in absent {
            self.keep_result_for(host, &user_id);
            if self.terms.kind.is_matchmade() {
                self.release_seat(host, &user_id);
            }
        }
    }

    pub(super) fn keep_result_for(&self, host: &mut impl ObjectStore, user_id: &str) {
        if let Some(deal) = self.round.as_ref().and_then(|round| round.missed_by(user_id)) {
            missed::keep(host, user_id, &deal).ok();
        }
    }

    pub(super) fn strike(&self, host: &mut impl ObjectStore, user_id: &str) {
        if self.terms.kind == MatchKind::Ranked {
            Standing::update(host, user_id, &|standing| standing.strike(self.wall_time())).ok();
        }
    }
}
