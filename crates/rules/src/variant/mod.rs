//! The games that can be played with the cards.
//!
//! [`VariantRules`] is the standard game, and a variant is a file that overrides the parts in which it
//! differs. The rest of the program asks a [`Variant`] what it is, and knows none by name.

mod chain;
mod junior;
mod memory;
mod puzzle;
mod shuffle;
mod six_pack;
mod ultra;
mod ultra9;
mod ultra_chain;

use std::{fmt, str::FromStr};

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::{
    Board, Card, CardGroup, ClaimedSet, Deck, Flaw, SetValidator, Unplayable, board::Slots,
};

/// Declares the enum, its list, and `of!`, which evaluates an item of [`VariantRules`] for a variant. A
/// `dyn` call would slow the standard game down. `$d` is a dollar sign, for the inner macro.
macro_rules! variants {
    ($d:tt $($(#[$attribute:meta])* $name:ident = $rules:ty,)+) => {
        /// Which game is played with the cards: the standard one or a variant.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        pub enum Variant {
            $($(#[$attribute])* $name,)+
        }

        impl Variant {
            /// All of them, the standard game first.
            pub const ALL: [Self; [$(Self::$name),+].len()] = [$(Self::$name),+];
        }

        macro_rules! of {
            ($d variant:expr, $d($d item:tt)+) => {
                match $d variant {
                    $(Variant::$name => <$rules>::$d($d item)+,)+
                }
            };
        }
    };
}

variants! {$
    /// The standard game.
    #[default]
    Standard = Standard,
    /// The 27 Solid cards, nine at a time.
    Junior = junior::Junior,
    /// Twelve cards that hold exactly six Sets, and never leave the Board.
    Puzzle = puzzle::Puzzle,
    /// Set-Chain: each Set after the first uses exactly one card of the one before.
    Chain = chain::Chain,
    /// UltraSet: two pairs that the same fifth card would complete.
    Ultra = ultra::Ultra,
    /// UltraSet with nine cards dealt.
    Ultra9 = ultra9::Ultra9,
    /// UltraSet-Chain: each UltraSet after the first uses exactly two cards of the one before.
    UltraChain = ultra_chain::UltraChain,
    /// The cards on the Board change places after each Set.
    Shuffle = shuffle::Shuffle,
    /// Six-Pack: three pairs whose completing cards are a Set.
    SixPack = six_pack::SixPack,
    /// Twenty-one cards lie face down, and each player turns up three at a time.
    Memory = memory::Memory,
}

/// What ends a match of a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants explain their fields")]
pub enum Goal {
    /// Sets are taken, and go to their finder's pile, until the Deck and the Board hold none.
    ClearTheDeck,
    /// The Board holds this number of `sets`, and does not change until all have been found.
    FindAll { sets: usize },
}

impl Goal {
    /// How many Sets there are to find; none unless that is the goal.
    pub fn sets_to_find(self) -> usize {
        if let Self::FindAll { sets } = self { sets } else { 0 }
    }
}

/// What a player looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClaimKind {
    /// Three cards that are alike or all different in each attribute.
    Set,
    /// Two pairs that the same fifth card would complete.
    UltraSet,
    /// Three pairs whose completing cards are a Set.
    SixPack,
}

impl ClaimKind {
    /// How many cards that is.
    pub const fn size(self) -> usize {
        match self {
            Self::Set => 3,
            Self::UltraSet => 4,
            Self::SixPack => 6,
        }
    }
}

/// The result of judging distinct cards that are on the Board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// They score.
    Valid,
    /// A wrong Claim.
    Flawed(Flaw),
    /// A true Set that the variant does not count. It has no penalty, because a rival's Claim may
    /// have made it unplayable a moment before.
    Unplayable(Unplayable),
}

type Leaving = ArrayVec<Card, { CardGroup::MAX_CARDS }>;

/// Everything in which one variant can differ from another. [`Variant`]'s methods say what each is.
/// `claimed` is always the Sets taken so far, oldest first.
trait VariantRules {
    const NAME: &str;
    const NUMBER: u32;
    const GOAL: Goal = Goal::ClearTheDeck;
    const CLAIM: ClaimKind = ClaimKind::Set;
    const EXAMPLE: &[&[usize]] = &[&[0, 40, 80]];
    const FIRST_DEAL: Option<usize> = None;
    const LINK_SLOTS: &[usize] = &[];
    const SHUFFLES: bool = false;
    const IS_FACE_DOWN: bool = false;
    /// Has to be true if [`VariantRules::objection`] is overridden.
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

    /// Every group that scores among `cards`, given their Sets. `None` if those Sets are exactly that.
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
        set.iter().copied().take(Self::CLAIM.size()).collect()
    }

    /// Moves whichever cards of a Set have stayed on the Board. Returns the slots to refill.
    #[inline]
    fn rearrange(_board: &mut Board, _set: CardGroup, emptied: Slots) -> Slots {
        emptied
    }
}

struct Standard;

impl VariantRules for Standard {
    const NAME: &str = "standard";
    const NUMBER: u32 = 0;
}

impl Variant {
    /// Its name in files, messages and commands.
    pub fn name(self) -> &'static str {
        of!(self, NAME)
    }

    /// Its number in ghost codes. It never changes.
    pub fn number(self) -> u32 {
        of!(self, NUMBER)
    }

    /// Whether it is the standard game.
    pub fn is_standard(&self) -> bool {
        *self == Self::Standard
    }

    /// How many cards a Claim has.
    #[inline]
    pub fn claim_size(self) -> usize {
        self.claim_kind().size()
    }

    /// How many cards the first deal has, if the variant overrides the rules' board size.
    #[inline]
    pub fn fixed_deal(self) -> Option<usize> {
        of!(self, FIRST_DEAL)
    }

    /// What ends a match.
    pub fn goal(self) -> Goal {
        of!(self, GOAL)
    }

    /// What a player looks for.
    #[inline]
    pub fn claim_kind(self) -> ClaimKind {
        of!(self, CLAIM)
    }

    /// The slots in which the last Set stays, for the next to link to. Only a chain has any.
    pub fn link_slots(self) -> &'static [usize] {
        of!(self, LINK_SLOTS)
    }

    /// Whether the cards lie face down until they are picked. Wrong Claims are then how players look.
    #[inline]
    pub fn is_face_down(self) -> bool {
        of!(self, IS_FACE_DOWN)
    }

    #[inline(always)]
    pub(crate) fn shuffles(self) -> bool {
        of!(self, SHUFFLES)
    }

    /// Example Claims that score in sequence, which the variant's how-to text refers to.
    pub fn example(self) -> impl Iterator<Item = Vec<Card>> {
        of!(self, EXAMPLE).iter().map(|ids| ids.iter().map(|&id| Card::ALL[id]).collect())
    }

    /// The slots that cards are dealt to, in order.
    #[inline]
    pub fn slots(self) -> &'static [u8] {
        of!(self, SLOTS)
    }

    /// How many of [`Variant::slots`] are in use on a Board with `slot_count` slots.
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

    /// Everything that scores among some cards. In an UltraSet, a group's first two are one pair.
    pub fn find_all(self, cards: &[Card], claimed: &[ClaimedSet]) -> Vec<CardGroup> {
        let sets = SetValidator::find_all_sets(cards.iter().copied());
        let sets: Vec<_> = sets.into_iter().map(CardGroup::from).collect();
        self.claimable(cards.iter().copied(), &sets, claimed).unwrap_or(sets)
    }

    /// The cards that leave the Board when `set` is taken, given the Sets already `claimed`.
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
