//! The geometry between the screen and the table top, which is the plane `y = 0`.
//!
//! A point on the table is a `Vec2` of its `x` and `z`, so that both axes run as the screen's do.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

/// The camera's vertical field of view. A long lens keeps far cards nearly as big as near ones.
pub const FIELD_OF_VIEW: f32 = 0.44;

/// A camera looking at the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The window, in logical pixels.
    pub viewport: Vec2,
    /// Radians from straight down.
    pub tilt: f32,
    /// The point in the middle of the screen.
    pub focus: Vec2,
    pub distance: f32,
}

/// The point at this height above a point on the table.
pub fn above(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, point.y)
}

/// Top left, top right, bottom left, bottom right.
fn corners(Rect { min, max }: Rect) -> [Vec2; 4] {
    [min, min.with_x(max.x), max.with_x(min.x), max]
}

impl View {
    pub fn camera(&self) -> Transform {
        let rotation = Quat::from_rotation_x(self.tilt - FRAC_PI_2);
        let translation = above(self.focus, 0.0) + rotation * Vec3::Z * self.distance;
        Transform { translation, rotation, ..default() }
    }

    /// This view, moved to one unit from the origin. Anything that keeps its place on screen as the
    /// camera moves has fixed coordinates in it.
    pub fn unit(&self) -> Self {
        Self { focus: Vec2::ZERO, distance: 1.0, ..*self }
    }

    /// The point on the table under a pixel.
    pub fn to_table(self, pixel: Vec2) -> Vec2 {
        let camera = self.camera();
        let offset = (pixel - self.viewport / 2.0) / self.focal_length();
        let ray = camera.rotation * Vec3::new(offset.x, -offset.y, -1.0);
        (camera.translation - ray * camera.translation.y / ray.y).xz()
    }

    /// The pixel at which a point is drawn.
    pub fn to_screen(self, point: Vec3) -> Vec2 {
        let camera = self.camera();
        let local = camera.rotation.inverse() * (point - camera.translation);
        self.viewport / 2.0 + Vec2::new(local.x, -local.y) / -local.z * self.focal_length()
    }

    /// The largest rectangle of table that is wholly inside a rectangle of screen.
    pub fn table_inside(&self, area: Rect) -> Rect {
        let [top_left, top_right, bottom_left, bottom_right] =
            corners(area).map(|it| self.to_table(it));
        Rect::new(
            top_left.x.max(bottom_left.x),
            top_left.y,
            top_right.x.min(bottom_right.x),
            bottom_right.y,
        )
    }

    /// The rectangle of table that is as high as a rectangle of screen, and as wide at its middle.
    pub fn table_under(&self, area: Rect) -> Rect {
        let middle = area.center();
        let [left, right] = [area.min.x, area.max.x].map(|x| self.to_table(middle.with_x(x)));
        let [top, bottom] = [area.min.y, area.max.y].map(|y| self.to_table(middle.with_y(y)));
        Rect::from_center_size(left.midpoint(right), Vec2::new(right.x - left.x, bottom.y - top.y))
    }

    /// The view that shows `subject` as large as it can be inside `area`, and centred there.
    pub fn framing(&self, subject: Rect, area: Rect) -> Self {
        // Perspective leaves no closed form. Each round corrects for what the last one overshot.
        let room = self.unit().table_inside(area);
        let distance = (subject.size() / room.size().max(Vec2::splat(1e-3))).max_element();
        let mut view =
            Self { focus: subject.center() - room.center() * distance, distance, ..*self };
        for _ in 0..8 {
            let pixels = corners(subject).map(|corner| view.to_screen(above(corner, 0.0)));
            let seen = pixels.into_iter().fold(Rect::EMPTY, |seen, pixel| seen.union_point(pixel));
            let middle = view.to_table(seen.center());
            view.distance *= (seen.size() / area.size()).max_element();
            view.focus += middle - view.to_table(area.center());
        }
        view
    }

    /// Lifts a pose by a share of the way to the camera, without changing how it looks on screen.
    pub fn raised(&self, pose: Transform, share: f32) -> Transform {
        let translation = pose.translation.lerp(self.camera().translation, share);
        Transform { translation, scale: pose.scale * (1.0 - share), ..pose }
    }

    /// Pixels to a unit of length, at the focus.
    pub fn pixels_per_unit(&self) -> f32 {
        self.focal_length() / self.distance
    }

    fn focal_length(&self) -> f32 {
        self.viewport.y / 2.0 / (FIELD_OF_VIEW / 2.0).tan()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_framed_subject_is_inside_its_area_and_reaches_its_edge() {
        let area = Rect::new(200.0, 80.0, 1100.0, 640.0);
        for tilt in [0.0, 0.2, 0.7] {
            for subject in [Rect::new(-3.0, 0.0, 3.0, 2.0), Rect::new(-2.0, -1.0, 2.0, 9.0)] {
                let view = View {
                    viewport: Vec2::new(1280.0, 720.0),
                    tilt,
                    focus: Vec2::ONE,
                    distance: 3.0,
                };
                let view = view.framing(subject, area);
                let corners = corners(subject);
                let pixels = corners.map(|corner| view.to_screen(above(corner, 0.0)));
                assert!(
                    pixels.iter().all(|&pixel| area.inflate(0.5).contains(pixel)),
                    "{pixels:?}"
                );
                assert!(
                    pixels.iter().any(|&pixel| !area.inflate(-1.0).contains(pixel)),
                    "{pixels:?}"
                );
                assert!(view.to_table(pixels[0]).distance(corners[0]) < 1e-3);
            }
        }
    }
}
