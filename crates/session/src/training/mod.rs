//! Drills: a few small Boards against the clock, each with one Set of a chosen kind.

mod boards;

use std::{collections::VecDeque, time::Duration};

use rand::SeedableRng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use set3d_rules::{Card, CardGroup, ClaimedSet, Judgement, PlayerId, Variant};

use crate::{
    DEAL_TIME, GameCommand, GameStateProvider, GameStateSnapshot, MatchEvent, MatchOrchestrator,
    MatchState, Mode, PlayerSnapshot, SetKind, seat_state::SeatState, snapshot::next_tick,
};
use boards::Exercise;

const LEARNER: PlayerId = PlayerId(0);

/// How long a solved Board stays, and how long the next takes to become readable.
const BETWEEN_BOARDS: Duration = Duration::from_millis(700);
const NEXT_DEAL: Duration = Duration::from_millis(500);

/// What there is to do on each Board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Drill {
    /// Find the one Set in eight cards.
    FindTheSet,
    /// Pick the one of eight cards that completes a pair.
    CompleteThePair,
}

impl Drill {
    /// Both.
    pub const ALL: [Self; 2] = [Self::FindTheSet, Self::CompleteThePair];

    /// How many of the Set's cards are picked for the learner.
    fn given(self) -> usize {
        if self == Self::CompleteThePair { 2 } else { 0 }
    }
}

/// How a finished drill went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DrillScore {
    /// Which drill it was.
    pub drill: Drill,
    /// The kind of its Sets.
    pub kind: SetKind,
    /// The time a Board took on average, with what slips added.
    pub mean_ms: u32,
    /// Wrong Claims and hints.
    pub slips: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum DrillPhase {
    /// The cards are on their way, for this much longer.
    Dealing(Duration),
    Looking,
    /// The Set has been found, and the Board stays this much longer.
    Solved(Duration),
    Done,
}

/// Runs a drill through the same commands and snapshots as a match.
#[derive(Debug)]
pub struct Training {
    drill: Drill,
    kind: SetKind,
    exercises: Vec<Exercise>,
    place: usize,
    phase: DrillPhase,
    is_paused: bool,
    /// The learner's state. Its selection leaves out the cards that are given.
    seat: SeatState,
    hinted: usize,
    slips: u32,
    /// Time spent looking, and added for slips.
    elapsed: Duration,
    claimed: Vec<ClaimedSet>,
    events: VecDeque<MatchEvent>,
}

impl Training {
    /// How many Boards a drill has.
    pub const LENGTH: usize = 8;
    /// What a wrong Claim or a hint adds to the time. Without it, guessing would be quickest.
    pub const SLIP_COST: Duration = Duration::from_secs(5);

    /// Deals the first Board.
    pub fn start(drill: Drill, kind: SetKind, seed: u64) -> Self {
        Self {
            drill,
            kind,
            exercises: boards::exercises(
                drill,
                kind,
                Self::LENGTH,
                &mut Pcg32::seed_from_u64(seed),
            ),
            place: 0,
            phase: DrillPhase::Dealing(DEAL_TIME),
            is_paused: false,
            seat: SeatState::default(),
            hinted: 0,
            slips: 0,
            elapsed: Duration::ZERO,
            claimed: Vec::new(),
            events: VecDeque::new(),
        }
    }

    /// Which drill it is, and the kind of its Sets.
    pub fn terms(&self) -> (Drill, SetKind) {
        (self.drill, self.kind)
    }

    /// How many Boards have been solved.
    pub fn progress(&self) -> usize {
        self.claimed.len()
    }

    /// How it went, once it is over.
    pub fn score(&self) -> Option<DrillScore> {
        let mean_ms =
            (self.elapsed / Self::LENGTH as u32).as_millis().try_into().unwrap_or(u32::MAX);
        let score = DrillScore { drill: self.drill, kind: self.kind, mean_ms, slips: self.slips };
        (self.phase == DrillPhase::Done).then_some(score)
    }

    fn is_open(&self) -> bool {
        matches!(self.phase, DrillPhase::Dealing(_) | DrillPhase::Looking)
    }

    fn given(&self) -> &[Card] {
        &self.exercises[self.place].answer[..if self.is_open() { self.drill.given() } else { 0 }]
    }

    fn slip(&mut self) {
        self.slips += 1;
        self.elapsed += Self::SLIP_COST;
    }

    fn pick(&mut self, command: GameCommand) {
        let (given, slots) = (self.given().to_vec(), &self.exercises[self.place].slots);
        let may_select = |card| slots.contains(&Some(card)) && !given.contains(&card);
        let Some((event, claim)) = self.seat.pick(LEARNER, command, Variant::Standard, may_select)
        else {
            return;
        };
        self.events.push_back(event);
        let completed = || CardGroup::try_from([given, self.seat.selection.to_vec()].concat()).ok();
        if let Some(cards) = claim.or_else(completed) {
            self.claim(cards);
        }
    }

    fn claim(&mut self, cards: CardGroup) {
        let player = LEARNER;
        self.seat.selection.clear();
        if let Judgement::Flawed(flaw) = Variant::Standard.judge(cards, &[]) {
            self.slip();
            self.seat.missed(Some(cards));
            return self.events.push_back(MatchEvent::InvalidClaim {
                player,
                cards,
                flaw,
                penalty: None,
            });
        }
        self.seat.tally.streak += 1;
        self.events.push_back(MatchEvent::SetClaimed {
            player,
            cards,
            streak: self.seat.tally.streak,
        });
        self.claimed.push(ClaimedSet { player, cards });
        (self.phase, self.hinted) = (DrillPhase::Solved(BETWEEN_BOARDS), 0);
    }

    /// The cards that hints show, one after another.
    fn hints(&self) -> &[Card] {
        let answer = &self.exercises[self.place].answer;
        if self.drill.given() > 0 { &answer[2..] } else { &answer[..2] }
    }
}

impl MatchOrchestrator for Training {
    fn handle_command(&mut self, player: PlayerId, command: GameCommand) {
        match command {
            GameCommand::Pause => self.is_paused = true,
            GameCommand::Resume => self.is_paused = false,
            _ if self.is_paused || !self.is_open() => {}
            GameCommand::RequestHint if self.hinted < self.hints().len() => {
                self.hinted += 1;
                self.slip();
                self.events.push_back(MatchEvent::HintShown { player, cards: self.hinted });
            }
            _ => self.pick(command),
        }
    }

    fn advance(&mut self, elapsed: Duration) {
        self.phase = match self.phase {
            phase if self.is_paused => phase,
            DrillPhase::Dealing(left) if left > elapsed => DrillPhase::Dealing(left - elapsed),
            DrillPhase::Dealing(left) => {
                self.elapsed += elapsed - left;
                DrillPhase::Looking
            }
            DrillPhase::Looking => {
                self.elapsed += elapsed;
                DrillPhase::Looking
            }
            DrillPhase::Solved(left) if left > elapsed => DrillPhase::Solved(left - elapsed),
            DrillPhase::Solved(_) if self.place + 1 < Self::LENGTH => {
                self.place += 1;
                DrillPhase::Dealing(NEXT_DEAL)
            }
            DrillPhase::Solved(_) | DrillPhase::Done => DrillPhase::Done,
        };
    }

    fn next_wake(&self) -> Option<Duration> {
        match self.phase {
            _ if self.is_paused => None,
            DrillPhase::Dealing(left) | DrillPhase::Solved(left) => Some(left),
            DrillPhase::Looking => Some(next_tick(self.elapsed, std::iter::empty()) - self.elapsed),
            DrillPhase::Done => None,
        }
    }
}

impl GameStateProvider for Training {
    fn poll_event(&mut self) -> Option<MatchEvent> {
        self.events.pop_front()
    }

    fn snapshot(&self) -> GameStateSnapshot {
        let exercise = &self.exercises[self.place];
        let is_there = |card: &Card| {
            self.is_open() || (self.phase != DrillPhase::Done && !exercise.answer.contains(card))
        };
        let learner = PlayerSnapshot {
            selection: [self.given(), &self.seat.selection].concat(),
            hint: self.hints()[..self.hinted].to_vec(),
            can_hint: self.hinted < self.hints().len(),
            ..PlayerSnapshot::newcomer(LEARNER)
        };
        let to_come =
            self.exercises[self.place + 1..].iter().flat_map(|it| it.slots.iter().flatten());
        GameStateSnapshot {
            state: match self.phase {
                DrillPhase::Done => MatchState::MatchEnd,
                _ if self.is_paused => MatchState::Paused,
                DrillPhase::Dealing(_) => MatchState::Dealing,
                _ if learner.selection.is_empty() => MatchState::BoardIdle,
                _ => MatchState::Selecting,
            },
            board: exercise.slots.iter().map(|slot| slot.filter(is_there)).collect(),
            deck_count: to_come.count(),
            claimed: self.claimed.clone(),
            players: vec![learner],
            elapsed_sec: self.elapsed.as_secs(),
            ..GameStateSnapshot::empty(Mode::Training, Variant::Standard)
        }
    }
}
