//! Daily runs as they are stored, and each day's secret deal.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use set3d_protocol::{
    Move,
    daily::{self, Day, Report, RunResult, Verdict},
};
use set3d_rules::{Match, MatchEndReason};

use crate::{
    Host, HostError, Key, Score,
    stored::{Entry, retrying},
};

/// A run that averages less than this for a Set is not ranked.
const FASTEST_SET_MS: u32 = 1000;

/// A run can be resumed for as long as its day lasts, and however late it began, for this long.
const LEAST_LIFE_MS: u64 = 60 * 60_000;

/// How many days' seeds and leaderboards are kept.
const DAYS_KEPT: u32 = 7;

/// A player's latest run, and the streak that leads up to it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Run {
    day: Day,
    began_at: u64,
    name: String,
    moves: Vec<Move>,
    /// Raised by each match that takes the run up, which makes the last one's next write fail.
    sittings: u32,
    result: Option<RunResult>,
    /// Whether a ranked result has yet to reach the leaderboard.
    is_unposted: bool,
    streak: Option<Streak>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Streak {
    days: u32,
    last: Day,
}

impl Streak {
    /// Its length on a day, which is nothing once a whole day has been missed.
    fn on(streak: Option<Self>, day: Day) -> u32 {
        streak.filter(|it| it.last >= day.before()).map_or(0, |it| it.days)
    }
}

fn read(host: &mut impl Host, user_id: &str) -> Result<Entry<Run>, HostError> {
    Entry::read(host, Key::of_user("daily", "run", user_id))
}

fn report_on(run: Option<&Run>, now: u64) -> Report {
    let today = Day::of(now);
    let is_alive = |run: &&Run| run.day >= today || now < run.began_at + LEAST_LIFE_MS;
    Report {
        today,
        next_in_ms: Day::left_ms(now),
        streak: Streak::on(run.and_then(|run| run.streak), today),
        running: run.filter(|run| run.result.is_none()).filter(is_alive).map(|run| run.day),
        result: run.filter(|run| run.day >= today).and_then(|run| run.result),
    }
}

/// Where a player stands. A result that a crash kept off the leaderboard is put on it now.
pub(crate) fn report(host: &mut impl Host, user_id: &str, now: u64) -> Result<Report, HostError> {
    let mut entry = read(host, user_id)?;
    let mut run = entry.value.take();
    run.iter_mut().for_each(|run| post(host, &mut entry, run, user_id));
    Ok(report_on(run.as_ref(), now))
}

/// Whatever fails here is tried again by the next [`report`].
fn post(host: &mut impl Host, entry: &mut Entry<Run>, run: &mut Run, user_id: &str) {
    let Some(result) = run.result.filter(|_| run.is_unposted) else { return };
    let score = Score {
        board: run.day.board(),
        owner: user_id.into(),
        name: run.name.clone(),
        score: result.time_ms,
    };
    if host.post_score(&score).is_ok() {
        run.is_unposted = false;
        entry.store(host, run).ok();
    }
}

/// A run that a match is playing.
#[derive(Debug)]
pub(crate) struct Attempt {
    pub seed: u64,
    user_id: String,
    entry: Entry<Run>,
    run: Run,
}

impl Attempt {
    /// Begins or resumes a player's run of a day, and stores that before any card is shown.
    /// `None` if that is not the run that they can play.
    pub fn take_up(
        host: &mut impl Host,
        user_id: &str,
        name: &str,
        day: Day,
        now: u64,
    ) -> Result<Option<Self>, HostError> {
        let mut entry = read(host, user_id)?;
        if report_on(entry.value.as_ref(), now).playable() != Some(day) {
            return Ok(None);
        }
        let seed = retrying(|| seed_of(host, day))?;
        let run = match entry.value.take() {
            Some(run) if run.day == day => Run { sittings: run.sittings + 1, ..run },
            last => Run {
                day,
                began_at: now,
                name: name.into(),
                moves: Vec::new(),
                sittings: 1,
                result: None,
                is_unposted: false,
                streak: last.and_then(|run| run.streak),
            },
        };
        entry.store(host, &run).map(|()| Some(Self { seed, user_id: user_id.into(), entry, run }))
    }

    pub fn began_at(&self) -> u64 {
        self.run.began_at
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
                MatchEndReason::NoSetsLeft if played_ms < sets * FASTEST_SET_MS => Verdict::TooFast,
                MatchEndReason::NoSetsLeft => Verdict::Ranked,
                MatchEndReason::TimeUp | MatchEndReason::Conceded => Verdict::GaveUp,
            };
            let time_ms = daily::time(Duration::from_millis(played_ms.into()), wrong_claims)
                .as_millis() as u32;
            run.result = Some(RunResult { verdict, time_ms, sets, wrong_claims });
            run.is_unposted = verdict == Verdict::Ranked;
            if verdict != Verdict::GaveUp {
                run.streak =
                    Some(Streak { days: Streak::on(run.streak, run.day) + 1, last: run.day });
            }
        }
        self.entry.store(host, run)?;
        post(host, &mut self.entry, run, &self.user_id);
        Ok(())
    }
}

/// The recent days that anyone has played.
#[derive(Default, Serialize, Deserialize)]
struct Calendar {
    /// A seed is in bytes, which every host's JSON carries exactly.
    days: Vec<(Day, [u8; 8])>,
}

/// The first run of a day draws its seed, opens its leaderboard, and clears old days away.
fn seed_of(host: &mut impl Host, day: Day) -> Result<u64, HostError> {
    let mut entry = Entry::<Calendar>::read(host, Key::of_server("daily", "calendar"))?;
    let mut calendar = entry.value.take().unwrap_or_default();
    if let Some(&(_, seed)) = calendar.days.iter().find(|(it, _)| *it == day) {
        return Ok(u64::from_le_bytes(seed));
    }
    host.open_board(&day.board())?;
    calendar
        .days
        .retain(|(old, _)| old.0 + DAYS_KEPT > day.0 || host.delete_board(&old.board()).is_err());
    let seed = host.random();
    calendar.days.push((day, seed.to_le_bytes()));
    entry.store(host, &calendar).map(|()| seed)
}
