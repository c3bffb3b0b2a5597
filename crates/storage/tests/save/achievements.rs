//! Every achievement can be earned, by what it says and not by less.

use std::collections::BTreeSet;

use set3d_protocol::{MatchKind, daily::Day};
use set3d_rules::{PlayerId, Variant};
use set3d_session::*;
use set3d_storage::data::GameData;

use crate::{
    calendar::daily,
    learning::{change, cleared, played},
    runs::solo,
    *,
};

struct Player {
    manager: SaveManager,
    data: GameData,
    _dir: TempDir,
}

impl Player {
    fn new() -> Self {
        let dir = folder();
        Self { manager: SaveManager::open(dir.path()), data: GameData::load(None).0, _dir: dir }
    }

    /// Counts a match as the game does, and returns what it earned.
    fn finish(&mut self, finished: Change) -> Vec<&'static str> {
        self.manager.apply(finished.clone());
        let Change::Finished(summary, stored) = finished else { panic!("not a match") };
        let earned = Achievement::earned_by(&summary, &stored, self.manager.save(), &self.data);
        earned.iter().for_each(|it| self.manager.apply(Change::Achieved(it)));
        earned.iter().map(|it| it.id).collect()
    }

    /// Plays at a pace against so many AIs of a tier.
    fn against(&mut self, tier: &str, count: usize, seed: u64, pace: f64) -> Vec<&'static str> {
        let ai = self.data.tiers.seat(self.data.tiers.get(tier).expect("a tier"), false);
        let seats = [Seat::human("Ana")].into_iter().chain(vec![Seat::ai("Mira", ai); count]);
        let setup = MatchSetup::new(seed, "classic", GameRules::default(), seats.collect());
        self.finish(change(played(setup, self.next_time(), pace)))
    }

    fn next_time(&self) -> u64 {
        summary(1000 + self.manager.save().stats.games_played).ended_at
    }
}

#[test]
fn a_slow_clear_earns_only_what_it_should_and_only_once() {
    let mut player = Player::new();
    assert_eq!(player.finish(change(cleared(20, Variant::Standard))), ["cleared", "flawless"]);
    assert_eq!(player.finish(change(cleared(20, Variant::Standard))), [""; 0]);
    let save = player.manager.save();
    assert_eq!(save.coins(), save.stats.lifetime().coins + 20 + 40);
}

#[test]
fn help_earns_nothing() {
    let (summary, stored) = cleared(1, Variant::Standard);
    assert_eq!(
        Player::new().finish(change((MatchSummary { aided: true, ..summary }, stored))),
        [""; 0]
    );
}

#[test]
fn a_keen_player_can_earn_them_all_with_their_rewards() {
    let (mut player, ana) = (Player::new(), Seat::human("Ana"));
    let alone =
        |seed| MatchSetup::new(seed, "classic", GameRules::default(), vec![Seat::human("Ana")]);
    let sweep = (0..).find(|&seed| played(alone(seed), 0, 2.0).0.sets == 27);
    for seed in (0..20).chain(sweep) {
        player.finish(change(played(alone(seed), player.next_time(), 2.0)));
        player.against("Casual", 1, seed, 11.0 + (seed % 8) as f64);
    }
    let mut behind =
        GameSession::start_match(MatchSetup { seats: vec![ana.clone(); 2], ..alone(1) }).unwrap();
    for taker in [1; 4].into_iter().chain([0; 23]).map(PlayerId) {
        behind.advance(std::time::Duration::from_secs(5));
        let set = behind.snapshot().sets().pop().into_iter().flatten();
        set.for_each(|card| behind.handle_command(taker, GameCommand::SelectCard(card)));
    }
    let won =
        MatchSummary::new("0".into(), 0, behind.setup(), &behind.snapshot(), &player.data).unwrap();
    player.finish(Change::Finished(won, StoredMatch { record: behind.record(), ..stored("0") }));
    assert!(!player.manager.save().achievements.contains_key("beat_easy"));
    player.against("Medium", 3, 1, 0.5);
    (1..)
        .zip(&Variant::ALL[1..])
        .for_each(|(number, &it)| _ = player.finish(change(cleared(number, it))));
    player.finish(change(solo(SoloMode::Sprint, 20, 5.0)));
    let second_deck = MatchSetup::solo(SoloMode::Zen, 1, Seat { head_start: 24, ..ana.clone() });
    player.finish(change(played(second_deck, player.next_time(), 9.0)));

    let ghost = Run::of(&cleared(9, Variant::Standard).1.record, Day(0), Day(0)).unwrap();
    player.finish(change(played(ghost.race(ana.clone()), player.next_time(), 3.0)));
    let two =
        MatchSetup::new(1, "quick", GameRules::default(), vec![ana.clone(), Seat::human("Ben")]);
    player.finish(change(played(
        MatchSetup { mode: Mode::Online(MatchKind::Quick), ..two },
        player.next_time(),
        3.0,
    )));
    (0..7)
        .map(|day| Day(21_000 + day))
        .for_each(|day| _ = player.finish(daily(DailyGame::Puzzle, day, day)));
    player.finish(daily(DailyGame::Run, Day(21_000), Day(21_007)));
    for (level, seed) in
        [1, 2, 3, 4, 5, 30].into_iter().flat_map(|it| (0..5).map(move |seed| (it, seed)))
    {
        let setup = player.data.campaign.level(level).unwrap().setup(
            seed,
            ana.clone(),
            &player.data.tiers,
            false,
        );
        let (summary, stored) = played(setup, player.next_time(), 2.0);
        assert_eq!(
            GameSession::replay(&stored.record).unwrap().snapshot().result.unwrap().winners,
            [PlayerId(0)]
        );
        player.finish(change((summary, stored)));
    }

    let save = player.manager.save();
    let missing = Achievement::all().iter().filter(|it| !save.achievements.contains_key(it.id));
    assert_eq!(Vec::from_iter(missing.map(|it| it.id)), [""; 0]);
    assert_eq!(
        BTreeSet::from_iter(Achievement::all().iter().map(|it| it.id)).len(),
        Achievement::all().len()
    );
    for reward in Achievement::all().iter().filter_map(|it| it.reward) {
        assert!(save.owns(player.data.catalogue.get(reward).unwrap()), "{reward}");
    }
}
