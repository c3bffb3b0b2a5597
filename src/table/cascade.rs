//! The end of a match: the winner's pile leaps up, card after card, and rains over the table.

use std::time::Duration;

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;
use rand::RngExt;

use super::{
    TableLayout, TableSystems,
    card::{CARD_THICKNESS, CardLook},
    flight::RestPose,
    physics::{GRAVITY, HasBody, falling_body},
    piles::{PileFrame, Piled},
    view::above,
};
use crate::{
    audio::Sound,
    frames::Frames,
    navigation::Screen,
    play::{Happened, Snapshot, has_ended},
    saving::Preferences,
};

/// The cascade's own patch of the physics floor.
const PATCH: Vec3 = Vec3::new(0.0, 0.0, 100.0);

/// The most cards that leap, and the time over which their leaps are spread.
const MOST_CARDS: usize = 42;
const LEAPING_SECS: f32 = 1.1;

/// How long after the end it starts: later if there is a missed Set to look at first.
const WAIT_SECS: f32 = 1.0;
const WAIT_AFTER_REVEAL_SECS: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Match), |mut commands: Commands| {
        commands.insert_resource(EndedAt(None))
    });
    app.add_systems(
        Update,
        (leap, tumble).chain().run_if(in_state(Screen::Match)).in_set(TableSystems::Pose),
    );
}

/// When the match ended, in real time, because no frames are drawn while the cascade waits.
#[derive(Resource)]
struct EndedAt(Option<Duration>);

/// A card that has left its pile.
#[derive(Component)]
pub struct Cascading {
    /// How far above the table it comes to lie, so that no two cards share a plane.
    layer: f32,
}

fn leap(
    mut commands: Commands,
    cards: Query<(Entity, &Piled, &Transform, Option<&HasBody>), Without<Cascading>>,
    mut ended_at: ResMut<EndedAt>,
    happened: MessageReader<Happened>,
    mut sounds: MessageWriter<Sound>,
    mut frames: ResMut<Frames>,
    (snapshot, layout, preferences, time): (
        Res<Snapshot>,
        Res<TableLayout>,
        Res<Preferences>,
        Res<Time<Real>>,
    ),
) {
    // Only the end event starts a cascade, so returning from a review does not repeat it.
    if has_ended(happened) {
        ended_at.0 = Some(time.elapsed());
    }
    let Some((result, ended_at)) = snapshot
        .result
        .as_ref()
        .zip(ended_at.0)
        .filter(|_| !snapshot.was_conceded() && !preferences.reduced_motion)
    else {
        return;
    };
    let wait = if result.revealed.is_some() { WAIT_AFTER_REVEAL_SECS } else { WAIT_SECS };
    let since_end = time.elapsed() - ended_at;

    for &winner in &result.winners {
        let Some(frame) = PileFrame::of(winner, &layout) else { continue };
        let pile = snapshot.piled().filter(|(set, _)| set.player == winner);
        let height: usize = pile.map(|(_, cards)| cards.len()).sum();
        let leaping = height.min(MOST_CARDS / result.winners.len());
        for (entity, piled, pose, body) in
            cards.iter().filter(|(_, piled, ..)| piled.player == winner)
        {
            let turn = height - 1 - piled.level;
            let Some(body) = body.filter(|_| turn < leaping) else { continue };
            let due = Duration::from_secs_f32(wait + LEAPING_SECS * turn as f32 / leaping as f32);
            frames.wake_in(due.saturating_sub(since_end));
            if due > since_end {
                continue;
            }
            if turn == 0 {
                sounds.write(Sound::CASCADE);
            }
            let start =
                Transform::from_translation(PATCH + Vec3::Y * 0.9).with_rotation(pose.rotation);
            commands.entity(**body).despawn();
            commands
                .entity(entity)
                .insert(Cascading { layer: CARD_THICKNESS * 1.2 + turn as f32 * 0.004 });
            commands.spawn(falling_body(entity, start, throw(&frame, &layout), false));
        }
    }
}

/// A throw from a pile that comes down somewhere on the table.
fn throw(frame: &PileFrame, layout: &TableLayout) -> Velocity {
    let mut rng = rand::rng();
    let mut spread = |most: f32| rng.random_range(-most..most);
    let table = layout.visible();
    let target = table.center() + table.half_size() * Vec2::new(spread(0.82), spread(0.6));
    let rise = 12.5 + spread(2.0);
    // It slides on after landing, so it is aimed short.
    let across = (target - frame.origin) / frame.scale * 0.92 / (2.0 * rise / GRAVITY);
    Velocity {
        linear: above(across, rise),
        angular: Vec3::new(spread(3.4), spread(9.0), spread(2.4)),
    }
}

fn tumble(
    mut cards: Query<(&Piled, &Cascading, &HasBody, &mut RestPose, &mut CardLook)>,
    bodies: Query<&Transform>,
    layout: Res<TableLayout>,
) {
    for (piled, cascading, body, mut rest, mut look) in &mut cards {
        let (Some(frame), Ok(body)) = (PileFrame::of(piled.player, &layout), bodies.get(**body))
        else {
            continue;
        };
        rest.set_if_neq(RestPose(Transform {
            translation: above(frame.origin, cascading.layer)
                + (body.translation - PATCH) * frame.scale,
            rotation: body.rotation,
            scale: frame.scale * Vec3::new(1.0, 0.2, 1.0),
        }));
        let landed = body.translation.y < 0.2;
        look.set_if_neq(CardLook { stacked: landed, only: None, ..*look });
    }
}
