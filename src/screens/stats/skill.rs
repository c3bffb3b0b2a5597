//! The skill figure, its trend, and the rival that it suggests.

use bevy::prelude::*;
use set3d_storage::save::{MatchChoices, Skill, Stats};

use super::nothing_yet;
use crate::{
    data::Data, play::StartMatch, saving::Preferences, screens::wording, theme::prelude::*,
};

const MOST_POINTS: usize = 30;

pub fn rows(stats: &Stats, data: &Data) -> Vec<Widget> {
    let (Some(skill), strings) = (Skill::of(stats), &data.strings) else {
        return vec![nothing_yet("skill.none")];
    };
    let mut points = Vec::from_iter(skill.history().rev().take(MOST_POINTS));
    points.reverse();
    let trend = Words::verbatim(
        strings.format("skill.trend", &[("step", &wording::signed(skill.trend().into()))]),
    );
    let figure = column([text(
        Words::verbatim(skill.figure()),
        Style::FIGURE.size(36.0).color(palette::GOLD),
    )]);
    let chart = (points.len() > 1).then(|| line_chart(&points, Vec2::new(150.0, 44.0)).grow());
    let content = column([
        row([figure]).children(chart).gap(GAP * 2.0),
        text("skill.about", Style::CAPTION.size(12.0)),
    ])
    .children((points.len() > 1).then(|| text(trend.clone(), Style::CAPTION.size(12.0))));
    let spoken = Words::pair(
        Words::verbatim(strings.format("skill.figure", &[("skill", &skill.figure())])),
        trend,
    );
    let rival = data.tiers.matching(skill.pace()).map(|tier| {
        let name = tier.name.clone();
        let play = move |mut preferences: ResMut<Preferences>, mut commands: Commands| {
            let usual = preferences.match_choices.clone();
            preferences.match_choices =
                MatchChoices { tier: name.clone(), opponents: usual.opponents.max(1), ..usual };
            commands.trigger(StartMatch::Usual);
        };
        link("skill.play_match", Words::verbatim(strings.tier_name(&tier.name)), play)
    });
    [block(spoken, content.gap(2.0))].into_iter().chain(rival).collect()
}
