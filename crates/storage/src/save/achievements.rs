//! The achievements: what each asks for, and what it pays.

use std::time::Duration;

use set3d_protocol::daily::Day;
use set3d_rules::{PlayerId, Variant};
use set3d_session::{DailyGame, MatchSetup, Review, ReviewedBoard, SetKind, SoloMode};

use super::{Calendar, MatchSummary, Outcome, RunCategory, Save, StoredMatch};
use crate::data::{GameData, Level};

/// Something to do once. The strings name it as `achievement.<id>`.
#[derive(Debug)]
pub struct Achievement {
    /// Its name in the save.
    pub id: &'static str,
    /// The coins that it pays.
    pub coins: u32,
    /// The cosmetic that it unlocks.
    pub reward: Option<&'static str>,
    is_met: fn(&Played) -> bool,
}

impl PartialEq for Achievement {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

const fn pays(id: &'static str, coins: u32, is_met: fn(&Played) -> bool) -> Achievement {
    Achievement { id, coins, reward: None, is_met }
}

static ALL: [Achievement; 32] = [
    pays("cleared", 20, |it| it.clear_sec().is_some()),
    pays("clear_five", 40, |it| it.clear_sec().is_some_and(|time| time < 300)),
    pays("clear_three", 60, |it| it.clear_sec().is_some_and(|time| time < 180)),
    pays("clear_two", 100, |it| it.clear_sec().is_some_and(|time| time < 120)).and("table_velvet"),
    pays("flawless", 40, |it| it.clear_sec().is_some() && it.summary.misses == 0),
    pays("blink", 30, |it| it.own_boards().any(|board| board.time < Duration::from_secs(2))),
    pays("sprint_five", 20, |it| it.sprint_sets() >= 5),
    pays("sprint_ten", 60, |it| it.sprint_sets() >= 10).and("cardback_confetti"),
    pays("beat_casual", 30, |it| it.has_beaten("Casual")),
    pays("beat_easy", 60, |it| it.has_beaten("Easy")),
    pays("beat_medium", 150, |it| it.has_beaten("Medium")),
    pays("crowd", 30, |it| it.is_won() && it.summary.scores.len() >= 4),
    pays("on_a_roll", 30, |it| it.summary.scores.len() > 1 && it.summary.best_streak >= 7),
    pays("comeback", 50, |it| it.is_won() && it.worst_deficit() >= 4).and("cardback_tartan"),
    pays("photo_finish", 20, |it| it.is_won() && it.lead() == Some(1)),
    pays("online", 30, |it| it.is_won() && it.summary.online.is_some()),
    pays("unlike", 30, |it| it.run_of(SetKind::FourDiffer) >= 3),
    pays("needle", 30, |it| {
        it.own_boards().any(|board| board.cards() >= 15 && board.sets.len() == 1)
    }),
    pays("clean_sweep", 50, |it| it.clear_sec().is_some() && it.summary.sets == 27),
    pays("ghost", 20, |it| {
        it.review
            .end()
            .pace
            .as_ref()
            .is_some_and(|pace| it.summary.is_race && it.is_cleared() && pace.lead_tenths > 0)
    }),
    pays("zen", 30, |it| it.summary.solo == Some(SoloMode::Zen) && it.summary.scores[0] >= 40),
    pays("puzzle", 40, |it| it.has_cleared(Variant::Puzzle) && it.summary.duration_ms < 60_000),
    pays("six_pack", 60, |it| it.has_cleared(Variant::SixPack)),
    pays("memory", 50, |it| it.summary.variant.is_face_down() && it.summary.best_streak >= 3),
    pays("explorer", 30, |it| it.variants_tried() >= 4).and("cardback_blue"),
    pays("every_game", 80, |it| it.variants_tried() == Variant::ALL.len() - 1)
        .and("symbol_geometric"),
    pays("daily_double", 30, |it| it.day().is_some_and(|day| it.has_both(day))),
    pays("catch_up", 20, |it| it.setup.day.is_some_and(|day| it.is_cleared() && day < it.today())),
    pays("week", 70, |it| it.calendar().best_streak() >= 7).and("table_tatami"),
    pays("twist", 30, |it| it.is_won() && it.setup.seats.iter().any(|seat| seat.twist.is_some())),
    pays("chapter", 60, |it| it.data.campaign.chapters().any(|levels| it.has_every_star(levels))),
    pays("champion", 150, |it| it.has_won_the_campaign()),
];

impl Achievement {
    /// Every achievement, in the order they are shown.
    pub fn all() -> &'static [Self] {
        &ALL
    }

    /// Those that a match has newly earned, given the save with that match counted. A match with help
    /// or guessing earns none.
    pub fn earned_by(
        summary: &MatchSummary,
        stored: &StoredMatch,
        save: &Save,
        data: &GameData,
    ) -> Vec<&'static Self> {
        let Some(review) = Review::of(&stored.record).ok().filter(|_| summary.can_set_records())
        else {
            return Vec::new();
        };
        let played = Played { summary, setup: &stored.record.setup, review, save, data };
        ALL.iter()
            .filter(|it| !save.achievements.contains_key(it.id) && (it.is_met)(&played))
            .collect()
    }

    const fn and(self, cosmetic: &'static str) -> Self {
        Self { reward: Some(cosmetic), ..self }
    }
}

/// A finished match, and the save after it.
struct Played<'a> {
    summary: &'a MatchSummary,
    setup: &'a MatchSetup,
    review: Review,
    save: &'a Save,
    data: &'a GameData,
}

impl Played<'_> {
    fn is_won(&self) -> bool {
        self.summary.outcome == Outcome::Won
    }

    fn is_cleared(&self) -> bool {
        self.summary.outcome == Outcome::Cleared
    }

    /// Whether it was this variant, on cards that were new to the player.
    fn is_fresh(&self, variant: Variant) -> bool {
        self.summary.variant == variant && !self.summary.is_race
    }

    fn has_cleared(&self, variant: Variant) -> bool {
        self.is_cleared() && self.is_fresh(variant)
    }

    /// The time in which the standard Deck was cleared alone.
    fn clear_sec(&self) -> Option<u64> {
        self.has_cleared(Variant::Standard).then_some(self.summary.duration_ms / 1000)
    }

    fn sprint_sets(&self) -> u32 {
        if RunCategory::of(self.summary) == Some(RunCategory::Sprint) {
            self.summary.sets
        } else {
            0
        }
    }

    /// Whether the rivals that were beaten at the standard game were as fast as this tier.
    fn has_beaten(&self, tier: &str) -> bool {
        let delay = |name: &str| Some(self.data.tiers.get(name)?.difficulty.mean_delay_sec());
        let rivals = self.summary.tier.as_deref().and_then(delay);
        self.is_won()
            && self.is_fresh(Variant::Standard)
            && rivals.is_some_and(|it| Some(it) <= delay(tier))
    }

    fn lead(&self) -> Option<u32> {
        let (own, rivals) = self.summary.scores.split_first()?;
        own.checked_sub(*rivals.iter().max()?)
    }

    /// The most Sets by which the player was ever behind.
    fn worst_deficit(&self) -> usize {
        let mut sets = vec![0; self.summary.scores.len()];
        let deficits = self.review.end().claimed.iter().map(|set| {
            sets[set.player.index()] += 1;
            sets.iter().max().unwrap_or(&0) - sets[0]
        });
        deficits.max().unwrap_or(0)
    }

    /// The Boards of a standard match from which the player took the Set.
    fn own_boards(&self) -> impl Iterator<Item = &ReviewedBoard> {
        let is_own =
            |board: &&ReviewedBoard| board.taken.is_some_and(|set| set.player == PlayerId(0));
        self.review.boards().iter().filter(is_own).filter(|_| self.is_fresh(Variant::Standard))
    }

    /// The most Sets of a kind that the player took one after another.
    fn run_of(&self, kind: SetKind) -> usize {
        let sets: Vec<_> = self.own_boards().filter_map(|board| board.taken).collect();
        sets.split(|set| !kind.includes(&set.cards)).map(<[_]>::len).max().unwrap_or(0)
    }

    /// In how many variants the player has found a Set.
    fn variants_tried(&self) -> usize {
        self.save.stats.lifetime().variants.values().filter(|totals| totals.sets > 0).count()
    }

    fn calendar(&self) -> &Calendar {
        &self.save.stats.calendar
    }

    fn today(&self) -> Day {
        Day::of(self.summary.ended_at.saturating_sub(self.summary.duration_ms))
    }

    /// The day of a Daily's cards.
    fn day(&self) -> Option<Day> {
        self.setup.day.or(self.summary.is_daily.then(|| self.today()))
    }

    fn has_both(&self, day: Day) -> bool {
        [DailyGame::Puzzle, DailyGame::Run]
            .into_iter()
            .all(|it| self.calendar().result(day, it).is_some())
    }

    fn has_every_star(&self, levels: &[Level]) -> bool {
        levels.iter().all(|level| self.save.campaign_progress.stars.get(&level.number) >= Some(&3))
    }

    fn has_won_the_campaign(&self) -> bool {
        let last = self.data.campaign.levels().iter().rfind(|level| !level.is_bonus);
        last.is_some_and(|level| {
            self.save.campaign_progress.completed_levels.contains(&level.number)
        })
    }
}
