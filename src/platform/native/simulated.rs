//! A desktop window that stands in for a phone.

use std::rc::Rc;

use bevy::prelude::*;

use crate::platform::{DeviceTraits, Platform, SafeArea};

/// The depth of the notch and of the home bar's strip, as on a phone of 390 by 844.
const NOTCH: f32 = 47.0;
const HOME_BAR: f32 = 34.0;
const HOME_BAR_ON_ITS_SIDE: f32 = 21.0;

impl Platform {
    /// Makes a desktop look and behave as a phone does, with or without a notch to keep clear of.
    pub fn simulating_phone(mut self, has_notch: bool) -> Self {
        self.device = DeviceTraits { fills_screen: false, ..DeviceTraits::PHONE };
        self.files = None;
        if has_notch {
            self.safe_area = Some(Rc::new(Notch));
            self.plugins.push(draw_hardware);
        }
        self
    }
}

#[derive(Component)]
struct Notch;

fn is_upright(window: &Window) -> bool {
    window.width() < window.height()
}

impl SafeArea for Notch {
    fn insets(&self, window: &Window) -> BorderRect {
        let (min_inset, max_inset) = match is_upright(window) {
            true => (Vec2::Y * NOTCH, Vec2::Y * HOME_BAR),
            false => (Vec2::X * NOTCH, Vec2::new(NOTCH, HOME_BAR_ON_ITS_SIDE)),
        };
        BorderRect { min_inset, max_inset }
    }
}

fn draw_hardware(app: &mut App) {
    app.add_systems(Startup, spawn_hardware).add_systems(Update, place_notch);
}

/// The notch and the home bar, over everything else.
fn spawn_hardware(mut commands: Commands) {
    let part = Node {
        position_type: PositionType::Absolute,
        border_radius: BorderRadius::all(px(16)),
        ..default()
    };
    let home_bar = Node { width: px(134), height: px(5), bottom: px(8), ..part.clone() };
    commands.spawn((
        Name::new("Simulated phone"),
        Node {
            width: percent(100),
            height: percent(100),
            align_items: AlignItems::Center,
            justify_content: JustifyContent::Center,
            ..default()
        },
        GlobalZIndex(i32::MAX),
        Pickable::IGNORE,
        children![
            (Notch, part, BackgroundColor(Color::BLACK), Pickable::IGNORE),
            (home_bar, BackgroundColor(Color::WHITE), Pickable::IGNORE),
        ],
    ));
}

fn place_notch(window: Single<&Window>, mut notch: Single<&mut Node, With<Notch>>) {
    let (along, into, hidden) = (px(160), px(50), px(-16));
    let (width, height, top, left) = if is_upright(&window) {
        (along, into, hidden, auto())
    } else {
        (into, along, auto(), hidden)
    };
    let placed = Node { width, height, top, left, ..notch.clone() };
    notch.set_if_neq(placed);
}
