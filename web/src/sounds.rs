//! Sounds that are fetched after the first screen. The browser decodes them, off the main thread.

use std::{io, iter::zip};

use bevy::prelude::*;
use bevy_kira_audio::prelude::{AudioSource, Frame, StaticSoundData};
use tokio::sync::oneshot;
use wasm_bindgen_futures::spawn_local;

use crate::{
    page::{DecodedSound, page, reason},
    timing::wake,
};

pub fn fetch(server: &AssetServer, path: &'static str) -> Handle<AudioSource> {
    // The asset server wants a future that could change threads, which a page's cannot.
    let (sender, fetched) = oneshot::channel();
    spawn_local(async move {
        sender.send(page().fetch_sound(path).await.map(source).map_err(reason)).ok();
        wake();
    });
    server.add_async(async { fetched.await.map_err(io::Error::other)?.map_err(io::Error::other) })
}

fn source(decoded: DecodedSound) -> AudioSource {
    let [left, right] = [0, decoded.channels() - 1].map(|channel| decoded.samples(channel));
    let sound = StaticSoundData {
        sample_rate: decoded.sample_rate(),
        frames: zip(left, right).map(|(left, right)| Frame { left, right }).collect(),
        settings: default(),
        slice: None,
    };
    AudioSource { sound }
}
