//! Text that one player has written and others will see.

use std::{fmt, ops::Deref};

use serde::{Deserialize, Serialize};

/// One short line: no control codes, no marks that reverse or hide the text round it, and single
/// spaces. It is empty if nothing else is left.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Name(String);

impl Name {
    /// The longest name, in characters.
    pub const MAX_CHARS: usize = 16;

    /// Tidies any text into a name.
    pub fn new(text: &str) -> Self {
        let hidden = |it: &char| matches!(it, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}');
        let mut name = String::new();
        let (mut length, mut after_space) = (0, false);
        for character in text.chars().filter(|it| !hidden(it)) {
            if character.is_control() || character.is_whitespace() {
                after_space = length > 0;
                continue;
            }
            length += 1 + usize::from(after_space);
            if length > Self::MAX_CHARS {
                break;
            }
            name.extend(std::mem::take(&mut after_space).then_some(' '));
            name.push(character);
        }
        Self(name)
    }
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.0
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_short_line_of_plain_text() {
        for (typed, shown) in [
            ("  Ана   Ω\n", "Ана Ω"),
            ("<b>{name}</b>", "<b>{name}</b>"),
            ("a\u{1b}[2J\u{202e}b", "a [2Jb"),
            ("Żółć Żółć Żółćź Żółć", "Żółć Żółć Żółćź"),
            ("\u{200b} \t", ""),
        ] {
            assert_eq!(&*Name::new(typed), shown);
        }
    }
}
