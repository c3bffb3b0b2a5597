//! What can come of a Claim.

use std::time::Duration;

use crate::{Attribute, CardGroup, PlayerId};

/// The answer to a Claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClaimOutcome {
    /// A Set: the player scored and the Board changed.
    Valid(BoardChange),
    /// Not a Set.
    Invalid {
        /// Why the cards are not a Set.
        flaw: Flaw,
        /// What it cost.
        penalty: Option<Penalty>,
    },
    /// One of the cards has already been taken. This is never penalised.
    TooLate,
    /// The Claim was not judged, and changed nothing.
    Rejected(Rejection),
}

/// What happened to the Board after a Set left it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardChange {
    /// Whether new cards were dealt into the emptied slots.
    pub refilled: bool,
    /// How many more were dealt because there was no Set.
    pub extra_cards: u8,
}

/// What is wrong with a Claim. Its text is the reason that messages carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// The first attribute in which two cards are alike and the third is not.
    #[error("{0} is mixed")]
    Mixed(Attribute),
    /// In UltraSet, no pairing of the four cards gives two pairs with the same third card.
    #[error("no card completes both pairs")]
    NoPairs,
    /// In Six-Pack, the first attribute in which the three completing cards are mixed. It is the same
    /// however the six are paired.
    #[error("{0} is mixed in the completing cards")]
    MixedThirds(Attribute),
}

/// Why a true Set does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Unplayable {
    #[error("the Set has been found already")]
    AlreadyFound,
    #[error("the Set must use exactly one card of the one before")]
    Unlinked,
    #[error("the UltraSet must use exactly two cards of the one before")]
    UnlinkedUltraSet,
}

/// What a wrong Claim cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Penalty {
    /// Points lost: one, or none from a score of zero.
    Points(u32),
    /// Time taken from the player's clock.
    Time(Duration),
    /// How long the player may not claim.
    LockOut(Duration),
}

/// Why a Claim was not judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Rejection {
    #[error("the match is over")]
    MatchOver,
    #[error("there is no such player")]
    UnknownPlayer,
    #[error("the player is out or locked out")]
    PlayerCannotClaim,
    #[error("a card is named twice")]
    RepeatedCard,
    #[error("a card has not been dealt")]
    NotDealt,
    #[error("the Claim has the wrong number of cards")]
    CardCount,
    #[error(transparent)]
    Unplayable(Unplayable),
}

/// A Set that a player took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClaimedSet {
    /// Who took it.
    pub player: PlayerId,
    /// The cards, in the order they were claimed.
    pub cards: CardGroup,
}
