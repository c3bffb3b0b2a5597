//! Drills.

use crate::*;

fn cards(training: &Training) -> Vec<Card> {
    training.snapshot().board.into_iter().flatten().collect()
}

/// The Sets that the learner can complete from what is picked already.
fn answers(training: &Training) -> Vec<[Card; 3]> {
    let given = &training.snapshot().players[0].selection;
    let mut sets = SetValidator::find_all_sets(cards(training));
    sets.retain(|set| given.iter().all(|card| set.contains(card)));
    sets
}

fn pick(training: &mut Training, cards: &[Card]) {
    cards.iter().for_each(|&card| training.handle_command(ME, GameCommand::SelectCard(card)));
}

fn until_readable(training: &mut Training) {
    while training.snapshot().state == MatchState::Dealing || answers(training).is_empty() {
        let Some(wait) = training.next_wake() else { return };
        training.advance(wait);
    }
}

#[test]
fn every_board_has_one_answer_of_the_kind_and_only_looking_is_timed() {
    for (drill, kind) in Drill::ALL.into_iter().flat_map(|it| SetKind::ALL.map(|kind| (it, kind))) {
        for seed in 0..20 {
            let (mut training, mut in_sight) = (Training::start(drill, kind, seed), Vec::new());
            for solved in 0..Training::LENGTH {
                while training.snapshot().state == MatchState::Dealing {
                    training.advance(training.next_wake().unwrap());
                }
                let [answer] = answers(&training)[..] else { panic!("{drill:?} {kind:?} {seed}") };
                assert!(kind.includes(&answer) && training.progress() == solved);
                assert!(cards(&training).iter().all(|card| !in_sight.contains(card)));
                training.advance(secs(2.0));
                pick(&mut training, &answer);
                let taken = training.snapshot().claimed.into_iter().flat_map(|set| set.cards);
                in_sight = taken.chain(cards(&training)).collect();
                assert_eq!(training.score(), None);
                training.advance(training.next_wake().unwrap());
            }
            assert_eq!(training.score(), Some(DrillScore { drill, kind, mean_ms: 2000, slips: 0 }));
        }
    }
}

#[test]
fn a_wrong_card_or_a_hint_costs_five_seconds_and_a_pause_nothing() {
    let mut training = Training::start(Drill::CompleteThePair, SetKind::FourDiffer, 1);
    until_readable(&mut training);
    let (answer, pair) = (answers(&training)[0], training.snapshot().players[0].selection.clone());
    let wrong = cards(&training).into_iter().find(|card| !answer.contains(card)).unwrap();
    pick(&mut training, &[wrong]);
    training.handle_command(ME, GameCommand::DeselectCard(pair[0]));
    (0..3).for_each(|_| training.handle_command(ME, GameCommand::RequestHint));
    training.handle_command(ME, GameCommand::Pause);
    training.advance(secs(100.0));
    pick(&mut training, &answer);

    let snapshot = training.snapshot();
    assert!(snapshot.hides_faces() && snapshot.claimed.is_empty());
    assert_eq!((snapshot.elapsed_sec, &snapshot.players[0].selection), (10, &pair));
    assert!(
        matches!(snapshot.players[0].hint[..], [it] if answer.contains(&it) && !pair.contains(&it))
    );
}
