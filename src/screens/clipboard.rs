//! Copying and pasting, on a platform that can.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::platform::Platform;

pub fn plugin(app: &mut App) {
    app.init_resource::<Copied>();
}

/// What the game last put on the clipboard.
#[derive(Resource, Default)]
struct Copied(Option<String>);

#[derive(SystemParam)]
pub struct Clipboard<'w> {
    platform: NonSend<'w, Platform>,
    copied: ResMut<'w, Copied>,
}

impl Clipboard<'_> {
    /// Returns whether it worked.
    pub fn copy(&mut self, text: &str) -> bool {
        let is_copied = self.platform.clipboard.as_ref().is_some_and(|it| it.copy(text));
        self.copied.0 = is_copied.then(|| text.into());
        is_copied
    }
}

/// The text on the clipboard, which is empty if there is none.
pub fn paste(platform: &Platform) -> String {
    platform.clipboard.as_ref().and_then(|it| it.paste()).unwrap_or_default()
}

/// The second half of an action: copies the text that is piped into it.
pub fn copy(In(text): In<Option<String>>, mut clipboard: Clipboard) {
    text.iter().for_each(|text| _ = clipboard.copy(text));
}

pub fn was_copied(world: &World, text: &str) -> bool {
    world.resource::<Copied>().0.as_deref() == Some(text)
}
