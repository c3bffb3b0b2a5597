//! The platform that the tests run on, and the game on one that has no abilities at all.

use std::{cell::RefCell, io, rc::Rc, sync::Arc, time::Duration};

use bevy::{platform::time::Instant, prelude::*};
use set3d_client::{
    Error, Transport,
    transport::{Task, TextSocket},
};
use set3d_session::online::ServerAddress;
use set3d_storage::save::{MemoryDatabase, MemorySecrets, OpenDatabase};

use super::rig::Game;
use crate::{
    Launch,
    navigation::Menu,
    platform::{Alarm, DeviceTraits, Platform, SaveStorage, SystemClipboard, Waker},
    play::ActiveReview,
    saving::Progress,
};

/// Keeps a platform to itself: random input can type an address, copy to the clipboard, or open a dialog.
pub fn confined(platform: Platform) -> Platform {
    Platform {
        transport: platform.transport.map(|network| Arc::new(LoopbackOnly(network)) as _),
        clipboard: Some(Rc::new(OwnClipboard::default())),
        files: None,
        ..platform
    }
}

struct LoopbackOnly(Arc<dyn Transport>);

fn unreachable<T: Send + 'static>() -> Task<'static, Result<T, Error>> {
    Box::pin(async { Err(io::Error::from(io::ErrorKind::HostUnreachable).into()) })
}

impl Transport for LoopbackOnly {
    fn http<'a>(
        &'a self,
        server: &'a ServerAddress,
        request: http::Request<String>,
    ) -> Task<'a, Result<http::Response<Vec<u8>>, Error>> {
        if server.is_loopback() { self.0.http(server, request) } else { unreachable() }
    }

    fn socket<'a>(
        &'a self,
        server: &'a ServerAddress,
        token: &'a str,
    ) -> Task<'a, Result<Box<dyn TextSocket>, Error>> {
        if server.is_loopback() { self.0.socket(server, token) } else { unreachable() }
    }

    fn spawn(&self, work: Task<'static, ()>) {
        self.0.spawn(work);
    }

    fn sleep(&self, time: Duration) -> Task<'static, ()> {
        self.0.sleep(time)
    }

    fn now(&self) -> Duration {
        self.0.now()
    }

    fn wait_for(&self, work: Task<'static, ()>) {
        self.0.wait_for(work);
    }
}

#[derive(Default)]
struct OwnClipboard(RefCell<Option<String>>);

impl SystemClipboard for OwnClipboard {
    fn copy(&self, text: &str) -> bool {
        self.0.replace(Some(text.into()));
        true
    }

    fn paste(&self) -> Option<String> {
        self.0.borrow().clone()
    }
}

/// The tests draw every frame themselves.
struct NoAlarm;

impl Alarm for NoAlarm {
    fn set(&self, _: Option<Instant>, _: &Waker) {}
}

fn on_a_bare_platform(store: &MemoryDatabase) -> Game {
    let (sender, opened) = std::sync::mpsc::channel();
    OpenDatabase::open(Arc::new(store.clone()), move |save| sender.send(save).unwrap());
    let storage = SaveStorage::Database(opened.recv().unwrap().into());
    let secrets = Arc::new(MemorySecrets::default());
    let launch = Launch { seed: Some(1), server: "127.0.0.1".parse().ok(), ..default() };
    Game::on(Platform::new(DeviceTraits::DESKTOP, storage, secrets, NoAlarm), launch)
}

#[test]
fn with_no_threads_files_network_or_clipboard_a_match_is_played_kept_and_reviewed() {
    let store = MemoryDatabase::default();
    let mut game = on_a_bare_platform(&store);
    game.press_all(&["Not now", "Solo", "Speed run"]);
    game.take_a_set();
    drop(game);

    let mut game = on_a_bare_platform(&store);
    game.press("Continue");
    assert_eq!(game.me().score, 1);
    game.clear_the_table();
    game.press_all(&["Menu", "Stats", "Cleared"]);
    assert!(game.app.world().contains_resource::<ActiveReview>());
    assert_eq!(on_a_bare_platform(&store).resource::<Progress>().save().stats.games_played, 1);
}

#[test]
fn with_no_network_online_says_so_and_offers_no_hosting() {
    let mut game = on_a_bare_platform(&MemoryDatabase::default());
    game.press_all(&["Not now", "Online", "Cancel"]);
    assert!(game.shows("The server does not answer"));
    game.press("Change");
    assert!(game.menu() == Menu::Servers && !game.shows("Host a game"));
}
