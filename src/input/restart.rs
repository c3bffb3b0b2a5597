//! When the key or button that restarts a match works.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    navigation::{Menu, Navigation, Screen},
    play::Snapshot,
};

#[derive(SystemParam)]
pub struct Restart<'w> {
    navigation: Res<'w, Navigation>,
    snapshot: Option<Res<'w, Snapshot>>,
}

impl Restart<'_> {
    /// Whether a match that can be restarted is in play, paused, or showing its results.
    pub fn is_offered(&self) -> bool {
        self.navigation.screen() == Screen::Match
            && matches!(self.navigation.top(), Menu::None | Menu::Pause | Menu::Results)
            && self.snapshot.as_ref().is_some_and(|it| it.can_restart())
    }
}
