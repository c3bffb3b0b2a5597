//! The interface round the table during a match, and the gaps in it where the table's things go.

mod buttons;
mod chip;
mod crowd;
mod pace;
mod slots;
mod toast;
mod zones;

use std::time::Duration;

use bevy::prelude::*;
use set3d_rules::Goal;
use set3d_session::{Mode, PlayerSnapshot};

use super::{review, training, tutorial, wording};
use crate::{
    navigation::Screen,
    platform::DeviceTraits,
    play::{OWNER, Snapshot},
    saving::Preferences,
    table::Area,
    theme::prelude::*,
};
use buttons::{buttons, stacked_buttons};
pub use chip::portrait;
use chip::{ChipSize, chip};

/// The clock turns red for this many last seconds.
const HURRY_FROM: u64 = 10;

pub fn plugin(app: &mut App) {
    app.add_plugins(toast::plugin).add_page(Screen::Match, page);
}

/// Whether the room or the player has chosen not to see the scores until the end.
fn hides_scores(world: &World) -> bool {
    let snapshot = world.resource::<Snapshot>();
    snapshot.hides_scores
        || (world.resource::<Preferences>().hide_scores && snapshot.result.is_none())
}

/// Zen has no clock. A player who has hidden it still sees the last seconds of a time limit.
fn hides_clock(world: &World) -> bool {
    let snapshot = world.resource::<Snapshot>();
    let is_due =
        snapshot.result.is_some() || snapshot.time_left_sec().is_some_and(|it| it <= HURRY_FROM);
    snapshot.mode == Mode::ZEN || (world.resource::<Preferences>().hide_clock && !is_due)
}

fn page(world: &World) -> Widget {
    let (form, snapshot) = (*world.resource(), world.resource::<Snapshot>());
    let (players, is_race) = (&snapshot.players, snapshot.pace.is_some());
    let content = match (snapshot.mode, form) {
        (Mode::Tutorial, _) => lesson(form, tutorial::coach(form)),
        (Mode::Training, _) => lesson(form, training::coach(world, form)),
        (Mode::Review, _) => review::round_the_table(world, form),
        // People sit side by side at a screen that stands up, and round one that lies flat.
        (Mode::PassAndPlay(_), _) if world.resource::<DeviceTraits>().has_keyboard => {
            zones::side_by_side(form, players)
        }
        (Mode::PassAndPlay(_), _) => zones::round_the_table(form, players),
        _ if players.len() > 4 => crowd::round_the_table(form, players),
        (_, Form::Wide) => wide(players, is_race),
        (_, Form::Short) => short(players, is_race),
        (_, Form::Tall) => tall(players, is_race),
    };
    screen(
        column(slots::stops())
            .children([content.grow().node(|node| node.min_height = px(0))])
            .gap(0.0),
    )
}

/// The player and the Deck on the left, rivals on the right, the Board between.
fn wide(players: &[PlayerSnapshot], is_race: bool) -> Widget {
    // The top and bottom rows have room to spare, so chips and buttons overhang narrow columns.
    const CHIP: f32 = 200.0;
    let side = if players.len() > 2 { 184.0 } else { 140.0 };
    let overhang = px(side - CHIP);
    let mine = |widget: Widget| widget.node(|node| node.margin.right = overhang);
    let theirs = |widget: Widget| {
        widget.node(|node| node.margin.left = if players.len() > 2 { px(0) } else { overhang })
    };

    let me = seat(&players[0], mine(chip(&players[0], ChipSize::Large)));
    let left = column([me, deck().height(184.0), Widget::default().height(TARGET)]);
    let middle = column([
        row([clock(24.0)]).centered().height(56.0),
        area(Area::Board),
        toast::toast(16.0).height(48.0),
    ]);
    let rivals = players[1..].iter().map(|it| seat(it, theirs(chip(it, ChipSize::Large))));
    let ghost = is_race.then(|| theirs(pace::pace_bar(18.0)));
    let right = column(rivals.chain(ghost))
        .children([theirs(buttons()).node(|node| node.margin.top = auto())]);
    sides(left, middle, right, side).gap(GAP * 1.5)
}

/// Like [`wide`], with the clock moved aside to give the Board all the height. Where the sides have
/// height to spare they are narrower too, since it is the width that limits twelve cards.
fn short(players: &[PlayerSnapshot], is_race: bool) -> Widget {
    let is_narrow = players.len() <= 2;
    let (size, side) = if is_narrow { (ChipSize::Narrow, 96.0) } else { (ChipSize::Small, 148.0) };
    let seat = |player| seat(player, chip(player, size));
    let left = column([seat(&players[0]), deck().height(88.0), clock(20.0).padding(0.0, GAP)]);
    let middle = column([area(Area::Board), toast::toast(13.0).height(32.0)]).gap(2.0);
    let buttons = if is_narrow { stacked_buttons() } else { buttons() };
    let right = column(players[1..].iter().map(seat))
        .children(is_race.then(pace::narrow_pace_bar))
        .children([buttons.node(|node| node.margin.top = auto())])
        .gap(4.0);
    sides(left, middle, right, side)
}

fn sides(left: Widget, middle: Widget, right: Widget, width: f32) -> Widget {
    row([left.width(width), middle.grow(), right.width(width)])
        .node(|node| node.align_items = AlignItems::Stretch)
}

/// Players across the top, each over their pile; the Deck and the buttons under the thumb.
fn tall(players: &[PlayerSnapshot], is_race: bool) -> Widget {
    let size = if players.len() > 2 { ChipSize::Tiny } else { ChipSize::Small };
    let seats = row(players.iter().map(|player| seat(player, chip(player, size))))
        .children(is_race.then(|| column([pace::pace_bar(16.0)]).grow()))
        .gap(4.0)
        .bind_node(|world, node| {
            // A Puzzle has no piles.
            let snapshot = world.resource::<Snapshot>();
            let (share, least) = match snapshot.variant.goal() {
                Goal::FindAll { .. } if snapshot.pace.is_none() => (0, 48),
                _ => (12, 76),
            };
            (node.height, node.min_height, node.max_height) = (percent(share), px(least), px(168));
            (node.align_items, node.flex_shrink) = (AlignItems::Stretch, 0.0);
        });
    let bottom = row([deck_and_clock().grow(), buttons().width(184.0)]);
    column([seats, area(Area::Board), toast::toast(14.0).height(44.0), bottom])
        .gap(4.0)
        .padding(0.0, 4.0)
}

/// The tutorial and the drills have a coach in place of scores and a clock.
fn lesson(form: Form, coach: Widget) -> Widget {
    let top = row([coach]).centered();
    let corner = [area(Area::Deck), area(Area::Pile(OWNER))]
        .map(|it| it.node(|node| node.max_width = px(112)));
    let corner = row(corner).height(if form == Form::Wide { 72.0 } else { 48.0 });
    let board = row([area(Area::Board).node(|node| node.max_width = px(940))]).centered().grow();
    let bottom = match form {
        Form::Tall => {
            vec![toast::toast(14.0).height(TARGET), row([corner.grow(), buttons().width(176.0)])]
        }
        _ => vec![row([
            corner.width(184.0),
            toast::toast(14.0).height(TARGET).grow(),
            buttons().width(184.0),
        ])],
    };
    column([top, board]).children(bottom)
}

fn deck_and_clock() -> Widget {
    let deck = Widget::default().with(Area::Deck).width(60.0).height(48.0);
    // On a panel, because the last cards of a match can land under it.
    let figures = column([clock_face(18.0), deck_count()]).gap(0.0).padding(GAP, 2.0);
    row([deck, figures.fill(palette::PANEL, 12.0)]).gap(4.0)
}

pub fn area(area: Area) -> Widget {
    Widget::default().with(area).grow().node(|node| node.align_self = AlignSelf::Stretch)
}

/// A player's chip over their pile.
fn seat(player: &PlayerSnapshot, chip: Widget) -> Widget {
    let pile = area(Area::Pile(player.id)).node(|node| node.max_height = px(300));
    column([chip, pile]).gap(4.0).grow()
}

fn deck() -> Widget {
    column([area(Area::Deck), row([deck_count()]).centered()]).gap(4.0)
}

fn deck_count() -> Widget {
    let words = |world: &World, strings: &LocalizationService| {
        let snapshot = world.resource::<Snapshot>();
        match snapshot.variant.goal() {
            Goal::FindAll { sets } => strings
                .format("hud.to_find", &[("count", &sets.saturating_sub(snapshot.claimed.len()))]),
            Goal::ClearTheDeck => strings.format("hud.deck", &[("count", &snapshot.deck_count)]),
        }
    };
    text(Words::new(words), Style::CAPTION.one_line())
}

fn clock(size: f32) -> Widget {
    panel(row([clock_face(size)]).centered().padding(GAP * 3.0, GAP))
        .node(|node| node.border_radius = BorderRadius::MAX)
        .shown_if(|world| !hides_clock(world))
}

/// The time left in a timed match, otherwise the time taken.
fn clock_face(size: f32) -> Widget {
    let left = |world: &World| world.resource::<Snapshot>().time_left_sec();
    let words = Words::new(move |world, _| {
        let snapshot = world.resource::<Snapshot>();
        let taken = snapshot.with_added_time(Duration::from_secs(snapshot.elapsed_sec));
        wording::clock(left(world).unwrap_or(taken.as_secs()))
    });
    text(words, Style::FIGURE.size(size)).shown_if(|world| !hides_clock(world)).bind(move |world| {
        TextColor(if left(world).is_some_and(|it| it <= HURRY_FROM) {
            palette::WRONG
        } else {
            palette::TEXT
        })
    })
}
