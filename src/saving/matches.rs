//! Keeps the match in progress for Continue, and counts it when it ends.

use bevy::prelude::*;
use set3d_session::{GameCommand, MatchEvent, TimedCommand};
use set3d_storage::save::{Change, MatchSummary, StoredMatch, new_id, now_ms};

use super::Progress;
use crate::{
    AppSystems,
    data::Data,
    online::Connection,
    play::{ActiveMatch, Happened, Snapshot},
    screens::Screen,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Honours>();
    let keep = keep_progress.run_if(resource_exists_and_changed::<Snapshot>);
    app.add_systems(
        Update,
        (keep, count_result).run_if(in_state(Screen::Match)).in_set(AppSystems::React),
    );
}

/// The matches that were left before their end, oldest first.
#[derive(Resource)]
pub struct Unfinished(Vec<StoredMatch>);

impl Unfinished {
    pub(super) fn new(matches: Vec<StoredMatch>) -> Self {
        Self(matches)
    }

    /// The one for Continue: the latest that has been played in, or else the latest.
    pub fn offered(&self) -> Option<&StoredMatch> {
        self.0.iter().max_by_key(|stored| has_been_played(stored))
    }
}

/// Whether a person has picked three cards in it. Until then a new match may have been started by
/// accident, so it does not cost the player their older one.
fn has_been_played(stored: &StoredMatch) -> bool {
    let by_a_person = |TimedCommand(_, player, command): &&TimedCommand| {
        let seat = stored.record.setup.seats.get(player.index());
        matches!(command, GameCommand::SelectCard(_)) && seat.is_some_and(|seat| seat.ai.is_none())
    };
    stored.record.commands.iter().filter(by_a_person).count() >= 3
}

/// What the last match earned.
#[derive(Resource, Default)]
pub struct Honours {
    pub best_clear_time: bool,
    pub best_streak: bool,
    pub coins: u64,
    pub stars: Option<u8>,
    /// The id of a cosmetic that was not owned before.
    pub unlocked: Option<String>,
}

fn stored(active: &ActiveMatch) -> StoredMatch {
    StoredMatch { id: active.id.clone(), stored_at: now_ms(), record: active.record() }
}

/// Stores the match as it stands, and lets go of the older ones that it replaces.
pub(super) fn keep_progress(world: &mut World) {
    let playing = *world.resource::<State<Screen>>() == Screen::Match
        && world.contains_resource::<ActiveMatch>();
    if !playing || world.resource::<Snapshot>().result.is_some() {
        return;
    }
    let current = stored(world.resource());
    let unfinished = &mut world.resource_mut::<Unfinished>().0;
    unfinished.retain(|older| older.id != current.id);
    let replaced =
        unfinished.extract_if(.., |older| has_been_played(&current) || !has_been_played(older));
    let abandoned: Vec<_> = replaced.map(|older| Change::Abandoned(older.id)).collect();
    unfinished.push(current.clone());

    let mut progress = world.resource_mut::<Progress>();
    [Change::Unfinished(current)]
        .into_iter()
        .chain(abandoned)
        .for_each(|change| progress.apply(change));
}

fn count_result(
    mut happened: MessageReader<Happened>,
    mut progress: ResMut<Progress>,
    mut unfinished: ResMut<Unfinished>,
    mut honours: ResMut<Honours>,
    (active, connection): (Option<Res<ActiveMatch>>, Option<Res<Connection>>),
    (snapshot, data): (Res<Snapshot>, Res<Data>),
) {
    for _ in happened.read().filter(|event| event.0 == MatchEvent::MatchEnded) {
        *honours = Honours::default();
        let online = || {
            let record = connection
                .as_ref()
                .filter(|_| snapshot.is_online())?
                .room
                .round()?
                .record()?
                .clone();
            Some(StoredMatch { id: new_id(), stored_at: now_ms(), record })
        };
        let Some(stored) = active.as_deref().map(stored).or_else(online) else { continue };
        unfinished.0.retain(|it| it.id != stored.id);
        let summary = MatchSummary::new(
            stored.id.clone(),
            stored.stored_at,
            &stored.record.setup,
            &snapshot,
            &data,
        );
        let stars = summary.as_ref().and_then(|it| it.level.as_ref()).map(|level| level.stars);

        let before = progress.save().clone();
        progress.apply(match summary {
            Some(summary) => Change::Finished(summary, stored),
            None => Change::Logged(stored),
        });
        let after = progress.save();
        *honours = Honours {
            best_clear_time: after.stats.best_clear_ms != before.stats.best_clear_ms,
            best_streak: after.stats.best_streak > before.stats.best_streak.max(1),
            coins: after.coins_earned() - before.coins_earned(),
            stars,
            unlocked: after.unlocked_cosmetics.get(before.unlocked_cosmetics.len()).cloned(),
        };
    }
}
