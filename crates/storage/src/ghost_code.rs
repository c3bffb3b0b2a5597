//! A run as a short line of text, to send to a friend. `docs/saves.md` has the format.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use set3d_protocol::Name;
use set3d_rules::{Card, CardId, GameRules, Match, PenaltyMode, Variant};
use set3d_session::{Ghost, Run};

const PREFIX: &str = "SET-";
const VERSION: u8 = 1;

/// The most text that is looked through for a code, in bytes. The longest code has under 550.
pub const MAX_BYTES: usize = 1024;

/// Why a text gives no run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum GhostCodeError {
    #[error("there is no ghost code in the text")]
    Missing,
    #[error("the text is too long to be a ghost code")]
    TooLong,
    #[error("the ghost code is cut short or mistyped")]
    Damaged,
    #[error("the ghost code is from a newer release")]
    Newer,
}

/// What follows the version, in postcard's encoding. The order of its fields is the format.
#[derive(Serialize, Deserialize)]
struct CodeBody {
    variant: u32,
    board_size: u32,
    penalty_mode: u32,
    time_limit_seconds: u32,
    time_penalty_sec: u32,
    shrink_board: bool,
    seed: u64,
    dealt: Vec<u8>,
    name: String,
    /// The time from each Set to the next, in tenths of a second. Gaps take fewer bytes than times.
    gaps_tenths: Vec<u32>,
}

/// A penalty mode's number in a code. It never changes.
fn penalty_number(mode: PenaltyMode) -> u32 {
    match mode {
        PenaltyMode::None => 0,
        PenaltyMode::Time => 1,
        PenaltyMode::Point => 2,
    }
}

impl CodeBody {
    fn of(Run { seed, dealt, rules, ghost }: &Run) -> Self {
        let starts = [&0].into_iter().chain(&ghost.set_tenths);
        Self {
            variant: rules.variant.number(),
            board_size: rules.initial_board_size.cards() as u32,
            penalty_mode: penalty_number(rules.penalty_mode),
            time_limit_seconds: rules.time_limit_seconds.map_or(0, NonZeroU32::get),
            time_penalty_sec: rules.time_penalty_sec,
            shrink_board: rules.shrink_board,
            seed: *seed,
            dealt: dealt.iter().map(|card| card.index() as u8).collect(),
            name: ghost.name.to_string(),
            gaps_tenths: starts.zip(&ghost.set_tenths).map(|(a, b)| b.saturating_sub(*a)).collect(),
        }
    }

    fn into_run(self) -> Result<Run, GhostCodeError> {
        let variant = Variant::ALL.into_iter().find(|it| it.number() == self.variant);
        let penalty =
            PenaltyMode::ALL.into_iter().find(|&it| penalty_number(it) == self.penalty_mode);
        let (variant, penalty) = variant.zip(penalty).ok_or(GhostCodeError::Newer)?;
        self.checked(variant, penalty).ok_or(GhostCodeError::Damaged)
    }

    /// Validates every field. The checksum only detects damage, and anyone can craft a code.
    fn checked(self, variant: Variant, penalty_mode: PenaltyMode) -> Option<Run> {
        let is_sound = (1..=Match::MAX_SETS).contains(&self.gaps_tenths.len())
            && self.dealt.len() <= Card::COUNT
            && self.time_limit_seconds <= GameRules::MAX_TIME_LIMIT_SEC
            && self.time_penalty_sec <= GameRules::MAX_TIME_PENALTY_SEC;
        let rules = GameRules {
            initial_board_size: self.board_size.try_into().ok().filter(|_| is_sound)?,
            penalty_mode,
            time_limit_seconds: NonZeroU32::new(self.time_limit_seconds),
            time_penalty_sec: self.time_penalty_sec,
            shrink_board: self.shrink_board,
            variant,
        };
        let dealt = self.dealt.into_iter().map(|id| CardId(id.into()).try_into().ok());
        let mut time = 0_u32;
        let set_tenths = self.gaps_tenths.into_iter().map(|gap| {
            time = time.checked_add(gap)?;
            Some(time)
        });
        let ghost =
            Ghost { name: Name::new(&self.name), set_tenths: set_tenths.collect::<Option<_>>()? };
        Some(Run { seed: self.seed, dealt: dealt.collect::<Option<_>>()?, rules, ghost })
    }
}

/// The code of a run: letters and digits after a prefix, which no chat program takes for markup.
pub fn write(run: &Run) -> String {
    // Writing to memory cannot fail.
    let mut bytes = vec![VERSION];
    // Writing to a vector cannot fail.
    postcard::to_extend(&CodeBody::of(run), &mut bytes).ok();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    format!("{PREFIX}{}", bs58::encode(bytes).into_string())
}

/// Finds the code in a text, whatever words are round it and however its lines have been broken.
pub fn read(text: &str) -> Result<Run, GhostCodeError> {
    if text.len() > MAX_BYTES {
        return Err(GhostCodeError::TooLong);
    }
    let mut candidates = text.split(PREFIX).skip(1).peekable();
    candidates.peek().ok_or(GhostCodeError::Missing)?;
    match candidates.find_map(verified).ok_or(GhostCodeError::Damaged)?.split_first() {
        Some((&VERSION, body)) => postcard::from_bytes(body)
            .map_err(|_| GhostCodeError::Damaged)
            .and_then(CodeBody::into_run),
        Some((&version, _)) if version > VERSION => Err(GhostCodeError::Newer),
        _ => Err(GhostCodeError::Damaged),
    }
}

/// Joins words until they decode to bytes with a valid checksum, and returns those without it.
fn verified(words: &str) -> Option<Vec<u8>> {
    let mut code = String::new();
    words.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).find_map(
        |word| {
            code += word;
            let bytes = bs58::decode(&code).into_vec().ok()?;
            let (content, checksum) = bytes.split_last_chunk()?;
            (crc32fast::hash(content).to_le_bytes() == *checksum).then(|| content.to_vec())
        },
    )
}
