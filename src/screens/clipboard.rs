//! Copying, pasting and sharing, on a platform that can.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    frames::{AppSystems, Frames},
    platform::Platform,
    theme::prelude::*,
};

/// How long a button says "Copied".
const COPIED_FOR: Duration = Duration::from_secs(2);

pub fn plugin(app: &mut App) {
    app.init_resource::<Copied>().add_systems(Update, forget_copy.in_set(AppSystems::React));
}

/// What the game has just put on the clipboard, and until when it says so.
#[derive(Resource, Default)]
struct Copied(Option<(String, Duration)>);

fn forget_copy(mut copied: ResMut<Copied>, mut frames: ResMut<Frames>, time: Res<Time<Real>>) {
    copied.0.take_if(|(_, until)| *until <= time.elapsed());
    copied.0.iter().for_each(|(_, until)| frames.wake_in(*until - time.elapsed()));
}

#[derive(SystemParam)]
pub struct Clipboard<'w> {
    platform: NonSend<'w, Platform>,
    copied: ResMut<'w, Copied>,
    time: Res<'w, Time<Real>>,
}

impl Clipboard<'_> {
    /// Returns whether it worked.
    pub fn copy(&mut self, text: &str) -> bool {
        let is_copied = self.platform.clipboard.as_ref().is_some_and(|it| it.copy(text));
        self.copied.0 = is_copied.then(|| (text.into(), self.time.elapsed() + COPIED_FOR));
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
    world.resource::<Copied>().0.as_ref().is_some_and(|(copied, _)| copied == text)
}

/// A button that copies a text, and then says for a moment that it has.
pub fn copy_button(key: &'static str, text: Words) -> Widget {
    let shown = text.clone();
    let words = Words::new(move |world, strings| {
        // The text can be long, so it is only read while something has just been copied.
        let is_copied =
            world.resource::<Copied>().0.is_some() && was_copied(world, &shown.read(world));
        strings.get(if is_copied { "ui.copied" } else { key }).into()
    });
    button(words, (move |world: &World| Some(text.read(world))).pipe(copy))
}

/// Copy, and Share where the system has that.
pub fn link_buttons(platform: &Platform, link: &str) -> impl Iterator<Item = Widget> + use<> {
    let (copy, shared) = (copy_button("ui.copy", Words::verbatim(link)), link.to_owned());
    let share = move |platform: NonSend<Platform>| {
        platform.share.iter().for_each(|system| system.share(&shared))
    };
    let share = platform.share.is_some().then(|| button("ui.share", share));
    [copy].into_iter().chain(share).map(|it| it.padding(GAP, 0.0))
}
