//! The `{type, seq, data}` envelope of all match data.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

/// A message and its sequence number, which increases with each message from a sender.
#[derive(Clone, Debug, PartialEq)]
pub struct Envelope<M> {
    /// The message, which is written as `type` and `data`.
    pub message: M,
    /// Its number.
    pub seq: u64,
}

impl<M: Serialize> Envelope<M> {
    /// The envelope as JSON, with its members in the order `type`, `seq`, `data`.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(384);
        // Nothing in a message can fail to be written: every map key is a string.
        serde_json::to_writer(&mut bytes, &self.message).ok();
        // Inserts `seq` after `type`, which serde writes first and which holds no comma or brace.
        let after_type = bytes.iter().take_while(|byte| !b",}".contains(byte)).count();
        bytes.splice(after_type..after_type, format!(r#","seq":{}"#, self.seq).into_bytes());
        bytes
    }
}

/// Why match data could not be read. The text never repeats what was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Malformed {
    #[error("the message is too long")]
    TooLong,
    #[error("the message is not {{type, seq, data}}")]
    NotAnEnvelope,
    #[error("the message has an unknown type")]
    UnknownType,
    #[error("the message's data does not fit its type")]
    Data,
    #[error("cardIds must be {} whole numbers from 0 to 80", if *.0 == 3 { "three" } else { "four" })]
    CardIds(usize),
}

/// An envelope whose data has not been read yet.
#[derive(Deserialize)]
pub(crate) struct Sealed<'a> {
    #[serde(rename = "type")]
    pub kind: &'a str,
    pub seq: u64,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
}

impl<'a> Sealed<'a> {
    pub fn read(bytes: &'a [u8], limit: usize) -> Result<Self, Malformed> {
        if bytes.len() > limit {
            return Err(Malformed::TooLong);
        }
        serde_json::from_slice(bytes).map_err(|_| Malformed::NotAnEnvelope)
    }

    pub fn data<T: DeserializeOwned>(&self) -> Result<T, Malformed> {
        let json = self.data.map_or("{}", RawValue::get);
        serde_json::from_slice(json.as_bytes()).map_err(|_| Malformed::Data)
    }
}

#[cfg(test)]
mod tests {
    use set3d_rules::Card;

    use crate::{ClientMessage, Envelope};

    #[test]
    fn the_members_come_in_the_specified_order() {
        let card_ids = [12, 37, 58].map(|id| Card::ALL[id]).into();
        let bytes = Envelope { message: ClientMessage::Claim { card_ids }, seq: 1 }.to_bytes();
        assert_eq!(bytes, br#"{"type":"match_claim","seq":1,"data":{"cardIds":[12,37,58]}}"#);
    }
}
