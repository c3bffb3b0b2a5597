//! What a finished match has earned, for its results to show.

use bevy::prelude::*;
use set3d_protocol::daily::Day;
use set3d_session::{GameSession, Mode};
use set3d_storage::{
    data::GameData,
    save::{Achievement, MatchSummary, RunCategory, Save, Skill, StoredMatch, TopRun},
};

/// What the last match earned.
#[derive(Resource, Default)]
pub struct Rewards {
    pub best_streak: bool,
    pub coins: u64,
    pub stars: Option<u8>,
    /// The ids of the cosmetics that were not owned before.
    pub unlocked: Vec<String>,
    pub achievements: Vec<&'static Achievement>,
    /// If it was a run for a top ten, how it compares.
    pub run: Option<RunReport>,
    /// If it has changed the skill figure, the one before and the one after.
    pub skill: Option<(Option<i32>, i32)>,
    /// After a rout, the name of the tier to try next.
    pub harder_tier: Option<String>,
    /// After a placement run, the level that it has opened.
    pub placed_at: Option<u32>,
    /// Whether it earned nothing because it was a Daily that had been played before.
    pub is_repeat: bool,
    /// The day of a Daily that no server refereed.
    pub day: Option<Day>,
}

/// A run beside the earlier ones of its category.
#[derive(Clone)]
pub struct RunReport {
    pub category: RunCategory,
    pub run: TopRun,
    /// The best before it.
    pub old_best: Option<TopRun>,
    /// Its place in the top ten, from zero.
    pub place: Option<usize>,
}

impl Rewards {
    /// Takes in the prizes of an earlier match that had no results of its own.
    pub(super) fn add(&mut self, earlier: Self) {
        self.coins += earlier.coins;
        self.unlocked.extend(earlier.unlocked);
        self.achievements.extend(earlier.achievements);
    }

    /// What a match added to the save.
    pub(super) fn new(
        summary: &MatchSummary,
        stored: &StoredMatch,
        [before, after]: [&Save; 2],
        data: &GameData,
    ) -> Self {
        let is_new = |id: &&str| {
            after.achievements.contains_key(*id) && !before.achievements.contains_key(*id)
        };
        let [old_skill, skill] = [before, after].map(|it| Skill::of(&it.stats));
        let is_rout = summary.is_rout() && stored.record.setup.mode == Mode::Free;
        let next_tier =
            summary.tier.as_ref().filter(|_| is_rout).and_then(|it| data.tiers.above(it));
        // A player who is far too good for the next tier is offered the one that matches them.
        let offered = next_tier.map(|next| {
            let matching = skill.as_ref().and_then(|it| data.tiers.matching(it.pace()));
            matching
                .filter(|it| it.difficulty.mean_delay_sec() < next.difficulty.mean_delay_sec())
                .unwrap_or(next)
        });
        Self {
            best_streak: after.stats.best_streak > before.stats.best_streak.max(1),
            coins: after.coins_earned().saturating_sub(before.coins_earned()),
            stars: summary.level.as_ref().map(|level| level.stars),
            unlocked: after
                .unlocked_cosmetics
                .iter()
                .skip(before.unlocked_cosmetics.len())
                .cloned()
                .collect(),
            achievements: Achievement::all().iter().filter(|it| is_new(&it.id)).collect(),
            run: RunReport::new(summary, stored, [before, after]),
            harder_tier: offered.map(|tier| tier.name.clone()),
            skill: skill
                .map(|it| (old_skill.map(|old| old.figure()), it.figure()))
                .filter(|&(old, new)| old != Some(new)),
            is_repeat: summary.is_repeat,
            placed_at: summary.placed_at,
            day: stored.record.setup.day,
        }
    }
}

impl RunReport {
    fn new(
        summary: &MatchSummary,
        stored: &StoredMatch,
        [before, after]: [&Save; 2],
    ) -> Option<Self> {
        let category = RunCategory::of(summary)?;
        Some(Self {
            run: TopRun::new(summary, GameSession::replay(&stored.record).ok()?.taken_at()),
            old_best: before.stats.top_ten(&category).into_iter().next(),
            place: after.stats.top_ten(&category).iter().position(|it| it.id == summary.id),
            category,
        })
    }
}
