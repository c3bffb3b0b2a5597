//! How the AI plays.

use set3d_rules::PenaltyMode;

use crate::*;

/// Runs until the AI claims. Returns the match time and the event.
fn next_claim(session: &mut GameSession) -> (Duration, MatchEvent) {
    loop {
        session.advance(session.next_wake().expect("the match goes on"));
        let is_claim = |event: &MatchEvent| {
            matches!(event, MatchEvent::SetClaimed { .. } | MatchEvent::InvalidClaim { .. })
        };
        if let Some(claim) = events(session).into_iter().find(is_claim) {
            return (Duration::from_millis(session.record().elapsed_ms), claim);
        }
    }
}

fn against(seed: u64, difficulty: AiDifficulty) -> GameSession {
    start(seed, GameRules::default(), [ai_seat(difficulty)])
}

fn played_out(seed: u64, difficulty: AiDifficulty) -> GameSession {
    let mut session = against(seed, difficulty);
    session.advance(secs(100_000.0));
    assert_eq!(session.snapshot().state, MatchState::MatchEnd);
    session
}

#[test]
fn every_delay_is_inside_the_tiers_range() {
    for (min, max) in [(0.3, 0.8), (4.0, 8.0), (2.0, 2.0), (0.0, 0.0)] {
        for seed in 0..40 {
            let commands = played_out(seed, flawless(min, max)).record().commands;
            let mut readable_at = Duration::ZERO;
            let times = Vec::from_iter(commands.chunks(3).map(|picks| {
                let taken_at = Duration::from_millis(picks[2].0);
                taken_at - std::mem::replace(&mut readable_at, taken_at + REFILL_TIME)
            }));
            assert!(times.iter().all(|time| (secs(min)..=secs(max)).contains(time)), "{times:?}");
        }
    }
}

#[test]
fn it_misses_and_false_starts_at_the_stated_rates() {
    let difficulty = AiDifficulty { miss_rate: 0.2, false_start_rate: 0.1, ..flawless(4.0, 8.0) };
    let (mut found, mut missed, mut dropped) = (0.0_f64, 0.0, 0.0);
    for event in (0..300).flat_map(|seed| events(&mut played_out(seed, difficulty))) {
        match event {
            MatchEvent::SetClaimed { .. } => found += 1.0,
            MatchEvent::InvalidClaim { .. } => missed += 1.0,
            MatchEvent::CardDeselected { .. } => dropped += 1.0,
            _ => {}
        }
    }
    assert!((missed / (found + missed) - 0.2).abs() < 0.015);
    assert!((dropped / (found + missed + dropped) - 0.1).abs() < 0.015);
}

#[test]
fn its_misses_are_near_sets() {
    for seed in 0..100 {
        let mut session = against(seed, AiDifficulty { miss_rate: 1.0, ..flawless(1.0, 2.0) });
        let (_, MatchEvent::InvalidClaim { cards, .. }) = next_claim(&mut session) else {
            panic!("it was meant to miss");
        };
        assert_eq!(SetValidator::mixed_attributes(cards.trio()).count(), 1);
    }
}

#[test]
fn it_sees_look_alike_sets_first_and_takes_longer_on_sparse_boards() {
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let (mut offered, mut taken, mut sparse, mut rich) = (vec![], vec![], vec![], vec![]);
    for seed in 0..1500 {
        let mut session = against(seed, flawless(10.0, 20.0));
        let sets = sets(&session);
        let (at, MatchEvent::SetClaimed { cards, .. }) = next_claim(&mut session) else {
            panic!("it was meant to score");
        };
        let variety = |set: &[Card; 3]| set[0].differences(set[1]) as f64;
        offered.push(mean(&sets.iter().map(variety).collect::<Vec<_>>()));
        taken.push(variety(&cards.trio()));
        if sets.len() == 1 { &mut sparse } else { &mut rich }.push(at.as_secs_f64());
    }
    assert!(mean(&taken) < mean(&offered) - 0.2);
    assert!(mean(&sparse) > mean(&rich) + 1.5);
}

#[test]
fn its_picks_show_only_in_the_last_half_second() {
    let commands = played_out(5, flawless(4.0, 8.0)).record().commands;
    for [first, _, third] in commands.as_chunks().0 {
        assert!((1..=500).contains(&(third.0 - first.0)));
    }
}

#[test]
fn its_wait_goes_on_only_while_its_cards_stay() {
    let mut kept_waiting = 0;
    for seed in 0..30 {
        let tier = flawless(10.0, 20.0);
        let undisturbed @ (_, MatchEvent::SetClaimed { cards, .. }) =
            next_claim(&mut against(seed, tier))
        else {
            panic!("it was meant to score");
        };
        for mine in sets(&against(seed, tier)) {
            let mut session = against(seed, tier);
            session.advance(secs(9.0));
            select(&mut session, ME, &mine);
            events(&mut session);
            let claim = next_claim(&mut session);
            if mine.iter().any(|card| cards.contains(card)) {
                assert!(claim.0 >= secs(19.0) + REFILL_TIME);
            } else {
                assert_eq!(claim, undisturbed);
                kept_waiting += 1;
            }
        }
    }
    assert!(kept_waiting > 10);
}

#[test]
fn a_locked_out_ai_waits_for_the_lock_to_end() {
    let rules = GameRules { penalty_mode: PenaltyMode::Time, ..GameRules::default() };
    let mut session =
        start(1, rules, [ai_seat(AiDifficulty { miss_rate: 1.0, ..flawless(1.0, 1.0) })]);
    assert_eq!([(); 2].map(|()| next_claim(&mut session).0), [secs(1.0), secs(7.0)]);
}

#[test]
fn a_tier_that_always_fails_at_once_still_lets_time_pass() {
    let mut session = against(1, AiDifficulty { miss_rate: 1.0, ..flawless(0.0, 0.0) });
    session.advance(secs(4.0));
    assert_eq!(player(&session, RIVAL).tally.wrong_claims, 11);
}

fn three_tiers() -> AiTiers {
    let tier = |name: &str, delay| AiTier { name: name.into(), difficulty: flawless(delay, delay) };
    AiTiers::new(vec![tier("Fast", 1.0), tier("Slow", 30.0), tier("Middling", 10.0)])
}

#[test]
fn tiers_are_ordered_by_mean_delay_and_the_slowest_has_a_slower_self() {
    let tiers = three_tiers();
    let names: Vec<_> = tiers.all().iter().map(|tier| &tier.name).collect();
    assert_eq!(names, ["Slow", "Middling", "Fast"]);
    assert_eq!(tiers.seat(&tiers.all()[0], true).assisted, Some(flawless(45.0, 45.0)));
    assert_eq!(tiers.seat(&tiers.all()[0], false).assisted, None);
}

#[test]
fn rubber_band_slows_it_one_tier_from_three_ahead_until_level() {
    let tiers = three_tiers();
    let fast = tiers.seat(tiers.get("FAST").expect("any letter case"), true);
    let mut session = start(1, GameRules::default(), [Seat::ai("Mira", fast)]);
    for _ in 0..4 {
        next_claim(&mut session);
    }
    assert_eq!(player(&session, RIVAL).tally.find_times, [1.0, 1.0, 1.0, 10.0].map(secs));
    for _ in 0..4 {
        assert!(player(&session, RIVAL).held_back);
        score(&mut session, ME);
    }
    assert!(!player(&session, RIVAL).held_back);
    session.handle_command(ME, GameCommand::Concede);
    assert!(session.snapshot().result.is_some_and(|result| result.aided));
}

#[test]
fn the_assist_really_slows_an_opponent_who_is_between_tiers() {
    let opponent = AiTier { name: "Campaign".into(), difficulty: flawless(29.0, 29.0) };
    assert_eq!(three_tiers().seat(&opponent, true).assisted, Some(flawless(43.5, 43.5)));
}

#[test]
fn an_ai_takes_a_set_in_its_blind_spot_only_when_there_is_no_other_and_slowly() {
    let (mut forced, mut passed_over) = (0, 0);
    for (seed, (name, kind)) in (0..).zip(SetKind::NAMED) {
        assert_eq!(serde_json::json!(kind), name);
        let ai = AiSeat { blind_spot: Some(kind), ..AiSeat::new("Test", flawless(2.0, 4.0)) };
        let mut session = start(seed, GameRules::default(), [Seat::ai("Mira", ai)]);
        session.advance(secs(600.0));
        for board in Review::of(&session.record()).unwrap().boards() {
            let blind = board.sets.iter().filter(|set| kind.includes(set)).count();
            let is_forced = blind == board.sets.len();
            assert_eq!(kind.includes(&board.taken.unwrap().cards), is_forced);
            assert!(if is_forced { board.time == secs(6.0) } else { board.time <= secs(4.0) });
            forced += usize::from(is_forced);
            passed_over += usize::from(blind > 0 && !is_forced);
        }
    }
    assert!(forced > 10 && passed_over > 10);
}
