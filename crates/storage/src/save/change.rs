//! The ways in which a save changes.
//!
//! A change is applied to whatever the file holds at the moment of writing, never to a remembered
//! copy. That is how two running copies of the game both get their matches counted.

use set3d_session::{GameSession, GameStateProvider, Sightings};

use super::{
    Achievement, CloudSave, DrillResult, MatchSummary, Profile, Save, Settings, StoredMatch,
    new_id, schema::stamp,
};
use crate::data::Cosmetic;

/// One thing to save.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Applies the settings that differ between a before and an after, and leaves the others alone.
    Settings(Box<[Settings; 2]>),
    /// Sets the display name, at this time.
    Name(String, u64),
    /// Sets the avatar, at this time.
    Avatar(String, u64),
    /// Keeps a match in progress, in place of its earlier state.
    Unfinished(StoredMatch),
    /// Forgets the unfinished match with this id.
    Abandoned(String),
    /// Counts a match, once however often it is applied, and adds it to the match log.
    Finished(MatchSummary, StoredMatch),
    /// Counts an online match that was left before its end, and so has no record.
    Left(MatchSummary),
    /// Adds a match to the match log without counting it.
    Logged(StoredMatch),
    /// Adds a drill to the trend.
    Drilled(DrillResult),
    /// Grants an achievement and its reward, once however often it is applied.
    Achieved(&'static Achievement),
    /// Buys an item, if it is not owned and there are coins enough.
    Bought(Cosmetic),
    /// Puts an owned item in use, at this time.
    Equipped(Cosmetic, u64),
    /// Merges in the progress of other devices, and the items that the server has granted.
    Merged(Box<CloudSave>),
}

impl Change {
    pub(super) fn apply_to(&self, save: &mut Save) {
        match self {
            Self::Settings(both) => save.settings = save.settings.with_changes(&both[0], &both[1]),
            Self::Name(name, at) => {
                let profile = touch_profile(save, *at);
                profile.display_name.clone_from(name);
                profile.keeps_default_name = *name == Profile::default().display_name;
            }
            Self::Avatar(id, at) => touch_profile(save, *at).avatar_id.clone_from(id),
            Self::Finished(summary, stored) if !save.stats.has_match(&summary.id) => {
                let record = (!summary.is_guesswork()).then_some(&stored.record);
                count(save, summary, record.map(Sightings::of).unwrap_or_default());
                note_record(save, summary, stored);
            }
            Self::Left(summary) if !save.stats.has_match(&summary.id) => {
                count(save, summary, Sightings::default())
            }
            Self::Drilled(result) => save.stats.add_drill(result),
            Self::Achieved(achievement) => {
                save.achievements.entry(achievement.id.into()).or_insert(achievement.coins);
                achievement.reward.iter().for_each(|id| save.unlock(id));
            }
            Self::Bought(item) => save.buy(item),
            Self::Equipped(item, at) => save.equip(item, *at),
            Self::Merged(cloud) => cloud.merge_into(save),
            Self::Finished(..)
            | Self::Left(_)
            | Self::Logged(_)
            | Self::Unfinished(_)
            | Self::Abandoned(_) => {}
        }
    }

    /// Whether this makes an earlier change that has not been written yet pointless.
    pub(super) fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (
                Self::Unfinished(StoredMatch { id, .. })
                | Self::Finished(_, StoredMatch { id, .. })
                | Self::Logged(StoredMatch { id, .. })
                | Self::Abandoned(id),
                Self::Unfinished(old),
            ) => *id == old.id,
            _ => false,
        }
    }
}

fn touch_profile(save: &mut Save, at: u64) -> &mut Profile {
    stamp(&mut save.profile.changed_at, at);
    &mut save.profile
}

/// Notes what only a match's record tells: its splits, its day and its moves.
fn note_record(save: &mut Save, summary: &MatchSummary, stored: &StoredMatch) {
    save.stats.add_record(stored);
    if summary.scores.len() == 1
        && let Ok(session) = GameSession::replay(&stored.record)
    {
        let find_times = &session.snapshot().players[0].tally.find_times;
        save.stats.top_runs.note(summary, session.taken_at());
        save.stats.calendar.note(summary, stored.record.setup.day, find_times);
    }
}

fn count(save: &mut Save, summary: &MatchSummary, sightings: Sightings) {
    let open = &mut save.campaign_progress.current_level;
    *open = summary.placed_at.unwrap_or(0).max(*open);
    if let Some(level) = summary.level.as_ref().filter(|level| level.stars > 0) {
        let progress = &mut save.campaign_progress;
        if progress.completed_levels.insert(level.number) {
            progress.coins_won.insert(level.number, level.first_win_coins);
        }
        progress.current_level = progress.current_level.max(level.number.saturating_add(1));
        let stars = progress.stars.entry(level.number).or_default();
        *stars = level.stars.max(*stars);
        level.reward.iter().for_each(|id| save.unlock(id));
    }
    if save.installation_id.is_empty() {
        save.installation_id = new_id();
    }
    save.stats.add(&save.installation_id, summary, sightings);
}
