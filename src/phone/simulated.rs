//! A desktop window that stands in for a phone.

use std::cell::RefCell;

use bevy::{clipboard::Clipboard, prelude::*};

use super::{Handset, Phone};
use crate::{input::Haptic, launch::Options, theme::prelude::*};

/// The depth of the notch and of the home bar's strip, as on a phone of 390 by 844.
const NOTCH: f32 = 47.0;
const HOME_BAR: f32 = 34.0;
const HOME_BAR_ON_ITS_SIDE: f32 = 21.0;

struct SimulatedPhone {
    has_notch: bool,
    clipboard: RefCell<Clipboard>,
}

/// Gives the phone build a [`Phone`], unless it is on a real one.
pub fn simulate(app: &mut App) {
    let &Options { phone, notch, .. } = app.world().resource();
    if !phone || app.world().contains_non_send::<Handset>() {
        return;
    }
    let simulated = SimulatedPhone { has_notch: notch, clipboard: default() };
    app.insert_non_send(Handset(Box::new(simulated)));
    if notch {
        app.add_systems(Startup, |world: &mut World| _ = hardware().spawn(world));
    }
}

fn is_upright(window: &Window) -> bool {
    window.width() < window.height()
}

impl Phone for SimulatedPhone {
    fn insets(&self, window: &Window) -> BorderRect {
        let (min_inset, max_inset) = match (self.has_notch, is_upright(window)) {
            (false, _) => return BorderRect::ZERO,
            (true, true) => (Vec2::Y * NOTCH, Vec2::Y * HOME_BAR),
            (true, false) => (Vec2::X * NOTCH, Vec2::new(NOTCH, HOME_BAR_ON_ITS_SIDE)),
        };
        BorderRect { min_inset, max_inset }
    }

    fn vibrate(&self, _: Haptic) {}

    fn copy(&self, text: &str) {
        self.clipboard.borrow_mut().set_text(text).ok();
    }

    fn paste(&self) -> Option<String> {
        self.clipboard.borrow_mut().fetch_text().poll_result()?.ok()
    }

    fn keep_awake(&self, _: bool) {}

    fn is_playing_music(&self) -> bool {
        false
    }
}

/// The notch and the home bar, over everything else.
fn hardware() -> Widget {
    let part = |color, place: fn(bool, &mut Node)| {
        Widget::new(Node { position_type: PositionType::Absolute, ..default() })
            .fill(color, 16.0)
            .with(Pickable::IGNORE)
            .bind_node(move |world, node| place(*world.resource::<Form>() == Form::Tall, node))
    };
    let notch = part(Color::BLACK, |upright, node| {
        let (along, into, hidden) = (px(160), px(50), px(-16));
        (node.width, node.height, node.top, node.left) =
            if upright { (along, into, hidden, auto()) } else { (into, along, auto(), hidden) };
    });
    let home_bar = part(Color::WHITE, |_, node| {
        (node.width, node.height, node.bottom) = (px(134), px(5), px(8));
    });
    row([notch, home_bar])
        .centered()
        .node(|node| (node.width, node.height) = (percent(100), percent(100)))
        .with((Name::new("Simulated phone"), GlobalZIndex(i32::MAX), Pickable::IGNORE))
}
