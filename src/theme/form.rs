//! Sorts windows into the three shapes that screens are laid out for, and finds their safe area.

use bevy::prelude::*;

use crate::{
    frames::{AppSystems, Frames},
    platform::Platform,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Form>()
        .init_resource::<Canvas>()
        .add_systems(Update, measure_window.in_set(AppSystems::Input));
}

/// The part of the window that the interface may use, in the interface's own units.
#[derive(Resource, Default)]
pub(super) struct Canvas {
    /// From the window's edges: the form's margin, or more where a notch or a bar needs it.
    pub margins: BorderRect,
    /// The width between the margins.
    pub width: f32,
}

/// The least margin, which a phone's insets already allow for.
const LEAST_MARGIN: f32 = 8.0;

/// The shape of the window.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// A desktop window, or a tablet on its side.
    #[default]
    Wide,
    /// A phone on its side.
    Short,
    /// A phone or tablet held upright.
    Tall,
}

impl Form {
    /// The form of a window, and how much to scale the interface in it. Large windows scale it up
    /// in quarters; only windows smaller than any phone scale it down.
    fn of(size: Vec2) -> (Self, f32) {
        let (form, least, full) = if size.x < size.y * 1.15 {
            (Self::Tall, Vec2::new(360.0, 560.0), Vec2::new(480.0, 800.0))
        } else if size.y < 560.0 || size.x < 900.0 {
            (Self::Short, Vec2::new(640.0, 360.0), Vec2::INFINITY)
        } else {
            (Self::Wide, Vec2::ONE, Vec2::new(1280.0, 720.0))
        };
        let up = ((size / full).min_element() * 4.0).floor() / 4.0;
        (form, if up > 1.0 { up } else { (size / least).min_element().clamp(0.25, 1.0) })
    }

    /// The margin between the window's edge and the interface.
    pub fn margin(self) -> f32 {
        if self == Self::Wide { 24.0 } else { LEAST_MARGIN }
    }
}

fn measure_window(
    window: Single<&Window>,
    mut form: ResMut<Form>,
    mut canvas: ResMut<Canvas>,
    scale: ResMut<UiScale>,
    platform: NonSend<Platform>,
    mut frames: ResMut<Frames>,
) {
    let insets = platform.safe_area.as_ref().map_or(BorderRect::ZERO, |it| it.insets(&window));
    let lost = |inset: Vec2| (inset - LEAST_MARGIN).max(Vec2::ZERO);
    let (new_form, new_scale) =
        Form::of(window.size() - lost(insets.min_inset) - lost(insets.max_inset));
    let [min_inset, max_inset] = [insets.min_inset, insets.max_inset]
        .map(|inset| (inset / new_scale).ceil().max(Vec2::splat(new_form.margin())));
    let margins = BorderRect { min_inset, max_inset };
    if canvas.margins != margins {
        frames.follow_up();
    }
    *canvas = Canvas { margins, width: window.width() / new_scale - min_inset.x - max_inset.x };
    form.set_if_neq(new_form);
    scale.map_unchanged(|it| &mut it.0).set_if_neq(new_scale);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phones_are_never_scaled_down_and_big_screens_are_scaled_up() {
        let of = |width, height| Form::of(Vec2::new(width, height));
        assert_eq!(of(360.0, 640.0), (Form::Tall, 1.0));
        assert_eq!(of(844.0, 390.0), (Form::Short, 1.0));
        assert_eq!(of(1280.0, 720.0), (Form::Wide, 1.0));
        assert_eq!(of(2560.0, 1440.0), (Form::Wide, 2.0));
    }
}
