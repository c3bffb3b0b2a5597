//! Ratings.

use serde_json::Value;
use set3d_protocol::{CloseReason, Queue, RatingChange, Unrated};
use set3d_referee::{
    Connection, Departure, Key, MatchHandler, Stored,
    services::{Caller, ticket},
};
use set3d_session::online::Room;

use crate::{
    claims::tag,
    memory::{Memory, START, Table},
};

const DAY: u64 = 86_400_000;

pub fn ranked_at(memory: Memory, users: [&str; 2], now: u64) -> (Table, [Connection; 2]) {
    let mut table = Table::matched_at(memory, Queue::Ranked, &users, now);
    let players = users.map(|user| table.join(user));
    table.wait(4100);
    (table, players)
}

pub fn ranked(memory: Memory) -> (Table, [Connection; 2]) {
    ranked_at(memory, ["a", "b"], START)
}

/// The first takes a Set, and the second concedes.
pub fn beat(memory: Memory, users: [&str; 2], now: u64) -> Memory {
    let (mut table, [winner, loser]) = ranked_at(memory, users, now);
    table.take_a_set(winner);
    table.say(loser, "match_concede", "{}");
    table.wait(50);
    table.sockets.memory
}

pub fn hello(memory: &mut Memory, user: &str, now: u64) -> Value {
    memory.rpc(user, now, "hello", "").expect("a greeting")
}

pub fn may_search(memory: &mut Memory, user: &str, now: u64, queue: &str) -> bool {
    ticket(memory, &Caller { user_id: user.into(), now }, queue, true).is_ok()
}

fn ratings(memory: &mut Memory) -> [i64; 2] {
    ["a", "b"].map(|user| {
        memory.rpc(user, START, "hello", "").expect("a greeting")["rating"]
            .as_i64()
            .expect("a rating")
    })
}

/// Glicko-2 moves two new players (1500, deviation 350) by 162.3 each way.
#[test]
fn leaving_loses_however_far_ahead_and_the_next_match_starts_from_there() {
    let (mut table, [a, b]) = ranked(Memory::new(1));
    assert!(table.lobby(a).rules.shrink_board);
    (0..4).for_each(|_| table.take_a_set(a));
    table.leave(a, Departure::Left);
    assert_eq!(
        table.end(b).unwrap().ratings.get(tag(1)),
        Some(RatingChange { before: 1500, after: 1662 })
    );
    assert_eq!(ratings(&mut table.sockets.memory), [1338, 1662]);

    let (mut table, [a, b]) = ranked_at(table.sockets.memory, ["a", "b"], START + DAY * 2);
    assert_eq!(table.lobby(a).players[0].rating, Some(1338));
    table.take_a_set(b);
    table.leave(b, Departure::Dropped);
    table.wait(30_000);
    let [upset, favourite] = ratings(&mut table.sockets.memory);
    assert!(upset - 1338 > 162 && upset + favourite == 3000, "{upset} {favourite}");
}

#[test]
fn a_match_that_the_server_voids_or_that_loses_both_players_is_unrated() {
    let (mut stopped, [a, b]) = ranked(Memory::new(1));
    stopped.take_a_set(a);
    stopped.referee.close(&mut stopped.sockets, CloseReason::ServerStopping);
    stopped.leave(b, Departure::Left);

    let (mut cut_off, [a, b]) = ranked(Memory::new(1));
    cut_off.leave(a, Departure::Dropped);
    cut_off.wait(500);
    cut_off.leave(b, Departure::Dropped);
    cut_off.wait(31_000);

    for mut table in [stopped, cut_off] {
        assert_eq!(
            (table.referee.next_deadline(), ratings(&mut table.sockets.memory)),
            (None, [1500; 2])
        );
    }
}

#[test]
fn one_pairing_plays_three_deals_at_most() {
    let (mut table, players @ [a, _]) = ranked(Memory::new(1));
    for _ in 0..5 {
        table.take_a_set(a);
        table.say(a, "match_concede", "{}");
        table.wait(50);
        table.get_ready(&players);
    }
    table.wait(30_000);
    assert_eq!(table.referee.next_deadline(), None);
    assert_eq!(table.sockets.memory.rpc("a", START, "hello", "").unwrap()["rankedMatches"], 3);
}

#[test]
fn deleting_an_account_does_not_take_the_winners_rating_with_it() {
    let (mut table, [a, _]) = ranked(Memory::new(1));
    table.take_a_set(a);
    table.sockets.memory.rpc("a", START, "account_delete", "").unwrap();
    table.leave(a, Departure::Left);
    assert_eq!(ratings(&mut table.sockets.memory), [1500, 1662]);
}

#[test]
fn each_player_whose_rating_cannot_be_stored_is_told_so_and_no_other() {
    for (unwritable, expected) in
        [(&[][..], [false, false]), (&["a"], [true, false]), (&["a", "b"], [true, true])]
    {
        let (mut table, players) = ranked(Memory::new(1));
        table.sockets.memory.broken.extend(unwritable.iter().map(|it| it.to_string()));
        table.take_a_set(players[0]);
        table.say(players[0], "match_concede", "{}");
        table.wait(50);
        let is_told = players.map(|player| {
            let mut room = Room::default();
            table.heard(player).for_each(|message| _ = room.receive(message.clone()).unwrap());
            room.round().unwrap().is_rating_lost()
        });
        assert_eq!(is_told, expected);
        assert_eq!(ratings(&mut table.sockets.memory).map(|it| it == 1500), expected);
    }
}

#[test]
fn a_match_without_a_set_is_unrated_and_whoever_gave_it_up_waits() {
    let (mut table, [a, b]) = ranked(Memory::new(1));
    table.say(b, "match_concede", "{}");
    table.wait(50);
    let end = table.end(a).unwrap();
    assert!(end.ratings.is_empty() && end.unrated == Some(Unrated::NoSets));
    let (memory, now) = (&mut table.sockets.memory, table.now);
    assert_eq!(ratings(memory), [1500; 2]);
    assert_eq!(["a", "b"].map(|user| may_search(memory, user, now, "ranked")), [true, false]);
    assert!(
        may_search(memory, "b", now, "quick") && may_search(memory, "b", now + 10_000, "ranked")
    );
}

#[test]
fn each_leaving_triples_the_wait_to_half_an_hour_and_time_forgives() {
    let mut memory = Some(Memory::new(1));
    let waits = [0, 1, 2, 3, 4, 5, 6, 13, 60].map(|hours| {
        let (mut table, [a, _]) =
            ranked_at(memory.take().unwrap(), ["a", "b"], START + hours * 3_600_000);
        table.take_a_set(a);
        table.leave(a, Departure::Left);
        let memory = memory.insert(table.sockets.memory);
        assert_eq!(hello(memory, "b", table.now)["waitMs"], 0);
        assert_eq!(hello(memory, "a", table.now - 365 * DAY)["waitMs"], 0, "a clock set back");
        hello(memory, "a", table.now)["waitMs"].as_u64().unwrap() / 1000
    });
    assert_eq!(waits, [10, 30, 90, 270, 810, 1800, 1800, 1800, 10]);
}

#[test]
fn dodging_earns_a_wait_and_being_dodged_does_not() {
    for how in [None, Some(Departure::Left), Some(Departure::Dropped)] {
        let mut table = Table::matched(Memory::new(1), Queue::Ranked, &["a", "b"]);
        let a = table.join("a");
        if let Some(how) = how {
            let b = table.join("b");
            table.wait(2000);
            table.leave(b, how);
            table.wait(2000);
            table.leave(a, Departure::Left);
        }
        while table.referee.next_deadline().is_some() {
            table.wait(50);
        }
        let (memory, now) = (&mut table.sockets.memory, table.now);
        assert_eq!(
            ["a", "b"].map(|it| hello(memory, it, now)["waitMs"] != 0),
            [false, true],
            "{how:?}"
        );
    }
}

#[test]
fn a_wait_holds_against_a_ticket_that_was_handed_in_before_it() {
    let (mut table, [a, _]) = ranked(Memory::new(1));
    table.leave(a, Departure::Left);
    let mut next = Table::matched_at(table.sockets.memory, Queue::Ranked, &["a", "c"], table.now);
    let [_, c] = ["a", "c"].map(|user| next.join(user));
    assert_eq!(next.lobby(c).players.len(), 1);
}

#[test]
fn whoever_keeps_stopping_the_countdown_is_the_dodger_even_while_connected() {
    let mut table = Table::matched(Memory::new(1), Queue::Ranked, &["a", "b"]);
    let [a, mut b] = ["a", "b"].map(|user| table.join(user));
    for _ in 0..2 {
        table.wait(2000);
        table.leave(b, Departure::Dropped);
        b = table.join("b");
    }
    table.wait(100);
    table.leave(a, Departure::Left);
    let (memory, now) = (&mut table.sockets.memory, table.now);
    assert_eq!(["a", "b"].map(|it| may_search(memory, it, now, "ranked")), [true, false]);
}

#[test]
fn ten_wins_over_one_rival_are_worth_little_more_than_one_and_no_place() {
    let mut memory = (0..10).fold(Memory::new(1), |it, _| beat(it, ["a", "b"], START));
    let history = Vec::<i64>::from_iter(
        hello(&mut memory, "a", START)["history"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(Value::as_i64),
    );
    let gains = Vec::from_iter(history.windows(2).map(|pair| pair[1] - pair[0]));
    assert!(gains[0] == 162 && gains[1] < 40 && gains[6..].iter().all(|&it| it <= 1), "{gains:?}");
    assert!(history[10] < 1720 && memory.boards["ranked"].is_empty(), "{history:?}");

    let mut memory = beat(memory, ["a", "b"], START + 20 * DAY);
    assert!(hello(&mut memory, "a", START)["rating"].as_i64().unwrap() > history[10] + 20);
}

#[test]
fn a_rating_reaches_the_ladder_with_its_fifth_rival_and_grows_uncertain_in_absence() {
    let mut memory = Memory::new(1);
    for (rival, needed) in [("b", 4), ("b", 4), ("c", 3), ("d", 2), ("e", 1), ("f", 0)] {
        assert!(memory.boards["ranked"].is_empty());
        memory = beat(memory, ["a", rival], START);
        assert_eq!(hello(&mut memory, "a", START)["rivalsNeeded"], needed);
    }
    assert_eq!(Vec::from_iter(memory.boards["ranked"].values().map(|it| it.matches)), [Some(6)]);
    let [now, later, at_last] = [0, 100, 10_000].map(|days| {
        hello(&mut memory, "a", START + 5000 + days * DAY)["deviation"].as_u64().unwrap()
    });
    assert!(now + 20 < later && at_last == 350, "{now} {later} {at_last}");
}

#[test]
fn a_rating_of_release_841968a_carries_over_and_stays_on_the_ladder() {
    let mut memory = Memory::new(1);
    let value = r#"{"ratingMillionths":1662310894,"deviationMillionths":290318964,"volatilityMillionths":60000,"matches":1}"#;
    let key = Key { collection: "ratings", key: "ranked".into(), owner: Some("a".into()) };
    memory.objects.insert(key, Stored { value: value.into(), version: "old".into() });
    let greeting = hello(&mut memory, "a", START);
    assert_eq!(["rating", "deviation", "rivalsNeeded"].map(|it| &greeting[it]), [1662, 290, 0]);
    let memory = beat(memory, ["a", "b"], START);
    assert!(memory.boards["ranked"]["a"].score > 1662 && memory.boards["ranked"].len() == 1);
}

#[test]
fn a_script_moves_nobodys_rating_and_a_person_does() {
    for (wait_ms, unrated) in [(Some(0), true), (Some(1050), true), (None, false)] {
        let (mut table, [a, _]) = ranked(Memory::new(1));
        while let (Some(wait), None) = (wait_ms, table.end(a)) {
            table.wait(wait);
            table.take_a_set(a);
        }
        table.clear(a, 1500);
        assert_eq!(table.end(a).unwrap().unrated, unrated.then_some(Unrated::Inhuman));
        assert_eq!(ratings(&mut table.sockets.memory) == [1500; 2], unrated);
    }
}
