//! The games that can be played with the cards.
//!
//! [`Rules`] is the specified game, and a variant is a file that overrides the parts in which it
//! differs. Nothing else in the match knows one variant from another.

mod chain;
mod junior;
mod puzzle;
mod ultra;

use std::{fmt, str::FromStr};

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::{
    Board, Card, CardGroup, ClaimedSet, Deck, Flaw, SetValidator, Unplayable, board::Slots,
};

/// What is played.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Variant {
    /// The specified game.
    #[default]
    Standard,
    /// The 27 Solid cards, nine at a time.
    Junior,
    /// Twelve cards that hold exactly six Sets, and stay.
    Puzzle,
    /// Set-Chain: each Set after the first uses exactly one card of the one before.
    Chain,
    /// UltraSet: two pairs that the same fifth card would complete.
    Ultra,
}

/// Evaluates an item of [`Rules`] for a variant. A `dyn` call would slow the standard game down.
macro_rules! of {
    ($variant:expr, $($item:tt)+) => {
        match $variant {
            Variant::Standard => Standard::$($item)+,
            Variant::Junior => junior::Junior::$($item)+,
            Variant::Puzzle => puzzle::Puzzle::$($item)+,
            Variant::Chain => chain::Chain::$($item)+,
            Variant::Ultra => ultra::Ultra::$($item)+,
        }
    };
}

/// What some different cards on the Board amount to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// They score.
    Valid,
    /// A wrong Claim.
    Flawed(Flaw),
    /// A true Set that the variant does not count. It costs nothing, since a rival's Claim can
    /// have made it so a moment before.
    Unplayable(Unplayable),
}

type Leaving = ArrayVec<Card, { CardGroup::MAX_CARDS }>;

/// Everything in which one variant can differ from another. [`Variant`]'s methods say what each is.
/// `claimed` is always the Sets taken so far, oldest first.
trait Rules {
    const NAME: &str;
    const NUMBER: u32;
    const CLAIM_SIZE: usize = 3;
    const FIRST_DEAL: Option<usize> = None;
    const SETS_TO_FIND: Option<usize> = None;
    /// Has to be true if [`Rules::objection`] is overridden.
    const HAS_OBJECTIONS: bool = false;
    const SLOTS: &[u8] =
        &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20];

    fn deck(seed: u64) -> Deck {
        Deck::shuffled(seed)
    }

    #[inline]
    fn judge(cards: CardGroup, claimed: &[ClaimedSet]) -> Judgement {
        match SetValidator::validate(cards.trio()).invalid_reason() {
            Some(flaw) => Judgement::Flawed(flaw),
            None => Self::objection(cards, claimed).map_or(Judgement::Valid, Judgement::Unplayable),
        }
    }

    /// Why a true Set does not count, if it does not.
    fn objection(_set: CardGroup, _claimed: &[ClaimedSet]) -> Option<Unplayable> {
        None
    }

    /// All that scores among some cards, given their Sets. `None` if it is just those.
    fn claimable(
        _cards: impl Iterator<Item = Card>,
        sets: &[CardGroup],
        claimed: &[ClaimedSet],
    ) -> Option<Vec<CardGroup>> {
        let unopposed = sets.iter().copied().filter(|&set| Self::objection(set, claimed).is_none());
        Self::HAS_OBJECTIONS.then(|| unopposed.collect())
    }

    #[inline]
    fn leaving(set: CardGroup, _claimed: &[ClaimedSet]) -> Leaving {
        set.iter().copied().take(Self::CLAIM_SIZE).collect()
    }

    /// Moves whichever cards of a Set have stayed on the Board. Returns the slots to refill.
    #[inline]
    fn rearrange(_board: &mut Board, _set: CardGroup, emptied: Slots) -> Slots {
        emptied
    }
}

struct Standard;

impl Rules for Standard {
    const NAME: &str = "standard";
    const NUMBER: u32 = 0;
}

impl Variant {
    /// All of them, the standard game first.
    pub const ALL: [Self; 5] =
        [Self::Standard, Self::Junior, Self::Puzzle, Self::Chain, Self::Ultra];

    /// Its name in files, messages and commands.
    pub fn name(self) -> &'static str {
        of!(self, NAME)
    }

    /// Its number in ghost codes. It never changes.
    pub fn number(self) -> u32 {
        of!(self, NUMBER)
    }

    /// Whether it is the specified game.
    pub fn is_standard(&self) -> bool {
        *self == Self::Standard
    }

    /// How many cards a Claim has.
    #[inline]
    pub fn claim_size(self) -> usize {
        of!(self, CLAIM_SIZE)
    }

    /// How many cards the first deal has, if the rules have no say in it.
    #[inline]
    pub fn fixed_deal(self) -> Option<usize> {
        of!(self, FIRST_DEAL)
    }

    /// How many Sets a match has, if that is known from the start.
    pub fn sets_to_find(self) -> Option<usize> {
        of!(self, SETS_TO_FIND)
    }

    /// The slots that cards are dealt to, in order.
    #[inline]
    pub fn slots(self) -> &'static [u8] {
        of!(self, SLOTS)
    }

    /// How many of those a Board with this many slots has opened.
    pub fn places_in(self, slot_count: usize) -> usize {
        self.slots().partition_point(|&slot| usize::from(slot) < slot_count)
    }

    /// The Deck that a seed gives, on every platform and in every release.
    #[inline]
    pub fn deck(self, seed: u64) -> Deck {
        of!(self, deck(seed))
    }

    /// Judges [`Variant::claim_size`] different cards, after these Sets have been taken.
    #[inline]
    pub fn judge(self, cards: CardGroup, claimed: &[ClaimedSet]) -> Judgement {
        of!(self, judge(cards, claimed))
    }

    /// Everything that scores among some cards. In UltraSet, a group's first two are one pair.
    pub fn find_all(self, cards: &[Card], claimed: &[ClaimedSet]) -> Vec<CardGroup> {
        let sets = SetValidator::find_all_sets(cards.iter().copied());
        let sets: Vec<_> = sets.into_iter().map(CardGroup::from).collect();
        self.claimable(cards.iter().copied(), &sets, claimed).unwrap_or(sets)
    }

    /// The cards that leave the Board when a Set is taken, after these have been.
    #[inline(always)]
    pub fn leaving(self, set: CardGroup, claimed: &[ClaimedSet]) -> Leaving {
        of!(self, leaving(set, claimed))
    }

    #[inline(always)]
    pub(crate) fn claimable(
        self,
        cards: impl Iterator<Item = Card>,
        sets: &[CardGroup],
        claimed: &[ClaimedSet],
    ) -> Option<Vec<CardGroup>> {
        of!(self, claimable(cards, sets, claimed))
    }

    #[inline(always)]
    pub(crate) fn rearrange(self, board: &mut Board, set: CardGroup, emptied: Slots) -> Slots {
        of!(self, rearrange(board, set, emptied))
    }
}

/// A name that no [`Variant`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("choose from {}", Variant::ALL.map(Variant::name).join(", "))]
pub struct UnknownVariant;

impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(name: &str) -> Result<Self, UnknownVariant> {
        Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name)).ok_or(UnknownVariant)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.name().fmt(formatter)
    }
}
