//! Lets cards fall. Physics only decorates: nothing reads it but the cards' own poses.
//!
//! Bodies are invisible and live apart from the table, at one fixed scale, each pile on its own
//! patch of floor. A card copies its body's pose into its place on screen, so resizing the window
//! or moving the camera never disturbs a simulation.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use super::{TableSystems, card::CARD_SIZE};
use crate::{frames::Frames, navigation::Screen};

/// The thickness of a card's body. It exceeds a card's, because thin boxes pass through one another.
pub const BODY_THICKNESS: f32 = 0.07;
pub const GRAVITY: f32 = 26.0;

/// A body is at rest when it has been this slow for this long, or at this age whatever it does.
const REST_SPEED: f32 = 0.12;
const REST_SECS: f32 = 0.15;
const LONGEST_FALL_SECS: f32 = 3.0;

const FLOOR: Group = Group::GROUP_1;
const CARDS: Group = Group::GROUP_2;

pub fn plugin(app: &mut App) {
    app.insert_resource(TimestepMode::Variable {
        max_dt: 1.0 / 20.0,
        time_scale: 1.0,
        substeps: 3,
    });
    app.add_plugins(RapierPhysicsPlugin::<NoUserData>::default());
    app.add_systems(Startup, spawn_floor);
    app.add_systems(Update, settle.in_set(TableSystems::Draw));
}

/// The card that a body moves.
#[derive(Component)]
#[relationship(relationship_target = HasBody)]
pub struct BodyOf(pub Entity);

/// A card's body.
#[derive(Component, Deref)]
#[relationship_target(relationship = BodyOf, linked_spawn)]
pub struct HasBody(Entity);

/// A body that has not come to rest.
#[derive(Component, Default)]
pub struct Falling {
    age: f32,
    slow_for: f32,
}

/// A body lying still.
pub fn resting_body(card: Entity, pose: Transform) -> impl Bundle {
    (body(card, pose), RigidBody::Fixed)
}

/// A falling body. Unless `stack` is set, it collides only with the floor.
pub fn falling_body(card: Entity, pose: Transform, velocity: Velocity, stack: bool) -> impl Bundle {
    (
        body(card, pose),
        RigidBody::Dynamic,
        velocity,
        Falling::default(),
        CollisionGroups::new(CARDS, if stack { FLOOR | CARDS } else { FLOOR }),
        SoftCcd { prediction: 0.5 },
        Damping { linear_damping: 0.0, angular_damping: 1.5 },
    )
}

fn body(card: Entity, pose: Transform) -> impl Bundle {
    let collider = Collider::cuboid(CARD_SIZE.x / 2.0, BODY_THICKNESS / 2.0, CARD_SIZE.y / 2.0);
    (
        Name::new("Card body"),
        BodyOf(card),
        pose,
        collider,
        Friction::new(0.7),
        DespawnOnExit(Screen::Match),
    )
}

fn spawn_floor(mut commands: Commands, mut configuration: Single<&mut RapierConfiguration>) {
    configuration.gravity = Vec3::NEG_Y * GRAVITY;
    commands.spawn((
        Name::new("Floor"),
        Transform::from_xyz(0.0, -5.0, 0.0),
        Collider::cuboid(200.0, 5.0, 200.0),
        CollisionGroups::new(FLOOR, Group::ALL),
    ));
}

/// Fixes bodies that have come to rest, and switches the simulation off when all have.
fn settle(
    mut commands: Commands,
    mut bodies: Query<(Entity, &mut Falling, &Velocity)>,
    mut configuration: Single<&mut RapierConfiguration>,
    mut frames: ResMut<Frames>,
    time: Res<Time>,
) {
    configuration.physics_pipeline_active = !bodies.is_empty();
    for (body, mut falling, velocity) in &mut bodies {
        frames.keep_drawing();
        let slow = velocity.linear.length() + velocity.angular.length() < REST_SPEED;
        falling.slow_for = if slow { falling.slow_for + time.delta_secs() } else { 0.0 };
        falling.age += time.delta_secs();
        if falling.slow_for > REST_SECS || falling.age > LONGEST_FALL_SECS {
            commands.entity(body).remove::<Falling>().insert(RigidBody::Fixed);
        }
    }
}
