//! A player's chip: who they are, what they are doing, and their score.

use bevy::prelude::*;
use set3d_rules::PlayerId;
use set3d_session::{Mode, PlayerSnapshot};

use super::hides_scores;
use crate::{play::Snapshot, screens::wording, theme::prelude::*};

#[derive(Clone, Copy, PartialEq)]
pub enum ChipSize {
    Large,
    Small,
    /// The avatar and the score, over the words.
    Narrow,
    /// The avatar and the score, over the name.
    Tiny,
}

/// A player's picture, on a disc of their colour.
pub fn portrait(player: &PlayerSnapshot, size: f32) -> Widget {
    match player.shown_as {
        Some(seat) => seat_avatar(&player.avatar, &player.name, seat, size),
        None => avatar(&player.avatar, &player.name, palette::player(player.id), size),
    }
}

pub fn chip(player: &PlayerSnapshot, size: ChipSize) -> Widget {
    let id = player.id;
    let (height, disc, name, score) = match size {
        ChipSize::Large => (56.0, 38.0, 16.0, 28.0),
        ChipSize::Small | ChipSize::Narrow => (44.0, 28.0, 14.0, 22.0),
        ChipSize::Tiny => (48.0, 24.0, 12.0, 18.0),
    };
    let lines = [
        text(Words::verbatim(&player.name), Style::LABEL.size(name).one_line()),
        text(
            Words::new(move |world, strings| status(id, world, strings)),
            Style::CAPTION.size(name - 3.0).one_line(),
        ),
    ];
    let lines = column(lines.into_iter().take(if size == ChipSize::Tiny { 1 } else { 2 }))
        .gap(0.0)
        .node(|node| node.overflow = Overflow::clip_x());
    let points = move |world: &World| {
        let snapshot = world.resource::<Snapshot>();
        (!hides_scores(world)).then_some(snapshot.player(id).score)
    };
    let shown = Words::new(move |world, _| points(world).map_or("–".into(), |it| it.to_string()));
    let points =
        text(shown, Style::FIGURE.size(score)).swelling_on(move |world| points(world).unwrap_or(0));
    let content = match size {
        ChipSize::Narrow => {
            column([row([portrait(player, disc), Widget::default().grow(), points]), lines])
                .gap(2.0)
                .padding(GAP, 6.0)
        }
        ChipSize::Tiny => column([
            row([portrait(player, disc), Widget::default().grow(), points]).gap(0.0),
            lines,
        ])
        .gap(3.0)
        .padding(GAP, 0.0)
        .height(height)
        .node(|node| node.justify_content = JustifyContent::Center),
        ChipSize::Large => {
            row([portrait(player, disc), lines.grow(), points]).padding(12.0, 0.0).height(height)
        }
        ChipSize::Small => row([portrait(player, disc), lines.grow(), points])
            .gap(6.0)
            .padding(GAP, 0.0)
            .height(height),
    };
    panel(content).bind(move |world| {
        BorderColor::all(match world.resource::<Snapshot>().player(id) {
            player if player.is_away => palette::WRONG,
            player if player.selection.is_empty() => palette::BORDER,
            player => palette::player(player.seat()),
        })
    })
}

/// The most pressing thing to say about a player.
fn status(id: PlayerId, world: &World, strings: &LocalizationService) -> String {
    let snapshot = world.resource::<Snapshot>();
    let player = snapshot.player(id);
    match (&player.tier, player.time_left_sec) {
        _ if snapshot.mode == Mode::ZEN && player.locked_sec == 0 => strings.get("solo.zen").into(),
        _ if player.conceded => strings.get("hud.conceded").into(),
        _ if player.is_away => strings.get("hud.away").into(),
        _ if player.is_out && snapshot.result.is_none() => strings.get("hud.out").into(),
        _ if player.locked_sec > 0 && !snapshot.variant.is_face_down() => {
            strings.format("hud.locked", &[("seconds", &player.locked_sec)])
        }
        (_, Some(left)) if snapshot.clocks_differ() && !snapshot.is_here(id) => {
            wording::clock(left)
        }
        _ if player.held_back => strings.get("hud.held_back").into(),
        (Some(_), _) if let Mode::Campaign { level } = snapshot.mode => {
            strings.format("campaign.level", &[("number", &level)])
        }
        (Some(tier), _) => strings.format("hud.ai", &[("tier", &strings.tier_name(tier))]),
        _ if player.tally.streak > 1 && !hides_scores(world) => {
            strings.format("hud.streak", &[("count", &player.tally.streak)])
        }
        _ if let Some(ms) = player.ping_ms => strings.format("online.ping", &[("ms", &ms)]),
        _ if hides_scores(world) => String::new(),
        _ => strings.format("hud.sets", &[("count", &player.tally.find_times.len())]),
    }
}
