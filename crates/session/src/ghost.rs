//! Racing an earlier run on the same cards.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use set3d_protocol::{Name, daily::Day};
use set3d_rules::{Card, GameRules};

use crate::{GameSession, GameStateProvider, MatchRecord, MatchSetup, Mode, Seat};

/// Who made a run, and how fast.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Ghost {
    /// Empty if it is the player's own, or its maker has chosen no name.
    pub name: Name,
    /// The match time of each Set, in tenths of a second. The last ended the run.
    pub set_tenths: Vec<u32>,
}

/// How a race stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pace {
    /// The ghost's name.
    pub name: Name,
    /// How many Sets it has taken by now.
    pub sets: usize,
    /// How many it takes in all.
    pub all_sets: usize,
    /// Its time.
    pub time: Duration,
    /// How far the player is ahead of it, in tenths of a second.
    pub lead_tenths: i64,
}

fn tenths(time: Duration) -> u32 {
    (time.as_millis() / 100).try_into().unwrap_or(u32::MAX)
}

fn from_tenths(tenths: u32) -> Duration {
    Duration::from_millis(u64::from(tenths) * 100)
}

impl Ghost {
    /// How long the run took.
    pub fn time(&self) -> Duration {
        from_tenths(self.set_tenths.last().copied().unwrap_or(0))
    }

    pub(crate) fn next_set_after(&self, now: Duration) -> Option<Duration> {
        self.set_tenths.iter().map(|&at| from_tenths(at)).find(|&at| at > now)
    }

    /// How the race stands. The lead is measured at the player's latest Set, and falls once the next is
    /// overdue. Runs can differ in their number of Sets, so at the end only the finishing times count.
    pub(crate) fn pace(&self, taken_at: &[Duration], now: Duration, is_cleared: bool) -> Pace {
        let theirs = |set: usize| {
            let at = self.set_tenths.get(set).or(self.set_tenths.last());
            i64::from(at.copied().unwrap_or(0))
        };
        let lead_at = |set, time| theirs(set) - i64::from(tenths(time));
        let at_last_set = taken_at.last().map_or(0, |&at| lead_at(taken_at.len() - 1, at));
        // This is rounded to whole seconds, like every clock in a snapshot.
        let at_best = lead_at(taken_at.len(), Duration::from_secs(now.as_secs()));
        Pace {
            name: self.name.clone(),
            sets: self.set_tenths.iter().filter(|&&at| at <= tenths(now)).count(),
            all_sets: self.set_tenths.len(),
            time: self.time(),
            lead_tenths: if is_cleared {
                lead_at(usize::MAX, now)
            } else {
                at_last_set.min(at_best)
            },
        }
    }
}

/// A ghost with its cards and rules: all that a race needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// What the Deck was shuffled from.
    pub seed: u64,
    /// In place of a seed that a server keeps secret, the cards in order.
    pub dealt: Vec<Card>,
    /// The rules.
    pub rules: GameRules,
    /// Who made it, and how fast.
    pub ghost: Ghost,
}

/// Why a match cannot be raced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoGhost {
    /// It is not a solo clear without hints or guessing.
    NotACleanRun,
    /// Its cards would give today's Daily Challenge away.
    TodaysDaily,
}

impl Run {
    /// Extracts the run from the record of a match that ended on `ended_on`. Its ghost has no name.
    pub fn of(record: &MatchRecord, ended_on: Day, today: Day) -> Result<Self, NoGhost> {
        let MatchSetup { mode, seed, ref dealt, rules, ref seats, .. } = record.setup;
        let session = GameSession::replay(record).map_err(|_| NoGhost::NotACleanRun)?;
        let end = session.snapshot();
        let is_clean = end.result.is_some_and(|result| !result.aided)
            && !end.players.iter().any(|player| player.tally.is_guesswork(rules.variant));
        if seats.len() > 1 || mode == Mode::ZEN || !session.is_cleared() || !is_clean {
            return Err(NoGhost::NotACleanRun);
        }
        if mode.is_daily() && record.setup.day.unwrap_or(ended_on) >= today {
            return Err(NoGhost::TodaysDaily);
        }
        let set_tenths = session.taken_at().iter().copied().map(tenths).collect();
        let ghost = Ghost { name: Name::default(), set_tenths };
        Ok(Self { seed, dealt: dealt.clone(), rules, ghost })
    }

    /// The terms of a race against it.
    pub fn race(self, seat: Seat) -> MatchSetup {
        let Self { seed, dealt, rules, ghost } = self;
        let setup = MatchSetup::new(seed, "race", rules, vec![seat]);
        MatchSetup { mode: Mode::Race, dealt, ghost: Some(ghost), ..setup }
    }
}
