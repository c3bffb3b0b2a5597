//! A month of Dailies, in which a day can be chosen.

use bevy::prelude::*;
use set3d_protocol::daily::Day;
use set3d_session::DailyGame;
use set3d_storage::save::Calendar;

use super::{ChosenDay, calendar, chosen_day, revision, today};
use crate::{screens::wording, theme::prelude::*};

/// The earliest day that can be played, since the calendar would not keep the result of an earlier one.
fn earliest() -> Day {
    today().plus(1 - Calendar::DAYS_KEPT as i32)
}

pub fn month() -> Widget {
    let name = Words::new(|world, strings| {
        let day = chosen_day(world);
        strings.format(
            "calendar.month_name",
            &[("month", &wording::month(day, strings)), ("year", &day.year())],
        )
    });
    let days = rebuilt_on(|world| (chosen_day(world).first_of_month(), revision(world)), days);
    let legend = row([
        mark(DailyGame::Puzzle),
        text("calendar.puzzle", Style::CAPTION.size(12.0)),
        mark(DailyGame::Run).node(|node| node.margin.left = px(GAP)),
        text("daily.title", Style::CAPTION.size(12.0)),
    ]);
    column([stepper("calendar.month", name, step_month), days, legend.gap(4.0).centered()]).gap(4.0)
}

fn step_month(In(steps): In<isize>, mut chosen: ResMut<ChosenDay>) {
    let first = chosen.0.unwrap_or(today()).first_of_month();
    let day = if steps < 0 { first.before() } else { first.plus(31).first_of_month() };
    chosen.0 = Some(day.clamp(earliest(), today()));
}

fn days(world: &World) -> Widget {
    let first = chosen_day(world).first_of_month();
    let heads = (0..7).map(|weekday| {
        let name = Words::new(move |_, strings| {
            strings.get("date.weekdays").split(',').nth(weekday).unwrap_or_default().trim().into()
        });
        row([text(name, Style::CAPTION.size(12.0).one_line())]).centered()
    });
    // Always six weeks, so that nothing moves when the month changes.
    let cells = (0..42).map(|place| first.plus(place - first.weekday() as i32)).map(|day| {
        if day.first_of_month() == first {
            day_cell(calendar(world), day)
        } else {
            Widget::default().height(TARGET)
        }
    });
    grid(7, heads.chain(cells)).gap(1.0)
}

/// A dot for the Puzzle, and a dash for the run.
fn mark(game: DailyGame) -> Widget {
    let (width, color) =
        if game == DailyGame::Puzzle { (6.0, palette::GOLD) } else { (13.0, palette::HINT) };
    Widget::default().width(width).height(6.0).fill(color, 3.0)
}

fn day_cell(calendar: &Calendar, day: Day) -> Widget {
    let done = [DailyGame::Puzzle, DailyGame::Run]
        .into_iter()
        .filter(|&it| calendar.result(day, it).is_some());
    let (marks, count) = (row(done.clone().map(mark)).gap(3.0).height(6.0), done.count());
    let color = if calendar.counts(day) { palette::GOLD } else { palette::TEXT };
    let number =
        text(Words::verbatim(day.month_and_day().1), Style::FIGURE.size(14.0).color(color));
    let label = Words::new(move |_, strings| {
        strings.format("calendar.day", &[("date", &wording::date(day, strings)), ("count", &count)])
    });
    let is_open = (earliest()..=today()).contains(&day);
    cell(
        column([number, marks]).gap(2.0).centered(),
        label,
        move |mut chosen: ResMut<ChosenDay>| chosen.0 = Some(day),
    )
    .enabled_if(move |_| is_open)
    .highlighted_if(move |world| chosen_day(world) == day)
}
