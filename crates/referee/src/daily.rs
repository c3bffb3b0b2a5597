//! Daily runs as they are stored, and each day's secret deal.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use set3d_protocol::{
    Move,
    daily::{self, Day, Report, RunResult, Verdict},
};
use set3d_rules::{Match, MatchEndReason};

use crate::{
    Host, HostError, Key, ObjectStore, Score,
    standing::Standing,
    stored::{Versioned, retrying},
};

/// A run can be resumed until its day ends or until this long after it began, whichever is later.
const LEAST_LIFE_MS: u64 = 60 * 60_000;

/// How many days' seeds and leaderboards are kept. Old ones are dropped by count and not by date,
/// so that a wrong clock cannot delete today's.
const DAYS_KEPT: usize = 7;

/// How many earlier runs are kept for a player, in case a wrong clock misdated the latest.
const EARLIER_RUNS_KEPT: usize = 3;

/// A player's run of one day, and the streak that leads up to it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct StoredRun {
    day: Day,
    began_at: u64,
    name: String,
    moves: Vec<Move>,
    /// Counts the matches that have played this run. Storing a new count changes the object's
    /// version, so the previous match's next write fails.
    sittings: u32,
    result: Option<RunResult>,
    /// The round trips that its clock has left out.
    #[serde(default)]
    credit_ms: u32,
    /// Whether the score has yet to reach the leaderboard. Only older releases, which stored a
    /// result and its score in two steps, set it.
    #[serde(default, skip_serializing)]
    is_unposted: bool,
    streak: Option<Streak>,
    /// The player's earlier runs, latest first. Their own `earlier` lists are empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    earlier: Vec<Self>,
}

impl StoredRun {
    /// Its place on the leaderboard, if it has earned one.
    fn score(&self, user_id: &str) -> Option<Score> {
        let result = self.result.filter(|it| it.verdict == Verdict::Ranked)?;
        let (board, name) = (self.day.board(), self.name.clone());
        Some(Score { board, owner: user_id.into(), name, score: result.time_ms, matches: None })
    }
}

/// A stored run and those before it, as one list.
fn all_runs(latest: Option<StoredRun>) -> Vec<StoredRun> {
    let Some(mut latest) = latest else { return Vec::new() };
    let mut runs = std::mem::take(&mut latest.earlier);
    runs.insert(0, latest);
    runs
}

/// The streak as of the last run that is not after this day.
fn streak_up_to(runs: &[StoredRun], day: Day) -> Option<Streak> {
    runs.iter().filter(|run| run.day <= day).max_by_key(|run| run.day)?.streak
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Streak {
    days: u32,
    last: Day,
}

impl Streak {
    /// The streak's length on a day, which is zero once a whole day has been missed.
    fn on(streak: Option<Self>, day: Day) -> u32 {
        streak.filter(|it| it.last >= day.before()).map_or(0, |it| it.days)
    }
}

fn read(host: &mut impl Host, user_id: &str) -> Result<Versioned<StoredRun>, HostError> {
    Versioned::read(host, Key::of_user("daily", "run", user_id))
}

fn report_on(runs: &[StoredRun], now: u64) -> Report {
    let today = Day::of(now);
    let is_alive =
        |run: &&StoredRun| run.day == today || now.abs_diff(run.began_at) < LEAST_LIFE_MS;
    Report {
        today,
        next_in_ms: Day::left_ms(now),
        streak: Streak::on(streak_up_to(runs, today), today),
        running: runs.iter().filter(is_alive).find(|run| run.result.is_none()).map(|run| run.day),
        result: runs.iter().find(|run| run.day == today).and_then(|run| run.result),
    }
}

/// Reports a player's streak, resumable run and result for today.
pub(crate) fn report(host: &mut impl Host, user_id: &str, now: u64) -> Result<Report, HostError> {
    let mut entry = read(host, user_id)?;
    let latest = entry.value.take();
    if let Some(run) = latest.as_ref().filter(|run| run.is_unposted) {
        // If this fails, the next report tries again.
        entry.store_with_score(host, run, run.score(user_id)).ok();
    }
    Ok(report_on(&all_runs(latest), now))
}

/// A run that a match is playing.
#[derive(Debug)]
pub(crate) struct ActiveRun {
    pub seed: u64,
    user_id: String,
    entry: Versioned<StoredRun>,
    run: StoredRun,
}

impl ActiveRun {
    /// Begins or resumes a player's run of a day, and stores that before any card is shown.
    /// `None` if that is not the run that they can play.
    pub fn begin_or_resume(
        host: &mut impl Host,
        user_id: &str,
        name: &str,
        day: Day,
        now: u64,
    ) -> Result<Option<Self>, HostError> {
        let mut entry = read(host, user_id)?;
        let mut runs = all_runs(entry.value.take());
        if report_on(&runs, now).playable() != Some(day) {
            return Ok(None);
        }
        let seed = retrying(|| seed_of(host, day))?;
        let mut run = match runs.iter().position(|run| run.day == day) {
            Some(place) => runs.remove(place),
            None => StoredRun {
                day,
                began_at: now,
                name: name.into(),
                moves: Vec::new(),
                sittings: 0,
                result: None,
                credit_ms: 0,
                is_unposted: false,
                streak: streak_up_to(&runs, day),
                earlier: Vec::new(),
            },
        };
        runs.truncate(EARLIER_RUNS_KEPT);
        runs.iter_mut().filter(|it| it.result.is_some()).for_each(|it| it.moves.clear());
        (run.sittings, run.earlier) = (run.sittings + 1, runs);
        entry.store(host, &run).map(|()| Some(Self { seed, user_id: user_id.into(), entry, run }))
    }

    /// How long ago its cards were dealt, by its own clock.
    pub fn age_ms(&self, now: u64) -> u64 {
        now.saturating_sub(self.run.began_at + u64::from(self.run.credit_ms))
    }

    /// Notes time that the run's clock has left out. It is stored with the next move.
    pub fn credit(&mut self, ms: u32) {
        self.run.credit_ms += ms;
    }

    pub fn moves(&self) -> &[Move] {
        &self.run.moves
    }

    pub fn result(&self) -> Option<RunResult> {
        self.run.result
    }

    /// Stores any new moves, and with the last one the result.
    pub fn keep(
        &mut self,
        host: &mut impl Host,
        moves: &[Move],
        game: &Match,
        played_ms: u32,
        is_human: impl FnOnce() -> bool,
    ) -> Result<(), HostError> {
        let run = &mut self.run;
        if moves.len() == run.moves.len() {
            return Ok(());
        }
        run.moves = moves.into();
        if let Some(end) = game.end() {
            let sets = game.claimed_sets().len() as u32;
            let wrong_claims =
                moves.iter().filter(|it| it.card_ids.is_some()).count() as u32 - sets;
            let verdict = match end.reason {
                MatchEndReason::NoSetsLeft if !is_human() => Verdict::TooFast,
                MatchEndReason::NoSetsLeft => Verdict::Ranked,
                MatchEndReason::TimeUp | MatchEndReason::Conceded => Verdict::GaveUp,
            };
            let time_ms = daily::time(Duration::from_millis(played_ms.into()), wrong_claims)
                .as_millis() as u32;
            run.result = Some(RunResult { verdict, time_ms, sets, wrong_claims });
            if verdict != Verdict::GaveUp {
                run.streak =
                    Some(Streak { days: Streak::on(run.streak, run.day) + 1, last: run.day });
            }
        }
        let score = match run.score(&self.user_id) {
            Some(score) => Standing::of(host, &self.user_id)?.allow(score),
            None => None,
        };
        self.entry.store_with_score(host, run, score)
    }
}

/// The latest days that anyone has played, in the order they began.
#[derive(Default, Serialize, Deserialize)]
struct Calendar {
    /// Each day with its seed. Seeds are bytes, because JavaScript's JSON would round a 64-bit number.
    days: Vec<(Day, [u8; 8])>,
}

fn calendar(host: &mut impl ObjectStore) -> Result<Versioned<Calendar>, HostError> {
    Versioned::read(host, Key::of_server("daily", "calendar"))
}

/// The ids of the leaderboards that are kept, the latest first.
pub(crate) fn boards(host: &mut impl ObjectStore) -> Result<Vec<String>, HostError> {
    let days = calendar(host)?.value.unwrap_or_default().days;
    Ok(days.iter().rev().map(|(day, _)| day.board()).collect())
}

/// Returns a day's seed. The day's first call draws it, opens the leaderboard and deletes old days.
fn seed_of(host: &mut impl Host, day: Day) -> Result<u64, HostError> {
    let mut entry = calendar(host)?;
    let mut calendar = entry.value.take().unwrap_or_default();
    if let Some(&(_, seed)) = calendar.days.iter().find(|(it, _)| *it == day) {
        return Ok(u64::from_le_bytes(seed));
    }
    host.open_board(&day.board())?;
    while calendar.days.len() >= DAYS_KEPT && host.delete_board(&calendar.days[0].0.board()).is_ok()
    {
        calendar.days.remove(0);
    }
    let seed = host.deal_seed();
    calendar.days.push((day, seed.to_le_bytes()));
    entry.store(host, &calendar).map(|()| seed)
}
