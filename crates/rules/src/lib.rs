//! The rules of Set. Nothing here does I/O or reads a clock: time and the seed are arguments.
//!
//! [`Match`] is the only way to change a [`Board`], a [`Deck`] or a [`Player`].
//!
//! ```
//! use set3d_rules::{ClaimOutcome, Deck, GameRules, Match, PlayerId, PlayerType};
//!
//! let mut game = Match::new(GameRules::default(), &[PlayerType::Human], Deck::shuffled(7))?;
//! while let Some(&set) = game.sets().first() {
//!     assert!(matches!(game.claim(PlayerId(0), set), ClaimOutcome::Valid(_)));
//! }
//! assert!(game.end().is_some());
//! # Ok::<(), set3d_rules::PlayerCountError>(())
//! ```

mod attribute;
mod board;
mod card;
mod card_group;
mod claim;
mod dealer;
mod deck;
mod game_match;
mod game_rules;
mod player;
mod set_index;
mod validator;
mod variant;

pub use attribute::{Attribute, CardAttributes, Color, Number, Shading, Shape};
pub use board::{Board, CardSlot};
pub use card::{Card, CardId, CardIdError};
pub use card_group::{CardGroup, CardGroupError};
pub use claim::{BoardChange, ClaimOutcome, ClaimedSet, Flaw, Penalty, Rejection, Unplayable};
pub use deck::Deck;
pub use game_match::{DEAL_TIME, Ending, Match, MatchEndReason, PlayerCountError};
pub use game_rules::{BoardSize, BoardSizeError, GameRules, PenaltyMode};
pub use player::{Player, PlayerId, PlayerType};
pub use validator::{SetResult, SetValidator};
pub use variant::{Judgement, UnknownVariant, Variant};
