//! What a Campaign level asks for its second and third stars.

use std::time::Duration;

use serde_json::Value;
use set3d_rules::PlayerId;
use set3d_session::{GameStateSnapshot, SetKind};

use super::{error::Mistake, json::Field};

/// A goal: a measure of the match, and the number that it has to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StarGoal(pub Measure, pub u32);

/// What a [`StarGoal`] measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The lead in points, at least.
    Lead,
    /// Wrong Claims, at most.
    Misses,
    /// The longest streak, at least.
    Streak,
    /// The quickest find in seconds, at most.
    FindSec,
    /// Sets found, at least.
    Sets,
    /// Sets taken from the rival's blind spot, at least.
    BlindSets,
}

impl Measure {
    const ALL: [Self; 6] =
        [Self::Lead, Self::Misses, Self::Streak, Self::FindSec, Self::Sets, Self::BlindSets];
    const NAMES: [&str; 6] = ["lead", "misses", "streak", "findSec", "sets", "blindSets"];
}

impl StarGoal {
    /// The goals of a level that names none.
    pub(super) const USUAL: [Self; 2] = [Self(Measure::Lead, 3), Self(Measure::Misses, 0)];

    /// Whether the first player met it in a finished match.
    pub(super) fn is_met(self, end: &GameStateSnapshot, blind_spot: Option<SetKind>) -> bool {
        let (Self(measure, number), Some((own, rivals))) = (self, end.players.split_first()) else {
            return false;
        };
        match measure {
            Measure::Lead => rivals.iter().all(|it| own.score >= it.score.saturating_add(number)),
            Measure::Misses => own.tally.wrong_claims <= number,
            Measure::Streak => own.tally.best_streak >= number,
            Measure::FindSec => {
                own.tally.find_times.iter().any(|&it| it <= Duration::from_secs(number.into()))
            }
            Measure::Sets => own.tally.find_times.len() >= number as usize,
            Measure::BlindSets => {
                let taken = end.claimed.iter().filter(|set| set.player == PlayerId(0));
                taken.filter(|set| blind_spot.is_some_and(|it| it.includes(&set.cards))).count()
                    >= number as usize
            }
        }
    }

    pub(super) fn read(goals: &Field) -> Result<[Self; 2], Mistake> {
        let fields = goals.fields(Measure::NAMES)?;
        let given =
            Measure::ALL.into_iter().zip(&fields).filter(|(_, field)| field.optional().is_some());
        let read = given.map(|(measure, field)| Ok(Self(measure, field.whole_number(0..=600)?)));
        let read = read.collect::<Result<Vec<_>, Mistake>>()?;
        read.try_into()
            .map_err(|_| goals.mistake(format!("must have two of {}", Measure::NAMES.join(", "))))
    }

    pub(super) fn to_json(goals: [Self; 2]) -> Value {
        goals
            .into_iter()
            .map(|Self(measure, number)| (Measure::NAMES[measure as usize], number))
            .collect()
    }
}
