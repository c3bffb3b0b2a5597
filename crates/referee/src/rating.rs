//! Glicko-2 ratings and the ladder. Each match is a rating period of its own.

use serde::{Deserialize, Serialize};
use set3d_protocol::{LADDER, RatingChange};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use crate::{
    Host, HostError, Key, Score, Write,
    stored::{Versioned, retrying},
};

/// A player's Glicko-2 rating. It is stored in whole millionths, which every host's JSON carries
/// exactly and which rounds away the differences between their maths libraries.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Rating {
    rating_millionths: i64,
    deviation_millionths: i64,
    volatility_millionths: i64,
    pub matches: u32,
}

const MILLION: f64 = 1e6;

impl Default for Rating {
    fn default() -> Self {
        Self::new(Glicko2Rating::new(), 0)
    }
}

impl Rating {
    fn new(glicko: Glicko2Rating, matches: u32) -> Self {
        let millionths = |value: f64| (value * MILLION).round() as i64;
        Self {
            rating_millionths: millionths(glicko.rating),
            deviation_millionths: millionths(glicko.deviation),
            volatility_millionths: millionths(glicko.volatility),
            matches,
        }
    }

    fn glicko(self) -> Glicko2Rating {
        Glicko2Rating {
            rating: self.rating_millionths as f64 / MILLION,
            deviation: self.deviation_millionths as f64 / MILLION,
            volatility: self.volatility_millionths as f64 / MILLION,
        }
    }

    /// The rating as players see it.
    pub fn shown(self) -> i32 {
        self.glicko().rating.round() as i32
    }

    fn entry(host: &mut impl Host, user_id: &str) -> Result<Versioned<Self>, HostError> {
        Versioned::read(host, Key::of_user("ratings", LADDER, user_id))
    }

    pub fn of(host: &mut impl Host, user_id: &str) -> Result<Self, HostError> {
        Ok(Self::entry(host, user_id)?.value.unwrap_or_default())
    }
}

/// One side of a Ranked match.
pub(crate) struct Contestant<'a> {
    pub user_id: &'a str,
    pub name: &'a str,
    pub is_winner: bool,
}

/// Stores both players' new ratings and their places on the ladder, in one step. Returns each
/// change that was stored.
pub(crate) fn settle(
    host: &mut impl Host,
    sides: [Contestant; 2],
) -> Result<[Option<RatingChange>; 2], HostError> {
    let outcome = match (sides[0].is_winner, sides[1].is_winner) {
        (true, false) => Outcomes::WIN,
        (false, true) => Outcomes::LOSS,
        _ => Outcomes::DRAW,
    };
    retrying(|| {
        let first = Rating::entry(host, sides[0].user_id)?;
        let second = Rating::entry(host, sides[1].user_id)?;
        let before = [first.value, second.value].map(Option::unwrap_or_default);
        let rated: [_; 2] =
            glicko2(&before[0].glicko(), &before[1].glicko(), &outcome, &Glicko2Config::new())
                .into();
        let after = [0, 1].map(|side| Rating::new(rated[side], before[side].matches + 1));
        let write = |entry: Versioned<Rating>, side: usize| {
            let Contestant { user_id, name, .. } = sides[side];
            let score = after[side].shown().max(0).unsigned_abs();
            let place =
                Score { board: LADDER.into(), owner: user_id.into(), name: name.into(), score };
            Write { score: Some(place), ..entry.replaced_by(&after[side]) }
        };
        let writes = [write(first, 0), write(second, 1)];
        let is_stored = match host.write(&writes) {
            // The write fails if one player has deleted their account, so each is then stored separately.
            Err(HostError::Failed) => writes.map(|write| host.write(&[write]).is_ok()),
            result => result.map(|_| [true; 2])?,
        };
        let change =
            |side: usize| RatingChange { before: before[side].shown(), after: after[side].shown() };
        Ok([0, 1].map(|side| is_stored[side].then(|| change(side))))
    })
}
