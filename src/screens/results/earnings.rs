//! A gold line for each thing that a match earned.

use crate::{
    data::Data,
    play::Rewards,
    screens::{achievements, campaign, wording},
    theme::prelude::*,
};

pub fn lines(rewards: &Rewards, data: &Data) -> impl Iterator<Item = Widget> + use<> {
    let strings = &data.strings;
    let list = |key, names: Vec<&str>| {
        (!names.is_empty()).then(|| strings.format(key, &[("item", &names.join(", "))]))
    };
    let items = rewards.unlocked.iter().filter_map(|id| data.catalogue.get(id));
    let earned =
        Vec::from_iter(rewards.achievements.iter().map(|it| achievements::about(it, "", strings)));
    let skill = rewards.skill.map(|(before, skill)| match before {
        Some(before) => {
            let step = wording::signed((skill - before).into());
            strings.format("results.skill", &[("skill", &skill), ("step", &step)])
        }
        None => strings.format("skill.figure", &[("skill", &skill)]),
    });
    let coins =
        (rewards.coins > 0).then(|| strings.format("results.coins", &[("coins", &rewards.coins)]));
    let lines = [
        rewards.placed_at.map(|level| {
            let chapter = data.campaign.level(level).map(|it| campaign::chapter_name(it, strings));
            strings.format("results.placed", &[("chapter", &chapter.unwrap_or_default())])
        }),
        rewards.best_streak.then(|| strings.get("results.best_streak").into()),
        Some(Vec::from_iter(coins.into_iter().chain(skill)).join(" · "))
            .filter(|it| !it.is_empty()),
        list("results.achieved", earned.iter().map(String::as_str).collect()),
        rewards
            .harder_tier
            .as_ref()
            .map(|it| strings.format("results.harder", &[("tier", &strings.tier_name(it))])),
        list("results.unlocked", items.map(|item| strings.cosmetic_name(item)).collect()),
    ];
    (1_u8..).zip(lines.into_iter().flatten()).map(|(turn, line)| {
        text(Words::verbatim(line), Style::LABEL.size(15.0).color(palette::GOLD).centered())
            .growing_after(0.2 * f32::from(turn))
    })
}
