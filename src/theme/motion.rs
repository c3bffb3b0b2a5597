//! Short movements that draw the eye to what has just appeared or changed.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::{binding, widget::Widget};
use crate::{
    frames::{AppSystems, Frames},
    saving::Preferences,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, play.after(binding::refresh).in_set(AppSystems::Refresh));
}

/// A movement that ends where the layout has the widget. Reduced motion leaves it out.
#[derive(Component)]
struct Motion {
    /// Negative while it waits its turn.
    elapsed: f32,
    duration: f32,
    /// The widget's transform, from 0 at the start to 1 at the end.
    pose: fn(f32) -> UiTransform,
}

impl Widget {
    /// Has the widget slide up into its place.
    pub fn rising(self) -> Self {
        let pose = |along| {
            let left = 1.0 - EaseFunction::CubicOut.sample_clamped(along);
            UiTransform::from_translation(Val2::px(0.0, (24.0 * left).round()))
        };
        self.with(Motion { elapsed: 0.0, duration: 0.16, pose })
    }

    /// Has the widget grow from nothing, after so many seconds.
    pub fn growing_after(self, delay: f32) -> Self {
        let pose = |along| {
            UiTransform::from_scale(Vec2::splat(
                EaseFunction::BackOut.sample_clamped(along).max(0.01),
            ))
        };
        self.with(Motion { elapsed: -delay, duration: 0.3, pose })
    }

    /// Has the widget swell for a moment whenever `key` changes.
    pub fn swelling_on<K: PartialEq + Send + Sync + 'static>(
        self,
        key: impl Fn(&World) -> K + Send + Sync + 'static,
    ) -> Self {
        #[derive(Component)]
        struct Last<K: Send + Sync + 'static>(K);

        let pose =
            |along: f32| UiTransform::from_scale(Vec2::splat(1.0 + 0.4 * (along * PI).sin()));
        self.on_refresh(move |world, entity| {
            let (key, mut entity) = (key(world), world.entity_mut(entity));
            match entity.get::<Last<K>>() {
                Some(last) if last.0 == key => {}
                Some(_) => {
                    _ = entity.insert((Last(key), Motion { elapsed: 0.0, duration: 0.28, pose }))
                }
                None => _ = entity.insert(Last(key)),
            }
        })
    }
}

fn play(
    mut moving: Query<(Entity, &mut Motion, &mut UiTransform)>,
    mut commands: Commands,
    mut frames: ResMut<Frames>,
    (preferences, time): (Res<Preferences>, Res<Time>),
) {
    for (entity, mut motion, mut transform) in &mut moving {
        frames.keep_drawing();
        if motion.elapsed >= motion.duration || preferences.reduced_motion {
            *transform = UiTransform::IDENTITY;
            commands.entity(entity).try_remove::<Motion>();
        } else {
            *transform = (motion.pose)((motion.elapsed / motion.duration).max(0.0));
            motion.elapsed += time.delta_secs();
        }
    }
}
