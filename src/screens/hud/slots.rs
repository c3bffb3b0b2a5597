//! An unseen control over each slot, which gives the cards focus, names and key labels.

use bevy::{input_focus::InputFocusVisible, prelude::*};
use set3d_rules::{Board, Card};
use set3d_session::MatchState;

use crate::{
    play::{OWNER, PlayerInput, Snapshot},
    saving::Preferences,
    screens::wording::Naming,
    table::{BoardCards, SlotStop, TableLayout},
    theme::prelude::*,
};

pub fn stops() -> impl Iterator<Item = Widget> {
    (0..Board::MAX_SLOTS).map(stop).chain([chain_label()])
}

/// The card in a slot, unless the pause hides it.
fn card(world: &World, slot: usize) -> Option<Card> {
    let snapshot = world.resource::<Snapshot>();
    snapshot.board.get(slot).copied().flatten().filter(|_| !snapshot.hides_faces())
}

fn stop(slot: usize) -> Widget {
    Widget::new(Node { position_type: PositionType::Absolute, ..default() })
        .with((Focusable, SlotStop(slot), Pickable::IGNORE))
        .marked_if(OwnFocusRing, move |world| {
            card(world, slot).is_some_and(|card| world.resource::<Snapshot>().shows_face(card))
        })
        .labelled(Words::new(move |world, strings| spoken_name(world, slot, strings)))
        .shown_if(move |world| {
            let snapshot = world.resource::<Snapshot>();
            let is_used = snapshot.variant.slots().contains(&(slot as u8))
                || snapshot.board.get(slot).is_some_and(Option::is_some);
            slot < snapshot.board.len() && is_used && snapshot.state != MatchState::Passing
        })
        .bind_node(move |world, node| {
            cover(world, world.resource::<TableLayout>().slot_on_screen(slot), node)
        })
        .on_activate(
            move |mut focus: ResMut<InputFocusVisible>,
                  cards: BoardCards,
                  mut inputs: MessageWriter<PlayerInput>| {
                // The first press only shows where the focus is.
                if std::mem::replace(&mut focus.0, true) {
                    inputs.write_batch(cards.in_slot(slot).map(PlayerInput::Toggle));
                }
            },
        )
        .children([key_label(slot)])
}

/// Lays a node over these pixels.
fn cover(world: &World, place: Rect, node: &mut Node) {
    let units = |pixels: f32| px((pixels / world.resource::<UiScale>().0).round());
    (node.left, node.top) = (units(place.min.x), units(place.min.y));
    (node.width, node.height) = (units(place.width()), units(place.height()));
    node.border_radius = BorderRadius::all(units(place.size().min_element() * 0.09));
}

/// Says what a chain's top row is for: across it while it is empty, and then in its spare slot if it has one.
fn chain_label() -> Widget {
    let has_links = |world: &World| !world.resource::<Snapshot>().claimed.is_empty();
    let words = Words::new(move |world, strings| {
        strings.get(if has_links(world) { "hud.use_a_link" } else { "hud.no_links" }).into()
    });
    row([text(words, Style::LABEL.size(13.0).color(palette::SECONDARY_TEXT).centered())])
        .centered()
        .padding(2.0, 0.0)
        .node(|node| {
            (node.position_type, node.border) = (PositionType::Absolute, UiRect::all(px(1)))
        })
        .with(Pickable::IGNORE)
        .shown_if(move |world| {
            let snapshot = world.resource::<Snapshot>();
            snapshot.is_link(0) && !(has_links(world) && snapshot.is_link(Board::COLUMNS - 1))
        })
        .bind(move |world| {
            BorderColor::all(if has_links(world) { Color::NONE } else { palette::LINK })
        })
        .bind_node(move |world, node| {
            let [first, spare] = [0, Board::COLUMNS - 1]
                .map(|it| world.resource::<TableLayout>().slot_on_screen(it));
            cover(world, if has_links(world) { spare } else { first.union(spare) }, node)
        })
}

fn spoken_name(world: &World, slot: usize, strings: &LocalizationService) -> String {
    let Some(card) = card(world, slot) else { return strings.get("card.none").into() };
    let snapshot = world.resource::<Snapshot>();
    if !snapshot.shows_face(card) {
        return strings.format("card.face_down", &[("number", &(slot + 1))]);
    }
    let name = Naming::of(world).card(card, strings);
    match (
        snapshot.own_selection().any(|it| it == card),
        snapshot.player(OWNER).hint.contains(&card),
    ) {
        (true, _) => strings.format("card.selected", &[("card", &name)]),
        (_, true) => strings.format("card.hinted", &[("card", &name)]),
        _ if snapshot.spotlight.is_some_and(|it| it.cards().contains(&card)) => {
            strings.format("card.marked", &[("card", &name)])
        }
        _ if snapshot.is_link(slot) => strings.format("card.link", &[("card", &name)]),
        _ => name,
    }
}

fn key_label(slot: usize) -> Widget {
    let label = Words::new(move |world, _| {
        let place = world.resource::<TableLayout>().as_seen(slot);
        world.resource::<Preferences>().card_keys[place].label.clone()
    });
    row([text(label, Style::LABEL.size(12.0).one_line())])
        .centered()
        .padding(4.0, 2.0)
        .fill(palette::DARK_TEXT, 5.0)
        .with(Pickable::IGNORE)
        .node(|node| {
            (node.position_type, node.left, node.bottom, node.min_width) =
                (PositionType::Absolute, px(-4), px(-5), px(17))
        })
        .shown_if(move |world| {
            world.resource::<Preferences>().key_labels && card(world, slot).is_some()
        })
}
