//! Plays a room's AI seats, with the same judgement as the AI on a device.

use std::time::Duration;

use rand_pcg::Pcg32;
use set3d_protocol::{AiLevel, PlayerTag, ServerMessage};
use set3d_session::{AiDifficulty, ClaimPlan, REFILL_TIME};

use super::{Phase, Referee, round::Round};
use crate::MatchHost;

const LEVELS: [AiDifficulty; AiLevel::ALL.len()] =
    include!(concat!(env!("OUT_DIR"), "/ai_levels.rs"));

#[derive(Debug)]
pub(super) struct AiRival {
    tag: PlayerTag,
    level: AiLevel,
    rng: Pcg32,
    /// The match time of its next Claim, and what that will be.
    plan: Option<(Duration, ClaimPlan)>,
}

impl AiRival {
    /// The AIs of a new deal.
    pub fn all_of(round: &Round) -> Vec<Self> {
        let rival = |(tag, level): (PlayerTag, AiLevel)| {
            let mut ai =
                Self { tag, level, rng: ClaimPlan::dice(round.seed(), tag.seat()), plan: None };
            ai.think(round, Duration::ZERO);
            ai
        };
        let ais =
            round.seats().filter_map(|(it, _)| Some((it.identity.player_id, it.identity.ai?)));
        ais.map(rival).collect()
    }

    /// Plans a Claim from this match time on, unless the cards of its last plan are still there.
    fn think(&mut self, round: &Round, from: Duration) {
        if self.plan.is_none_or(|(_, plan)| !plan.is_open(round.game())) {
            let plan =
                ClaimPlan::roll(round.game(), &LEVELS[self.level as usize], None, &mut self.rng);
            self.plan =
                plan.map(|plan| (from.max(round.locked_until(self.tag)) + plan.delay, plan));
        }
    }
}

impl Referee {
    /// The server's time of the next AI's Claim, and which AI that is.
    pub(super) fn next_ai_claim(&self) -> Option<(u64, usize)> {
        let round = self
            .round
            .as_ref()
            .filter(|it| self.phase == Phase::Playing && it.game().end().is_none())?;
        let claim = |(index, ai): (usize, &AiRival)| Some((round.server_time(ai.plan?.0)?, index));
        self.ais.iter().enumerate().filter_map(claim).min()
    }

    /// Makes the AIs' Claims up to this time.
    pub(super) fn play_ais(&mut self, host: &mut impl MatchHost, until: u64) {
        while let Some((at, index)) = self.next_ai_claim().filter(|&(at, _)| at <= until) {
            let ai = &mut self.ais[index];
            let Some(((time, plan), round)) = ai.plan.take().zip(self.round.as_mut()) else {
                return;
            };
            let result = (!plan.false_start).then(|| round.claim(ai.tag, plan.cards, at).ok());
            ai.think(round, time + REFILL_TIME);
            if let Some(result) = result.flatten() {
                self.outbox.send(host, None, ServerMessage::ClaimResult(result));
                self.show_ais_the_board();
            }
        }
    }

    /// Has the AIs think again if a Claim has taken their cards.
    pub(super) fn show_ais_the_board(&mut self) {
        if let Some(round) = &self.round {
            self.ais.iter_mut().for_each(|ai| ai.think(round, round.game().now() + REFILL_TIME));
        }
    }
}
