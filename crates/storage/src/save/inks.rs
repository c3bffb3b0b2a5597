//! The colours that the cards can be printed in.

use serde::{Deserialize, Serialize};

/// An ink. Each has an everyday name, so that text can always say which is on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is what it says")]
pub enum Ink {
    Red,
    Orange,
    Gold,
    Green,
    Teal,
    Blue,
    Navy,
    Purple,
    Pink,
    Brown,
    Gray,
    Black,
}

impl Ink {
    /// Every ink, round the colour wheel and then the dull ones.
    pub const ALL: [Self; 12] = {
        use Ink::*;
        [Red, Orange, Gold, Green, Teal, Blue, Navy, Purple, Pink, Brown, Gray, Black]
    };

    /// The printed game's three.
    pub const STANDARD: [Self; 3] = [Self::Red, Self::Green, Self::Purple];

    /// Three that stay distinct with any of the three kinds of colour blindness.
    pub const COLORBLIND: [Self; 3] = [Self::Orange, Self::Blue, Self::Black];

    /// Its colour, as `0xRRGGBB`.
    pub fn rgb(self) -> u32 {
        [
            0xE0322B, 0xD95F02, 0xC79200, 0x0E8F4E, 0x00899B, 0x1478D4, 0x1B2F7A, 0x5B2A9D,
            0xE0409A, 0x7A4320, 0x74787F, 0x17171C,
        ][self as usize]
    }
}
