//! Looking back at matches: the review, and the blind spots that it adds up to.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use set3d_rules::{CardGroup, Flaw, Variant};

use crate::*;

/// A match with slips, hints and an erring AI, which may be conceded.
fn messy_match(variant: Variant, seed: u64) -> GameSession {
    let erring = AiDifficulty { miss_rate: 0.3, false_start_rate: 0.2, ..flawless(2.0, 9.0) };
    let rules = GameRules { variant, shrink_board: seed.is_multiple_of(2), ..GameRules::default() };
    let (mut session, mut rng) =
        (start(seed, rules, [ai_seat(erring)]), Pcg32::seed_from_u64(seed));
    while session.snapshot().result.is_none() {
        let snapshot = session.snapshot();
        session.handle_command(ME, GameCommand::ClearSelection);
        match rng.random_range(0..100) {
            0 => session.handle_command(ME, GameCommand::Concede),
            1..=10 => session.handle_command(ME, GameCommand::RequestHint),
            11..=30 => {
                let any =
                    Vec::from_iter(board(&session).sample(&mut rng, variant.claim_size()).copied());
                select(&mut session, ME, &any)
            }
            _ => select(&mut session, ME, snapshot.sets().choose(&mut rng).expect("a Set")),
        }
        session.advance(secs(rng.random_range(0.0..8.0)));
    }
    session
}

#[test]
fn every_match_of_every_variant_replays_to_its_result_and_its_review_adds_up() {
    for (variant, seed) in
        Variant::ALL.into_iter().flat_map(|it| (0..40).map(move |seed| (it, seed)))
    {
        let session = messy_match(variant, seed);
        let (end, json) = (session.snapshot(), serde_json::to_string(&session.record()).unwrap());
        let mut review = Review::of(&serde_json::from_str(&json).unwrap()).unwrap();
        assert_eq!(review.end(), &end, "{variant} {seed}");

        let boards = review.boards().to_vec();
        assert_eq!(Vec::from_iter(boards.iter().filter_map(|it| it.taken)), end.claimed);
        for player in &end.players {
            let theirs =
                boards.iter().filter(|it| it.taken.is_some_and(|set| set.player == player.id));
            assert_eq!(Vec::from_iter(theirs.map(|it| it.time)), player.tally.find_times);
        }
        let misses: u32 = end.players.iter().map(|it| it.tally.wrong_claims).sum();
        assert_eq!(boards.iter().map(|it| it.wrong.len() as u32).sum::<u32>(), misses);

        for (place, board) in boards.iter().enumerate() {
            review.go_to(place);
            let table = review.snapshot();
            assert_eq!(table.sets().len(), board.sets.len());
            assert_eq!(board.spotlights().count(), board.sets.len() + board.wrong.len());
            for spotlight in board.spotlights() {
                assert!(spotlight.cards().iter().all(|&card| table.board.contains(&Some(card))));
                let scores = table.sets().iter().any(|set| set.is_same_as(spotlight.cards()));
                assert_ne!(scores, matches!(spotlight, Spotlight::Wrong { .. }));
            }
        }
    }
}

#[test]
fn a_conceded_match_ends_on_the_board_that_was_given_up_with_its_wrong_claim_explained() {
    let mut session = start(1, GameRules::default(), []);
    score(&mut session, ME);
    session.advance(secs(3.4));
    let set @ [a, b, _] = sets(&session)[0];
    let cards = [a, b, board(&session).into_iter().find(|it| !set.contains(it)).unwrap()];
    select(&mut session, ME, &cards);
    session.handle_command(ME, GameCommand::Concede);

    let mut review = Review::of(&session.record()).unwrap();
    review.go_to(99);
    let flaw = Flaw::Mixed(SetValidator::mixed_attributes(cards).next().unwrap());
    assert_eq!((review.place(), review.board().taken, review.board().time), (1, None, secs(3.0)));
    assert_eq!(
        review.spotlight(),
        Some(Spotlight::Wrong { player: ME, cards: cards.into(), flaw })
    );
    review.point_at(set[2]);
    assert!(
        matches!(review.spotlight(), Some(Spotlight::Untaken { cards }) if cards.contains(&set[2]))
    );
}

/// The sightings of a player who sees Sets of their weak kind half as readily as the rest.
fn simulate(weakness: Option<SetKind>, matches: u64, seed: u64, rival: bool) -> Vec<Sightings> {
    let (mut rng, mut all) = (Pcg32::seed_from_u64(seed), Vec::new());
    for _ in 0..matches {
        let rivals = rival.then(|| ai_seat(flawless(4.0, 12.0)));
        let mut session = start(rng.random(), GameRules::default(), rivals);
        let odds =
            |set: &CardGroup| if weakness.is_some_and(|it| it.includes(set)) { 1 } else { 2 };
        while let Ok(set) = session.snapshot().sets().choose_weighted(&mut rng, odds) {
            select(&mut session, ME, set);
            session.advance(secs(rng.random_range(2.0..12.0)));
        }
        all.push(Sightings::of(&session.record()));
    }
    all
}

/// What a save shows, which keeps these matches' sum and the last sixty of them, packed.
fn weighed(matches: &[Sightings]) -> BlindSpots {
    let mut lifetime = Sightings::default();
    matches.iter().for_each(|it| lifetime.combine(it, u64::saturating_add));
    let recent = matches[matches.len().saturating_sub(60)..].iter();
    BlindSpots::new(
        &lifetime,
        &Vec::from_iter(recent.map(|it| (&PackedSightings::from(it)).into())),
    )
}

#[test]
fn a_cured_blind_spot_goes_however_long_it_lasted() {
    for seed in 0..4 {
        let mut matches = simulate(Some(SetKind::FourDiffer), 300, seed, false);
        assert_eq!(weighed(&matches).finding(), Finding::BlindSpot(SetKind::FourDiffer));
        matches.extend(simulate(None, 50, seed + 100, false));
        assert_eq!(weighed(&matches).finding(), Finding::EvenEye, "seed {seed}");
    }
}

#[test]
fn a_planted_weakness_is_named() {
    for (kind, seed) in SetKind::ALL.into_iter().flat_map(|it| (0..4).map(move |seed| (it, seed))) {
        let sightings = weighed(&simulate(Some(kind), 150, seed, seed % 2 == 1));
        assert_eq!(sightings.finding(), Finding::BlindSpot(kind), "seed {seed}");
    }
}

#[test]
fn an_even_eye_has_none_named_even_against_an_ai_that_takes_the_plain_sets() {
    for seed in 0..60 {
        let sightings =
            weighed(&simulate(None, [10, 20, 40][seed as usize % 3], seed, seed % 2 == 1));
        assert_eq!(sightings.finding(), Finding::EvenEye, "seed {seed}");
    }
}

#[test]
fn too_few_boards_say_so_and_help_variants_and_races_do_not_count() {
    let few = weighed(&simulate(Some(SetKind::FourDiffer), 2, 0, false));
    assert!(
        matches!(few.finding(), Finding::TooFewBoards { boards: 20..60 })
            && few.weakest().is_none()
    );

    let mut hinted = start(1, GameRules::default(), []);
    while hinted.snapshot().result.is_none() {
        hinted.handle_command(ME, GameCommand::RequestHint);
        score(&mut hinted, ME);
    }
    let mut race = messy_match(Variant::Standard, 1).record();
    assert!(!Sightings::of(&race).is_empty());
    race.setup.mode = Mode::Race;
    race.commands.retain(|it| it.2 != GameCommand::RequestHint);
    for record in [hinted.record(), messy_match(Variant::Junior, 1).record(), race] {
        assert!(Sightings::of(&record).is_empty());
    }
}
