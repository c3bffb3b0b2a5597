//! A phone's system sending the game to the background, and bringing it back.
//!
//! Suspension grants exactly one more frame, so whatever answers it has to finish in that frame.

use bevy::{prelude::*, window::AppLifecycle};

/// A run condition: this is the last frame before a suspension.
pub fn is_suspending(mut changes: MessageReader<AppLifecycle>) -> bool {
    changes.read().filter(|&&it| it == AppLifecycle::Suspended).count() > 0
}

/// A run condition: this is the first frame after one.
pub fn is_resuming(mut changes: MessageReader<AppLifecycle>, mut was_away: Local<bool>) -> bool {
    changes.read().fold(false, |is_back, &change| {
        let is_away = change == AppLifecycle::Suspended;
        (std::mem::replace(&mut *was_away, is_away) || is_back) && !is_away
    })
}
