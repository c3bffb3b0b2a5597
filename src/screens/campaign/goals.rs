//! What a level's three stars are for.

use set3d_storage::data::{Level, Measure, StarGoal};

use crate::theme::prelude::*;

/// A line for each star. After an attempt, `outcome` says whether it was won, and which goals were met.
pub fn goals(level: &Level, outcome: Option<(bool, [bool; 2])>) -> Widget {
    let [second, third] = level.goals.map(|StarGoal(measure, number)| {
        let key = match (measure, number) {
            (Measure::Lead, _) => "goal.lead",
            (Measure::Misses, 0) => "goal.no_misses",
            (Measure::Misses, _) => "goal.misses",
            (Measure::Streak, _) => "goal.streak",
            (Measure::FindSec, _) => "goal.find_time",
            (Measure::Sets, _) => "goal.sets",
            (Measure::BlindSets, _) => "goal.blind_sets",
        };
        Words::new(move |_, strings| strings.format(key, &[("number", &number)]))
    });
    let earned =
        outcome.map(|(is_won, [second, third])| [is_won, is_won && second, is_won && third]);
    column(["goal.win".into(), second, third].into_iter().enumerate().map(|(place, words)| {
        let is_earned = earned.map(|it| it[place]);
        let (star, ink) = match is_earned {
            Some(false) => (palette::BORDER, palette::SECONDARY_TEXT),
            _ => (palette::GOLD, palette::TEXT),
        };
        let verdict = is_earned.map_or(Words::verbatim(""), |it| {
            if it { "achievements.earned" } else { "goal.missed" }.into()
        });
        row([
            text(Words::verbatim("★"), Style::LABEL.size(14.0).color(star)),
            text(words.clone(), Style::BODY.size(14.0).color(ink)),
        ])
        .readable(Words::pair(words, verdict))
    }))
    .gap(2.0)
}
