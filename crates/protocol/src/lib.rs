//! What the game and its servers say to each other. `docs/protocol.md` is the reference.
//!
//! The top level is the game's own messages; [`nakama`] is what carries them. Types check
//! themselves as they are read, so a value that exists is safe to use.

mod allowance;
mod client_message;
pub mod daily;
pub mod discovery;
mod envelope;
mod hosting;
mod ladder;
mod lobby;
pub mod nakama;
mod name;
mod player;
pub mod recovery;
mod room;
mod round;
pub mod rpc;
mod server_message;
mod short_code;
pub mod social;
pub mod tournament;

pub use allowance::{Allowance, Rate};
pub use client_message::{ClientMessage, Emote};
pub use envelope::{Envelope, Malformed};
pub use hosting::{AiLevel, EveningStanding, MAX_HANDICAP_SEC, RoomOption, RoomOptions, Target};
pub use ladder::{LadderMetadata, PLACEMENT_RIVALS, RankTier, Unrated};
pub use lobby::{
    JoinMetadata, JoinRefusal, Lobby, LobbyPhase, LobbyPlayer, MatchKind, Queue, Watcher,
};
pub use name::{ChatLine, Name};
pub use player::{Identity, MemberId, PerPlayer, PlayerTag};
pub use room::{Overrides, RoomTerms, RoomTermsError};
pub use round::{
    ClaimResult, ClaimVerdict, DealId, Move, RatingChange, RoundEnd, RoundStart, RoundState, Seed,
};
pub use server_message::{CloseReason, ServerMessage};
pub use short_code::{CodeError, LinkCode, RoomCode, ShortCode};

/// Raised whenever a game and a server of different releases could misunderstand each other.
pub const PROTOCOL_VERSION: u32 = 1;

/// The op code of all match data, in both directions.
pub const OP_CODE: i64 = 1;

/// Ticks in a second.
pub const TICK_RATE: u32 = 20;

/// How long a player who has lost the connection keeps their seat.
pub const SEAT_HOLD: std::time::Duration = std::time::Duration::from_secs(30);

/// The most of a round trip that the referee makes up for, in milliseconds.
pub const MAX_COMPENSATION_MS: u32 = 200;

/// The id of the Ranked leaderboard.
pub const LADDER: &str = "ranked";

/// The collection and key of a player's cloud save: the one object that a client may write.
pub const CLOUD_SAVE: (&str, &str) = ("player_save", "profile");

/// The port that servers listen on unless told otherwise.
pub const DEFAULT_PORT: u16 = 7350;

/// The server key that the game sends unless an address carries another. It is not a secret.
pub const DEFAULT_SERVER_KEY: &str = "defaultkey";
