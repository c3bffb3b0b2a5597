//! Memory: which faces show, and what the AI knows of the rest.

use set3d_rules::Variant;

use crate::*;

fn rules() -> GameRules {
    GameRules::default().for_variant(Variant::Memory)
}

fn face_up(session: &GameSession) -> Vec<Card> {
    board(session).into_iter().filter(|&card| session.snapshot().shows_face(card)).collect()
}

#[test]
fn picked_cards_stay_up_and_a_miss_shows_until_the_next_pick() {
    let mut session = start(1, rules(), []);
    let cards = board(&session);
    assert_eq!((cards.len(), face_up(&session)), (21, vec![]));
    select(&mut session, ME, &cards[..2]);
    session.handle_command(ME, GameCommand::DeselectCard(cards[0]));
    session.handle_command(ME, GameCommand::ClearSelection);
    assert_eq!(face_up(&session), cards[..2]);

    select(&mut session, ME, &cards[2..4]);
    assert_eq!((face_up(&session), player(&session, ME).locked_sec), (cards[..3].to_vec(), 1));
    session.advance(secs(1.0));
    select(&mut session, ME, &cards[3..4]);
    assert_eq!(face_up(&session), cards[3..4]);
    session.handle_command(ME, GameCommand::Pause);
    assert_eq!(face_up(&session), []);
}

#[test]
fn the_ai_finds_sets_by_remembering_and_a_faster_tier_needs_fewer_looks() {
    let looks_a_set = [flawless(20.0, 35.0), flawless(2.0, 4.0)].map(|difficulty| {
        let (mut looks, mut lucky, mut taken) = (0, 0, 0);
        for seed in 0..10 {
            let (mut session, mut seen) = (start(seed, rules(), [ai_seat(difficulty)]), Vec::new());
            session.advance(secs(10_000.0));
            for event in events(&mut session) {
                match event {
                    MatchEvent::InvalidClaim { cards, .. } => {
                        seen.extend(cards);
                        looks += 1;
                    }
                    MatchEvent::SetClaimed { cards, .. } => {
                        lucky += usize::from(!cards.iter().all(|card| seen.contains(card)));
                        taken += 1;
                    }
                    _ => {}
                }
            }
            assert!(session.snapshot().result.is_some());
            assert_eq!(
                GameSession::replay(&session.record()).unwrap().snapshot(),
                session.snapshot()
            );
        }
        // Three cards that are turned up at random are a Set once in 79 times.
        assert!(lucky <= looks / 30, "{lucky} in {looks}");
        looks as f64 / f64::from(taken)
    });
    assert!(looks_a_set[0] > 1.5 * looks_a_set[1], "{looks_a_set:?}");
}

#[test]
fn on_one_device_a_miss_is_seen_and_the_next_pick_turns_it_down() {
    for claiming in [Claiming::TapZone, Claiming::Automatic { turn_sec: 30.try_into().unwrap() }] {
        let setup =
            MatchSetup::new(1, "test", rules(), vec![Seat::human("Ana"), Seat::human("Ben")]);
        let mut session =
            GameSession::start_match(MatchSetup { mode: Mode::PassAndPlay(claiming), ..setup })
                .unwrap();
        let cards = board(&session);
        for picked in [&cards[..3], &cards[3..4]] {
            session.handle_command(ME, GameCommand::BeginTurn);
            select(&mut session, ME, picked);
            assert_eq!(face_up(&session), picked, "{claiming:?}");
        }
    }
}
