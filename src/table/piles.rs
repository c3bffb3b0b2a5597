//! A taken Set's way off the Board: shown over its player's pile, and then tossed onto it.

use std::{f32::consts::FRAC_PI_2, time::Duration};

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;
use rand::RngExt;
use set3d_rules::{ClaimedSet, PlayerId};

use super::{
    Area, TableLayout, TableSystems,
    board::OnBoard,
    card::{CARD_SIZE, CARD_THICKNESS, CardKit, CardLook, CardPart, CardView, Halo},
    flight::{Flight, RestPose},
    physics::{BODY_THICKNESS, HasBody, falling_body, resting_body},
    view::above,
};
use crate::{
    audio::Sound, frames::Frames, navigation::Screen, play::Snapshot, saving::Preferences,
};

/// How much flatter a pile is drawn than its thick bodies lie.
const SQUASH: f32 = 0.17;

/// How long a taken card needs to get clear of the Board, where it would hide cards that are in play.
const LEAVING_SECS: f32 = 0.26;

/// Cards deeper than this in a pile are mostly hidden, so most of them draw only their edge.
const COVERED_FROM: usize = 9;
const COVERED_SHOWN_EVERY: usize = 6;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            take_sets.in_set(TableSystems::Arrange),
            (hold_up, drop_on_pile, lie_in_pile).chain().in_set(TableSystems::Pose),
        )
            .run_if(in_state(Screen::Match)),
    );
}

/// A card that belongs to a pile, or is on its way to one.
#[derive(Component, Clone, Copy)]
pub struct Piled {
    pub player: PlayerId,
    /// How many cards are under it.
    pub level: usize,
}

/// A taken card being shown.
#[derive(Component)]
pub struct HeldUp {
    /// When the showing ends, in real time, because no frames are drawn while the card is still.
    until: Duration,
    /// Its place from the middle of the row, and how many cards that has.
    place: f32,
    count: usize,
}

/// A card flying to this pose of its body.
#[derive(Component)]
struct Tossed(Transform);

/// How a pile's patch of the physics floor maps to the table.
pub struct PileFrame {
    pub origin: Vec2,
    pub scale: f32,
    turn: Quat,
    camera: Vec3,
    patch: Vec3,
}

impl PileFrame {
    pub fn of(player: PlayerId, layout: &TableLayout) -> Option<Self> {
        let spot = layout.spot(Area::Pile(player))?;
        let upright = spot.height() > spot.width() * 1.3;
        let room = if upright { spot.size().yx() } else { spot.size() };
        Some(Self {
            origin: spot.center(),
            scale: (room / (CARD_SIZE + Vec2::new(0.5, 0.75))).min_element().min(0.62),
            turn: Quat::from_rotation_y(if upright { FRAC_PI_2 } else { 0.0 }),
            camera: layout.view.camera().translation,
            patch: patch(player),
        })
    }

    fn to_table(&self, body: &Transform) -> Transform {
        let flatten = |vector: Vec3| self.turn * (vector * Vec3::new(1.0, SQUASH, 1.0));
        let offset = flatten(body.translation - self.patch) * self.scale;
        let base = self.origin.lerp(self.camera.xz(), 0.8 * offset.y / self.camera.y);
        let (long, short) = (flatten(*body.right()), flatten(*body.back()));
        Transform::from_translation(above(base, 0.0) + offset)
            .aligned_by(Dir3::X, long, Dir3::Z, short)
            .with_scale(
                self.scale * Vec3::new(1.0, 0.8 * SQUASH * BODY_THICKNESS / CARD_THICKNESS, 1.0),
            )
    }
}

/// The middle of a pile's patch of the physics floor.
fn patch(player: PlayerId) -> Vec3 {
    Vec3::X * 12.0 * f32::from(player.0)
}

/// A slightly untidy pose for a card's body, flat and this far above where it will lie.
fn body_pose(piled: Piled, drop: f32) -> Transform {
    let mut rng = rand::rng();
    let offset = Vec2::new(rng.random_range(-0.1..0.1), rng.random_range(-0.08..0.08));
    let height = (piled.level as f32 + 0.5) * BODY_THICKNESS + drop;
    Transform::from_translation(patch(piled.player) + above(offset, height))
        .with_rotation(Quat::from_rotation_y(rng.random_range(-0.3..0.3)))
}

fn take_sets(
    mut commands: Commands,
    cards: Query<(Entity, &CardView, &Transform, Has<Piled>), Or<(With<OnBoard>, With<Piled>)>>,
    kit: Res<CardKit>,
    snapshot: Res<Snapshot>,
    time: Res<Time<Real>>,
) {
    if !snapshot.is_changed() {
        return;
    }
    let mut levels = vec![0; snapshot.players.len()];
    let piled = snapshot.piled().flat_map(|(set, cards)| {
        let count = cards.len();
        cards.into_iter().enumerate().map(move |(place, card)| (set, card, place, count))
    });
    for (set @ ClaimedSet { player, .. }, card, place, count) in piled {
        let piled = Piled { player, level: levels[player.index()] };
        levels[player.index()] += 1;
        match cards.iter().find(|(_, view, ..)| view.0 == card) {
            Some((.., true)) => {}
            Some((entity, _, &from, false)) => {
                let seconds = match (set.cards.contains(&card), snapshot.is_here(player)) {
                    // A chain's unused link is not part of the Set, so it is not shown.
                    (false, _) => LEAVING_SECS,
                    (true, true) => 0.9,
                    (true, false) => 1.9,
                };
                let held = HeldUp {
                    until: time.elapsed() + Duration::from_secs_f32(seconds + place as f32 * 0.06),
                    place: place as f32 - (count - 1) as f32 / 2.0,
                    count,
                };
                commands.entity(entity).remove::<OnBoard>().insert((
                    piled,
                    held,
                    Flight::new(from, LEAVING_SECS, 0.3),
                ));
            }
            // The card was taken before it was ever drawn, as in a resumed match.
            None => {
                let entity =
                    commands.spawn((kit.card(card), piled, DespawnOnExit(Screen::Match))).id();
                commands.spawn(resting_body(entity, body_pose(piled, 0.0)));
            }
        }
    }
}

/// Where a card of a Set is held up.
fn held_pose(held: &HeldUp, player: PlayerId, layout: &TableLayout) -> Option<Transform> {
    let spot = layout.spot(Area::Pile(player))?;
    // Cards lie across the row they make, which takes least room.
    let in_a_row = spot.width() > spot.height();
    let (along, size) = if in_a_row { (Vec2::X, CARD_SIZE.yx()) } else { (Vec2::Y, CARD_SIZE) };
    let pitch = along * (CARD_SIZE.y + 0.14);
    let scale =
        (spot.size() / (size + pitch * (held.count - 1) as f32 + 0.1)).min_element().min(0.85);
    let pose = Transform {
        translation: above(spot.center() + pitch * held.place * scale, 0.0),
        rotation: Quat::from_rotation_y(if in_a_row { FRAC_PI_2 } else { 0.0 }),
        scale: Vec3::splat(scale),
    };
    Some(layout.view.raised(pose, 0.11))
}

fn hold_up(
    mut commands: Commands,
    mut cards: Query<(Entity, &Piled, &HeldUp, &Transform, &mut RestPose, &mut CardLook)>,
    mut frames: ResMut<Frames>,
    (layout, preferences, time): (Res<TableLayout>, Res<Preferences>, Res<Time<Real>>),
    snapshot: Res<Snapshot>,
) {
    for (entity, &piled, held, &from, mut rest, mut look) in &mut cards {
        let left = held.until.saturating_sub(time.elapsed());
        frames.wake_in(left);
        look.focused = false;
        look.halo = (!left.is_zero()).then(|| Halo::of_player(piled.player, &snapshot));
        if let Some(pose) = held_pose(held, piled.player, &layout) {
            rest.0 = pose;
        }
        if left.is_zero() {
            let drop = if preferences.reduced_motion {
                0.0
            } else {
                0.7 + (piled.level % 3) as f32 * 0.15
            };
            commands
                .entity(entity)
                .remove::<HeldUp>()
                .insert((Tossed(body_pose(piled, drop)), Flight::new(from, 0.3, 0.4)));
        }
    }
}

fn drop_on_pile(
    mut commands: Commands,
    mut cards: Query<(Entity, &Piled, &Tossed, &mut RestPose, Has<Flight>)>,
    mut sounds: MessageWriter<Sound>,
    (layout, preferences): (Res<TableLayout>, Res<Preferences>),
) {
    for (entity, piled, &Tossed(pose), mut rest, flying) in &mut cards {
        if let Some(frame) = PileFrame::of(piled.player, &layout) {
            rest.0 = frame.to_table(&pose);
        }
        if flying {
            continue;
        }
        commands.entity(entity).remove::<Tossed>();
        if preferences.reduced_motion {
            commands.spawn(resting_body(entity, pose));
        } else {
            let mut rng = rand::rng();
            let mut spread = |most: f32| rng.random_range(-most..most);
            let linear = Vec3::new(spread(0.35), -1.0, spread(0.25));
            let angular = Vec3::new(spread(0.6), spread(1.6), spread(0.6));
            commands.spawn(falling_body(entity, pose, Velocity { linear, angular }, true));
        }
        if piled.level % 3 == 0 {
            sounds.write(Sound::LAND.varied());
        }
    }
}

fn lie_in_pile(
    mut cards: Query<
        (&Piled, &HasBody, &mut RestPose, &mut CardLook),
        Without<super::cascade::Cascading>,
    >,
    bodies: Query<&Transform>,
    layout: Res<TableLayout>,
) {
    let mut heights = [0; set3d_rules::Match::MAX_PLAYERS];
    cards.iter().for_each(|(piled, ..)| heights[piled.player.index()] += 1);
    for (piled, body, mut rest, mut look) in &mut cards {
        if let (Some(frame), Ok(body)) = (PileFrame::of(piled.player, &layout), bodies.get(**body))
        {
            rest.set_if_neq(RestPose(frame.to_table(body)));
        }
        let deep = piled.level + COVERED_FROM < heights[piled.player.index()];
        look.set_if_neq(CardLook {
            stacked: true,
            only: (deep && piled.level % COVERED_SHOWN_EVERY != 0).then_some(CardPart::Edge),
            ..*look
        });
    }
}
