//! Copying, pasting and sharing, on a platform that can.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{platform::Platform, theme::prelude::*};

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

/// Copy, and Share where the system has that.
pub fn link_buttons(platform: &Platform, link: &str) -> impl Iterator<Item = Widget> + use<> {
    let [shown, copied, shared] = [(); 3].map(|()| link.to_owned());
    let words = Words::new(move |world, strings| {
        strings.get(if was_copied(world, &shown) { "ui.copied" } else { "ui.copy" }).into()
    });
    let copy = button(words, move |mut clipboard: Clipboard| _ = clipboard.copy(&copied));
    let share = move |platform: NonSend<Platform>| {
        platform.share.iter().for_each(|system| system.share(&shared))
    };
    let share = platform.share.is_some().then(|| button("ui.share", share));
    [copy].into_iter().chain(share).map(|it| it.padding(GAP, 0.0))
}
