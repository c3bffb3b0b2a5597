//! What a Campaign level holds, before it is played.

use bevy::prelude::*;
use set3d_rules::{PlayerId, Twist};
use set3d_session::SetKind;
use set3d_storage::data::Level;

use super::{goals, is_unlocked, level_name, stars, stars_of};
use crate::{
    data::Data,
    navigation::{Menu, back, open_with},
    play::StartMatch,
    saving::Progress,
    screens::{setup::assist_toggle, wording},
    theme::prelude::*,
};

#[derive(Resource)]
pub struct BriefedLevel(u32);

/// An action that opens the briefing of a level.
pub fn briefs(level: u32) -> impl Fn(Commands) {
    move |mut commands| open_with(&mut commands, Menu::Briefing, BriefedLevel(level))
}

pub fn page(
    form: Res<Form>,
    data: Res<Data>,
    progress: Res<Progress>,
    briefed: Res<BriefedLevel>,
) -> Widget {
    let (form, data, number) = (*form, &*data, briefed.0);
    let Some(level) = data.campaign.level(number) else { return Widget::default() };
    let strings = &data.strings;

    let pace = strings.format(
        "setup.tier_note",
        &[
            ("min", &level.difficulty.min_delay_sec.round()),
            ("max", &level.difficulty.max_delay_sec.round()),
        ],
    );
    let pace = if level.difficulty.min_delay_sec < 2.0 {
        strings.get("campaign.very_fast").into()
    } else {
        pace
    };
    let name = strings.opponent_name(&level.opponent);
    let rival = row([
        avatar(&level.avatar, name, palette::player(PlayerId(1)), 64.0),
        column([
            text(Words::verbatim(name), Style::LABEL.size(18.0)),
            text(Words::verbatim(pace), Style::CAPTION),
        ])
        .gap(2.0)
        .grow(),
        stars(stars_of(&progress, number), 22.0),
    ]);
    let note = |words: String| {
        text(Words::verbatim(&words), Style::BODY.size(14.0)).readable(Words::verbatim(words))
    };
    let variant = level.rules.variant;
    let how_to =
        (!variant.is_standard()).then(|| note(wording::about_variant(variant, "_rules", strings)));
    let twist = level
        .twist
        .map(|twist| section("campaign.twist", [note(twist_words(twist, name, strings))]));
    let blind_spot = level.blind_spot.map(|kind| {
        let key = if has_met(level, &progress, data) {
            blind_spot_key(kind)
        } else {
            "blind_spot.unknown"
        };
        section("campaign.blind_spot", [note(strings.format(key, &[("name", &name)]))])
    });
    let prize = (stars_of(&progress, number) == 0)
        .then(|| section("campaign.prize", [note(prize(level, data))]));
    let about = column([
        rival.gap(GAP * 1.5).readable(Words::verbatim(name)),
        section("setup.rules", [note(rules(level, strings))]).children(how_to),
    ])
    .children(twist)
    .children(blind_spot);
    let stakes = column([section(
        "campaign.stars",
        [goals(level, None), text("campaign.with_help", Style::CAPTION.size(12.0))],
    )])
    .children(prize)
    .children([assist_toggle()]);

    let start = match is_unlocked(&progress, number) {
        true => primary_button("setup.start", triggers(StartMatch::Level(number))).with(AutoFocus),
        false => primary_button(
            Words::verbatim(strings.format("store.win_level", &[("number", &(number - 1))])),
            || {},
        )
        .enabled_if(|_| false),
    };
    let title = level_name(number);
    let body = side_by_side([about, stakes].map(|it| it.gap(GAP * 2.0)));
    dialog(
        form,
        title,
        if form == Form::Tall { 460.0 } else { 800.0 },
        [body],
        [button("ui.back", back), start],
    )
}

/// Whether the player has finished a match against this level's rival, and so had the chance to see
/// their blind spot.
fn has_met(level: &Level, progress: &Progress, data: &Data) -> bool {
    let save = progress.save();
    let tried = save.stats.matches().filter_map(|it| Some(it.level.as_ref()?.number));
    let played = save.campaign_progress.completed_levels.iter().copied().chain(tried);
    played.filter_map(|number| data.campaign.level(number)).any(|it| it.opponent == level.opponent)
}

fn blind_spot_key(kind: SetKind) -> &'static str {
    match kind {
        SetKind::OneDiffers => "blind_spot.one",
        SetKind::TwoDiffer => "blind_spot.two",
        SetKind::ThreeDiffer => "blind_spot.three",
        SetKind::FourDiffer => "blind_spot.four",
        SetKind::NumberDiffers => "blind_spot.number",
        SetKind::ShapeDiffers => "blind_spot.shape",
        SetKind::ColorDiffers => "blind_spot.color",
        SetKind::ShadingDiffers => "blind_spot.shading",
    }
}

fn twist_words(twist: Twist, name: &str, strings: &LocalizationService) -> String {
    let key = match twist {
        Twist::FlyingStart => "twist.flying_start",
        Twist::Shuffle => "twist.shuffle",
        Twist::DoubleUnlike => "twist.double_unlike",
        Twist::Freeze => "twist.freeze",
        Twist::DoubleStreak => "twist.double_streak",
        Twist::Theft => "twist.theft",
    };
    strings.format(key, &[("name", &name), ("seconds", &Twist::FREEZE_TIME.as_secs())])
}

fn rules(level: &Level, strings: &LocalizationService) -> String {
    let rules = &level.rules;
    let mut parts = vec![
        wording::with_variant(strings.preset_name(&level.preset), rules.variant, strings),
        strings.format("campaign.cards", &[("count", &rules.first_deal())]),
        strings.format(
            "ui.named_value",
            &[
                ("name", &strings.get("setup.penalty")),
                ("value", &wording::penalty_name(rules, strings)),
            ],
        ),
    ];
    parts.extend(rules.time_limit_seconds.map(|limit| wording::clock(limit.get().into())));
    parts.extend(
        (level.head_start > 0)
            .then(|| strings.format("campaign.head_start", &[("points", &level.head_start)])),
    );
    parts.join(" · ")
}

fn prize(level: &Level, data: &Data) -> String {
    let item = level.reward.as_ref().and_then(|id| data.catalogue.get(id));
    let coins = data.strings.format("store.price", &[("number", &level.coins)]);
    [coins]
        .into_iter()
        .chain(item.map(|item| data.strings.cosmetic_name(item).into()))
        .collect::<Vec<_>>()
        .join(" · ")
}
