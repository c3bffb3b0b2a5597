//! The player's statistics.

mod charts;
mod history;
mod skill;

use std::time::Duration;

use bevy::prelude::*;
use set3d_storage::save::{RunCategory, Stats};

use super::{achievements, csv_file, top_ten, wording};
use crate::{
    data::Data,
    navigation::{Menu, back, opens},
    play::StartMatch,
    saving::Progress,
    theme::prelude::*,
};

pub use history::match_detail;

pub fn plugin(app: &mut App) {
    app.add_plugins(history::plugin).add_page(Menu::Stats, page);
}

fn page(form: Res<Form>, data: Res<Data>, progress: Res<Progress>) -> Widget {
    let (form, data, stats) = (*form, &*data, &progress.save().stats);
    let buttons = [
        button("ui.back", back).with(AutoFocus),
        primary_button("ui.play", triggers(StartMatch::Usual)),
    ];
    if stats.games_played == 0 {
        return dialog(
            form,
            "stats.title",
            420.0,
            [text("stats.empty", Style::BODY.centered()), achievements_link()],
            buttons,
        );
    }
    let first_category = top_ten::categories(stats).next().unwrap_or(RunCategory::Sprint);
    let top_ten = link("top_ten.title", Words::verbatim(""), top_ten::opens_at(first_category));
    let export = csv_file::export_buttons("set3d_history.csv", |world| {
        world.resource::<Progress>().save().stats.history_csv()
    });
    let records = [
        section("skill.title", skill::rows(stats, data)).children([achievements_link(), top_ten]),
        section("stats.find_time", [charts::find_times(stats)]),
        section("stats.tiers", [charts::tier_records(stats, data)]),
        section("stats.clear_times", [clear_times(stats, data)]),
    ];
    let columns = side_by_side([
        column(records).children(variant_records(stats, data)).gap(GAP * 2.0),
        section("stats.history", history::rows(stats)).children([export]),
    ]);
    dialog(
        form,
        "stats.title",
        940.0,
        [column([totals(stats, form), columns]).gap(GAP * 2.0)],
        buttons,
    )
}

fn achievements_link() -> Widget {
    link("achievements.title", achievements::count(), opens(Menu::Achievements))
}

/// A block that says why there is nothing in it.
fn nothing_yet(key: &'static str) -> Widget {
    block(key, column([text(key, Style::CAPTION)]))
}

fn totals(stats: &Stats, form: Form) -> Widget {
    let win_rate = (stats.win_rate * 100.0).round();
    let find_time = stats
        .avg_find_time_ms
        .as_f64()
        .filter(|_| stats.sets_found > 0)
        .map(|it| Duration::from_millis(it as u64));
    let figures: Vec<(Words, Words)> = vec![
        ("stats.matches".into(), Words::verbatim(stats.games_played)),
        (
            "stats.win_rate".into(),
            match stats.lifetime().contested {
                0 => "ui.no_value".into(),
                _ => Words::new(move |_, strings| {
                    strings.format("ui.percent", &[("percent", &win_rate)])
                }),
            },
        ),
        ("stats.sets".into(), Words::verbatim(stats.sets_found)),
        (
            "results.average".into(),
            Words::new(move |_, strings| wording::short_time(find_time, strings)),
        ),
        ("stats.streak".into(), Words::verbatim(stats.best_streak)),
    ];
    let cells = figures.clone().into_iter().map(|(name, value)| figure(value, name));
    block(Words::list(figures), grid(if form == Form::Tall { 3 } else { 5 }, cells).gap(0.0))
        .padding(0.0, 0.0)
}

fn clear_times(stats: &Stats, data: &Data) -> Widget {
    let times: Vec<_> = (stats.best_clear_ms.iter())
        .map(|(preset, time)| {
            (
                Words::verbatim(data.strings.preset_name(preset)),
                Words::verbatim(wording::precise_clock(*time)),
            )
        })
        .collect();
    if times.is_empty() {
        return nothing_yet("stats.no_clear_times");
    }
    let cells = times.clone().into_iter().map(|(name, value)| figure(value, name));
    block(Words::list(times.clone()), grid(times.len().min(3), cells).gap(0.0)).padding(0.0, 0.0)
}

/// A line for each variant that has been played.
fn variant_records(stats: &Stats, data: &Data) -> Option<Widget> {
    let played = stats.lifetime().variants.into_keys().map(|variant| {
        let name = Words::verbatim(wording::about_variant(variant, "", &data.strings));
        let record = Words::verbatim(wording::variant_record(stats, variant, &data.strings));
        let lines = [
            text(name.clone(), Style::LABEL.size(14.0)),
            text(record.clone(), Style::CAPTION.size(12.0)),
        ];
        block(Words::pair(name, record), column(lines).gap(0.0))
    });
    (played.len() > 0).then(|| section("stats.variants", played))
}
