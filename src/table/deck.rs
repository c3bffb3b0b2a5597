//! The Deck: a stack that shrinks as cards leave it.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use set3d_rules::Card;

use super::{
    Area, TableLayout, TableSystems,
    card::{CARD_SIZE, CARD_THICKNESS, CardKit, CardLook, CardPart},
    flight::Flight,
    view::above,
};
use crate::{navigation::Screen, play::Snapshot};

/// How many cards one drawn layer stands for.
const CARDS_PER_LAYER: usize = 3;

/// How much thinner a layer is than a card on the Board.
const FLATTENING: f32 = 0.7;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Match), spawn_deck);
    app.add_systems(Update, stack_deck.run_if(in_state(Screen::Match)).in_set(TableSystems::Pose));
}

#[derive(Component)]
struct DeckLayer(usize);

/// Where the top card of a Deck of this many cards lies.
pub fn top_of_deck(layout: &TableLayout, cards: usize) -> Option<Transform> {
    layer_pose(layout, cards / CARDS_PER_LAYER)
}

fn layer_pose(layout: &TableLayout, layer: usize) -> Option<Transform> {
    let spot = layout.spot(Area::Deck)?;
    // It lies along its spot, with room at the far side for the stack to rise into.
    let upright = spot.height() > spot.width();
    let footprint = if upright { CARD_SIZE.yx() } else { CARD_SIZE };
    let scale = (spot.size() / (footprint + Vec2::new(0.1, 0.25))).min_element().min(0.8);
    let layer = layer as f32;
    let turn = if upright { FRAC_PI_2 } else { 0.0 } + (layer * 2.4).sin() * 0.012;

    // Seen from the side, a tall stack would lean out of its spot; this leans it back.
    let height = (layer + 0.6) * CARD_THICKNESS * scale * FLATTENING;
    let camera = layout.view.camera().translation;
    let lean = (camera.xz() - spot.center()) * height / camera.y * 0.8 - Vec2::Y * height * 0.22;
    Some(Transform {
        translation: above(spot.center() + Vec2::Y * 0.09 * scale + lean, height),
        rotation: Quat::from_rotation_y(turn) * Quat::from_rotation_x(PI),
        scale: scale * Vec3::new(1.0, FLATTENING, 1.0),
    })
}

fn spawn_deck(mut commands: Commands, kit: Res<CardKit>) {
    for layer in 0..Card::COUNT / CARDS_PER_LAYER {
        commands.spawn((kit.blank(), DeckLayer(layer), DespawnOnExit(Screen::Match)));
    }
}

fn stack_deck(
    mut layers: Query<(&DeckLayer, &mut Transform, &mut CardLook)>,
    flights: Query<&Flight>,
    layout: Res<TableLayout>,
    snapshot: Res<Snapshot>,
) {
    let waiting = flights.iter().filter(|flight| flight.is_still_in_deck()).count();
    let height = (snapshot.deck_count + waiting).div_ceil(CARDS_PER_LAYER);
    for (&DeckLayer(layer), mut transform, mut look) in &mut layers {
        let pose = layer_pose(&layout, layer).filter(|_| layer < height);
        transform.set_if_neq(pose.unwrap_or_default());
        look.set_if_neq(CardLook {
            opacity: if pose.is_some() { 1.0 } else { 0.0 },
            only: (layer != 0 && layer + 1 != height).then_some(CardPart::Edge),
            ..default()
        });
    }
}
