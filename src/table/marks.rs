//! Faint outlines on the felt, where a slot or the Deck has been emptied.

use bevy::prelude::*;
use set3d_rules::Board;
use set3d_session::Mode;

use super::{
    TableLayout, TableSystems,
    card::{CardKit, CardLook, CardPart, Halo},
    deck::top_of_deck,
    view::above,
};
use crate::{navigation::Screen, play::Snapshot, theme::palette};

const OPACITY: f32 = 0.02;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Match), spawn_marks);
    app.add_systems(Update, show_marks.run_if(in_state(Screen::Match)).in_set(TableSystems::Pose));
}

#[derive(Component, Clone, Copy)]
enum Mark {
    Slot(u8),
    Deck,
}

fn spawn_marks(mut commands: Commands, kit: Res<CardKit>) {
    for mark in (0..Board::MAX_SLOTS as u8).map(Mark::Slot).chain([Mark::Deck]) {
        commands.spawn((kit.blank(), mark, DespawnOnExit(Screen::Match)));
    }
}

fn show_marks(
    mut marks: Query<(&Mark, &mut Transform, &mut CardLook)>,
    (layout, snapshot): (Res<TableLayout>, Res<Snapshot>),
) {
    // In the tutorial and drills, empty slots are only spacing, so they get no outline.
    let is_lesson = matches!(snapshot.mode, Mode::Tutorial | Mode::Training);
    for (&mark, mut transform, mut look) in &mut marks {
        let pose = match mark {
            Mark::Slot(slot)
                if snapshot.board.get(usize::from(slot)) == Some(&None)
                    && snapshot.variant.slots().contains(&slot)
                    && !is_lesson =>
            {
                let place = above(layout.slot(slot.into()).center(), 0.0);
                Some(Transform::from_translation(place).with_rotation(layout.card_turn()))
            }
            // The Deck lies face down, and an outline is on a card's face.
            Mark::Deck if snapshot.deck_count == 0 => top_of_deck(&layout, 0).map(|mut pose| {
                pose.rotate_local_x(std::f32::consts::PI);
                pose
            }),
            _ => None,
        };
        transform.set_if_neq(pose.map(|it| it.with_scale(it.scale * 0.94)).unwrap_or_default());
        look.set_if_neq(CardLook {
            opacity: if pose.is_some() { OPACITY } else { 0.0 },
            halo: Some(Halo::solid(palette::TEXT)),
            only: Some(CardPart::Halo),
            ..default()
        });
    }
}
