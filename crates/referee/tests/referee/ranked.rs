//! Ratings.

use set3d_protocol::{CloseReason, Queue, RatingChange};
use set3d_referee::{Connection, Departure};
use set3d_session::online::Room;

use crate::{
    claims::tag,
    memory::{Memory, START, Table},
};

fn ranked(memory: Memory) -> (Table, [Connection; 2]) {
    let mut table = Table::matched(memory, Queue::Ranked, &["a", "b"]);
    let players = ["a", "b"].map(|user| table.join(user));
    table.wait(4100);
    (table, players)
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
    (0..5).for_each(|_| table.take_a_set(a));
    table.leave(a, Departure::Left);
    assert_eq!(
        table.end(b).unwrap().ratings.get(tag(1)),
        Some(RatingChange { before: 1500, after: 1662 })
    );
    assert_eq!(ratings(&mut table.sockets.memory), [1338, 1662]);

    let (mut table, [a, b]) = ranked(table.sockets.memory);
    assert_eq!(table.lobby(a).players[0].rating, Some(1338));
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
    table.sockets.memory.rpc("a", START, "account_delete", "").unwrap();
    table.leave(a, Departure::Left);
    assert_eq!(ratings(&mut table.sockets.memory), [1500, 1662]);
    assert_eq!(Vec::from_iter(table.sockets.memory.boards["ranked"].keys()), ["b"]);
}

#[test]
fn each_player_whose_rating_cannot_be_stored_is_told_so_and_no_other() {
    for (unwritable, expected) in
        [(&[][..], [false, false]), (&["a"], [true, false]), (&["a", "b"], [true, true])]
    {
        let (mut table, players) = ranked(Memory::new(1));
        table.sockets.memory.broken.extend(unwritable.iter().map(|it| it.to_string()));
        table.say(players[0], "match_concede", "{}");
        table.wait(50);
        let is_told = players.map(|player| {
            let mut room = Room::default();
            table.heard(player).for_each(|message| _ = room.receive(message.clone()).unwrap());
            room.round().unwrap().is_rating_lost()
        });
        assert_eq!(is_told, expected);
        assert_eq!(table.sockets.memory.boards["ranked"].len(), 2 - unwritable.len());
    }
}
