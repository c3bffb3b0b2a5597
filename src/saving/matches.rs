//! Keeps the match in progress for Continue, and counts it when it ends.

use bevy::prelude::*;
use set3d_session::{GameCommand, TimedCommand};
use set3d_storage::save::{Change, MatchSummary, StoredMatch, new_id, now_ms};

use super::Progress;
use crate::{
    AppSystems,
    data::Data,
    online::Connection,
    play::{ActiveMatch, Snapshot, has_ended, match_on_table},
    screens::Screen,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Honours>();
    let keep = keep_progress.run_if(resource_exists_and_changed::<Snapshot>);
    app.add_systems(
        Update,
        (keep, count_result.run_if(has_ended))
            .run_if(in_state(Screen::Match))
            .in_set(AppSystems::React),
    );
    let has_changed = resource_exists_and_changed::<Snapshot>.or_eager(state_changed::<Screen>);
    app.add_systems(Last, prepare_for_closing.run_if(has_changed));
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

/// Whether a person has picked enough cards for a Claim in it. Until then a new match may have been started by
/// accident, so it does not cost the player their older one.
fn has_been_played(stored: &StoredMatch) -> bool {
    let by_a_person = |TimedCommand(_, player, command): &&TimedCommand| {
        let seat = stored.record.setup.seats.get(player.index());
        matches!(command, GameCommand::SelectCard(_)) && seat.is_some_and(|seat| seat.ai.is_none())
    };
    stored.record.commands.iter().filter(by_a_person).count()
        >= stored.record.setup.rules.variant.claim_size()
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

/// Stores the match as it stands, and lets go of the older ones that it replaces.
pub(super) fn keep_progress(world: &mut World) {
    let playing = *world.resource::<State<Screen>>() == Screen::Match
        && world.contains_resource::<ActiveMatch>();
    if !playing || world.resource::<Snapshot>().result.is_some() {
        return;
    }
    let Some(current) = match_on_table(world) else { return };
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

fn count_result(world: &mut World) {
    world.insert_resource(Honours::default());
    let Some(stored) = match_on_table(world) else { return };
    world.resource_mut::<Unfinished>().0.retain(|it| it.id != stored.id);
    let summary = MatchSummary::new(
        stored.id.clone(),
        stored.stored_at,
        &stored.record.setup,
        world.resource::<Snapshot>(),
        world.resource::<Data>(),
    );
    let stars = summary.as_ref().and_then(|it| it.level.as_ref()).map(|level| level.stars);
    let variant = stored.record.setup.rules.variant;

    let mut progress = world.resource_mut::<Progress>();
    let before = progress.save().clone();
    progress.apply(match summary {
        Some(summary) => Change::Finished(summary, stored),
        None => Change::Logged(stored),
    });
    let after = progress.save();
    let honours = Honours {
        best_clear_time: after.stats.clear_times(variant) != before.stats.clear_times(variant),
        best_streak: after.stats.best_streak > before.stats.best_streak.max(1),
        coins: after.coins_earned() - before.coins_earned(),
        stars,
        unlocked: after.unlocked_cosmetics.get(before.unlocked_cosmetics.len()).cloned(),
    };
    world.insert_resource(honours);
}

/// The loss that leaving the online match on the table would be, if it would be one.
fn loss_if_left(world: &World) -> Option<Change> {
    let is_on_table = *world.resource::<State<Screen>>() == Screen::Match;
    let round = world.get_resource::<Connection>().filter(|_| is_on_table)?.room.round()?;
    let (end, data) = (round.as_if_left()?, world.resource::<Data>());
    MatchSummary::new(new_id(), now_ms(), round.setup(), &end, data).map(Change::Left)
}

/// Counts the online match on the table as lost, if leaving it now loses it.
pub fn count_as_left(world: &mut World) {
    let loss = loss_if_left(world);
    let mut progress = world.resource_mut::<Progress>();
    progress.set_on_close(None);
    loss.into_iter().for_each(|loss| progress.apply(loss));
}

/// Closing the game leaves an online match too.
fn prepare_for_closing(world: &mut World) {
    let loss = loss_if_left(world);
    world.resource_mut::<Progress>().bypass_change_detection().set_on_close(loss);
}
