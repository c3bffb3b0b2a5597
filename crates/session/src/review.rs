//! A match that is over, Board by Board.

use std::time::Duration;

use set3d_rules::{Card, CardGroup, ClaimedSet};

use crate::{
    GameSession, GameStateProvider, GameStateSnapshot, MatchEvent, MatchRecord, Mode, REFILL_TIME,
    RecordError, Spotlight,
};

/// One Board of a match, from its deal until a Set left it or the match ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReviewedBoard {
    slots: Vec<Option<Card>>,
    deck_count: usize,
    /// Everything on it that would have scored.
    pub sets: Vec<CardGroup>,
    /// The Set that was taken. Only the last Board can be without one.
    pub taken: Option<ClaimedSet>,
    /// How long it was looked at.
    pub time: Duration,
    /// The wrong Claims that were made on it, in order.
    pub wrong: Vec<Spotlight>,
    /// Whether anyone had a hint showing.
    pub was_hinted: bool,
}

impl ReviewedBoard {
    fn of(session: &GameSession) -> Self {
        let game = session.game();
        Self {
            slots: game.board().slots().map(|slot| slot.card).collect(),
            deck_count: game.deck().cards_remaining(),
            sets: game.sets().to_vec(),
            taken: None,
            time: Duration::ZERO,
            wrong: Vec::new(),
            was_hinted: session.shows_a_hint(),
        }
    }

    /// How many cards it has.
    pub fn cards(&self) -> usize {
        self.slots.iter().flatten().count()
    }

    /// All that there is to point out: the Set that was taken, the wrong Claims, and the other Sets.
    pub fn spotlights(&self) -> impl Iterator<Item = Spotlight> {
        let taken =
            self.taken.map(|ClaimedSet { player, cards }| Spotlight::Taken { player, cards });
        let is_untaken = |set: &&CardGroup| self.taken.is_none_or(|it| !it.cards.is_same_as(**set));
        let untaken =
            self.sets.iter().filter(is_untaken).map(|&cards| Spotlight::Untaken { cards });
        taken.into_iter().chain(self.wrong.iter().copied()).chain(untaken)
    }
}

/// A match record played through, and a place in it.
#[derive(Clone, Debug)]
pub struct Review {
    /// The match's Boards, in order. There is always at least one.
    boards: Vec<ReviewedBoard>,
    end: GameStateSnapshot,
    board: usize,
    spotlight: usize,
}

impl Review {
    /// Starts at the first Board.
    pub fn of(record: &MatchRecord) -> Result<Self, RecordError> {
        let mut boards = Vec::<ReviewedBoard>::new();
        let session = GameSession::replay_watched(record, |event, session| {
            match (event, boards.last_mut()) {
                (MatchEvent::MatchStarted, _) => boards.push(ReviewedBoard::of(session)),
                (MatchEvent::SetClaimed { player, cards, .. }, Some(board)) => {
                    board.taken = Some(ClaimedSet { player, cards });
                    board.time = session.last_find_time(player);
                    let has_more = !session.game().sets().is_empty();
                    boards.extend(has_more.then(|| ReviewedBoard::of(session)));
                }
                (MatchEvent::InvalidClaim { player, cards, flaw, .. }, Some(board)) => {
                    board.wrong.push(Spotlight::Wrong { player, cards, flaw })
                }
                (MatchEvent::HintShown { .. }, Some(board)) => board.was_hinted = true,
                _ => {}
            }
        })?;
        if let Some(unsolved) = boards.last_mut().filter(|board| board.taken.is_none()) {
            let readable_at =
                session.taken_at().last().map_or(Duration::ZERO, |&at| at + REFILL_TIME);
            unsolved.time = session.game().now().saturating_sub(readable_at);
        }
        Ok(Self { boards, end: session.snapshot(), board: 0, spotlight: 0 })
    }

    /// Every Board, in order.
    pub fn boards(&self) -> &[ReviewedBoard] {
        &self.boards
    }

    /// The match as it ended.
    pub fn end(&self) -> &GameStateSnapshot {
        &self.end
    }

    /// The index of the Board that is shown.
    pub fn place(&self) -> usize {
        self.board
    }

    /// The Board that is shown.
    pub fn board(&self) -> &ReviewedBoard {
        &self.boards[self.board]
    }

    /// The cards that are pointed out on the current Board.
    pub fn spotlight(&self) -> Option<Spotlight> {
        self.board().spotlights().nth(self.spotlight)
    }

    /// The index of the current spotlight among its Board's spotlights.
    pub fn spotlight_place(&self) -> usize {
        self.spotlight
    }

    /// Goes to the Board at this index, or to the last one if the index is too large.
    pub fn go_to(&mut self, place: usize) {
        let place = place.min(self.boards.len() - 1);
        if std::mem::replace(&mut self.board, place) != place {
            self.spotlight = 0;
        }
    }

    /// Moves `steps` spotlights forward or back, wrapping around.
    pub fn step_spotlight(&mut self, steps: isize) {
        let count = self.board().spotlights().count().max(1) as isize;
        self.spotlight = (self.spotlight as isize + steps).rem_euclid(count) as usize;
    }

    /// Moves to the next spotlight that has this card in it, if any has.
    pub fn point_at(&mut self, card: Card) {
        let all: Vec<_> = self.board().spotlights().collect();
        let mut onward = (1..=all.len()).map(|steps| (self.spotlight + steps) % all.len());
        if let Some(place) = onward.find(|&place| all[place].cards().contains(&card)) {
            self.spotlight = place;
        }
    }

    /// A snapshot of the current Board and spotlight.
    pub fn snapshot(&self) -> GameStateSnapshot {
        GameStateSnapshot {
            board: self.board().slots.clone(),
            deck_count: self.board().deck_count,
            claimed: self.end.claimed[..self.board].to_vec(),
            players: self.end.players.clone(),
            spotlight: self.spotlight(),
            ..GameStateSnapshot::empty(Mode::Review, self.end.variant)
        }
    }
}
