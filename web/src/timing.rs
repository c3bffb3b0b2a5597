//! When the game runs: waking it, its alarm, and its tab being hidden.

use std::cell::{OnceCell, RefCell};

use bevy::{platform::time::Instant, prelude::*, window::AppLifecycle};
use gloo_timers::callback::Timeout;
use set3d::platform::{Alarm, Waker};
use wasm_bindgen::prelude::*;

use crate::page::page;

thread_local! {
    static WAKER: OnceCell<Waker> = const { OnceCell::new() };
}

pub fn plugin(app: &mut App) {
    WAKER.with(|cell| _ = cell.set(app.world().resource::<Waker>().clone()));
    app.add_systems(First, follow_visibility);
}

/// Has a frame drawn soon.
#[wasm_bindgen]
pub fn wake() {
    WAKER.with(|cell| cell.get().map(Waker::wake));
}

/// To the game, a hidden tab is a phone's app in the background.
fn follow_visibility(mut was_hidden: Local<bool>, mut changes: MessageWriter<AppLifecycle>) {
    let is_hidden = page().is_hidden();
    if std::mem::replace(&mut *was_hidden, is_hidden) != is_hidden {
        changes.write(if is_hidden { AppLifecycle::Suspended } else { AppLifecycle::Running });
    }
}

/// Replacing the timer cancels the old one.
#[derive(Default)]
pub struct TimerAlarm(RefCell<Option<Timeout>>);

impl Alarm for TimerAlarm {
    fn set(&self, at: Option<Instant>, waker: &Waker) {
        let wait = at.map(|at| at.saturating_duration_since(Instant::now()));
        self.0.replace(wait.map(|wait| Timeout::new(whole_millis(wait), waker.callback())));
    }
}

/// A wait as a browser's timer takes it: rounded up, and no longer than it can count.
pub fn whole_millis(wait: std::time::Duration) -> u32 {
    wait.as_micros().div_ceil(1000).min(i32::MAX as u128) as u32
}
