//! Mistakes in data files, worded for the person who edits them.

use std::{fmt, path::PathBuf};

/// A mistake in a data file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {mistake}", file.display())]
pub struct DataError {
    pub(super) file: PathBuf,
    pub(super) mistake: Mistake,
}

impl DataError {
    /// Whether it is in the cosmetics catalogue.
    pub fn is_in_catalogue(&self) -> bool {
        self.file.ends_with("cosmetics_catalogue.json")
    }
}

/// What is wrong, and with which field. The field is empty if it is the file as a whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Mistake {
    field: String,
    problem: String,
}

impl Mistake {
    pub fn new(field: &str, problem: impl fmt::Display) -> Self {
        Self { field: shortened(field), problem: problem.to_string() }
    }

    /// Reports an unknown field, and suggests the nearest of the `known` names if one is close.
    pub fn unknown<'a>(field: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let name = shortened(name);
        let distance =
            |known: &str| strsim::osa_distance(&known.to_lowercase(), &name.to_lowercase());
        match known.into_iter().min_by_key(|known| distance(known)) {
            Some(near) if distance(near) <= near.len() / 4 + 1 => {
                Self::new(field, format!("is not a known field; did you mean {near}?"))
            }
            _ => Self::new(field, "is not a known field"),
        }
    }
}

/// Truncates a name to 120 characters. A longer one would be slow to compare and useless to show.
fn shortened(name: &str) -> String {
    name.chars().take(120).collect()
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A field's name is the file's text, and must not reach a terminal as control codes.
        let line = format!("{} {}", self.field, self.problem);
        f.write_str(line.replace(char::is_control, "\u{fffd}").trim_start())
    }
}
