//! The tutorial: a few fixed Boards, each with one thing to do.

use std::{collections::VecDeque, time::Duration};

use set3d_rules::{
    Attribute, Card, CardGroup, ClaimedSet, Judgement, PlayerId, SetValidator, Variant,
};

use crate::{
    GameCommand, GameStateProvider, GameStateSnapshot, MatchEvent, MatchOrchestrator, MatchState,
    Mode, PlayerSnapshot,
};

const LEARNER: PlayerId = PlayerId(0);

/// How long a finished Board stays before the next is dealt.
const BETWEEN_BOARDS: Duration = Duration::from_millis(1100);

/// What the learner is asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    /// Pick this card, the only one that differs in this attribute.
    Spot(Attribute, Card),
    /// Add the third card to a pair that differs in one attribute.
    CompleteEasyPair,
    /// Add the third card to a pair that differs in three.
    CompleteHardPair,
    /// Claim three marked cards that are nearly a Set.
    TryNearSet,
    /// Find the real Set among them and a fourth.
    FixNearSet,
    /// Take every Set from a small Board.
    ClearBoard,
}

/// A card by the digits of its number, shape, colour and shading.
const fn card(digits: usize) -> Card {
    Card::ALL[digits / 1000 * 27 + digits / 100 % 10 * 9 + digits / 10 % 10 * 3 + digits % 10]
}

macro_rules! board {
    (@slot _) => { None };
    (@slot $digits:literal) => { Some(card($digits)) };
    ($($slot:tt)*) => { &[$(board!(@slot $slot)),*] };
}

/// Each lesson, with the Board it deals; an empty one keeps the last. No card is dealt twice.
#[expect(clippy::zero_prefixed_literal, reason = "each digit is an attribute")]
const SCRIPT: [(Lesson, &[Option<Card>]); 9] = [
    (Lesson::Spot(Attribute::Number, card(2200)), board![0100 0201 2200 0210]),
    (Lesson::Spot(Attribute::Shape, card(0100)), &[]),
    (Lesson::Spot(Attribute::Color, card(0210)), &[]),
    (Lesson::Spot(Attribute::Shading, card(0201)), &[]),
    (Lesson::CompleteEasyPair, board![_ 0020 1020 _ 2000 2022 2020 2120]),
    (Lesson::CompleteHardPair, board![_ 1002 1111 _ 1222 1220 1200 2220]),
    (Lesson::TryNearSet, board![0102 1102 2112 2102]),
    (Lesson::FixNearSet, &[]),
    (Lesson::ClearBoard, board![2222 0112 0202 1010 1212 2122 0111 0110]),
];

/// Runs the tutorial through the same commands and snapshots as a match.
#[derive(Debug)]
pub struct Tutorial {
    step: usize,
    board: Vec<Option<Card>>,
    learner: PlayerSnapshot,
    claimed: Vec<ClaimedSet>,
    events: VecDeque<MatchEvent>,
    /// How long until the next Board, once this one is done.
    wait: Option<Duration>,
}

impl Tutorial {
    /// How many lessons there are.
    pub const LENGTH: usize = SCRIPT.len();

    /// Starts at the first lesson.
    pub fn start() -> Self {
        let mut tutorial = Self {
            step: 0,
            board: Vec::new(),
            learner: PlayerSnapshot::newcomer(LEARNER),
            claimed: Vec::new(),
            events: VecDeque::new(),
            wait: None,
        };
        tutorial.begin(0);
        tutorial
    }

    /// The present lesson; `None` when all are done.
    pub fn lesson(&self) -> Option<Lesson> {
        SCRIPT.get(self.step).map(|&(lesson, _)| lesson)
    }

    /// How many lessons are done.
    pub fn progress(&self) -> usize {
        self.step + usize::from(self.wait.is_some())
    }

    fn begin(&mut self, step: usize) {
        (self.step, self.wait) = (step, None);
        let Some(&(lesson, board)) = SCRIPT.get(step) else { return };
        if !board.is_empty() {
            self.board = board.to_vec();
            self.learner.selection = self.cards().take(self.given()).collect();
        }
        self.learner.hint =
            self.cards().take(if lesson == Lesson::TryNearSet { 3 } else { 0 }).collect();
    }

    fn cards(&self) -> impl Iterator<Item = Card> {
        self.board.iter().flatten().copied()
    }

    /// How many cards are picked for the learner, and stay picked.
    fn given(&self) -> usize {
        if matches!(self.lesson(), Some(Lesson::CompleteEasyPair | Lesson::CompleteHardPair)) {
            2
        } else {
            0
        }
    }

    fn pass(&mut self) {
        match SCRIPT.get(self.step + 1) {
            Some((_, [])) => self.begin(self.step + 1),
            _ => self.wait = Some(BETWEEN_BOARDS),
        }
    }

    fn select(&mut self, lesson: Lesson, card: Card) {
        let allowed = match lesson {
            Lesson::Spot(_, wanted) => card == wanted,
            Lesson::TryNearSet => self.learner.hint.contains(&card),
            _ => true,
        };
        if !allowed {
            return self.events.push_back(MatchEvent::WrongCard { card });
        }
        // A Spot answer replaces the previous one, because several selected cards would look like a Claim.
        if matches!(lesson, Lesson::Spot(..)) {
            self.learner.selection.clear();
        }
        self.learner.selection.push(card);
        let count = self.learner.selection.len().min(3);
        self.events.push_back(MatchEvent::CardSelected { player: LEARNER, count });
        match (lesson, &self.learner.selection[..]) {
            (Lesson::Spot(..), _) => self.pass(),
            (_, &[a, b, c]) => self.claim(lesson, [a, b, c].into()),
            _ => {}
        }
    }

    fn claim(&mut self, lesson: Lesson, cards: CardGroup) {
        let player = LEARNER;
        if let Judgement::Flawed(flaw) = Variant::Standard.judge(cards, &[]) {
            self.learner.selection.truncate(self.given());
            self.events.push_back(MatchEvent::InvalidClaim { player, cards, flaw, penalty: None });
            if lesson == Lesson::TryNearSet {
                self.pass();
            }
            return;
        }
        self.learner.selection.clear();
        self.learner.hint.clear();
        self.board.iter_mut().for_each(|slot| _ = slot.take_if(|card| cards.contains(card)));
        self.claimed.push(ClaimedSet { player, cards });
        self.events.push_back(MatchEvent::SetClaimed { player, cards, streak: 1 });
        if lesson != Lesson::ClearBoard || !SetValidator::any_set_exists(self.cards()) {
            self.pass();
        }
    }

    fn hint(&mut self, lesson: Lesson) {
        let set = SetValidator::find_all_sets(self.cards()).pop();
        let cards = match (lesson, set) {
            (Lesson::Spot(_, wanted), _) => vec![wanted],
            (Lesson::TryNearSet, _) | (_, None) => return,
            (_, Some(set)) => {
                set.into_iter().take(self.given().max(self.learner.hint.len()) + 1).collect()
            }
        };
        self.learner.hint = cards;
    }
}

impl MatchOrchestrator for Tutorial {
    fn handle_command(&mut self, _: PlayerId, command: GameCommand) {
        let Some(lesson) = self.lesson().filter(|_| self.wait.is_none()) else { return };
        let given = if matches!(lesson, Lesson::Spot(..)) {
            self.learner.selection.len()
        } else {
            self.given()
        };
        let own = &self.learner.selection[given..];
        match command {
            GameCommand::SelectCard(card)
                if self.board.contains(&Some(card)) && !self.learner.selection.contains(&card) =>
            {
                self.select(lesson, card);
            }
            GameCommand::DeselectCard(card) if own.contains(&card) => {
                self.learner.selection.retain(|it| *it != card)
            }
            GameCommand::ClearSelection => self.learner.selection.truncate(given),
            GameCommand::RequestHint => self.hint(lesson),
            _ => {}
        }
    }

    fn advance(&mut self, elapsed: Duration) {
        self.wait = self.wait.map(|wait| wait.saturating_sub(elapsed));
        if self.wait == Some(Duration::ZERO) {
            self.begin(self.step + 1);
        }
    }

    fn next_wake(&self) -> Option<Duration> {
        self.wait
    }
}

impl GameStateProvider for Tutorial {
    fn poll_event(&mut self) -> Option<MatchEvent> {
        self.events.pop_front()
    }

    fn snapshot(&self) -> GameStateSnapshot {
        GameStateSnapshot {
            state: if self.learner.selection.is_empty() {
                MatchState::BoardIdle
            } else {
                MatchState::Selecting
            },
            board: self.board.clone(),
            deck_count: SCRIPT
                .iter()
                .skip(self.step + 1)
                .flat_map(|(_, board)| board.iter().flatten())
                .count(),
            claimed: self.claimed.clone(),
            players: vec![PlayerSnapshot { can_hint: true, ..self.learner.clone() }],
            ..GameStateSnapshot::empty(Mode::Tutorial, Variant::Standard)
        }
    }
}
