//! The Dailies' calendar and streak, under right clocks and wrong ones.

use std::sync::atomic::{AtomicU64, Ordering};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use set3d_protocol::daily::Day;
use set3d_session::DailyGame;

use crate::{
    learning::{change, played},
    *,
};

const FIRST: Day = Day(20_833);

/// Plays the Daily of `day`, at noon on what the device takes to be `today`.
pub fn daily(game: DailyGame, day: Day, today: Day) -> Change {
    let noon = u64::from(today.0) * 86_400_000 + 43_200_000;
    // Each play needs a time of its own, which is also its id.
    static PLAYS: AtomicU64 = AtomicU64::new(0);
    let moment = noon + PLAYS.fetch_add(1, Ordering::Relaxed);
    change(played(MatchSetup::daily(day, game, Seat::human("Ana")), moment, 12.0))
}

struct Device(SaveManager, #[expect(dead_code, reason = "the folder has to last")] TempDir);

impl Device {
    fn new() -> Self {
        let dir = folder();
        Self(SaveManager::open(dir.path()), dir)
    }

    fn solve(&mut self, day: i32, today: i32) {
        self.0.apply(daily(DailyGame::Puzzle, FIRST.plus(day), FIRST.plus(today)));
    }

    fn calendar(&self) -> &Calendar {
        &self.0.save().stats.calendar
    }

    fn streak(&self, today: i32) -> u32 {
        self.calendar().streak(FIRST.plus(today))
    }
}

#[test]
fn a_day_keeps_its_first_result_and_yesterday_can_save_a_streak_but_no_earlier_day() {
    let mut device = Device::new();
    (0..3).for_each(|day| device.solve(day, day));
    let first = DailyResult { ms: 71_000, misses: 0, paces: "111111".into(), is_retry: false };
    device.0.apply(change(played(
        MatchSetup::daily(FIRST, DailyGame::Puzzle, Seat::human("Ana")),
        1_800_200_000_000,
        2.0,
    )));
    assert_eq!(device.calendar().result(FIRST, DailyGame::Puzzle), Some(&first));
    assert_eq!(device.calendar().result(FIRST, DailyGame::Run), None);
    assert_eq!([2, 3, 4, 5].map(|today| device.streak(today)), [3, 3, 3, 0]);

    device.solve(4, 4);
    assert_eq!([4, 5].map(|today| device.streak(today)), [1, 1]);
    device.solve(3, 4);
    assert_eq!(device.streak(4), 5);

    [(7, 7), (6, 7), (5, 7)].into_iter().for_each(|(day, today)| device.solve(day, today));
    assert!(device.calendar().result(FIRST.plus(5), DailyGame::Puzzle).is_some());
    assert_eq!((device.streak(7), device.calendar().best_streak()), (2, 5));
}

/// Each month has two spells of a wrong clock, and its days are shared between two devices.
#[test]
fn a_month_of_daily_play_keeps_its_streak_whatever_the_clock_does() {
    for seed in 0..120 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut errors = [0; 30];
        for start in [rng.random_range(2..8), rng.random_range(15..22)] {
            let error = rng.random_range(if seed % 2 == 0 { 40..4000 } else { 3..11 })
                * if rng.random() { 1 } else { -1 };
            errors[start..start + rng.random_range(1..5)].fill(error);
        }
        let mut devices = [Device::new(), Device::new()];
        for (day, error) in (0..).zip(errors) {
            let [playing, other] = &mut devices;
            if rng.random_bool(0.3) {
                other.0.apply(Change::Merged(CloudSave::of(playing.0.save()).into()));
                std::mem::swap(playing, other);
            }
            assert!(
                error > 0
                    || playing.streak(day + error) == day as u32
                    || errors[day as usize - 1] != 0,
                "seed {seed}, day {day}"
            );
            playing.solve(day + error, day + error);
            assert!(error != 0 || playing.streak(day) == day as u32 + 1, "seed {seed}, day {day}");
        }
        // Days that are really missed still end it, though a small error can excuse about as many.
        let late = if seed % 2 == 0 { 32 } else { 60 };
        assert_eq!(
            [30, 31, late].map(|today| devices[0].streak(today)),
            [30, 30, 0],
            "seed {seed}"
        );
        devices[0].solve(late + 1, late + 1);
        assert_eq!(
            (devices[0].streak(late + 1), devices[0].calendar().best_streak()),
            (1, 30),
            "seed {seed}"
        );
    }
}

#[test]
fn a_clock_that_is_only_looked_at_or_is_put_right_for_good_costs_nothing() {
    let mut device = Device::new();
    (365..370).for_each(|day| device.solve(day, day));
    assert_eq!([900, 370, 5].map(|today| device.streak(today)), [0, 5, 5]);
    (5..8).for_each(|day| device.solve(day, day));
    assert_eq!([8, 10].map(|today| device.streak(today)), [8, 0]);
}

#[test]
fn two_devices_that_took_turns_offline_make_one_streak() {
    let mut devices = [Device::new(), Device::new()];
    (0..10).for_each(|day| devices[day as usize % 2].solve(day, day));
    let [mut mine, theirs] = devices;
    assert_eq!(mine.streak(8), 1);
    mine.0.apply(Change::Merged(CloudSave::of(theirs.0.save()).into()));
    assert_eq!(mine.streak(9), 10);
}

#[test]
fn a_streak_outlasts_the_days_that_are_kept_and_a_keen_players_save_still_syncs() {
    let mut device = Device::new();
    for day in 0..400 {
        device.solve(day, day);
        device.0.apply(daily(DailyGame::Run, FIRST.plus(day), FIRST.plus(day)));
    }
    for (number, variant) in (0..150).zip(set3d_rules::Variant::ALL.into_iter().cycle()) {
        device.0.apply(change(crate::learning::cleared(number, variant)));
    }
    assert_eq!((device.streak(400), device.calendar().counts(FIRST)), (400, false));
    let request = serde_json::json!(CloudSave::of(device.0.save()).to_json()).to_string();
    assert!(
        request.len() < set3d_protocol::nakama::http::MAX_REQUEST_BYTES * 3 / 4,
        "{}",
        request.len()
    );
}
