//! In a Puzzle, the Sets to find: small and face down under the Board, until each is found.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;

use super::{
    Area, TableLayout, TableSystems,
    card::{CARD_SIZE, CARD_THICKNESS, CardKit, CardLook, CardView, Halo},
    flight::{Flight, RestPose},
    view::above,
};
use crate::{navigation::Screen, play::Snapshot};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (lay_out.in_set(TableSystems::Arrange), pose.in_set(TableSystems::Pose))
            .run_if(in_state(Screen::Match)),
    );
}

/// A small card: which Set it belongs to, and which of the three it is.
#[derive(Component, Clone, Copy, PartialEq)]
struct Token {
    set: usize,
    place: usize,
}

fn lay_out(
    mut commands: Commands,
    tokens: Query<(Entity, &Token, Option<&CardView>)>,
    (kit, layout, snapshot): (Res<CardKit>, Res<TableLayout>, Res<Snapshot>),
) {
    let sets = layout.spot(Area::Board).map_or(0, |_| snapshot.variant.goal().sets_to_find());
    for token in (0..sets).flat_map(|set| (0..3).map(move |place| Token { set, place })) {
        let card = snapshot
            .claimed
            .get(token.set)
            .map(|set| set.cards.sorted_by_key(|it| *it)[token.place]);
        match tokens.iter().find(|(_, it, _)| **it == token) {
            Some((.., shown)) if shown.map(|view| view.0) == card => continue,
            Some((old, ..)) => commands.entity(old).despawn(),
            None => {}
        }
        let mut entity =
            commands.spawn((kit.blank(), RestPose::default(), token, DespawnOnExit(Screen::Match)));
        let slot = snapshot.board.iter().position(|&it| it == card);
        if let Some((card, slot)) = card.zip(slot) {
            let from = Transform::from_translation(above(layout.slot(slot).center(), 0.4))
                .with_rotation(layout.card_turn());
            entity.insert((CardView(card), Flight::new(from, 0.45, 0.5)));
        }
    }
}

fn pose(
    mut tokens: Query<(&Token, Has<CardView>, &mut RestPose, &mut CardLook)>,
    (layout, snapshot): (Res<TableLayout>, Res<Snapshot>),
) {
    for (token, is_found, mut rest, mut look) in &mut tokens {
        let room = layout.found_set(token.set);
        let scale = room.height() / CARD_SIZE.x;
        let across = (token.place as f32 - 1.0) * (room.width() - scale * CARD_SIZE.y) / 2.0;
        let turned = if is_found && !snapshot.hides_faces() { 0.0 } else { PI };
        rest.set_if_neq(RestPose(Transform {
            translation: above(room.center() + Vec2::X * across, CARD_THICKNESS * scale),
            rotation: Quat::from_rotation_y(FRAC_PI_2) * Quat::from_rotation_x(turned),
            scale: Vec3::splat(scale),
        }));
        let finder = snapshot.claimed.get(token.set).filter(|_| snapshot.players.len() > 1);
        let halo = finder.map(|set| Halo::of_player(set.player, &snapshot));
        look.set_if_neq(CardLook { halo, dimmed: !is_found, ..*look });
    }
}
