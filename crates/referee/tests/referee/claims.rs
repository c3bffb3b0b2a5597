//! Judging Claims.

use set3d_protocol::{ClaimVerdict::*, PlayerTag, ServerMessage};
use set3d_rules::MatchEndReason;

use crate::memory::Table;

pub fn tag(index: usize) -> PlayerTag {
    PlayerTag::all().nth(index).expect("a tag")
}

#[test]
fn within_a_tick_the_earlier_claim_wins_and_then_the_lower_session_id() {
    let (mut table, [first, second]) = Table::dealt("classic");
    let set = table.a_set(first);
    table.claim(first, set);
    table.wait(1);
    table.claim(second, set);
    table.wait(50);

    // At the same millisecond, the second has the lower session id.
    let set = table.a_set(first);
    [first, second].into_iter().for_each(|player| table.claim(player, set));
    table.wait(50);

    let results: Vec<_> =
        table.results(first).iter().map(|it| (it.player_id, it.outcome)).collect();
    let [zero, one] = [0, 1].map(|index| Some(tag(index)));
    assert_eq!(results, [(zero, Valid), (one, TooLate), (one, Valid), (zero, TooLate)]);
    assert_eq!([0, 1].map(|it| table.state(first).scores.get(tag(it))), [Some(1); 2]);
    assert!(table.state(first).penalties.is_empty());
}

#[test]
fn a_race_for_the_last_set_ends_the_match_once() {
    let (mut table, [first, second]) = Table::dealt("classic");
    while table.end(first).is_none() {
        let set = table.a_set(first);
        [first, second].into_iter().for_each(|player| table.claim(player, set));
        table.wait(50);
    }
    let outcomes = table.outcomes(first);
    assert!(outcomes.chunks(2).all(|pair| pair == [Valid, TooLate]));
    assert_eq!(table.heard(first).filter(|it| matches!(it, ServerMessage::End(_))).count(), 1);
    let end = table.end(first).unwrap();
    assert_eq!(
        (end.scores.get(tag(1)), &*end.winners),
        (Some(outcomes.len() as u32 / 2), &[tag(1)][..])
    );
}

#[test]
fn what_cannot_be_judged_is_rejected_privately_and_costs_nothing() {
    let (mut table, [cheat, other]) = Table::dealt("classic");
    table.take_a_set(cheat);
    let (state, heard) = (table.state(cheat).clone(), table.heard(other).count());
    let [a, b, _] = table.a_set(cheat).map(|card| card.id().0);
    let lists = [
        format!("[{a},{b},81]"),
        format!("[{a},{b},-1]"),
        format!("[{a},{b},1.5]"),
        format!("[{a},{b},{b}]"),
        format!("[{a},{b}]"),
        "null".into(),
    ];
    lists
        .iter()
        .for_each(|ids| table.say(cheat, "match_claim", &format!(r#"{{"cardIds":{ids}}}"#)));
    table.say(cheat, "match_emote", r#"{"emote":"free text"}"#);
    table.say(cheat, "match_win", "{}");
    let replayed = serde_json::json!({ "type": "match_claim", "seq": 1, "data": { "cardIds": table.a_set(cheat) } });
    for data in [replayed.to_string(), String::new(), "[".repeat(500), " ".repeat(513)] {
        table.send(cheat, data);
    }
    table.wait(50);
    assert_eq!(table.outcomes(cheat)[1..], [Rejected; 12]);
    assert_eq!((table.state(cheat), table.heard(other).count()), (&state, heard));
}

#[test]
fn emotes_come_three_at_once_and_then_one_in_four_seconds() {
    let (mut table, [chatty, other]) = Table::dealt("classic");
    let heard_after_each_round = [2000, 2100, 50].map(|wait| {
        (0..5).for_each(|_| table.say(chatty, "match_emote", r#"{"emote":"hello"}"#));
        table.wait(wait);
        table
            .heard(other)
            .filter(|it| matches!(it, set3d_protocol::ServerMessage::Emote { .. }))
            .count()
    });
    assert_eq!(heard_after_each_round, [3, 3, 4]);
}

#[test]
fn guessing_is_throttled_when_it_is_free() {
    let (mut table, [guesser, other]) = Table::dealt("relaxed");
    (0..5).for_each(|_| table.claim(guesser, table.not_a_set(guesser)));
    table.take_a_set(guesser);
    assert_eq!(table.outcomes(guesser), [Invalid, Invalid, Invalid, Rejected, Rejected, Rejected]);
    assert_eq!(
        table.results(other)[0].reason.as_ref().map(|it| it.ends_with("is mixed")),
        Some(true)
    );
    assert!(table.state(other).locks_ms.get(tag(0)).is_some());
    table.take_a_set(other);
    table.wait(3000);
    table.take_a_set(guesser);
    assert_eq!(table.outcomes(guesser)[6..], [Valid, Valid]);

    while table.end(other).is_none() {
        table.claim(guesser, table.not_a_set(guesser));
        table.wait(3000);
    }
    assert_eq!(table.outcomes(other).iter().filter(|&&it| it == Invalid).count(), 200);
    assert_eq!(table.end(other).unwrap().winners, [tag(1)]);
}

#[test]
fn others_hear_of_a_late_claim_only_once() {
    let (mut table, [late, other]) = Table::dealt("classic");
    let set = table.a_set(other);
    table.take_a_set(other);
    (0..30).for_each(|_| table.claim(late, set));
    table.wait(50);
    assert_eq!((table.outcomes(other), table.outcomes(late).len()), (vec![Valid, TooLate], 31));
}

#[test]
fn each_player_has_a_clock_and_a_claim_counts_from_when_it_arrived() {
    let (mut table, [careless, careful]) = Table::dealt("hardcore");
    table.claim(careless, table.not_a_set(careless));
    table.wait(50);
    let state = table.state(careless).clone();
    assert_eq!([0, 1].map(|it| state.deadlines_ms.get(tag(it))), [Some(175_000), Some(180_000)]);

    // Just before the end, and judged in a Tick that is not.
    table.wait(179_998 - state.clock_ms as u64);
    table.claim(careless, table.a_set(careless));
    table.wait(1);
    table.take_a_set(careful);
    assert_eq!(table.outcomes(careful), [Invalid, Valid]);
    let end = table.end(careful).unwrap();
    assert_eq!(
        (end.reason, end.duration_ms, &*end.winners),
        (MatchEndReason::TimeUp, 180_000, &[tag(1)][..])
    );
}

#[test]
fn the_seed_is_told_only_at_the_end() {
    let (mut table, [player, _]) = Table::dealt("classic");
    while table.end(player).is_none() {
        table.take_a_set(player);
    }
    let seed = table.end(player).unwrap().seed.unwrap().0.to_string();
    let sent = table.sockets.memory.transcript.iter().filter_map(|it| it["data"].as_str());
    assert_eq!(
        sent.filter(|it| it.contains(&seed)).map(|it| it.contains("match_end")).collect::<Vec<_>>(),
        [true]
    );
}
