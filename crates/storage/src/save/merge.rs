//! Joins the progress of two saves, losing nothing and counting nothing twice.

use std::collections::{BTreeMap, BTreeSet};

use set3d_rules::Variant;
use set3d_session::Sightings;

use super::{Save, Stats, Totals, recent};

impl Save {
    /// Takes in another save's progress. The result is the same in any order and however often it
    /// is repeated. The settings stay this save's own.
    pub fn merge(&mut self, other: &Self) {
        self.unread.merge(&other.unread, |section| match section {
            "profile" => self.profile > other.profile,
            "equippedCosmetics" => self.equipped_cosmetics > other.equipped_cosmetics,
            _ => false,
        });
        self.profile = self.profile.clone().max(other.profile.clone());
        // An equipped item counts as owned, so both sides' are unlocked before one side's are replaced.
        self.unlocked_cosmetics
            .extend(self.equipped_cosmetics.special().chain(other.equipped_cosmetics.special()));
        self.equipped_cosmetics =
            self.equipped_cosmetics.clone().max(other.equipped_cosmetics.clone());
        let unlocked: BTreeSet<_> =
            self.unlocked_cosmetics.drain(..).chain(other.unlocked_cosmetics.clone()).collect();
        self.unlocked_cosmetics.extend(unlocked);
        keep_greater(&mut self.coins_paid, &other.coins_paid);
        keep_greater(&mut self.achievements, &other.achievements);

        let (campaign, theirs) = (&mut self.campaign_progress, &other.campaign_progress);
        campaign.current_level = campaign.current_level.max(theirs.current_level);
        campaign.completed_levels.extend(&theirs.completed_levels);
        keep_greater(&mut campaign.coins_won, &theirs.coins_won);
        keep_greater(&mut campaign.stars, &theirs.stars);

        let own_games =
            |it: &Self| it.stats.installations.get(&it.installation_id).map(|it| it.games);
        let counted_here = own_games(self);
        merge_stats(&mut self.stats, &other.stats);
        if own_games(self) > counted_here {
            self.leave_installation();
        }
        self.drop_replaced_values();
    }
}

fn keep_greater<K: Ord + Clone, V: Ord + Copy>(mine: &mut BTreeMap<K, V>, theirs: &BTreeMap<K, V>) {
    for (key, &value) in theirs {
        mine.entry(key.clone()).and_modify(|it| *it = value.max(*it)).or_insert(value);
    }
}

/// The counters of `stats`, plus the recent matches of `other` that they have not counted.
///
/// Taking the greater of two counters is right only while each installation is one device. Two
/// clones of a disk share an installation until they sync, and this counts the matches of both.
fn with_unseen_matches(stats: &Stats, other: &Stats) -> BTreeMap<String, Totals> {
    // A match older than all of a full history may have been counted and dropped, so it is skipped.
    let history = &stats.match_history;
    let horizon = history.first().filter(|_| history.len() >= Stats::HISTORY_LENGTH);
    let seen: BTreeSet<_> = history.iter().map(|entry| entry.id()).collect();
    let mut installations = stats.installations.clone();
    for entry in &other.match_history {
        if let Some((summary, installation)) = entry.get().zip(entry.counted_by())
            && !seen.contains(&entry.id())
            && horizon.is_none_or(|first| first.rank() < entry.rank())
            && let Some(totals) = installations.get_mut(installation)
        {
            totals.combine(&Totals::of(summary, Sightings::default()), u64::saturating_add);
        }
    }
    installations
}

fn merge_stats(mine: &mut Stats, theirs: &Stats) {
    let their_installations = with_unseen_matches(theirs, mine);
    mine.installations = with_unseen_matches(mine, theirs);
    for (installation, totals) in their_installations {
        mine.installations.entry(installation).or_default().combine(&totals, u64::max);
    }
    for variant in Variant::ALL {
        for (preset, &time_ms) in theirs.clear_times(variant).into_iter().flatten() {
            mine.offer_clear_time(variant, preset, time_ms);
        }
    }
    mine.best_streak = mine.best_streak.max(theirs.best_streak);
    mine.top_runs.merge(&theirs.top_runs);
    mine.calendar.merge(&theirs.calendar);
    recent::merge(&mut mine.sightings, &theirs.sightings, Stats::SIGHTINGS_KEPT);
    recent::merge(&mut mine.records, &theirs.records, Stats::RECORDS_KEPT);
    recent::merge(&mut mine.drills, &theirs.drills, Stats::DRILLS_KEPT);
    recent::merge(&mut mine.match_history, &theirs.match_history, Stats::HISTORY_LENGTH);
    mine.settle();
}
