//! The kinds of Set that a player can be better or worse at seeing.

use serde::{Deserialize, Serialize};
use set3d_rules::{Attribute, Card};

/// A kind of Set. The first four say how many attributes differ and the last four say which, so a
/// Set is of several kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "each is what it says")]
pub enum SetKind {
    OneDiffers,
    TwoDiffer,
    ThreeDiffer,
    FourDiffer,
    NumberDiffers,
    ShapeDiffers,
    ColorDiffers,
    ShadingDiffers,
}

impl SetKind {
    /// Every kind: those by how many attributes differ, and then those by which one does.
    pub const ALL: [Self; 8] = [
        Self::OneDiffers,
        Self::TwoDiffer,
        Self::ThreeDiffer,
        Self::FourDiffer,
        Self::NumberDiffers,
        Self::ShapeDiffers,
        Self::ColorDiffers,
        Self::ShadingDiffers,
    ];

    /// Each kind, with its name in files.
    pub const NAMED: [(&str, Self); 8] = [
        ("oneDiffers", Self::OneDiffers),
        ("twoDiffer", Self::TwoDiffer),
        ("threeDiffer", Self::ThreeDiffer),
        ("fourDiffer", Self::FourDiffer),
        ("numberDiffers", Self::NumberDiffers),
        ("shapeDiffers", Self::ShapeDiffers),
        ("colorDiffers", Self::ColorDiffers),
        ("shadingDiffers", Self::ShadingDiffers),
    ];

    /// Whether a Set is of this kind, which any two of its cards determine.
    pub fn includes(self, set: &[Card]) -> bool {
        let (a, b) = (set[0], set[1]);
        match (self as usize).checked_sub(Attribute::ALL.len()) {
            None => a.differences(b) == self as usize + 1,
            Some(which) => a.digit(Attribute::ALL[which]) != b.digit(Attribute::ALL[which]),
        }
    }
}
