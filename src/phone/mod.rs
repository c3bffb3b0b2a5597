//! The phone build. What the game needs of a phone's system is the [`Phone`] trait, which `mobile/`
//! implements for Android and iOS, and [`simulated`] for a desktop.

mod simulated;

use bevy::{prelude::*, ui_widgets::ImeSystems};
use set3d_session::Mode;

use crate::{
    AppSystems, Screen, Snapshot,
    input::Haptic,
    launch::Options,
    online::{Activity, Connection},
    screens::Menu,
};
pub use simulated::simulate;

/// A phone's system. Every method is called on the thread that runs the event loop.
pub trait Phone {
    /// How far notches, rounded corners and the system's bars reach into the window, in its
    /// logical pixels.
    fn insets(&self, window: &Window) -> BorderRect;

    /// Plays one of the system's own taps.
    fn vibrate(&self, haptic: Haptic);

    /// Puts text on the clipboard.
    fn copy(&self, text: &str);

    /// The text on the clipboard.
    fn paste(&self) -> Option<String>;

    /// Whether the screen stays on while it is not touched.
    fn keep_awake(&self, awake: bool);

    /// Whether another app is playing the player's own music.
    fn is_playing_music(&self) -> bool;

    /// What the back button does on the main menu.
    fn go_to_background(&self) {}
}

/// The [`Phone`] that the game is on, as non-send data. A desktop has none.
#[derive(Deref)]
pub struct Handset(pub Box<dyn Phone>);

pub fn plugin(app: &mut App) {
    if !app.world().resource::<Options>().phone {
        return;
    }
    // The system's keyboard would cover the keypad, and on Android it loses composed text.
    app.configure_sets(PreUpdate, ImeSystems::ToggleWindowIMEInput.run_if(|| false));
    app.add_systems(Update, keep_awake.in_set(AppSystems::Refresh));
}

/// Whether this is the phone build, which has no pointer to hover and no keys.
pub fn is_phone(world: &World) -> bool {
    world.resource::<Options>().phone
}

/// A player can look at the Board, or wait for a rival, for longer than a screen stays on.
fn keep_awake(
    mut was_awake: Local<bool>,
    handset: NonSend<Handset>,
    (screen, menu): (Res<State<Screen>>, Res<State<Menu>>),
    (snapshot, connection): (Option<Res<Snapshot>>, Option<Res<Connection>>),
) {
    let awake = match snapshot.filter(|_| *screen == Screen::Match) {
        Some(it) if it.result.is_some() || it.mode == Mode::Review => *menu == Menu::Lobby,
        Some(it) => *menu == Menu::None || it.is_online(),
        None => connection.is_some_and(|it| it.activity != Activity::Idle),
    };
    if std::mem::replace(&mut *was_awake, awake) != awake {
        handset.keep_awake(awake);
    }
}
