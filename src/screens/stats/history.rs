//! The recent matches, a page at a time.

use bevy::prelude::*;
use set3d_storage::save::{MatchSummary, Outcome, Stats, now_ms};

use super::{block, nothing_yet};
use crate::{
    saving::Progress,
    screens::{Menu, wording},
    theme::prelude::*,
};

const PAGE_LENGTH: usize = 6;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Stats), |mut commands: Commands| {
        commands.insert_resource(Skipped(0))
    });
}

/// How many newer matches come before the page in sight.
#[derive(Resource)]
struct Skipped(usize);

pub fn rows(stats: &Stats) -> Vec<Widget> {
    let count = stats.matches().count();
    if count == 0 {
        return vec![nothing_yet("stats.no_history")];
    }
    let pages = (0..count).step_by(PAGE_LENGTH).map(|skipped| {
        let (first, last) = (skipped + 1, count.min(skipped + PAGE_LENGTH));
        (
            skipped,
            Words::new(move |_, strings| {
                strings.format("stats.page", &[("first", &first), ("last", &last)])
            }),
        )
    });
    let pager = chooser(
        "stats.matches",
        None,
        pages,
        |world| world.resource::<Skipped>().0,
        |world, it| world.insert_resource(Skipped(it)),
    );
    (0..count.min(PAGE_LENGTH))
        .map(match_row)
        .chain((count > PAGE_LENGTH).then_some(pager))
        .collect()
}

fn match_row(place: usize) -> Widget {
    fn summary(world: &World, place: usize) -> Option<&MatchSummary> {
        world
            .resource::<Progress>()
            .save()
            .stats
            .matches()
            .nth_back(world.resource::<Skipped>().0 + place)
    }
    let words = |say: fn(&MatchSummary, &Strings) -> String| {
        Words::new(move |world, strings| {
            summary(world, place).map(|it| say(it, strings)).unwrap_or_default()
        })
    };
    let headline = text(words(headline), Style::LABEL.size(14.0)).bind(move |world| {
        let good = summary(world, place)
            .is_some_and(|it| matches!(it.outcome, Outcome::Won | Outcome::Cleared));
        TextColor(if good { palette::GOLD } else { palette::TEXT })
    });
    let lines = column([headline, text(words(detail), Style::CAPTION.size(12.0))]).gap(0.0).grow();
    let spoken = words(|it, strings| {
        [self::headline(it, strings), scores(it, strings), detail(it, strings)].join(". ")
    });
    block(spoken, row([lines, text(words(scores), Style::LABEL.size(15.0).one_line())]))
        .padding(GAP * 1.5, 6.0)
        .shown_if(move |world| summary(world, place).is_some())
}

fn headline(summary: &MatchSummary, strings: &Strings) -> String {
    if let Some(level) = &summary.level {
        let key = if level.stars > 0 { "history.level_won" } else { "history.level_lost" };
        return strings.format(key, &[("number", &level.number)]);
    }
    let key = match summary.outcome {
        Outcome::Won if summary.online.is_some() => "history.online_won",
        Outcome::Lost if summary.online.is_some() => "history.online_lost",
        Outcome::Drawn if summary.online.is_some() => "history.online_drawn",
        Outcome::Won => "history.won",
        Outcome::Lost => "history.lost",
        Outcome::Drawn => "history.drawn",
        Outcome::Cleared => "history.cleared",
        Outcome::Stopped => "history.stopped",
    };
    strings
        .format(key, &[("tier", &strings.tier_name(summary.tier.as_deref().unwrap_or_default()))])
}

fn scores(summary: &MatchSummary, _: &Strings) -> String {
    summary.scores.iter().map(u32::to_string).take(4).collect::<Vec<_>>().join(" – ")
        + if summary.scores.len() > 4 { " …" } else { "" }
}

fn detail(summary: &MatchSummary, strings: &Strings) -> String {
    let rules =
        summary.preset.as_deref().map_or(
            strings.get(if summary.is_daily { "daily.title" } else { "setup.custom" }),
            |it| strings.preset_name(it),
        );
    let (key, count) = match now_ms().saturating_sub(summary.ended_at) / 60_000 {
        0 => ("history.just_now", 0),
        minutes @ ..60 => ("history.minutes_ago", minutes),
        minutes @ ..2880 => ("history.hours_ago", minutes / 60),
        minutes => ("history.days_ago", minutes / 1440),
    };
    let when = strings.format(key, &[("count", &count)]);
    let key = if summary.aided { "history.detail_aided" } else { "history.detail" };
    strings.format(
        key,
        &[
            ("rules", &rules),
            ("time", &wording::clock(summary.duration_ms / 1000)),
            ("when", &when),
        ],
    )
}
