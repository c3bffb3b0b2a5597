//! When the clock for a find starts.

use crate::*;

/// A match in which one Set has just been taken by this player, after 3 s, and another that was
/// there all along is left.
fn with_a_set_left(taker: PlayerId) -> (GameSession, [Card; 3]) {
    let mut tries = (0..).filter_map(|seed| {
        let mut session = start(seed, GameRules::default(), [Seat::human("Ben")]);
        let before = sets(&session);
        session.advance(secs(3.0));
        score(&mut session, taker);
        let left = sets(&session).into_iter().find(|set| before.contains(set))?;
        Some((session, left))
    });
    tries.next().expect("such a deal")
}

fn find_time(mut session: GameSession, set: [Card; 3], after: f64) -> Duration {
    session.advance(secs(after));
    select(&mut session, ME, &set);
    let time = player(&session, ME).tally.find_times.pop().expect("a Set");
    assert_eq!(Review::of(&session.record()).expect("a record").boards()[1].time, time);
    time
}

#[test]
fn a_set_that_is_taken_during_the_refill_is_timed_from_when_the_player_could_look_for_it() {
    for (taker, expected) in [(ME, 0.375), (RIVAL, 3.375)] {
        let (session, set) = with_a_set_left(taker);
        assert_eq!(find_time(session, set, 0.375), secs(expected));
    }
}

#[test]
fn no_find_takes_no_time() {
    let (session, set) = with_a_set_left(ME);
    assert_eq!(find_time(session, set, 0.0), Duration::from_millis(250));
}
