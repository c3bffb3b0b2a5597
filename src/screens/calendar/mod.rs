//! The Daily page: the streak, a day's Puzzle and run, and a calendar to choose the day in.

mod month;
mod share;

use std::time::Duration;

use bevy::prelude::*;
use set3d_protocol::daily::Day;
use set3d_session::DailyGame;
use set3d_storage::save::{Calendar, DailyResult, now_ms};

use super::{online, wording};
use crate::{
    frames::{AppSystems, Frames},
    navigation::{Menu, back},
    play::StartMatch,
    saving::Progress,
    theme::prelude::*,
};
pub use share::share_row;

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Calendar, page).init_resource::<ChosenDay>();
    app.add_systems(OnEnter(Menu::Main), |mut chosen: ResMut<ChosenDay>| chosen.0 = None);
    let wake_at_midnight = |mut frames: ResMut<Frames>| {
        frames.wake_in(Duration::from_millis(Day::left_ms(now_ms()).into()))
    };
    app.add_systems(
        Update,
        wake_at_midnight.run_if(in_state(Menu::Calendar)).in_set(AppSystems::React),
    );
}

/// The day that the player has chosen in place of today.
#[derive(Resource, Default)]
struct ChosenDay(Option<Day>);

fn today() -> Day {
    Day::of(now_ms())
}

fn chosen_day(world: &World) -> Day {
    world.resource::<ChosenDay>().0.map_or(today(), |day| day.min(today()))
}

fn calendar(world: &World) -> &Calendar {
    &world.resource::<Progress>().save().stats.calendar
}

/// Changes whenever anything in the calendar may have, as when a sync brings a result.
fn revision(world: &World) -> (Day, u64) {
    (today(), world.resource::<Progress>().save().stats.games_played)
}

/// "1:23.4", or "1:23.4 (second try)".
fn time_of(result: &DailyResult, strings: &LocalizationService) -> String {
    let time = wording::precise_clock(result.ms);
    if result.is_retry { strings.format("calendar.retry", &[("time", &time)]) } else { time }
}

/// What the main menu says under Daily.
pub fn status(world: &World, strings: &LocalizationService) -> String {
    let key = match (calendar(world).streak(today()), calendar(world).counts(today())) {
        (0, _) => "menu.daily_detail",
        (_, true) => "menu.daily_done",
        (_, false) => "menu.daily_due",
    };
    strings.format(key, &[("count", &calendar(world).streak(today()))])
}

fn page(form: Res<Form>) -> Widget {
    let form = *form;
    let day =
        rebuilt_on(|world| (chosen_day(world), revision(world)), move |world| games(world, form));
    let groups = [column([rebuilt_on(revision, streak), day]), month::month()];
    let width = if form == Form::Tall { 460.0 } else { 820.0 };
    dialog(form, "menu.daily", width, [side_by_side(groups)], [button("ui.back", back)])
}

fn streak(world: &World) -> Widget {
    let (calendar, today) = (calendar(world), today());
    let figures: Vec<(Words, Words)> = vec![
        ("calendar.streak".into(), Words::verbatim(calendar.streak(today))),
        ("calendar.best_streak".into(), Words::verbatim(calendar.best_streak())),
    ];
    let cells = figures.clone().into_iter().map(|(name, value)| figure(value, name));
    let can_be_saved = !calendar.counts(today.before()) && calendar.counts(today.plus(-2));
    let advice = can_be_saved
        .then(|| text("calendar.save_it", Style::LABEL.size(13.0).color(palette::GOLD).centered()));
    column([block(Words::list(figures), row(cells)).padding(0.0, 0.0)]).children(advice).gap(4.0)
}

/// The chosen day's two games.
fn games(world: &World, form: Form) -> Widget {
    let day = chosen_day(world);
    let detail = |game, key: &'static str| match calendar(world).result(day, game).cloned() {
        Some(result) => Words::new(move |_, strings| {
            let time = time_of(&result, strings);
            strings.format("calendar.result", &[("time", &time), ("misses", &result.misses)])
        }),
        None => key.into(),
    };
    let starts = |game| triggers(StartMatch::Daily(day, game));
    let (puzzle, run) = (DailyGame::Puzzle, DailyGame::Run);
    let about_run = detail(run, "calendar.run_detail");
    let tiles = [
        tile(
            form,
            Icon::CARDS,
            "calendar.puzzle",
            detail(puzzle, "calendar.puzzle_detail"),
            starts(puzzle),
        )
        .with(AutoFocus),
        // Only today's run can be ranked by a server.
        match day == today() {
            true => tile(form, Icon::STOPWATCH, "daily.title", about_run, online::open_daily),
            false => tile(form, Icon::STOPWATCH, "daily.title", about_run, starts(run)),
        },
    ];
    let title = Words::new(move |_, strings| {
        let key = match Calendar::is_on_time(day, today()) {
            _ if day == today() => "calendar.today",
            true => "calendar.yesterday",
            false => "calendar.past",
        };
        strings.format(key, &[("date", &wording::date(day, strings))]).to_uppercase()
    });
    let rows = tiles.into_iter().zip([puzzle, run]).map(|(tile, game)| {
        row([tile.grow().height(56.0)]).children(share::share_button(world, day, game)).gap(4.0)
    });
    section(title, rows)
}
