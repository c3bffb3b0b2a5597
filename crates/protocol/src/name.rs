//! Text that one player has written and others will see.

use std::{fmt, ops::Deref};

use serde::{Deserialize, Serialize};

/// A display name.
pub type Name = Line<16>;

/// A line of chat.
pub type ChatLine = Line<100>;

/// One line of at most `N` characters: no control codes, no marks that reverse or hide the text round
/// it, and single spaces. It is empty if nothing else is left.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Line<const N: usize>(String);

impl<const N: usize> Line<N> {
    /// Its greatest length, in characters.
    pub const MAX_CHARS: usize = N;

    /// Tidies any text into a line.
    pub fn new(text: &str) -> Self {
        Self(tidy(text, N))
    }

    /// This line or, if it is taken in any letter case, the first of "Ana 2", "Ana 3"... that is not.
    pub fn distinct_from<'a>(self, taken: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let mut line = self.clone();
        for number in 2_u32.. {
            if !taken.clone().any(|other| other.eq_ignore_ascii_case(&line)) {
                break;
            }
            let suffix = format!(" {number}");
            line = Self(tidy(&self, N - suffix.len()) + &suffix);
        }
        line
    }
}

fn tidy(text: &str, max_chars: usize) -> String {
    let hidden = |it: &char| matches!(it, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}');
    let mut line = String::new();
    let (mut length, mut after_space) = (0, false);
    for character in text.chars().filter(|it| !hidden(it)) {
        if character.is_control() || character.is_whitespace() {
            after_space = length > 0;
            continue;
        }
        length += 1 + usize::from(after_space);
        if length > max_chars {
            break;
        }
        line.extend(std::mem::take(&mut after_space).then_some(' '));
        line.push(character);
    }
    line
}

impl<const N: usize> From<String> for Line<N> {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

impl<const N: usize> From<Line<N>> for String {
    fn from(line: Line<N>) -> Self {
        line.0
    }
}

impl<const N: usize> Deref for Line<N> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const N: usize> fmt::Display for Line<N> {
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

    #[test]
    fn twins_are_numbered_within_the_limit() {
        let taken = ["Ana", "ana 2", "Żółć Żółć Żółćźż"].map(Name::new);
        let names = ["Ben", "ANA", "Żółć Żółć Żółćźż"];
        let shown = names.map(|it| String::from(Name::new(it).distinct_from(taken.iter())));
        assert_eq!(shown, ["Ben", "ANA 3", "Żółć Żółć Żółć 2"]);
    }
}
