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
    /// Whether a match that can be restarted is paused or showing its results. In play only a speed run
    /// can be, since a stray key must not throw a match against a rival away.
    pub fn is_offered(&self) -> bool {
        let on_table = self.snapshot.as_ref().filter(|_| self.navigation.screen() == Screen::Match);
        on_table.is_some_and(|snapshot| match self.navigation.top() {
            Menu::None => snapshot.is_speed_run(),
            Menu::Pause | Menu::Results => snapshot.can_restart(),
            _ => false,
        })
    }
}
