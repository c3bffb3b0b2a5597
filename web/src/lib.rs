//! Starts the game in a browser. The page, in `web/page`, does all that needs the browser's own
//! interfaces, and this crate turns it into a [`Platform`].

#![cfg(target_family = "wasm")]

mod abilities;
mod page;
mod sounds;
mod storage;
mod timing;
mod transport;

use std::{rc::Rc, sync::Arc};

use bevy::prelude::*;
use set3d::{
    Intent, Launch,
    platform::{DeviceTraits, Platform, SaveStorage},
};
use set3d_session::online::Site;
use set3d_storage::save::OpenDatabase;
use wasm_bindgen::prelude::*;

use abilities::Browser;
use page::{Page, page};

/// Opens the save, and then runs the game on the page's canvas.
#[wasm_bindgen]
pub fn start(host: Page) {
    page::install(host);
    OpenDatabase::open(Arc::new(storage::IndexedDb), |save| {
        set3d::app(platform(save), launch()).run();
    });
}

fn launch() -> Launch {
    let (page, url) = (page(), page().url());
    let server = match page.server() {
        Some(address) => address.parse().ok(),
        None => Site::of_url(&url).map(|site| site.server().clone()),
    };
    let launch = Launch::of_link(&url, server);
    match launch.intent {
        Intent::Menu(_) if page.is_recovering() => Launch { intent: Intent::Continue, ..launch },
        _ => launch,
    }
}

fn platform(save: OpenDatabase) -> Platform {
    let (page, browser) = (page(), Rc::new(Browser));
    let device = DeviceTraits {
        has_hover: page.has_mouse(),
        has_keyboard: page.has_mouse(),
        has_own_window: false,
        saves_power: !page.has_mouse(),
        fills_screen: true,
        window_size: UVec2::new(page.width(), page.height()),
    };
    let (storage, secrets) = (SaveStorage::Database(save.into()), Arc::new(storage::LocalSecrets));
    let mut platform = Platform::new(device, storage, secrets, timing::TimerAlarm::default());
    platform.transport = Some(Arc::new(transport::BrowserTransport::new()));
    platform.clipboard = Some(browser.clone());
    platform.share = page.can_share().then(|| browser.clone() as _);
    platform.files = Some(browser.clone());
    platform.mirror = Some(browser.clone());
    platform.haptics = Some(browser.clone());
    platform.safe_area = Some(browser.clone());
    platform.summons = Some(browser.clone());
    platform.attention = Some(browser);
    platform.fetch_sound = Some(sounds::fetch);
    platform.plugins.push(timing::plugin);
    platform
}
