//! Match data from a client.

use serde::{Deserialize, Serialize};
use set3d_rules::{CardGroup, Variant};

use crate::{Envelope, Malformed, RoomTerms, envelope::Sealed};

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
        }
        let sealed = Sealed::read(bytes, Self::MAX_BYTES)?;
        let fields = || sealed.data::<Fields>();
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
            _ => Err(Malformed::UnknownType),
        };
        Ok(Envelope { message, seq: sealed.seq })
    }
}

/// The fixed phrases that players can send. There is no free-text chat.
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
