//! What the session keeps about each player beyond the rules' own `Player`.

use std::time::Duration;

use arrayvec::ArrayVec;
use set3d_rules::{Card, CardGroup, Player, PlayerId, Variant};

use crate::{
    GameCommand, MatchEvent, PlayerSnapshot, Seat, Tally, ai::AiPlayer, guessing::GuessLimit,
    hint::Hint, snapshot::seconds_until,
};

pub(crate) type Selection = ArrayVec<Card, { CardGroup::MAX_CARDS }>;

#[derive(Clone, Debug, Default)]
pub(crate) struct SeatState {
    pub selection: Selection,
    /// The last Claim, if it was wrong and no card has been picked since.
    pub last_miss: Option<CardGroup>,
    pub hint: Option<Hint>,
    pub tally: Tally,
    pub ai: Option<AiPlayer>,
    pub guesses: GuessLimit,
    /// Whether `PlayerOut` has been sent.
    pub announced_out: bool,
}

/// Notes in every seat that a player took a Set. Returns how many in a row that makes.
pub(crate) fn note_set(seats: &mut [SeatState], player: PlayerId, find_time: Duration) -> u32 {
    let streak = seats[player.index()].tally.streak + 1;
    seats.iter_mut().for_each(|seat| seat.tally.streak = 0);
    seats[player.index()].last_miss = None;
    let tally = &mut seats[player.index()].tally;
    tally.find_times.push(find_time);
    (tally.streak, tally.best_streak) = (streak, tally.best_streak.max(streak));
    streak
}

/// A selection as a Claim, once it has cards enough.
pub(crate) fn as_claim(selection: &[Card], variant: Variant) -> Option<CardGroup> {
    selection.try_into().ok().filter(|_| selection.len() == variant.claim_size())
}

impl SeatState {
    /// Applies a selection command, and returns its event and any Claim that it completes. `None`
    /// if the command is of another kind or changes nothing.
    pub fn pick(
        &mut self,
        player: PlayerId,
        command: GameCommand,
        variant: Variant,
        may_select: impl Fn(Card) -> bool,
    ) -> Option<(MatchEvent, Option<CardGroup>)> {
        let held = self.selection.len();
        match command {
            GameCommand::SelectCard(card)
                if may_select(card) && !self.selection.contains(&card) =>
            {
                self.selection.push(card);
                self.last_miss = None;
                let claim = as_claim(&self.selection, variant).inspect(|_| self.selection.clear());
                return Some((MatchEvent::CardSelected { player, count: held + 1 }, claim));
            }
            // A card that a person has turned up stays up, or they could look at each for nothing.
            _ if variant.is_face_down() && self.ai.is_none() => {}
            GameCommand::DeselectCard(card) => self.selection.retain(|selected| *selected != card),
            GameCommand::ClearSelection => self.selection.clear(),
            _ => {}
        }
        (self.selection.len() < held).then_some((MatchEvent::CardDeselected { player }, None))
    }

    /// Shows one more card of a Set. Returns the event, or `None` if there is no more to show.
    pub fn show_hint(&mut self, player: PlayerId, sets: &[CardGroup]) -> Option<MatchEvent> {
        let hint = self.hint.insert(Hint::next(self.hint, sets, &self.selection)?);
        Some(MatchEvent::HintShown { player, cards: hint.cards().len() })
    }

    /// Notes a wrong Claim of these cards, or a call that came to nothing.
    pub fn missed(&mut self, cards: Option<CardGroup>) {
        self.last_miss = cards;
        self.tally.wrong_claims += 1;
        self.tally.streak = 0;
    }

    /// Lets go of the selected cards that have left the Board, and of a hint that no longer holds.
    pub fn forget_what_has_gone(&mut self, is_on_board: impl Fn(Card) -> bool, sets: &[CardGroup]) {
        self.selection.retain(|card| is_on_board(*card));
        self.hint.take_if(|hint| !sets.iter().any(|set| set.is_same_as(hint.set)));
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
            shown_as: seat.shown_as,
            name: seat.name.clone(),
            avatar: seat.avatar.clone(),
            player_type: player.player_type,
            tier: seat.ai.as_ref().map(|ai| ai.tier.clone()),
            score: player.score,
            penalties: player.penalties,
            tally: self.tally.clone(),
            selection: self.selection.to_vec(),
            last_miss: self.last_miss.into_iter().flatten().collect(),
            hint: self.hint.iter().flat_map(Hint::cards).copied().collect(),
            can_hint: player.can_claim(now) && self.hint.is_none_or(|hint| hint.has_more()),
            time_left_sec: player.deadline.map(|deadline| seconds_until(deadline, now)),
            locked_sec: seconds_until(locked_until, now),
            is_out: player.is_out(now),
            conceded: player.conceded,
            is_away: false,
            ping_ms: None,
            held_back: self.ai.as_ref().is_some_and(AiPlayer::is_held_back),
        }
    }
}
