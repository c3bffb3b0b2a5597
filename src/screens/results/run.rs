//! A solo run beside the player's best: the difference, the splits and its place in the top ten.

use bevy::prelude::*;
use set3d_storage::save::{RunCategory, Stats, TopRun};

use crate::{
    play::RunReport,
    screens::{top_ten, wording},
    theme::prelude::*,
};

/// How many splits there is room for.
const SPLITS: usize = 5;

pub fn comparison(report: &RunReport, misses: u32, stats: &Stats) -> Widget {
    let RunReport { category, run, old_best, place } = report.clone();
    let is_best = place == Some(0);
    let (splits, average) = (splits(report), top_ten::average(&category, stats));
    let (shown, beaten) = (category.clone(), category.clone());
    let sets = run.sets;
    let tally = Words::new(move |_, strings| {
        strings.format("results.tally", &[("sets", &sets), ("misses", &misses)])
    });
    let score = {
        let run = run.clone();
        Words::new(move |_, strings| top_ten::score(&shown, &run, strings))
    };
    let verdict = Words::new(move |_, strings| {
        let Some(old) = &old_best else {
            let key = if beaten == RunCategory::Sprint {
                "results.best_sprint"
            } else {
                "results.best_time"
            };
            return strings.get(key).into();
        };
        let key = match (is_best, &beaten) {
            (false, _) => "results.against_best",
            (true, RunCategory::Sprint) => "results.beat_sprint",
            (true, _) => "results.beat_best",
        };
        let best = top_ten::score(&beaten, old, strings);
        strings.format(key, &[("best", &best), ("step", &difference(&beaten, &run, old))])
    });
    let ink = if is_best { palette::GOLD } else { palette::TEXT };
    let headline = column([
        text(score.clone(), Style::FIGURE.size(36.0).color(ink)),
        text(verdict.clone(), Style::LABEL.size(14.0).color(ink).centered()),
        text(tally, Style::CAPTION),
    ]);
    let rank = Words::new(move |_, strings| match place {
        Some(place) => strings.format("results.place", &[("place", &(place + 1))]),
        None => strings.get("top_ten.title").into(),
    });
    column([
        block(Words::pair(score, verdict), column([headline.gap(0.0).centered(), splits]).gap(0.0)),
        link(rank, average, top_ten::opens_at(category)),
    ])
    .gap(4.0)
}

/// Sets in a Sprint, unless they are level, and otherwise seconds.
fn difference(category: &RunCategory, run: &TopRun, best: &TopRun) -> String {
    match i64::from(run.sets) - i64::from(best.sets) {
        sets if sets != 0 && *category == RunCategory::Sprint => wording::signed(sets),
        _ => wording::signed_tenths((run.ms / 100) as i64 - (best.ms / 100) as i64) + "\u{a0}s",
    }
}

/// The time at every few Sets, and how far that was from the best run's.
fn splits(RunReport { run, old_best, .. }: &RunReport) -> Widget {
    let every = (run.splits.len() / SPLITS).max(1);
    let shown = (1..).zip(&run.splits).filter(|(set, _)| set % every == 0).take(SPLITS);
    row(shown.map(|(set, &tenths): (usize, _)| {
        let theirs = old_best.as_ref().and_then(|best| best.splits.get(set - 1));
        let step = theirs.map(|&theirs| i64::from(tenths) - i64::from(theirs)).map(|step| {
            let color = if step <= 0 { palette::HINT } else { palette::WRONG };
            text(
                Words::verbatim(wording::signed_tenths(step)),
                Style::FIGURE.size(12.0).color(color),
            )
        });
        let name =
            Words::new(move |_, strings| strings.format("results.split", &[("number", &set)]));
        let time = Words::verbatim(wording::precise_clock(u64::from(tenths) * 100));
        let lines = [
            text(name, Style::CAPTION.size(12.0).one_line()),
            text(time, Style::FIGURE.size(13.0)),
        ];
        column(lines).children(step).gap(0.0).centered().grow()
    }))
    .gap(0.0)
    .node(|node| (node.margin.top, node.align_items) = (px(GAP), AlignItems::Start))
}
