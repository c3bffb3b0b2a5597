//! What can happen in a match.

use set3d_protocol::Emote;
use set3d_rules::{Card, CardGroup, Flaw, Penalty, PlayerId, Unplayable};

/// Something that just happened. State is in the snapshot; events only trigger sounds and effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants explain their fields")]
pub enum MatchEvent {
    /// The first cards were dealt.
    MatchStarted,
    /// A player picked a card, and now holds `count`.
    CardSelected { player: PlayerId, count: usize },
    /// A player let go of one card or more without claiming.
    CardDeselected { player: PlayerId },
    /// A player took a Set, their `streak`th in a row.
    SetClaimed { player: PlayerId, cards: CardGroup, streak: u32 },
    /// A player claimed cards that are no Set.
    InvalidClaim { player: PlayerId, cards: CardGroup, flaw: Flaw, penalty: Option<Penalty> },
    /// A player claimed a true Set that the variant does not count.
    UnplayableClaim { player: PlayerId, why: Unplayable },
    /// Online, a rival took one of the cards first, by so many milliseconds if the server has said.
    ClaimTooLate { by_ms: Option<u32> },
    /// Online, the server did not judge this device's Claim.
    ClaimRejected,
    /// Online, a player said something.
    Emoted { player: PlayerId, emote: Emote },
    /// A player tapped their zone before picking every card, and now only they may claim.
    SetCalled { player: PlayerId },
    /// A player has the device, and their turn's clock is running.
    TurnBegan { player: PlayerId },
    /// A player's call or turn ran out before they claimed.
    TimedOut { player: PlayerId, penalty: Option<Penalty> },
    /// In the tutorial, this is not the card that was asked for.
    WrongCard { card: Card },
    /// New cards filled the emptied slots.
    BoardRefilled,
    /// There was no Set, so the Board grew by this many cards.
    BoardExpanded { cards: usize },
    /// A player's hint now shows this many cards.
    HintShown { player: PlayerId, cards: usize },
    /// Rubber-band Assist slowed an AI down, or let it go again.
    AssistChanged { ai: PlayerId, active: bool },
    /// A player conceded, or their clock reached zero, while others play on.
    PlayerOut { player: PlayerId },
    /// The match is over; the snapshot holds the result.
    MatchEnded,
}
