//! The Daily Challenge's page: today's run, the streak and the leaderboards.

use std::time::Duration;

use bevy::prelude::*;
use set3d_protocol::daily::{Day, RunResult, Verdict, WRONG_CLAIM_COST};
use set3d_session::{DailyGame, online::Leaderboard};
use set3d_storage::save::now_ms;

use super::{MINUTE, ShowsYesterday, report, standings, start, until_next};
use crate::{
    data::Data,
    navigation::back,
    online::{Activity, Connection, OnlineRequest},
    play::StartMatch,
    screens::{
        clipboard::{copy, was_copied},
        online::{
            connection,
            hub::server_button,
            leaderboard::{near, note, top},
            problem,
        },
        wording,
    },
    theme::prelude::*,
};

/// Whether the server has been asked and has not answered yet.
fn is_fetching(world: &World) -> bool {
    connection(world).is_some_and(|it| it.daily.is_none())
}

pub fn page(form: Res<Form>, online: Option<Res<Connection>>) -> Widget {
    let form = *form;
    let can_rank = |world: &World| report(world).is_some_and(|report| report.playable().is_some());
    let go = Words::new(|world, strings| {
        strings
            .get(if report(world).is_some_and(|it| it.running.is_some()) {
                "pause.resume"
            } else {
                "setup.start"
            })
            .into()
    });
    let is_idle =
        |world: &World| connection(world).is_none_or(|it| it.activity() == Activity::Idle);
    let buttons = [
        button("ui.back", back),
        primary_button("daily.unranked", triggers(StartMatch::Today(DailyGame::Run)))
            .shown_if(move |world| !can_rank(world) && !is_fetching(world)),
        primary_button(go, start)
            .shown_if(can_rank)
            .enabled_if(is_idle)
            .marked_if(AutoFocus, can_rank),
    ];
    let has_server = online.is_some();
    let groups = [Some(today()), has_server.then(boards)];
    let width = if has_server && form != Form::Tall { 820.0 } else { 460.0 };
    dialog(form, "daily.title", width, [side_by_side(groups.into_iter().flatten())], buttons)
}

fn today() -> Widget {
    let day = |world: &World| {
        report(world).map_or(Day::of(now_ms()), |report| report.running.unwrap_or(report.today))
    };
    let time = |world: &World| report(world)?.result.filter(|it| it.verdict != Verdict::GaveUp);
    let headline = Words::new(move |world, strings| match time(world) {
        Some(result) => wording::precise_clock(result.time_ms.into()),
        None => wording::date(day(world), strings),
    });
    let summary = Words::new(|world, strings| {
        let Some(report) = report(world) else {
            return strings
                .get(if is_fetching(world) { "online.fetching" } else { "daily.offline" })
                .into();
        };
        match (report.running, report.result) {
            (Some(_), _) => strings.get("daily.running").into(),
            (None, None) => {
                strings.format("daily.about", &[("seconds", &WRONG_CLAIM_COST.as_secs())])
            }
            (None, Some(result)) => verdict(result, strings),
        }
    });
    let or_dash = |value: fn(&World) -> Option<u64>| {
        Words::new(move |world, strings| {
            value(world).map_or(strings.get("ui.no_value").into(), |it| it.to_string())
        })
    };
    let next = Words::new(|world, strings| {
        let minutes = until_next(connection(world), world.resource())
            .as_millis()
            .div_ceil(MINUTE.as_millis());
        strings.format("daily.next_in", &[("hours", &(minutes / 60)), ("minutes", &(minutes % 60))])
    });
    let has_server = |world: &World| connection(world).is_some();
    let figures = row([
        figure(or_dash(place), "daily.place").shown_if(has_server),
        figure(or_dash(|world| Some(report(world)?.streak.into())), "daily.streak")
            .shown_if(has_server),
        figure(next, "daily.next"),
    ]);
    column([
        row([text(headline, Style::FIGURE.size(36.0).color(palette::GOLD))]).centered(),
        text(summary.clone(), Style::BODY.size(15.0).centered()).readable(summary),
        figures.gap(0.0),
        copy_button(),
        rebuilt_on(shown_key, |world| {
            column(shown_board(world).and_then(|board| near(board, run_time)))
        }),
        server_button(),
    ])
}

fn copy_button() -> Widget {
    let words = Words::new(|world, strings| {
        let is_copied = result_line(world).is_some_and(|line| was_copied(world, &line));
        strings.get(if is_copied { "ui.copied" } else { "daily.copy" }).into()
    });
    button(words, result_line.pipe(copy)).shown_if(|world| result_line(world).is_some())
}

fn place(world: &World) -> Option<u64> {
    Some(standings(world)?.today.own.as_ref()?.rank)
}

/// What the server made of a run.
pub fn verdict(result: RunResult, strings: &LocalizationService) -> String {
    let key = match result.verdict {
        Verdict::Ranked => "daily.ranked",
        Verdict::TooFast => "daily.too_fast",
        Verdict::GaveUp => "daily.gave_up",
    };
    strings.get(key).into()
}

/// A line to send to friends. It says nothing of the cards.
fn result_line(world: &World) -> Option<String> {
    let (report, strings) = (report(world)?, &world.resource::<Data>().strings);
    let (result, place) =
        report.result.filter(|it| it.verdict == Verdict::Ranked).zip(place(world))?;
    let time = wording::precise_clock(result.time_ms.into());
    Some(strings.format(
        "daily.share",
        &[
            ("day", &report.today),
            ("time", &time),
            ("misses", &result.wrong_claims),
            ("place", &place),
            ("streak", &report.streak),
        ],
    ))
}

fn shows_yesterday(world: &World) -> bool {
    world.resource::<ShowsYesterday>().0
}

fn shown_board(world: &World) -> Option<&Leaderboard> {
    standings(world).map(|it| if shows_yesterday(world) { &it.yesterday } else { &it.today })
}

/// Changes whenever [`shown_board`] does.
fn shown_key(world: &World) -> (Option<Duration>, bool) {
    (connection(world).and_then(|it| Some(it.daily.as_ref()?.1)), shows_yesterday(world))
}

fn run_time(ms: i64) -> String {
    wording::precise_clock(ms.unsigned_abs())
}

fn boards() -> Widget {
    let days = [(false, "daily.today".into()), (true, "daily.yesterday".into())];
    let day = chooser(
        "daily.board",
        None,
        days,
        shows_yesterday,
        |In(is_yesterday): In<bool>, mut shown: ResMut<ShowsYesterday>| shown.0 = is_yesterday,
    );
    let list = rebuilt_on(shown_key, move |world| {
        match (shown_board(world), connection(world).and_then(|it| it.daily.as_ref())) {
            (Some(board), _) => top(
                board,
                if shows_yesterday(world) { "daily.nobody_yesterday" } else { "daily.nobody_yet" },
                run_time,
            ),
            (None, Some((Err(problem), _))) => column([
                note(problem::words(problem)),
                button("online.retry", triggers(OnlineRequest::Redial)),
            ]),
            (None, _) => note("online.fetching"),
        }
    });
    column([day, list]).gap(6.0)
}
