//! Losing the connection, and coming back.

use set3d_protocol::{CloseReason, LobbyPhase, MemberId, ServerMessage};
use set3d_referee::Departure;
use set3d_session::online::Room;

use crate::{claims::tag, memory::Table};

#[test]
fn a_dropped_player_returns_within_thirty_seconds_to_the_present_state() {
    let (mut table, [stayer, dropper]) = Table::dealt("classic");
    table.take_a_set(dropper);
    table.leave(dropper, Departure::Dropped);
    assert!(!table.lobby(stayer).players[1].connected);
    table.take_a_set(stayer);
    table.wait(29_900);

    let back = table.join("user1");
    assert_eq!(
        table.heard(back).next(),
        Some(&ServerMessage::Welcome {
            player_id: Some(tag(1)),
            last_seq: 3,
            member_id: MemberId(2)
        })
    );
    assert_eq!(table.state(back).board, table.state(stayer).board);
    assert!(
        matches!(table.heard(back).nth(1), Some(ServerMessage::Start(start)) if start.moves.len() == 2)
    );
    table.wait(60_000);
    table.take_a_set(back);
    assert_eq!(table.state(stayer).scores.get(tag(1)), Some(2));
}

#[test]
fn after_thirty_seconds_the_seat_is_conceded_and_the_others_play_on() {
    let (mut table, [stayer, first, second]) = Table::dealt("classic");
    table.take_a_set(first);
    table.leave(first, Departure::Dropped);
    table.wait(30_000);
    assert!(table.end(stayer).is_none() && table.lobby(stayer).players.len() == 2);
    table.leave(second, Departure::Left);
    assert_eq!(table.end(stayer).unwrap().winners, [tag(0)]);
}

#[test]
fn a_player_who_was_away_at_the_end_comes_back_to_the_result() {
    let (mut table, [stayer, dropper]) = Table::dealt("classic");
    table.leave(dropper, Departure::Dropped);
    table.leave(stayer, Departure::Left);
    let back = table.join("user1");
    assert_eq!(table.end(back).unwrap().winners, [tag(1)]);
}

#[test]
fn a_rematch_waits_for_a_held_seat_and_a_room_tells_the_result_even_after_it_is_given_up() {
    let (mut table, [first, second, dropper]) = Table::dealt("classic");
    table.leave(dropper, Departure::Dropped);
    [first, second].into_iter().for_each(|player| table.say(player, "match_concede", "{}"));
    table.wait(50);
    table.get_ready(&[first, second]);
    assert_eq!(table.lobby(first).phase, LobbyPhase::Waiting);
    table.wait(27_000);
    assert_eq!(table.lobby(first).phase, LobbyPhase::Countdown);
    let back = table.join("user2");
    assert_eq!(table.end(back).unwrap().winners, [tag(2)]);
}

#[test]
fn one_players_seat_running_out_does_not_cut_anothers_hold_short() {
    let (mut table, [quitter, unlucky]) = Table::dealt("classic");
    table.leave(quitter, Departure::Dropped);
    table.wait(29_000);
    table.leave(unlucky, Departure::Dropped);
    table.wait(29_000);
    let back = table.join("user1");
    assert_eq!(table.end(back).unwrap().winners, [tag(1)]);
}

#[test]
fn a_claim_is_judged_even_if_its_player_has_gone_by_the_tick() {
    let (mut table, [stayer, leaver, _]) = Table::dealt("classic");
    table.claim(leaver, table.a_set(leaver));
    table.leave(leaver, Departure::Left);
    assert_eq!(table.state(stayer).scores.get(tag(1)), Some(1));
}

#[test]
fn a_player_who_leaves_has_conceded_even_if_they_are_back_by_the_tick() {
    let (mut table, [stayer, leaver, other]) = Table::dealt("classic");
    table.leave_between_ticks(leaver, Departure::Left);
    let back = table.join("user1");
    let mut room = Room::default();
    table.heard(back).for_each(|message| _ = room.receive(message.clone()).unwrap());
    assert!(room.round().unwrap().as_if_left().is_none(), "it would be a second loss");
    table.leave(other, Departure::Left);
    assert_eq!(table.end(stayer).unwrap().winners, [tag(0)]);
}

#[test]
fn a_second_socket_takes_the_seat_over_from_the_first() {
    let (mut table, [other, old]) = Table::dealt("classic");
    let new = table.join("user1");
    assert_eq!(
        table.heard(old).next_back(),
        Some(&ServerMessage::Closed { reason: CloseReason::Replaced })
    );
    table.leave(old, Departure::Left);
    table.take_a_set(new);
    assert!(table.end(other).is_none() && table.state(other).scores.get(tag(1)) == Some(1));
}
