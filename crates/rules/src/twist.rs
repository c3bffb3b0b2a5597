//! A rule that is bent in one player's favour.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Board, ClaimedSet, Player};

/// What a Campaign chapter's closing rival gets with each Set that they take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Twist {
    /// Their first Set scores three points.
    FlyingStart,
    /// The cards on the Board change places.
    Shuffle,
    /// A Set in which every attribute differs scores two points.
    DoubleUnlike,
    /// Everyone else has to wait [`Twist::FREEZE_TIME`].
    Freeze,
    /// A Set that follows their own scores two points.
    DoubleStreak,
    /// Each third Set of theirs takes a point from everyone else.
    Theft,
}

impl Twist {
    /// Each twist, with its name in files.
    pub const NAMED: [(&str, Self); 6] = [
        ("flyingStart", Self::FlyingStart),
        ("shuffle", Self::Shuffle),
        ("doubleUnlike", Self::DoubleUnlike),
        ("freeze", Self::Freeze),
        ("doubleStreak", Self::DoubleStreak),
        ("theft", Self::Theft),
    ];

    /// How long [`Twist::Freeze`] lasts.
    pub const FREEZE_TIME: Duration = Duration::from_secs(4);

    /// Applies it to the last of the `claimed` Sets, which has just scored its usual point.
    #[cold]
    pub(crate) fn apply(
        self,
        claimed: &[ClaimedSet],
        players: &mut [Player],
        board: &mut Board,
        now: Duration,
    ) {
        let Some((set, before)) = claimed.split_last() else { return };
        let count = players[set.player.index()].sets_found;
        let bonus = match self {
            Self::FlyingStart if count == 1 => 2,
            Self::DoubleUnlike => u32::from(set.cards[0].differences(set.cards[1]) == 4),
            Self::DoubleStreak => {
                u32::from(before.last().is_some_and(|it| it.player == set.player))
            }
            _ => 0,
        };
        for player in players {
            match self {
                _ if player.id == set.player => player.score = player.score.saturating_add(bonus),
                Self::Freeze => {
                    player.locked_until = player.locked_until.max(now + Self::FREEZE_TIME)
                }
                Self::Theft if count.is_multiple_of(3) => {
                    player.score = player.score.saturating_sub(1)
                }
                _ => {}
            }
        }
        if self == Self::Shuffle {
            board.shuffle();
        }
    }
}
