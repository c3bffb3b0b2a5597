//! Calls the player to the table: when a search is paired or a challenge comes, and through the countdown.

use bevy::prelude::*;

use crate::{
    audio::Sound,
    frames::AppSystems,
    online::{Connection, OnlineEvent},
    platform::{Haptic, Platform},
    saving::Preferences,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, call.in_set(AppSystems::React));
}

fn call(
    mut last_count: Local<Option<u64>>,
    mut events: MessageReader<OnlineEvent>,
    mut sounds: MessageWriter<Sound>,
    platform: NonSend<Platform>,
    (connection, preferences): (Option<Res<Connection>>, Res<Preferences>),
) {
    let is_paired = events
        .read()
        .filter(|event| matches!(event, OnlineEvent::Paired | OnlineEvent::Challenged))
        .count()
        > 0;
    let count = connection.and_then(|it| it.room.countdown_sec());
    let before = std::mem::replace(&mut *last_count, count);
    if is_paired {
        sounds.write_batch([0, 3, 5].map(|steps| Sound::HINT.raised(steps)));
        let haptics = platform.haptics.iter().filter(|_| preferences.haptics);
        haptics.for_each(|device| device.vibrate(Haptic::End));
    }
    if count.is_some() && count != before {
        sounds.write(Sound::TICK);
    }
    if is_paired || (count.is_some() && before.is_none()) {
        platform.summons.iter().for_each(|system| system.summon(preferences.sfx_volume));
    }
}
