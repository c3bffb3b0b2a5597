//! Desktops and phones: the platforms that have threads, files and sockets.

mod alarm;
#[cfg(not(any(target_os = "android", target_os = "ios")))]
mod dialogs;
mod gamepads;
mod icon;
#[cfg(feature = "hosting")]
mod lan;
mod simulated;

use std::{cell::RefCell, net::SocketAddr, path::PathBuf, rc::Rc, sync::Arc};

use bevy::{clipboard::Clipboard, winit::WINIT_WINDOWS};
use set3d_client::transport::NativeTransport;
use set3d_protocol::DEFAULT_PORT;
use set3d_storage::save::Folder;
use winit::window::UserAttentionType;

use super::{DeviceTraits, Phone, Platform, SaveStorage, Summons, SystemClipboard};
use alarm::ThreadAlarm;

impl Platform {
    /// Where a hosted game listens by default: on every network, at the usual port.
    pub const LISTEN: SocketAddr =
        SocketAddr::new(std::net::IpAddr::V4(std::net::Ipv4Addr::UNSPECIFIED), DEFAULT_PORT);

    /// Windows, macOS or Linux. A hosted game listens at `listen`, and serves the site in `web_dir`
    /// or else the one that came with the game.
    pub fn desktop(save_dir: PathBuf, listen: SocketAddr, web_dir: Option<PathBuf>) -> Self {
        let mut desktop = Self::native(DeviceTraits::DESKTOP, save_dir, listen, web_dir);
        #[cfg(not(any(target_os = "android", target_os = "ios")))]
        desktop.files.replace(Rc::new(dialogs::NativeDialogs));
        desktop.clipboard = Some(Rc::new(DesktopClipboard::default()));
        desktop.summons = Some(Rc::new(WindowSummons));
        desktop.plugins.push(icon::plugin);
        desktop
    }

    /// Android or iOS, whose own calls are in `system`.
    pub fn phone(save_dir: PathBuf, system: impl Phone) -> Self {
        Self::native(DeviceTraits::PHONE, save_dir, Self::LISTEN, None).with_phone(system)
    }

    #[cfg_attr(not(feature = "hosting"), expect(unused_variables, reason = "nothing listens"))]
    fn native(
        device: DeviceTraits,
        save_dir: PathBuf,
        listen: SocketAddr,
        web_dir: Option<PathBuf>,
    ) -> Self {
        let folder = Arc::new(Folder(save_dir.clone()));
        Self {
            transport: NativeTransport::start().ok(),
            #[cfg(feature = "hosting")]
            lan: Some(Box::new(lan::NativeLan { listen, web_dir, dir: save_dir.join("server") })),
            plugins: vec![gamepads::plugin],
            ..Self::new(device, SaveStorage::Files(folder.clone()), folder, ThreadAlarm::start())
        }
    }
}

struct WindowSummons;

impl Summons for WindowSummons {
    fn summon(&self, _: f64) {
        WINIT_WINDOWS.with_borrow(|all| {
            for window in all.windows.values().filter(|window| !window.has_focus()) {
                window.request_user_attention(Some(UserAttentionType::Critical));
            }
        });
    }
}

#[derive(Default)]
struct DesktopClipboard(RefCell<Clipboard>);

impl SystemClipboard for DesktopClipboard {
    fn copy(&self, text: &str) -> bool {
        self.0.borrow_mut().set_text(text).is_ok()
    }

    fn paste(&self) -> Option<String> {
        self.0.borrow_mut().fetch_text().poll_result()?.ok()
    }
}
