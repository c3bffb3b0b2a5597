//! The abilities that a [`Platform`](super::Platform) can have, apart from its store and transport.

use bevy::{platform::time::Instant, prelude::*};
use set3d_protocol::Name;
use set3d_session::online::ServerAddress;

use super::Waker;

/// One timer, which runs while the game draws no frames.
pub trait Alarm {
    /// Has `waker` called at this time, in place of any earlier setting. `None` only clears it.
    fn set(&self, at: Option<Instant>, waker: &Waker);
}

/// Text that is shared with other programs.
pub trait SystemClipboard {
    /// Puts text on the clipboard. Returns whether that worked.
    fn copy(&self, text: &str) -> bool;

    /// The text on the clipboard. A platform with a [`Mirror`](super::Mirror) is never asked, since
    /// the player pastes into its fields.
    fn paste(&self) -> Option<String> {
        None
    }
}

/// The system's list of apps and people that a link or a text can be sent to.
pub trait Share {
    /// Opens it.
    fn share(&self, text: &str);
}

/// Takes what came of a file dialog: `None` if no file was chosen, and otherwise the outcome or why
/// it failed.
pub type FileReply<T> = Box<dyn FnOnce(Option<Result<T, String>>) + Send>;

/// The system's dialogs for saving and opening a file. Neither call waits for the player.
pub trait FileDialogs {
    /// Offers to save `content` under a suggested name.
    fn save(&self, name: &'static str, content: Vec<u8>, reply: FileReply<()>);

    /// Asks for a JSON file, and reads up to `max_bytes` of it.
    fn open(&self, max_bytes: u32, reply: FileReply<Vec<u8>>);
}

/// Something to feel, from the lightest to the heaviest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Haptic {
    /// A card was picked.
    Pick,
    /// A Set was taken.
    Set,
    /// A Claim was wrong.
    Wrong,
    /// The match is over.
    End,
}

/// A device that vibrates.
pub trait Haptics {
    /// Plays one of the system's own taps.
    fn vibrate(&self, haptic: Haptic);
}

/// A screen that is partly covered.
pub trait SafeArea {
    /// How far notches, rounded corners and the system's bars reach into the window, in its
    /// logical pixels.
    fn insets(&self, window: &Window) -> BorderRect;
}

/// A system that dims its screen, plays other apps' sound and shows one app at a time.
pub trait Attention {
    /// Whether the screen stays on while it is not touched.
    fn keep_awake(&self, awake: bool);

    /// Whether another app is playing the player's own music.
    fn is_playing_music(&self) -> bool;

    /// What the back button does on the main menu.
    fn go_to_background(&self) {}
}

/// A system that can ask for the player while they are looking at something else.
pub trait Summons {
    /// Flashes the window's or the tab's name. Where the game's own sound is stopped, it also
    /// chimes, at a volume from 0 to 1.
    fn summon(&self, volume: f64);
}

/// All that a phone's own system provides.
pub trait Phone: SystemClipboard + Share + Haptics + SafeArea + Attention + 'static {}

impl<T: SystemClipboard + Share + Haptics + SafeArea + Attention + 'static> Phone for T {}

/// Games on the local network.
pub trait Lan {
    /// Starts a server that announces itself under this name, or says why it cannot.
    fn host(&self, name: Name) -> Result<Box<dyn HostedServer>, String>;

    /// Starts looking for other servers. `waker` is called when the list changes.
    fn browse(&self, waker: Waker) -> Option<Box<dyn NearbyServers>>;
}

/// A server inside the game. Dropping it waits for it to tell its players that it is stopping.
pub trait HostedServer: Send + Sync {
    /// How this game reaches it.
    fn own_address(&self) -> ServerAddress;

    /// What others can type to reach it, the likeliest first.
    fn addresses(&self) -> &[ServerAddress];

    /// Whether it serves the game to browsers.
    fn has_site(&self) -> bool;

    /// Stops it without making the caller wait.
    fn stop(self: Box<Self>);
}

/// A search for servers, which goes on until it is dropped.
pub trait NearbyServers: Send + Sync {
    /// The name and the address of each server that is answering.
    fn list(&self) -> Vec<(Name, ServerAddress)>;
}
