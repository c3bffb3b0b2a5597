//! The cards that are fanned out beside a menu: an [`Example`], or else a different Set each time.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use set3d_rules::{Card, SetValidator};
use set3d_storage::data::CosmeticKind;

use super::{
    Area, TableLayout, TableSystems,
    card::{CardKit, CardLook},
    flight::{Flight, RestPose},
    view::above,
};
use crate::{appearance::Preview, navigation::Screen};

/// The room that a fan of three takes, and each further card, in cards' own units.
const FAN_SIZE: Vec2 = Vec2::new(3.5, 2.05);
const PITCH: f32 = 1.02;

pub fn plugin(app: &mut App) {
    app.init_resource::<Example>().add_systems(
        Update,
        (deal_fan.in_set(TableSystems::Arrange), pose_fan.in_set(TableSystems::Pose)),
    );
}

/// The cards that a page asks to have in the fan. If it is empty, a random Set is shown.
#[derive(Resource, Default)]
pub struct Example(pub Vec<Card>);

/// A card's place in the fan, from -1 to 1.
#[derive(Component)]
struct InFan(f32);

fn deal_fan(
    mut commands: Commands,
    cards: Query<Entity, With<InFan>>,
    areas: Query<&Area>,
    kit: Res<CardKit>,
    (layout, example): (Res<TableLayout>, Res<Example>),
) {
    let is_stale = example.is_changed();
    if is_stale || !areas.iter().any(|area| *area == Area::Showcase) {
        cards.iter().for_each(|card| commands.entity(card).despawn());
    }
    let Some(spot) = layout.spot(Area::Showcase).filter(|_| cards.is_empty() || is_stale) else {
        return;
    };
    let fan = if example.0.is_empty() { unlike_set() } else { example.0.clone() };
    for (turn, &card) in fan.iter().enumerate() {
        let mut from = fan_pose(spot, 0.0, fan.len());
        from.translation.x = layout.visible().max.x + spot.width() / 2.0;
        from.rotate_local_x(PI);
        let flight = Flight::deal(from, 0.6).after(turn as f32 * 0.12);
        commands.spawn((
            kit.card(card),
            InFan(turn as f32 * 2.0 / (fan.len() - 1) as f32 - 1.0),
            flight,
            DespawnOnExit(Screen::Title),
        ));
    }
}

/// A random Set in which every attribute differs.
fn unlike_set() -> Vec<Card> {
    let any_card = || Card::ALL[rand::random_range(..Card::COUNT)];
    loop {
        let (a, b) = (any_card(), any_card());
        if a.differences(b) == 4 {
            return vec![a, b, SetValidator::third_card(a, b)];
        }
    }
}

fn fan_pose(spot: Rect, place: f32, count: usize) -> Transform {
    let further = PITCH * (count as f32 - 3.0);
    let scale = (spot.size() / (FAN_SIZE + Vec2::X * further)).min_element();
    let offset = Vec2::new(place * (PITCH + further / 2.0), place * place * 0.17 - 0.1);
    Transform {
        translation: above(spot.center() + offset * scale, (place * 0.07 + 0.09) * scale),
        rotation: Quat::from_rotation_y(FRAC_PI_2 - place * 0.27),
        scale: scale * Vec3::new(1.0, 0.6, 1.0),
    }
}

fn pose_fan(
    mut commands: Commands,
    mut cards: Query<(Entity, &InFan, &Transform, &mut RestPose, &mut CardLook)>,
    layout: Res<TableLayout>,
    preview: Res<Preview>,
) {
    let Some(spot) = layout.spot(Area::Showcase) else { return };
    let backs_wanted = preview.0.as_ref().is_some_and(|item| item.kind == CosmeticKind::CardBack);
    let count = cards.iter().len();
    for (entity, &InFan(place), &from, mut rest, mut look) in &mut cards {
        let mut pose = fan_pose(spot, place, count);
        if backs_wanted && place >= 0.0 {
            pose.rotate_local_x(PI);
        }
        if pose.up().y * rest.up().y < 0.0 {
            commands.entity(entity).insert(Flight::new(from, 0.4, pose.scale.x * 0.6));
        }
        rest.set_if_neq(RestPose(pose));
        look.set_if_neq(CardLook { stacked: true, ..*look });
    }
}
