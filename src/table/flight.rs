//! Carries a card from where it was to where it now rests.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::{TableSystems, card::CardLook};
use crate::{audio::Sound, frames::Frames, saving::Preferences};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, fly.in_set(TableSystems::Fly));
}

/// Where a card is when it is not in flight. It may change under a flight, which then follows it.
#[derive(Component, Default, PartialEq, Deref)]
pub struct RestPose(pub Transform);

/// A card on its way to its [`RestPose`]. With reduced motion it fades there instead.
#[derive(Component)]
pub struct Flight {
    from: Transform,
    /// Seconds since the flight began. It is negative during a delay before the start.
    elapsed: f32,
    duration: f32,
    arc: f32,
    /// Whether the card is new, and so unseen until it sets off.
    dealt: bool,
}

impl Flight {
    /// A flight of `duration` seconds, whose middle rises by `arc`.
    pub fn new(from: Transform, duration: f32, arc: f32) -> Self {
        Self { from, elapsed: 0.0, duration, arc, dealt: false }
    }

    /// A flight off the Deck.
    pub fn deal(from: Transform, duration: f32) -> Self {
        Self { dealt: true, ..Self::new(from, duration, 1.0) }.after(0.0)
    }

    pub fn after(self, delay: f32) -> Self {
        Self { elapsed: -delay - f32::EPSILON, ..self }
    }

    pub fn is_still_in_deck(&self) -> bool {
        self.dealt && self.elapsed < 0.0
    }

    /// Whether the card's face can be seen yet.
    pub fn is_readable(&self) -> bool {
        !self.dealt || self.progress() > 0.5
    }

    fn progress(&self) -> f32 {
        (self.elapsed / self.duration).clamp(0.0, 1.0)
    }

    fn moving(&self, to: &Transform) -> (Transform, f32) {
        let along = EaseFunction::CubicOut.sample_clamped(
            EaseFunction::SineIn.sample_clamped(self.progress()).midpoint(self.progress()),
        );
        let pose = Transform {
            translation: self.from.translation.lerp(to.translation, along)
                + Vec3::Y * self.arc * (along * PI).sin(),
            rotation: self
                .from
                .rotation
                .slerp(to.rotation, EaseFunction::SmoothStep.sample_clamped(along)),
            scale: self.from.scale.lerp(to.scale, along),
        };
        (pose, if self.is_still_in_deck() { 0.0 } else { 1.0 })
    }

    fn fading(&self, to: &Transform) -> (Transform, f32) {
        let shown = self.progress() * 2.0 - 1.0;
        match (shown < 0.0, self.dealt) {
            (true, true) => (*to, 0.0),
            (true, false) => (self.from, -shown),
            (false, _) => (*to, shown),
        }
    }
}

fn fly(
    mut cards: Query<(Entity, &RestPose, Option<&mut Flight>, &mut Transform, &mut CardLook)>,
    mut commands: Commands,
    mut sounds: MessageWriter<Sound>,
    mut frames: ResMut<Frames>,
    preferences: Res<Preferences>,
    time: Res<Time>,
) {
    for (entity, rest, flight, mut transform, look) in &mut cards {
        let (mut pose, mut opacity) = (rest.0, 1.0);
        if let Some(mut flight) = flight {
            frames.keep_drawing();
            let was_in_deck = flight.is_still_in_deck();
            flight.elapsed += time.delta_secs();
            if was_in_deck && !flight.is_still_in_deck() {
                sounds.write(Sound::DEAL.varied());
            }
            if flight.progress() >= 1.0 {
                commands.entity(entity).remove::<Flight>();
            } else if preferences.reduced_motion {
                (pose, opacity) = flight.fading(rest);
            } else {
                (pose, opacity) = flight.moving(rest);
            }
        }
        transform.set_if_neq(pose);
        look.map_unchanged(|look| &mut look.opacity).set_if_neq(opacity);
    }
}
