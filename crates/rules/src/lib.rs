//! The rules of Set. Nothing here does I/O or reads a clock: time and the seed are arguments.
//! `docs/glossary.md` explains the words that are written with a capital.
//!
//! # Judging cards
//!
//! Three cards are a Set if each attribute is the same on all of them or different on all of them.
//! So any two cards have exactly one third.
//!
//! ```
//! use set3d_rules::{Attribute, Card, Color::*, Flaw, Number::*, SetValidator, Shading::*, Shape::*};
//!
//! let (first, second) = (Card::new(One, Oval, Red, Solid), Card::new(Two, Oval, Green, Solid));
//! assert_eq!(SetValidator::third_card(first, second), Card::new(Three, Oval, Purple, Solid));
//!
//! let near_miss = SetValidator::validate([first, second, Card::new(Three, Oval, Red, Solid)]);
//! assert_eq!(near_miss.invalid_reason(), Some(Flaw::Mixed(Attribute::Color)));
//! ```
//!
//! # Playing a match
//!
//! [`Match`] is the only way to change a [`Board`], a [`Deck`] or a [`Player`]. The same seed gives
//! the same cards on every platform.
//!
//! ```
//! use set3d_rules::{ClaimOutcome, Deck, GameRules, Match, PlayerId, PlayerType};
//!
//! let mut game = Match::new(GameRules::default(), &[PlayerType::Human], Deck::shuffled(7))?;
//! while let Some(&set) = game.sets().first() {
//!     assert!(matches!(game.claim(PlayerId(0), set), ClaimOutcome::Valid(_)));
//! }
//! assert_eq!(game.end().map(|end| &end.winners[..]), Some(&[PlayerId(0)][..]));
//! # Ok::<(), set3d_rules::PlayerCountError>(())
//! ```
//!
//! # Variants
//!
//! A [`Variant`] changes the Deck, the Board or what scores, and its methods describe how.
//!
//! ```
//! use set3d_rules::{GameRules, Goal, Match, PlayerType, Variant};
//!
//! let rules = GameRules::default().for_variant(Variant::Puzzle);
//! let game = Match::new(rules, &[PlayerType::Human], rules.variant.deck(7))?;
//! assert_eq!(rules.variant.goal(), Goal::FindAll { sets: game.sets().len() });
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
mod twist;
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
pub use twist::Twist;
pub use validator::{SetResult, SetValidator};
pub use variant::{ClaimKind, Goal, Judgement, UnknownVariant, Variant};
