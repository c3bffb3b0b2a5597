//! The part of Nakama 3's API that the game uses, as JSON.
//!
//! Nakama writes `snake_case`, writes 64-bit integers as strings, and leaves out whatever is zero
//! or empty. It reads `camelCase` and plain numbers too, and so do these types.

pub mod http;
pub mod socket;

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A 64-bit integer, written as a string and read from a string or a number.
pub(crate) mod int64 {
    use std::{fmt::Display, str::FromStr};

    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    pub fn deserialize<'de, D, T>(from: D) -> Result<T, D::Error>
    where
        D: Deserializer<'de>,
        T: FromStr + TryFrom<i64>,
    {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Written {
            Number(i64),
            Text(String),
        }
        let value = match Written::deserialize(from)? {
            Written::Number(number) => number.try_into().ok(),
            Written::Text(text) => text.parse().ok(),
        };
        value.ok_or_else(|| Error::custom("not a 64-bit integer"))
    }
}

/// Bytes, as base64.
mod bytes {
    use base64::{Engine, engine::general_purpose::STANDARD};
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(bytes: &[u8], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&STANDARD.encode(bytes))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<u8>, D::Error> {
        let text = Option::<String>::deserialize(from)?.unwrap_or_default();
        STANDARD.decode(text).map_err(Error::custom)
    }
}
