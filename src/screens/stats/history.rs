//! The recent matches, a page at a time. Each opens its review.

use bevy::prelude::*;
use set3d_rules::Goal;
use set3d_storage::save::{MatchSummary, Outcome, Stats, now_ms};

use super::nothing_yet;
use crate::{
    navigation::Menu,
    saving::Progress,
    screens::{
        past_match::{FindMatch, MatchUse},
        wording,
    },
    theme::prelude::*,
};

const PAGE_LENGTH: usize = 6;

pub fn plugin(app: &mut App) {
    // Not on entering the statistics, which a review comes back to.
    app.add_systems(OnEnter(Menu::Main), |mut skipped: ResMut<Skipped>| skipped.0 = 0);
    app.insert_resource(Skipped(0));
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
        |In(count): In<usize>, mut skipped: ResMut<Skipped>| skipped.0 = count,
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
    let words = |say: fn(&MatchSummary, &LocalizationService) -> String| {
        Words::new(move |world, strings| {
            summary(world, place).map(|it| say(it, strings)).unwrap_or_default()
        })
    };
    let headline = text(words(headline), Style::LABEL.size(14.0)).bind(move |world| {
        let good = summary(world, place)
            .is_some_and(|it| matches!(it.outcome, Outcome::Won | Outcome::Cleared));
        TextColor(if good { palette::GOLD } else { palette::TEXT })
    });
    let detail = |summary: &MatchSummary, strings: &LocalizationService| {
        match_detail(summary, true, strings)
    };
    let lines = column([headline, text(words(detail), Style::CAPTION.size(12.0))]).gap(0.0).grow();
    let spoken = words(|it, strings| {
        [self::headline(it, strings), scores(it, strings), match_detail(it, true, strings)]
            .join(". ")
    });
    let arrow = text(Words::verbatim("›"), Style::LABEL.size(18.0).color(palette::GOLD));
    let content = row([lines, text(words(scores), Style::LABEL.size(15.0).one_line()), arrow]);
    cell(
        content.grow().padding(GAP * 1.25, 4.0),
        spoken,
        move |progress: Res<Progress>, skipped: Res<Skipped>, mut commands: Commands| {
            if let Some(summary) = progress.save().stats.matches().nth_back(skipped.0 + place) {
                commands.trigger(FindMatch(MatchUse::Review, summary.id.clone()));
            }
        },
    )
    .shown_if(move |world| summary(world, place).is_some())
}

fn headline(summary: &MatchSummary, strings: &LocalizationService) -> String {
    if let Some(level) = &summary.level {
        let key = if level.stars > 0 { "history.level_won" } else { "history.level_lost" };
        return strings.format(key, &[("number", &level.number)]);
    }
    let key = match summary.outcome {
        _ if let Some(mode) = summary.solo => wording::solo_key(mode),
        Outcome::Won if summary.online.is_some() => "history.online_won",
        Outcome::Lost if summary.online.is_some() => "history.online_lost",
        Outcome::Drawn if summary.online.is_some() => "history.online_drawn",
        Outcome::Won => "history.won",
        Outcome::Lost => "history.lost",
        Outcome::Drawn => "history.drawn",
        Outcome::Cleared if matches!(summary.variant.goal(), Goal::FindAll { .. }) => {
            "history.solved"
        }
        Outcome::Cleared => "history.cleared",
        Outcome::Stopped => "history.stopped",
    };
    strings
        .format(key, &[("tier", &strings.tier_name(summary.tier.as_deref().unwrap_or_default()))])
}

fn scores(summary: &MatchSummary, _: &LocalizationService) -> String {
    summary.scores.iter().map(u32::to_string).take(4).collect::<Vec<_>>().join(" – ")
        + if summary.scores.len() > 4 { " …" } else { "" }
}

/// "Classic · 2:41 · 3 h ago"
pub fn match_detail(
    summary: &MatchSummary,
    with_time: bool,
    strings: &LocalizationService,
) -> String {
    let rules = match &summary.preset {
        _ if summary.level.is_some() => strings.get("menu.campaign"),
        _ if summary.solo.is_some() => strings.get("menu.solo"),
        Some(preset) => strings.preset_name(preset),
        None if summary.is_daily => {
            strings.get(if summary.variant.is_standard() { "daily.title" } else { "menu.daily" })
        }
        None => strings.get(if summary.is_race { "history.race" } else { "setup.custom" }),
    };
    let age = match now_ms().checked_signed_diff(summary.ended_at).map(|ms| ms / 60_000) {
        // A wrong clock dated it. Two right ones can still differ by a little.
        None | Some(..-5) => None,
        Some(-5..=0) => Some(("history.just_now", 0)),
        Some(minutes @ ..60) => Some(("history.minutes_ago", minutes)),
        Some(minutes @ ..2880) => Some(("history.hours_ago", minutes / 60)),
        Some(minutes) => Some(("history.days_ago", minutes / 1440)),
    };
    let parts = [
        Some(wording::with_variant(rules, summary.variant, strings)),
        with_time.then(|| wording::clock(summary.duration_ms / 1000)),
        summary.aided.then(|| strings.get("history.aided").into()),
        age.map(|(key, count)| strings.format(key, &[("count", &count)])),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}
