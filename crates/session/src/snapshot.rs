//! The state of a match as players may see it. The order of the Deck is not in it.

use std::time::Duration;

use set3d_rules::{
    Card, CardGroup, ClaimedSet, DEAL_TIME, Flaw, MatchEndReason, PlayerId, PlayerType, Variant,
};

use crate::{Mode, Pace};

/// The phase that a match is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchState {
    /// The first cards are on their way and the clocks have not started.
    Dealing,
    /// Nobody has a card selected.
    BoardIdle,
    /// Somebody has a card selected.
    Selecting,
    /// The clocks are stopped.
    Paused,
    /// The device is being passed on, with the clocks stopped.
    Passing,
    /// The match is over.
    MatchEnd,
}

/// Everything needed to draw a match. Clocks are whole seconds, so that two snapshots are equal
/// whenever they look the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameStateSnapshot {
    /// The way in which the match is played.
    pub mode: Mode,
    /// The variant that is played.
    pub variant: Variant,
    /// The phase.
    pub state: MatchState,
    /// The card in each slot.
    pub board: Vec<Option<Card>>,
    /// How many cards are undealt.
    pub deck_count: usize,
    /// The Sets taken so far, oldest first.
    pub claimed: Vec<ClaimedSet>,
    /// The players, by id.
    pub players: Vec<PlayerSnapshot>,
    /// In Pass & Play, the selected cards. They belong to no one player.
    pub shared_selection: Vec<Card>,
    /// Online, the cards of Claims that the server has not answered yet.
    pub pending: Vec<Card>,
    /// In Pass & Play, the call or turn in progress.
    pub turn: Option<Turn>,
    /// How the run stands against a ghost, or against the player's best.
    pub pace: Option<Pace>,
    /// In a review, the cards that are being pointed out.
    pub spotlight: Option<Spotlight>,
    /// Whether a player can ask for a hint.
    pub has_hints: bool,
    /// Whether the scores are not to be shown yet.
    pub hides_scores: bool,
    /// How long the first deal takes.
    pub deal_time: Duration,
    /// Seconds played.
    pub elapsed_sec: u64,
    /// How the match ended, once it has.
    pub result: Option<MatchResult>,
}

impl GameStateSnapshot {
    /// A snapshot with no cards or players, and with the clocks running.
    pub(crate) fn empty(mode: Mode, variant: Variant) -> Self {
        Self {
            mode,
            variant,
            state: MatchState::BoardIdle,
            board: Vec::new(),
            deck_count: 0,
            claimed: Vec::new(),
            players: Vec::new(),
            shared_selection: Vec::new(),
            pending: Vec::new(),
            turn: None,
            pace: None,
            spotlight: None,
            has_hints: mode.has_hints(),
            hides_scores: false,
            deal_time: DEAL_TIME,
            elapsed_sec: 0,
            result: None,
        }
    }

    /// Everything on the Board that would score.
    pub fn sets(&self) -> Vec<CardGroup> {
        self.variant.find_all(&Vec::from_iter(self.board.iter().flatten().copied()), &self.claimed)
    }

    /// For each Set taken so far, the cards that went to its player's pile. A review has no piles.
    pub fn piled(&self) -> impl Iterator<Item = (ClaimedSet, Vec<Card>)> {
        let sets = self.claimed.iter().enumerate().filter(|_| self.mode != Mode::Review);
        sets.map(|(turn, &set)| {
            (set, self.variant.leaving(set.cards, &self.claimed[..turn]).to_vec())
        })
    }

    /// The cards that the people at this device have selected.
    pub fn own_selection(&self) -> impl Iterator<Item = Card> {
        let people = self.players.iter().filter(|player| player.player_type == PlayerType::Human);
        people.flat_map(|player| &player.selection).chain(&self.shared_selection).copied()
    }

    /// Whether a card on the Board lies face up. In Memory, that is one which a person here is
    /// holding or has a hint on, or one of anybody's last wrong Claim.
    pub fn shows_face(&self, card: Card) -> bool {
        let is_turned_up = || {
            let shown = self.players.iter().flat_map(|it| it.last_miss.iter().chain(&it.hint));
            shown.chain(&self.pending).copied().chain(self.own_selection()).any(|it| it == card)
        };
        let is_over = self.result.is_some() || self.mode == Mode::Review;
        match self.variant.is_face_down() {
            // A turn ends with its third card, which has to be seen while the device is passed.
            true => is_over || (self.state != MatchState::Paused && is_turned_up()),
            false => !self.hides_faces(),
        }
    }

    /// Whether the faces must not be seen, because the clocks are stopped.
    pub fn hides_faces(&self) -> bool {
        matches!(self.state, MatchState::Paused | MatchState::Passing)
    }
}

/// Cards that a review points out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants explain their fields")]
pub enum Spotlight {
    /// The Set that a player took.
    Taken { player: PlayerId, cards: CardGroup },
    /// A Set that was there too.
    Untaken { cards: CardGroup },
    /// A player's wrong Claim.
    Wrong { player: PlayerId, cards: CardGroup, flaw: Flaw },
}

impl Spotlight {
    /// Its cards.
    pub fn cards(self) -> CardGroup {
        let (Self::Taken { cards, .. } | Self::Untaken { cards } | Self::Wrong { cards, .. }) =
            self;
        cards
    }
}

/// A call or a turn in Pass & Play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Whose it is.
    pub player: PlayerId,
    /// How long is left of it; `None` until it has begun.
    pub seconds_left: Option<u64>,
}

/// The whole seconds until `then`, rounded up, so that a countdown reads 1 until it is over.
pub(crate) fn seconds_until(then: Duration, now: Duration) -> u64 {
    then.saturating_sub(now).as_millis().div_ceil(1000) as u64
}

/// When the match clock, or a countdown to one of these times, next shows another second.
pub(crate) fn next_tick(now: Duration, countdowns: impl Iterator<Item = Duration>) -> Duration {
    let ticks = countdowns.filter(|&end| end > now);
    let ticks =
        ticks.map(|end| end - Duration::from_secs(seconds_until(end, now).saturating_sub(1)));
    ticks.fold(Duration::from_secs(now.as_secs() + 1), Duration::min)
}

/// One player in a [`GameStateSnapshot`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerSnapshot {
    /// The seat.
    pub id: PlayerId,
    /// Online, the seat as every device numbers it. In `id`, each device's own player comes first.
    pub shown_as: Option<PlayerId>,
    /// The name to show.
    pub name: String,
    /// The id of the picture to show.
    pub avatar: String,
    /// Who plays it.
    pub player_type: PlayerType,
    /// The AI's tier, if it is one.
    pub tier: Option<String>,
    /// Sets found less points lost.
    pub score: u32,
    /// Wrong Claims that were penalised.
    pub penalties: u32,
    /// The player's figures so far.
    pub tally: Tally,
    /// The selected cards, in the order they were picked.
    pub selection: Vec<Card>,
    /// The cards of the player's last Claim, if it was wrong and they have picked none since.
    pub last_miss: Vec<Card>,
    /// The cards that the player's hint shows.
    pub hint: Vec<Card>,
    /// In a mode that has hints, whether there is another to ask for.
    pub can_hint: bool,
    /// Seconds left on the player's clock, in a timed match.
    pub time_left_sec: Option<u64>,
    /// Seconds until the player may claim again.
    pub locked_sec: u64,
    /// Whether the player has conceded or run out of time.
    pub is_out: bool,
    /// Whether the player has conceded.
    pub conceded: bool,
    /// Online, whether the player has lost the connection.
    pub is_away: bool,
    /// Online, the player's round trip to the server, in milliseconds.
    pub ping_ms: Option<u32>,
    /// Whether Rubber-band Assist is slowing this AI now.
    pub held_back: bool,
}

impl PlayerSnapshot {
    /// The seat whose colour the player has.
    pub fn seat(&self) -> PlayerId {
        self.shown_as.unwrap_or(self.id)
    }

    /// A person who has done nothing yet.
    pub(crate) fn newcomer(id: PlayerId) -> Self {
        Self {
            id,
            shown_as: None,
            name: String::new(),
            avatar: String::new(),
            player_type: PlayerType::Human,
            tier: None,
            score: 0,
            penalties: 0,
            tally: Tally::default(),
            selection: Vec::new(),
            last_miss: Vec::new(),
            hint: Vec::new(),
            can_hint: false,
            time_left_sec: None,
            locked_sec: 0,
            is_out: false,
            conceded: false,
            is_away: false,
            ping_ms: None,
            held_back: false,
        }
    }
}

/// One player's figures for one match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// For each Set found, how long the player had been able to look for it.
    pub find_times: Vec<Duration>,
    /// Wrong Claims, penalised or not.
    pub wrong_claims: u32,
    /// Sets in a row, with no wrong Claim and no rival's Set between them.
    pub streak: u32,
    /// The longest streak.
    pub best_streak: u32,
}

impl Tally {
    /// Whether the Sets came of guessing, so that the match earns nothing.
    pub fn is_guesswork(&self, variant: Variant) -> bool {
        crate::is_guesswork(variant, self.find_times.len() as u32, self.wrong_claims)
    }

    /// The mean of the find times, if there are any.
    pub fn mean_find_time(&self) -> Option<Duration> {
        let total: Duration = self.find_times.iter().sum();
        total.checked_div(self.find_times.len() as u32)
    }
}

/// How a match ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchResult {
    /// Why the match ended.
    pub reason: MatchEndReason,
    /// Who won. More than one winner is a draw.
    pub winners: Vec<PlayerId>,
    /// How long it took.
    pub duration: Duration,
    /// A Set that was still on the Board, after a concession or when time ran out.
    pub revealed: Option<CardGroup>,
    /// Whether a hint or Rubber-band Assist played a part. Such a match sets no record.
    pub aided: bool,
}
