//! The abilities that are a call to the page each.

use bevy::prelude::*;
use set3d::platform::*;
use wasm_bindgen_futures::spawn_local;

use crate::page::{page, reason};

pub struct Browser;

impl SystemClipboard for Browser {
    fn copy(&self, text: &str) -> bool {
        page().copy(text)
    }
}

impl Share for Browser {
    fn share(&self, link: &str) {
        page().share(link);
    }
}

impl FileDialogs for Browser {
    fn save(&self, name: &'static str, content: Vec<u8>, reply: FileReply<()>) {
        page().save_file(name, content);
        reply(Some(Ok(())));
    }

    fn open(&self, max_bytes: u32, reply: FileReply<Vec<u8>>) {
        spawn_local(async move {
            let file = page().open_file(max_bytes).await.map_err(reason).transpose();
            reply(file.map(|file| file.map(|content| content.to_vec())))
        });
    }
}

impl Mirror for Browser {
    fn show(&self, screen: &MirroredScreen) {
        page().show(&serde_json::to_string(screen).unwrap_or_default());
    }

    fn take_requests(&self) -> Vec<MirrorRequest> {
        serde_json::from_str(&page().take_requests()).unwrap_or_default()
    }

    fn describe(&self, json: &str) {
        page().describe(json);
    }
}

impl Haptics for Browser {
    fn vibrate(&self, haptic: Haptic) {
        page().vibrate(match haptic {
            Haptic::Pick => vec![8],
            Haptic::Set => vec![20],
            Haptic::Wrong => vec![20, 60, 20],
            Haptic::End => vec![45],
        });
    }
}

impl SafeArea for Browser {
    fn insets(&self, _: &Window) -> BorderRect {
        let [left, top, right, bottom] = page().insets().try_into().unwrap_or_default();
        BorderRect { min_inset: Vec2::new(left, top), max_inset: Vec2::new(right, bottom) }
    }
}

impl Summons for Browser {
    fn summon(&self, volume: f64) {
        page().summon(volume);
    }
}

impl Attention for Browser {
    fn keep_awake(&self, awake: bool) {
        page().keep_awake(awake);
    }

    /// A page cannot tell.
    fn is_playing_music(&self) -> bool {
        false
    }
}
