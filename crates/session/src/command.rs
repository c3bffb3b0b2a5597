//! What a player can do.

use serde::{Deserialize, Serialize};
use set3d_rules::Card;

/// One action of one player. People and the AI use the same ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum GameCommand {
    /// Adds a card to the selection. The last card makes the Claim, unless a Tap-Zone has to be pressed.
    #[serde(rename = "select")]
    SelectCard(Card),
    /// Takes a card out of the selection.
    #[serde(rename = "deselect")]
    DeselectCard(Card),
    /// Empties the selection.
    #[serde(rename = "clear")]
    ClearSelection,
    /// Pass & Play with zones: claims the selected cards or, with too few, calls a Set.
    #[serde(rename = "claim")]
    ClaimSelected,
    /// Pass & Play in turns: the next player has the device.
    #[serde(rename = "turn")]
    BeginTurn,
    /// Shows one card of a Set, and each time after that another, up to all but one.
    #[serde(rename = "hint")]
    RequestHint,
    /// Stops every clock.
    Pause,
    /// Starts the clocks again.
    Resume,
    /// Gives up. In Pass & Play it ends the match for everyone.
    Concede,
}
