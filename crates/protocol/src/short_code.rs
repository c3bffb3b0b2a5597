//! Codes that people read out and type.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// The characters of codes. It has no vowels, so that no code is a word, and no look-alikes.
const ALPHABET: &[u8] = b"BCDFGHJKMNPQRSTVWXZ23456789";

/// What friends type to find a room.
pub type RoomCode = ShortCode<5>;

/// What a second device types to join an account.
pub type LinkCode = ShortCode<8>;

/// `N` letters and digits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct ShortCode<const N: usize>(String);

/// Text that is not a [`ShortCode`] of this length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the code is {0} letters and digits")]
pub struct CodeError(usize);

impl<const N: usize> ShortCode<N> {
    /// The characters that codes are made of.
    pub fn alphabet() -> impl Iterator<Item = char> {
        ALPHABET.iter().copied().map(char::from)
    }

    /// The code that a text is, or else the only one among its words, as in "Room code: BCDFG".
    pub fn find_in(text: &str) -> Option<Self> {
        let is_code = |word: &&str| {
            word.len() == N && word.bytes().all(|it| ALPHABET.contains(&it.to_ascii_uppercase()))
        };
        let mut codes = text.split(|it: char| !it.is_alphanumeric()).filter(is_code);
        text.parse().ok().or_else(|| codes.next().filter(|_| codes.next().is_none())?.parse().ok())
    }

    /// The code that a random number stands for.
    pub fn from_random(mut random: u64) -> Self {
        let base = ALPHABET.len() as u64;
        let letters = (0..N).map(|_| {
            let letter = ALPHABET[(random % base) as usize];
            random /= base;
            char::from(letter)
        });
        Self(letters.collect())
    }
}

impl<const N: usize> FromStr for ShortCode<N> {
    type Err = CodeError;

    /// Reads a code as people type it: in either case, and with any spaces or dashes.
    fn from_str(text: &str) -> Result<Self, CodeError> {
        let typed = text.chars().filter(|&it| !it.is_whitespace() && it != '-');
        let code: String = typed.take(N + 1).map(|it| it.to_ascii_uppercase()).collect();
        let fits = code.len() == N && code.bytes().all(|it| it.is_ascii_alphanumeric());
        if fits { Ok(Self(code)) } else { Err(CodeError(N)) }
    }
}

impl<const N: usize> TryFrom<String> for ShortCode<N> {
    type Error = CodeError;

    fn try_from(text: String) -> Result<Self, CodeError> {
        text.parse()
    }
}

impl<const N: usize> fmt::Display for ShortCode<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
