//! Turns the AI's attempts into timed commands.

use std::{collections::VecDeque, time::Duration};

use rand_pcg::Pcg32;
use set3d_rules::{Card, Match, PlayerId, PlayerType};

use super::attempt::ClaimPlan;
use crate::{AiSeat, GameCommand, REFILL_TIME};

/// How long before its Claim the AI touches its first card: too short to give the Set away.
const PICKS_SHOWN_FOR: Duration = Duration::from_millis(450);

/// The lead, in Sets, from which Rubber-band Assist holds an AI back.
const ASSIST_FROM_LEAD: u32 = 3;

/// One AI in one match.
#[derive(Clone, Debug)]
pub(crate) struct AiPlayer {
    id: PlayerId,
    seat: AiSeat,
    rng: Pcg32,
    held_back: bool,
    /// The present attempt.
    target: Option<ClaimPlan>,
    /// What is left of the present attempt, in order of match time.
    steps: VecDeque<(Duration, GameCommand)>,
}

impl AiPlayer {
    pub fn new(id: PlayerId, seat: AiSeat, seed: u64) -> Self {
        let rng = ClaimPlan::dice(seed, id.0);
        Self { id, seat, rng, held_back: false, target: None, steps: VecDeque::new() }
    }

    pub fn id(&self) -> PlayerId {
        self.id
    }

    pub fn is_held_back(&self) -> bool {
        self.held_back
    }

    pub fn next_step_at(&self) -> Option<Duration> {
        self.steps.front().map(|&(at, _)| at)
    }

    pub fn take_step(&mut self) -> Option<GameCommand> {
        self.steps.pop_front().map(|(_, command)| command)
    }

    /// Keeps the plan in step with a replay, so that a resumed AI is as far into its wait as it was.
    pub fn skip_replayed_step(&mut self, at: Duration, command: GameCommand) {
        self.steps.pop_front_if(|step| *step == (at, command));
    }

    /// Applies Rubber-band Assist. Returns the new state if it changed.
    pub fn update_assist(&mut self, game: &Match) -> Option<bool> {
        self.seat.assisted?;
        let people = game.players().iter().filter(|it| it.player_type == PlayerType::Human);
        let theirs = people.map(|it| it.sets_found).max()?;
        let lead = game.players()[self.id.index()].sets_found.saturating_sub(theirs);
        let held_back = lead >= ASSIST_FROM_LEAD || (self.held_back && lead > 0);
        (std::mem::replace(&mut self.held_back, held_back) != held_back).then_some(held_back)
    }

    /// Starts a new attempt, unless the present one's cards are still there to be claimed.
    pub fn think(&mut self, game: &Match, readable_at: Duration, selection: &[Card]) {
        if !self.steps.is_empty() && self.target.is_some_and(|it| it.is_open(game)) {
            return;
        }
        let now = game.now();
        self.steps.clear();
        if !selection.is_empty() {
            self.steps.push_back((now, GameCommand::ClearSelection));
        }

        let assisted = self.seat.assisted.filter(|_| self.held_back);
        let difficulty = assisted.unwrap_or(self.seat.difficulty);
        let Some(attempt) = ClaimPlan::roll(game, &difficulty, self.seat.blind_spot, &mut self.rng)
        else {
            return;
        };

        // After a miss it takes a moment to look again, so even a tier with no delay lets time pass.
        let first_attempt = self.target.replace(attempt).is_none();
        let ready_at = if first_attempt { now } else { now + REFILL_TIME };
        let wait_from = ready_at.max(readable_at).max(game.players()[self.id.index()].locked_until);
        let claim_at = wait_from + attempt.delay;
        let last = attempt.cards.len() as u32 - 1;
        let shown_ms = PICKS_SHOWN_FOR.min(attempt.delay).as_millis() as u32;
        let between_picks = Duration::from_millis((shown_ms / last).into());
        self.steps.extend((0..).zip(attempt.cards).map(|(pick, card)| {
            let lets_go = attempt.false_start && pick == last;
            let command =
                if lets_go { GameCommand::ClearSelection } else { GameCommand::SelectCard(card) };
            (claim_at - between_picks * (last - pick), command)
        }));
    }
}
