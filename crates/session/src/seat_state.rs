//! What the session keeps about each player beyond the rules' own `Player`.

use std::time::Duration;

use arrayvec::ArrayVec;
use set3d_rules::{Card, ClaimedSet, Player, PlayerId};

use crate::{
    GameCommand, MatchEvent, PlayerSnapshot, Seat, Tally, ai::AiPlayer, hint::Hint,
    snapshot::seconds_until,
};

#[derive(Debug, Default)]
pub(crate) struct SeatState {
    pub selection: ArrayVec<Card, 3>,
    pub hint: Option<Hint>,
    pub tally: Tally,
    pub ai: Option<AiPlayer>,
    /// Whether `PlayerOut` has been sent.
    pub announced_out: bool,
}

/// Notes in every seat that a player took a Set. Returns how many in a row that makes.
pub(crate) fn note_set(seats: &mut [SeatState], set: ClaimedSet, find_time: Duration) -> u32 {
    let streak = seats[set.player.index()].tally.streak + 1;
    for seat in &mut *seats {
        seat.forget(set.cards);
        seat.tally.streak = 0;
    }
    let tally = &mut seats[set.player.index()].tally;
    tally.find_times.push(find_time);
    (tally.streak, tally.best_streak) = (streak, tally.best_streak.max(streak));
    streak
}

impl SeatState {
    /// Carries out a command that only changes the selection, if it is one and would. A third card
    /// empties the selection into a Claim.
    pub fn pick(
        &mut self,
        player: PlayerId,
        command: GameCommand,
        may_select: impl Fn(Card) -> bool,
    ) -> Option<(MatchEvent, Option<[Card; 3]>)> {
        let held = self.selection.len();
        match command {
            GameCommand::SelectCard(card)
                if may_select(card) && !self.selection.contains(&card) =>
            {
                self.selection.push(card);
                let claim =
                    self.selection.is_full().then(|| self.selection.take().into_inner().ok());
                return Some((
                    MatchEvent::CardSelected { player, count: held + 1 },
                    claim.flatten(),
                ));
            }
            GameCommand::DeselectCard(card) => self.selection.retain(|selected| *selected != card),
            GameCommand::ClearSelection => self.selection.clear(),
            _ => {}
        }
        (self.selection.len() < held).then_some((MatchEvent::CardDeselected { player }, None))
    }

    pub fn missed(&mut self) {
        self.tally.wrong_claims += 1;
        self.tally.streak = 0;
    }

    /// Lets go of what depended on cards that were taken, and of nothing else.
    fn forget(&mut self, taken: [Card; 3]) {
        self.selection.retain(|card| !taken.contains(card));
        self.hint.take_if(|hint| hint.set.iter().any(|card| taken.contains(card)));
    }

    pub fn snapshot(
        &self,
        seat: &Seat,
        player: &Player,
        locked_until: Duration,
        now: Duration,
    ) -> PlayerSnapshot {
        PlayerSnapshot {
            id: player.id,
            name: seat.name.clone(),
            avatar: seat.avatar.clone(),
            player_type: player.player_type,
            tier: seat.ai.as_ref().map(|ai| ai.tier.clone()),
            score: player.score,
            penalties: player.penalties,
            tally: self.tally.clone(),
            selection: self.selection.to_vec(),
            hint: self.hint.iter().flat_map(Hint::cards).copied().collect(),
            time_left_sec: player.deadline.map(|deadline| seconds_until(deadline, now)),
            locked_sec: seconds_until(locked_until, now),
            is_out: player.is_out(now),
            conceded: player.conceded,
            is_away: false,
            held_back: self.ai.as_ref().is_some_and(AiPlayer::is_held_back),
        }
    }
}
