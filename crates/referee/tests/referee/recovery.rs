//! What a player whose game was killed finds at the next connection.

use serde_json::json;
use set3d_protocol::{
    MatchKind, RatingChange,
    daily::Day,
    recovery::{HeldSeat, Recovery},
};
use set3d_referee::Departure;
use set3d_session::{GameStateProvider, Review, online::RemoteSession};

use crate::{
    memory::{Memory, START, Table},
    ranked::{hello, may_search, ranked},
};

fn recover(table: &mut Table, user: &str, remembered: Option<MatchKind>) -> Recovery {
    let seat = remembered.map(|kind| HeldSeat { match_id: "match1".into(), kind, day: None });
    let reply =
        table.sockets.memory.rpc(user, table.now, "recover", &json!({ "seat": seat }).to_string());
    serde_json::from_value(reply.expect("a reply")).expect("a recovery")
}

#[test]
fn a_held_seat_is_offered_and_stops_a_search_until_it_is_taken_again() {
    let (mut table, [_, b]) = ranked(Memory::new(1));
    table.leave(b, Departure::Dropped);
    table.wait(3000);
    let seat = recover(&mut table, "b", None).seat.unwrap();
    assert_eq!((&*seat.match_id, seat.kind), ("match1", MatchKind::Ranked));
    let may_search = |table: &mut Table| {
        ["quick", "ranked"]
            .map(|queue| may_search(&mut table.sockets.memory, "b", table.now, queue))
    };
    assert_eq!(may_search(&mut table), [false; 2]);
    table.join("b");
    assert_eq!((recover(&mut table, "b", None).seat, may_search(&mut table)), (None, [true; 2]));
}

#[test]
fn a_remembered_seat_is_offered_while_its_match_or_its_daily_run_lasts() {
    let (mut room, _) = Table::dealt::<2>("classic");
    assert!(recover(&mut room, "user1", Some(MatchKind::Room)).seat.is_some());
    room.sockets.memory.matches.clear();
    assert_eq!(recover(&mut room, "user1", Some(MatchKind::Room)).seat, None);

    let (mut run, player) = Table::daily(Memory::new(1), "a", START);
    run.sockets.memory.matches.clear();
    let day = |run: &mut Table| recover(run, "a", Some(MatchKind::Daily)).seat.map(|it| it.day);
    assert_eq!(day(&mut run), Some(Some(Day::of(START))));
    run.clear(player, 2000);
    assert_eq!(day(&mut run), None);
}

#[test]
fn a_player_whose_seat_ran_out_gets_the_result_its_rating_and_its_review_until_it_is_seen() {
    let (mut table, [a, b]) = ranked(Memory::new(1));
    table.take_a_set(b);
    table.leave(b, Departure::Dropped);
    table.wait(30_000);
    assert!(table.end(a).is_some() && recover(&mut table, "a", None).missed.is_none());
    let Recovery { seat: None, missed: Some(deal) } =
        recover(&mut table, "b", Some(MatchKind::Ranked))
    else {
        panic!("a result, and no seat");
    };
    let (deal_id, round) = (deal.start.deal_id, RemoteSession::of_missed(deal).unwrap());
    assert_eq!(round.rating(), Some(RatingChange { before: 1500, after: 1338 }));
    assert!(round.snapshot().players[0].score == 1 && Review::of(round.record().unwrap()).is_ok());

    let memory = &mut table.sockets.memory;
    let is_kept = [json!("1"), json!(deal_id)].map(|id| {
        memory.rpc("b", START, "deal_seen", &json!({ "dealId": id }).to_string()).unwrap();
        hello(memory, "b", START)["hasMissedDeal"].take()
    });
    assert_eq!(is_kept, [true, false]);
}

#[test]
fn a_result_is_kept_for_a_line_that_had_died_unnoticed_and_for_no_other() {
    for is_alive in [true, false] {
        let (mut table, [a, b]) = Table::dealt("classic");
        table.answer_pings();
        table.say(a, "match_concede", "{}");
        table.wait(100);
        if is_alive {
            table.answer_pings();
        }
        table.wait(20_000);
        table.leave(b, Departure::Dropped);
        assert_eq!(recover(&mut table, "user1", None).missed.is_none(), is_alive);
    }
}

#[test]
fn a_result_is_kept_for_a_new_game_that_joins_before_the_old_ones_line_is_seen_to_be_dead() {
    let (mut table, [a, _]) = Table::dealt("classic");
    table.answer_pings();
    table.say(a, "match_concede", "{}");
    table.wait(100);
    table.join("user1");
    assert!(recover(&mut table, "user1", None).missed.is_some());
}
