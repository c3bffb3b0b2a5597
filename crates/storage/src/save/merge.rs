//! Joins the progress of two saves, losing nothing and counting nothing twice.

use std::collections::{BTreeMap, BTreeSet};

use set3d_rules::Variant;

use super::{HistoryEntry, Save, Stats};

impl Save {
    /// Takes in another save's progress. The result is the same in any order and however often it
    /// is repeated. The settings and the installation id stay this save's own.
    pub fn merge(&mut self, other: &Self) {
        self.profile = self.profile.clone().max(other.profile.clone());
        // Being in use may be all that makes an item owned, and only one side's stay in use.
        self.unlocked_cosmetics
            .extend(self.equipped_cosmetics.special().chain(other.equipped_cosmetics.special()));
        self.equipped_cosmetics =
            self.equipped_cosmetics.clone().max(other.equipped_cosmetics.clone());
        let unlocked: BTreeSet<_> =
            self.unlocked_cosmetics.drain(..).chain(other.unlocked_cosmetics.clone()).collect();
        self.unlocked_cosmetics.extend(unlocked);
        keep_greater(&mut self.coins_paid, &other.coins_paid);

        let (campaign, theirs) = (&mut self.campaign_progress, &other.campaign_progress);
        campaign.current_level = campaign.current_level.max(theirs.current_level);
        campaign.completed_levels.extend(&theirs.completed_levels);
        keep_greater(&mut campaign.coins_won, &theirs.coins_won);
        keep_greater(&mut campaign.stars, &theirs.stars);

        merge_stats(&mut self.stats, &other.stats);
    }
}

fn keep_greater<K: Ord + Clone, V: Ord + Copy>(mine: &mut BTreeMap<K, V>, theirs: &BTreeMap<K, V>) {
    for (key, &value) in theirs {
        mine.entry(key.clone()).and_modify(|it| *it = value.max(*it)).or_insert(value);
    }
}

fn merge_stats(mine: &mut Stats, theirs: &Stats) {
    for (installation, totals) in &theirs.installations {
        mine.installations.entry(installation.clone()).or_default().combine(totals, u64::max);
    }
    for variant in Variant::ALL {
        for (preset, &time_ms) in theirs.clear_times(variant).into_iter().flatten() {
            mine.offer_clear_time(variant, preset, time_ms);
        }
    }
    mine.add_drills(&theirs.drills);
    mine.best_streak = mine.best_streak.max(theirs.best_streak);

    mine.match_history.extend(theirs.match_history.iter().cloned());
    mine.match_history.sort_by_cached_key(|entry| match entry {
        HistoryEntry::Other(value) => (None, value.to_string()),
        HistoryEntry::Match(summary) => (Some(summary.clone()), String::new()),
    });
    mine.match_history.dedup();
    mine.settle();
}
