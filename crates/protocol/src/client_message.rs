//! Match data from a client.

use serde::{Deserialize, Serialize};
use set3d_rules::{CardGroup, Variant};

use crate::{
    AiLevel, ChatLine, Envelope, Malformed, MemberId, PlayerTag, RoomOption, RoomTerms, Target,
    envelope::Sealed,
};

/// Everything a client can say in a match.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", content = "data", rename_all_fields = "camelCase")]
#[allow(missing_docs, reason = "the variants explain their fields")]
pub enum ClientMessage {
    /// The player is ready for the next deal, or no longer is.
    #[serde(rename = "match_ready")]
    Ready { ready: bool },
    /// The player claims that these cards are a Set.
    #[serde(rename = "match_claim")]
    Claim { card_ids: CardGroup },
    /// The player concedes this deal but stays in the match.
    #[serde(rename = "match_concede")]
    Concede {},
    /// The player sends an emote to everyone.
    #[serde(rename = "match_emote")]
    Emote { emote: Emote },
    /// In a room between deals, the sender chooses to watch or to play.
    #[serde(rename = "match_spectate")]
    Spectate { spectate: bool },
    /// A room's host changes the rules between deals.
    #[serde(rename = "match_rules")]
    Rules(RoomTerms),
    /// A room's host deals to those who are ready. A tournament's starts its next round.
    #[serde(rename = "match_start_now")]
    StartNow {},
    /// The host sends a person away for good, or takes an AI out.
    #[serde(rename = "match_remove")]
    Remove(Target),
    /// The host makes someone else the host.
    #[serde(rename = "match_hand_over")]
    HandOver(Target),
    /// The host changes an option.
    #[serde(rename = "match_option")]
    Option(RoomOption),
    /// A room's host sets how long a player waits on each new Board, from the next deal.
    #[serde(rename = "match_handicap")]
    Handicap { player_id: PlayerTag, seconds: u32 },
    /// A room's host seats an AI, between deals.
    #[serde(rename = "match_add_ai")]
    AddAi { level: AiLevel },
    /// A room's host empties the standings.
    #[serde(rename = "match_reset")]
    ResetStandings {},
    /// Stops or restarts a room's deal. A tournament's host holds its next round back.
    #[serde(rename = "match_pause")]
    Pause { paused: bool },
    /// Says something to the room.
    #[serde(rename = "match_chat")]
    Chat { text: ChatLine },
    /// The answer to a ping. Its `seq` is ignored.
    #[serde(rename = "match_pong")]
    Pong { nonce: u32 },
}

impl ClientMessage {
    /// The longest message that is read, in bytes.
    pub const MAX_BYTES: usize = 512;

    /// Reads a message in a match of this variant. The outer error means a malformed envelope, and
    /// the inner one a malformed message in a valid envelope.
    pub fn read(
        bytes: &[u8],
        variant: Variant,
    ) -> Result<Envelope<Result<Self, Malformed>>, Malformed> {
        // The small messages share one struct, because each deserialized type enlarges the compiled
        // referee.
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Fields {
            card_ids: Option<CardGroup>,
            ready: Option<bool>,
            spectate: Option<bool>,
            emote: Option<Emote>,
            nonce: Option<u32>,
            player_id: Option<PlayerTag>,
            member_id: Option<MemberId>,
            seconds: Option<u32>,
            level: Option<AiLevel>,
            paused: Option<bool>,
            text: Option<String>,
        }
        let sealed = Sealed::read(bytes, Self::MAX_BYTES)?;
        let fields = || sealed.data::<Fields>();
        let target = || {
            let Fields { player_id, member_id, .. } = fields()?;
            player_id.map(Target::Player).or(member_id.map(Target::Member)).ok_or(Malformed::Data)
        };
        let message = match sealed.kind {
            "match_claim" => {
                let size = variant.claim_size();
                let card_ids =
                    fields().ok().and_then(|it| it.card_ids).filter(|it| it.len() == size);
                card_ids.map(|card_ids| Self::Claim { card_ids }).ok_or(Malformed::CardIds(size))
            }
            "match_ready" => fields().map(|it| Self::Ready { ready: it.ready.unwrap_or(true) }),
            "match_concede" => Ok(Self::Concede {}),
            "match_emote" => fields()
                .and_then(|it| it.emote.ok_or(Malformed::Data))
                .map(|emote| Self::Emote { emote }),
            "match_spectate" => {
                fields().map(|it| Self::Spectate { spectate: it.spectate.unwrap_or(true) })
            }
            "match_pong" => fields()
                .and_then(|it| it.nonce.ok_or(Malformed::Data))
                .map(|nonce| Self::Pong { nonce }),
            "match_rules" => sealed.data().map(Self::Rules),
            "match_start_now" => Ok(Self::StartNow {}),
            "match_remove" => target().map(Self::Remove),
            "match_hand_over" => target().map(Self::HandOver),
            "match_option" => sealed.data().map(Self::Option),
            "match_handicap" => fields()
                .and_then(|it| it.player_id.zip(it.seconds).ok_or(Malformed::Data))
                .map(|(player_id, seconds)| Self::Handicap { player_id, seconds }),
            "match_add_ai" => fields()
                .and_then(|it| it.level.ok_or(Malformed::Data))
                .map(|level| Self::AddAi { level }),
            "match_reset" => Ok(Self::ResetStandings {}),
            "match_pause" => fields().map(|it| Self::Pause { paused: it.paused.unwrap_or(true) }),
            "match_chat" => fields().and_then(|it| Self::chat(&it.text.unwrap_or_default())),
            _ => Err(Malformed::UnknownType),
        };
        Ok(Envelope { message, seq: sealed.seq })
    }

    fn chat(typed: &str) -> Result<Self, Malformed> {
        match ChatLine::new(typed) {
            _ if typed.chars().count() > ChatLine::MAX_CHARS => Err(Malformed::TooLong),
            text if text.is_empty() => Err(Malformed::Data),
            text => Ok(Self::Chat { text }),
        }
    }
}

/// The fixed phrases that players can send, also to strangers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "each is what it says")]
pub enum Emote {
    Hello,
    GoodLuck,
    Nice,
    Oops,
    Thinking,
    GoodGame,
}

impl Emote {
    /// All six.
    pub const ALL: [Self; 6] =
        [Self::Hello, Self::GoodLuck, Self::Nice, Self::Oops, Self::Thinking, Self::GoodGame];
}
