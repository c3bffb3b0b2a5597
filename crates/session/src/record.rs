//! The record from which a match can be played again exactly.

use serde::{Deserialize, Serialize};
use set3d_rules::{PlayerCountError, PlayerId};

use crate::{GameCommand, MatchSetup};

/// A command, with its match time in milliseconds and its player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimedCommand(pub u64, pub PlayerId, pub GameCommand);

/// A whole or partial match. The AI's commands are in it too, so it replays the same even after
/// the AI has changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MatchRecord {
    /// The format's version.
    pub version: u32,
    /// The terms of the match.
    pub setup: MatchSetup,
    /// Every command that had an effect, in order. Pauses take no match time and are left out.
    pub commands: Vec<TimedCommand>,
    /// The match time that the record runs to.
    pub elapsed_ms: u64,
}

impl MatchRecord {
    /// The version that this release writes.
    pub const VERSION: u32 = 1;
}

/// Why a record cannot be replayed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum RecordError {
    #[error("the record has version {0}, which this release cannot read")]
    UnknownVersion(u32),
    #[error(transparent)]
    PlayerCount(#[from] PlayerCountError),
    #[error("the record is not of a match")]
    NotAMatch,
    #[error("command {0} of the record could not have been played")]
    ImpossibleCommand(usize),
}
