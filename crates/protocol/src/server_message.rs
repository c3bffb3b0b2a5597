//! Match data from the referee.

use serde::{Deserialize, Serialize};

use crate::{
    ChatLine, ClaimResult, Emote, Lobby, Malformed, MemberId, Move, PlayerTag, RoundEnd,
    RoundStart, RoundState, envelope::Sealed, tournament::TournamentState,
};

/// Everything the referee can say.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", content = "data", rename_all_fields = "camelCase")]
#[allow(missing_docs, reason = "the variants explain their fields")]
pub enum ServerMessage {
    /// Tells one client its player id (none for a spectator) and the last `seq` received from it.
    /// It is sent on every join, and whenever that id changes.
    #[serde(rename = "match_welcome")]
    Welcome {
        player_id: Option<PlayerTag>,
        last_seq: u64,
        #[serde(default)]
        member_id: MemberId,
    },
    /// Who is here, whenever that or the phase changes.
    #[serde(rename = "match_lobby")]
    Lobby(Lobby),
    /// A deal has begun, or had before this client joined.
    #[serde(rename = "match_start")]
    Start(RoundStart),
    /// The table, after every Tick that changed it.
    #[serde(rename = "match_state")]
    State(RoundState),
    /// The answer to a Claim, or to any message that was refused.
    #[serde(rename = "match_claim_result")]
    ClaimResult(ClaimResult),
    /// A player gave up, left, or stayed away too long.
    #[serde(rename = "match_concede")]
    Conceded(Move),
    /// A player said something.
    #[serde(rename = "match_emote")]
    Emote { player_id: PlayerTag, emote: Emote },
    /// A spectator in a room said something.
    #[serde(rename = "match_watcher_emote")]
    WatcherEmote { member_id: MemberId, emote: Emote },
    /// A line of a room's chat.
    #[serde(rename = "match_chat")]
    Chat { member_id: MemberId, text: ChatLine },
    /// Tells one client its number in a tournament, on every join.
    #[serde(rename = "match_entered")]
    Entered { member_id: MemberId },
    /// A tournament's phase and standings, whenever they change.
    #[serde(rename = "match_tournament")]
    Tournament(TournamentState),
    /// The deal is over.
    #[serde(rename = "match_end")]
    End(RoundEnd),
    /// Measures one client's round trip. The client answers at once with the same number.
    #[serde(rename = "match_ping")]
    Ping { nonce: u32 },
    /// Nothing more will come. A deal in play is void.
    #[serde(rename = "match_closed")]
    Closed { reason: CloseReason },
}

impl ServerMessage {
    /// The longest message that is read, in bytes. Only a `match_start` late in a deal comes near.
    pub const MAX_BYTES: usize = 256 << 10;

    const TYPES: [&str; 14] = [
        "match_welcome",
        "match_lobby",
        "match_start",
        "match_state",
        "match_claim_result",
        "match_concede",
        "match_emote",
        "match_watcher_emote",
        "match_chat",
        "match_entered",
        "match_tournament",
        "match_end",
        "match_ping",
        "match_closed",
    ];

    /// Reads a message. Returns `None` for an unknown type, which a later release may have added.
    pub fn read(bytes: &[u8]) -> Result<Option<Self>, Malformed> {
        if !Self::TYPES.contains(&Sealed::read(bytes, Self::MAX_BYTES)?.kind) {
            return Ok(None);
        }
        let message = serde_json::from_slice(bytes).map_err(|_| Malformed::Data)?;
        let is_sound = match &message {
            Self::Lobby(lobby) => lobby.is_sound(),
            Self::Start(start) => start.is_sound(),
            Self::State(state) => state.is_sound(),
            Self::ClaimResult(result) => result.is_sound(),
            _ => true,
        };
        if is_sound { Ok(Some(message)) } else { Err(Malformed::Data) }
    }
}

/// Why the referee has stopped talking to a client.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CloseReason {
    /// Too few of the matched players came, or are left.
    NotEnoughPlayers,
    /// The match has dealt as often as it may.
    Finished,
    /// Every player has gone.
    Abandoned,
    /// Nothing has happened for a long time.
    Idle,
    /// The same account has joined from somewhere else.
    Replaced,
    /// A Daily run could not be stored. It can be resumed from its last stored move.
    ServerFailed,
    /// The server is stopping.
    ServerStopping,
    /// The operator has banned this account.
    Banned,
    /// The host has sent this account away.
    Removed,
}
