//! Keeps the match in progress for Continue, and counts it when it ends.

use bevy::{ecs::system::SystemParam, prelude::*};
use set3d_session::{
    DailyGame, GameCommand, MatchRecord, Mode, TimedCommand, online::RemoteSession,
};
use set3d_storage::save::{Achievement, Change, MatchSummary, StoredMatch, new_id, now_ms};

use super::{ActiveMatch, Rewards, Snapshot, has_ended, online::OnlineMatch};
use crate::{
    data::Data,
    frames::AppSystems,
    navigation::Screen,
    online::Connection,
    saving::{LastChanges, Progress, Unfinished, finish_writing},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Rewards>();
    let in_play = (
        keep_progress.run_if(resource_exists_and_changed::<Snapshot>),
        count_result.run_if(has_ended),
    );
    app.add_systems(Update, in_play.run_if(in_state(Screen::Match)).in_set(AppSystems::React));
    app.add_systems(
        Last,
        keep_progress.run_if(in_state(Screen::Match)).in_set(LastChanges).before(finish_writing),
    );
}

/// The match for Continue: the latest that has been played in, or else the latest.
pub fn match_to_continue(unfinished: &Unfinished) -> Option<&StoredMatch> {
    unfinished.0.iter().max_by_key(|stored| has_been_played(stored))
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

/// Reads the match on the table as one to store.
#[derive(SystemParam)]
pub struct MatchOnTable<'w> {
    local: Option<Res<'w, ActiveMatch>>,
    online: Option<Res<'w, OnlineMatch>>,
    connection: Option<Res<'w, Connection>>,
}

impl MatchOnTable<'_> {
    /// A local match as it stands, or an online one that this device played to its end.
    pub fn stored(&self) -> Option<StoredMatch> {
        self.read(RemoteSession::record)
    }

    /// As [`MatchOnTable::stored`], but also an online match that this device only watched.
    pub fn to_review(&self) -> Option<StoredMatch> {
        self.read(RemoteSession::record_to_review)
    }

    fn read(&self, record_of: fn(&RemoteSession) -> Option<&MatchRecord>) -> Option<StoredMatch> {
        let (id, record) = match &self.local {
            Some(local) => (local.id.clone(), local.record()),
            None => {
                let round = self.online.as_ref().and(self.connection.as_ref())?.room.round()?;
                (round.saved_id().unwrap_or_else(new_id), record_of(round)?.clone())
            }
        };
        Some(StoredMatch { id, stored_at: now_ms(), record })
    }
}

/// Stores a local match as it stands, and lets go of the older ones that it replaces.
fn keep_progress(
    on_table: MatchOnTable,
    snapshot: Res<Snapshot>,
    mut unfinished: ResMut<Unfinished>,
    mut progress: ResMut<Progress>,
) {
    if on_table.local.is_none() || snapshot.result.is_some() {
        return;
    }
    let Some(current) = on_table.stored() else { return };
    progress.apply(Change::Unfinished(current.clone()));
    unfinished.0.retain(|older| older.id != current.id);
    for older in
        unfinished.0.extract_if(.., |older| has_been_played(&current) || !has_been_played(older))
    {
        progress.apply(Change::Abandoned(older.id));
    }
    unfinished.0.push(current);
}

fn count_result(
    mut rewards: ResMut<Rewards>,
    mut unfinished: ResMut<Unfinished>,
    mut progress: ResMut<Progress>,
    (on_table, snapshot, data): (MatchOnTable, Res<Snapshot>, Res<Data>),
) {
    let earlier = std::mem::take(&mut *rewards);
    let Some(stored) = on_table.stored() else { return };
    unfinished.0.retain(|it| it.id != stored.id);
    let summary = MatchSummary::new(
        stored.id.clone(),
        stored.stored_at,
        &stored.record.setup,
        &snapshot,
        &data,
    );
    let Some(summary) = summary else { return progress.apply(Change::Logged(stored)) };

    let before = progress.save().clone();
    let setup = &stored.record.setup;
    let has_seen = |day| before.stats.calendar.has_seen(day, DailyGame::of(summary.variant));
    let summary = MatchSummary { is_repeat: setup.day.is_some_and(has_seen), ..summary };
    progress.apply(Change::Finished(summary.clone(), stored.clone()));
    for achievement in Achievement::earned_by(&summary, &stored, progress.save(), &data) {
        progress.apply(Change::Achieved(achievement));
    }
    *rewards = Rewards::new(&summary, &stored, [&before, progress.save()], &data);
    // Zen shows no results between its Decks, so the last ones tell of all.
    if setup.mode == Mode::ZEN && setup.seats.iter().any(|seat| seat.head_start > 0) {
        rewards.add(earlier);
    }
}
