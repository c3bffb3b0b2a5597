//! The days on which the player has played a Daily, and their streak.
//!
//! Days are UTC days, so a time zone changes nothing. A wrong clock can date a play anywhere, so the
//! streak follows the order in which days were played, and not only their dates.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use serde::{Deserialize, Serialize};
use set3d_protocol::daily::{self, Day};
use set3d_session::DailyGame;

use super::{MatchSummary, Outcome};

/// How many further plays a day keeps.
const MOST_REPLAYS: usize = 4;

/// The latest [`Calendar::DAYS_KEPT`] days that have a result.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Calendar(BTreeMap<u32, DayRecord>);

/// What was done on one day.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct DayRecord {
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<DailyResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<DailyResult>,
    /// The streak that the day made when it was played. Zero if it was played too late to count.
    streak: u32,
    /// Its place in the order of play, where a wrong clock has made that later than its date.
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<u32>,
    /// The places of further plays, on other days that a wrong clock gave this date.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    again: BTreeSet<u32>,
    /// The games that have been given up, which shows their Sets.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    given_up: BTreeSet<DailyGame>,
}

/// The first time that a day's Puzzle or run was finished.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct DailyResult {
    /// The time, with what wrong Claims added.
    pub ms: u64,
    /// Wrong Claims.
    pub misses: u32,
    /// In a Puzzle, a digit for each Set: 0 if it was found quickly, 1 steadily and 2 slowly.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub paces: String,
    /// Whether an earlier attempt had been given up.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_retry: bool,
}

impl DailyResult {
    /// The find times from which a Set is no longer quick, and is slow.
    const PACES: [Duration; 2] = [Duration::from_secs(10), Duration::from_secs(30)];

    fn new(summary: &MatchSummary, find_times: &[Duration]) -> Self {
        let pace = |time: &Duration| ['0', '1', '2'][Self::PACES.partition_point(|it| it <= time)];
        let time = daily::time(Duration::from_millis(summary.duration_ms), summary.misses);
        let shown = find_times.iter().filter(|_| !summary.variant.is_standard());
        Self {
            ms: time.as_millis() as u64,
            misses: summary.misses,
            paces: shown.map(pace).collect(),
            is_retry: summary.is_repeat,
        }
    }
}

impl Calendar {
    /// How many days are kept. A longer streak goes on counting.
    pub const DAYS_KEPT: usize = 366;

    /// Whether a day can still count for the streak. Yesterday can, because a UTC day ends in the
    /// middle of many players' own.
    pub fn is_on_time(day: Day, today: Day) -> bool {
        today <= day.plus(1)
    }

    /// Whether no day has a result.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A day's result, if that game has been finished.
    pub fn result(&self, day: Day, game: DailyGame) -> Option<&DailyResult> {
        let record = self.0.get(&day.0)?;
        if game == DailyGame::Puzzle { record.puzzle.as_ref() } else { record.run.as_ref() }
    }

    /// Whether a day's game has been finished or given up, so that its cards are known.
    pub fn has_seen(&self, day: Day, game: DailyGame) -> bool {
        self.result(day, game).is_some()
            || self.0.get(&day.0).is_some_and(|it| it.given_up.contains(&game))
    }

    /// Whether a day was played in time to count for the streak.
    pub fn counts(&self, day: Day) -> bool {
        self.0.get(&day.0).is_some_and(|it| it.streak > 0)
    }

    /// The days in a row that have been played, unless it is too late to go on with them.
    pub fn streak(&self, today: Day) -> u32 {
        let plays = self.plays();
        let if_played = |day: Day| match self.counts(day) {
            true => streak_after(&plays, None),
            false => streak_after(&plays, Some(day)),
        };
        // Yesterday can still be played, so the streak stands if either day would continue it.
        if_played(today).max(if self.counts(today) { 0 } else { if_played(today.before()) })
    }

    /// The longest streak among the days that are kept.
    pub fn best_streak(&self) -> u32 {
        let plays = self.plays();
        let is_an_end = |&last: &usize| {
            plays.get(last + 1).is_none_or(|next| next.day.abs_diff(plays[last].day) > 1)
        };
        (0..plays.len())
            .filter(is_an_end)
            .map(|last| streak_after(&plays[..=last], None))
            .max()
            .unwrap_or(0)
    }

    /// The days that count, in the order they were played.
    fn plays(&self) -> Vec<Play> {
        let counted = self.0.iter().filter(|(_, record)| record.streak > 0);
        let plays_of = |(&day, record): (&u32, &DayRecord)| {
            let first = Play { order: record.order.unwrap_or(day), day, streak: record.streak };
            Vec::from_iter(
                record.again.iter().map(|&order| Play { order, day, streak: 1 }).chain([first]),
            )
        };
        let mut plays: Vec<_> = counted.flat_map(plays_of).collect();
        plays.sort_unstable();
        plays
    }

    /// Notes a match, if it is a Daily. `day` is the day of its cards, unless a server dealt them.
    pub(super) fn note(
        &mut self,
        summary: &MatchSummary,
        day: Option<Day>,
        find_times: &[Duration],
    ) {
        let began = Day::of(summary.ended_at.saturating_sub(summary.duration_ms));
        let game = DailyGame::of(summary.variant);
        let is_finished = summary.outcome == Outcome::Cleared && !summary.is_guesswork();
        match day {
            _ if !summary.is_daily => return,
            Some(day) if !is_finished => _ = self.0.entry(day.0).or_default().given_up.insert(game),
            None if !is_finished => return,
            _ => {
                let record = self.0.entry(day.unwrap_or(began).0).or_default();
                let result =
                    if game == DailyGame::Puzzle { &mut record.puzzle } else { &mut record.run };
                result.get_or_insert_with(|| DailyResult::new(summary, find_times));
                self.count_play(day.unwrap_or(began), began);
            }
        }
        self.forget_the_oldest();
    }

    /// Adds a finish to the order of play, if it counts for the streak.
    fn count_play(&mut self, day: Day, today: Day) {
        let last = self.plays().last().copied();
        let next_order = last.map_or(0, |it| it.order.saturating_add(1));
        let record = self.0.entry(day.0).or_default();
        if record.streak > 0 {
            // Today counts already, but is not the last day played: the clock has shown this date before.
            if day == today
                && last.is_some_and(|it| it.day != day.0)
                && record.again.len() < MOST_REPLAYS
            {
                record.again.insert(next_order);
            }
        } else if Self::is_on_time(day, today) {
            let has_gone_back = last.is_some_and(|it| today.0 < it.order);
            (record.order, record.streak) = (has_gone_back.then_some(next_order), 1);
            let plays = self.plays();
            let before = &plays[..plays.iter().position(|play| play.day == day.0).unwrap_or(0)];
            self.0.entry(day.0).or_default().streak =
                streak_after(before, Some(day)).saturating_add(1);
        }
    }

    /// Takes in another device's days. Of two results for one game it keeps the slower, since the
    /// other was probably played with the cards known.
    pub(super) fn merge(&mut self, other: &Self) {
        for (&day, theirs) in &other.0 {
            let mine = self.0.entry(day).or_default();
            *mine = DayRecord {
                puzzle: mine.puzzle.take().max(theirs.puzzle.clone()),
                run: mine.run.take().max(theirs.run.clone()),
                streak: mine.streak.max(theirs.streak),
                order: mine.order.max(theirs.order),
                again: mine.again.union(&theirs.again).copied().take(MOST_REPLAYS).collect(),
                given_up: &mine.given_up | &theirs.given_up,
            };
        }
        self.forget_the_oldest();
    }

    fn forget_the_oldest(&mut self) {
        let mut days =
            Vec::from_iter(self.0.iter().map(|(&day, it)| (it.order.unwrap_or(day), day)));
        days.sort_unstable();
        days.iter().rev().skip(Self::DAYS_KEPT).for_each(|(_, day)| _ = self.0.remove(day));
    }
}

/// A day that counts for the streak.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Play {
    order: u32,
    day: u32,
    streak: u32,
}

/// The streak at the end of these plays or, with a `next` day, the one that a play on it would continue.
///
/// A step forward of more than a day breaks it, unless the clock was wrong: that is, unless the step lies
/// between two plays that are no more days apart than there were plays from the one to the other.
fn streak_after(plays: &[Play], next: Option<Day>) -> u32 {
    let days: Vec<_> =
        plays.iter().map(|play| play.day).chain(next.map(|day| day.0)).map(i64::from).collect();
    let is_bridged = |step: usize| {
        let spans = (0..=step).flat_map(|from| (step + 1..days.len()).map(move |to| (from, to)));
        spans
            .into_iter()
            .any(|(from, to)| (1..=(to - from) as i64).contains(&(days[to] - days[from])))
    };
    let breaks = |&step: &usize| days[step + 1] > days[step] + 1 && !is_bridged(step);
    let unbroken =
        &plays[(0..days.len().saturating_sub(1)).rfind(breaks).map_or(0, |step| step + 1)..];
    // Each play knows its own streak, which may rest on days that are no longer kept.
    let ends =
        unbroken.iter().rev().zip(0..).map(|(play, later)| play.streak.saturating_add(later));
    ends.max().unwrap_or(0)
}
