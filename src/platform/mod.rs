//! What differs between desktops, phones and browsers. An entry point builds a [`Platform`], and
//! the rest of the game reaches files, threads and the network through it alone.

mod abilities;
mod mirror;
#[cfg(not(target_family = "wasm"))]
mod native;
mod waker;

use std::{rc::Rc, sync::Arc};

use bevy::prelude::*;
use bevy_kira_audio::AudioSource;
use set3d_client::Transport;
use set3d_storage::save::{OpenDatabase, SecretStore, Store};

pub use abilities::*;
pub use mirror::*;
pub use waker::Waker;

/// The abilities of the system that the game runs on. The game does without any that is `None`.
/// It is non-send data, so each is used only on the thread that runs the event loop.
pub struct Platform {
    /// What the device is like.
    pub device: DeviceTraits,
    /// Where the save is kept, until the game takes that over as it starts.
    pub(crate) storage: Option<SaveStorage>,
    /// Where the sign-ins are kept.
    pub secrets: Arc<dyn SecretStore>,
    /// Asks for a frame at a later time.
    pub alarm: Box<dyn Alarm>,
    /// The way to servers.
    pub transport: Option<Arc<dyn Transport>>,
    /// Hosting a game, and finding the games that others host.
    pub lan: Option<Box<dyn Lan>>,
    /// The system's clipboard.
    pub clipboard: Option<Rc<dyn SystemClipboard>>,
    /// The system's way of sending a link to a friend.
    pub share: Option<Rc<dyn Share>>,
    /// Saving and opening files of the player's choice.
    pub files: Option<Rc<dyn FileDialogs>>,
    /// A document that stands for the screen, and whose text fields the player types in.
    pub mirror: Option<Rc<dyn Mirror>>,
    /// Fetches the sound at a path under `assets/`, in a build that does not carry the sounds. It
    /// wakes the game when one arrives.
    pub fetch_sound: Option<fn(&AssetServer, &'static str) -> Handle<AudioSource>>,
    /// The device's own vibration. A gamepad's needs no ability.
    pub haptics: Option<Rc<dyn Haptics>>,
    /// The parts of the window that the hardware or the system covers.
    pub safe_area: Option<Rc<dyn SafeArea>>,
    /// Sharing the device with other apps.
    pub attention: Option<Rc<dyn Attention>>,
    /// Calling a player who has turned to another window.
    pub summons: Option<Rc<dyn Summons>>,
    /// Systems that only this platform needs.
    pub plugins: Vec<fn(&mut App)>,
}

/// Where a save is kept, which decides how it is written without holding up a frame.
pub enum SaveStorage {
    /// Files, written on a thread.
    Files(Arc<dyn Store>),
    /// A database, written in its transactions.
    Database(Box<OpenDatabase>),
}

impl Platform {
    /// A platform with only the abilities that the game cannot do without.
    pub fn new(
        device: DeviceTraits,
        storage: SaveStorage,
        secrets: Arc<dyn SecretStore>,
        alarm: impl Alarm + 'static,
    ) -> Self {
        Self {
            device,
            storage: Some(storage),
            secrets,
            alarm: Box::new(alarm),
            transport: None,
            lan: None,
            clipboard: None,
            share: None,
            files: None,
            mirror: None,
            fetch_sound: None,
            haptics: None,
            safe_area: None,
            attention: None,
            summons: None,
            plugins: Vec::new(),
        }
    }

    /// Takes these abilities from a phone's system.
    pub fn with_phone(self, phone: impl Phone) -> Self {
        let phone = Rc::new(phone);
        Self {
            clipboard: Some(phone.clone()),
            share: Some(phone.clone()),
            haptics: Some(phone.clone()),
            safe_area: Some(phone.clone()),
            attention: Some(phone),
            ..self
        }
    }

    pub(crate) fn insert_into(mut self, app: &mut App) {
        app.init_resource::<Waker>().insert_resource(self.device);
        self.plugins.drain(..).for_each(|plugin| plugin(app));
        app.insert_non_send(self);
    }
}

/// The facts about a device that screens and the renderer adapt to. Each stands alone: a tablet
/// can have a keyboard, and a browser a mouse but no window of its own.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct DeviceTraits {
    /// Whether a pointer can rest over something without pressing it.
    pub has_hover: bool,
    /// Whether there are keys. Without them, text comes from the game's own keypad.
    pub has_keyboard: bool,
    /// Whether the player can quit the game, and switch it to full screen.
    pub has_own_window: bool,
    /// Whether the GPU is spared, to save the battery.
    pub saves_power: bool,
    /// Whether the system gives the game the whole screen, whatever size it asks for.
    pub fills_screen: bool,
    /// The size of the window, unless the launch gives another.
    pub window_size: UVec2,
}

impl DeviceTraits {
    /// A computer with a mouse and a keyboard.
    pub const DESKTOP: Self = Self {
        has_hover: true,
        has_keyboard: true,
        has_own_window: true,
        saves_power: false,
        fills_screen: false,
        window_size: UVec2::new(1280, 720),
    };

    /// A touch screen on a battery.
    pub const PHONE: Self = Self {
        has_hover: false,
        has_keyboard: false,
        has_own_window: false,
        saves_power: true,
        fills_screen: true,
        window_size: UVec2::new(390, 844),
    };
}
