//! Who plays, when, and by what rules.

use set3d_protocol::{
    ClaimVerdict, CloseReason, JoinMetadata, JoinRefusal, LobbyPhase::*, Queue, ServerMessage,
};
use set3d_referee::{Departure, MatchHandler};

use crate::{
    claims::tag,
    memory::{Memory, Table},
};

#[test]
fn a_room_deals_once_two_are_in_it_and_all_have_stayed_ready() {
    let mut table = Table::room("classic", 1);
    let host = table.join("user0");
    table.get_ready(&[host]);
    assert_eq!(table.lobby(host).phase, Waiting);

    let guest = table.join("guest");
    table.say(guest, "match_ready", "{}");
    table.wait(2000);
    assert_eq!((table.lobby(host).phase, table.lobby(host).starts_in_ms), (Countdown, Some(3000)));
    let latecomer = table.join("latecomer");
    table.wait(5000);
    assert_eq!(table.lobby(host).phase, Waiting);

    table.get_ready(&[latecomer]);
    assert_eq!((table.lobby(host).phase, table.state(host).clock_ms), (Playing, -1000));
    assert_eq!(table.state(host).scores.get(tag(2)), Some(0));
}

#[test]
fn a_rematch_needs_everyone_and_seats_whoever_came_meanwhile() {
    let (mut table, [first, second]) = Table::dealt("classic");
    let third = table.join("third");
    assert_eq!(
        (table.lobby(third).spectators, &table.state(third).board),
        (1, &table.state(first).board)
    );
    table.take_a_set(third);
    assert_eq!(table.outcomes(third), [ClaimVerdict::Rejected]);

    let board = table.state(first).board.clone();
    table.say(first, "match_concede", "{}");
    table.get_ready(&[]);
    table.get_ready(&[first, second]);
    assert_eq!((table.lobby(third).phase, table.lobby(third).players.len()), (Waiting, 3));
    table.get_ready(&[third]);
    assert_eq!(table.lobby(third).phase, Playing);
    assert_ne!(table.state(first).board, board);
}

#[test]
fn a_room_has_eight_seats_and_sixteen_places_to_watch_from() {
    let mut table = Table::room("hardcore", 1);
    let watching = JoinMetadata { spectate: "true".into(), ..JoinMetadata::default() };
    let watcher = table.try_join("watcher", watching).unwrap();
    let others: Vec<_> = (0..23).map(|it| table.join(&it.to_string())).collect();
    assert_eq!(table.try_join("one more", JoinMetadata::default()), Err(JoinRefusal::Full));
    assert_eq!((table.lobby(watcher).players.len(), table.lobby(watcher).spectators), (8, 16));

    table.say(others[2], "match_spectate", "{}");
    table.wait(50);
    assert_eq!(&*table.lobby(watcher).player(tag(2)).unwrap().identity.name, "8");
}

#[test]
fn only_the_host_changes_the_rules_and_everyone_has_to_agree_again() {
    let mut table = Table::room("classic", 1);
    let (guest, host) = (table.join("guest"), table.join("user0"));
    let relaxed = r#"{"preset":"Relaxed","overrides":{"timed":true,"timeLimitSec":90}}"#;
    table.say(guest, "match_ready", "{}");
    table.say(guest, "match_rules", relaxed);
    table.wait(50);
    assert_eq!(
        (&*table.lobby(host).preset, table.outcomes(guest)),
        ("classic", vec![ClaimVerdict::Rejected])
    );

    table.say(host, "match_rules", relaxed);
    table.wait(50);
    let lobby = table.lobby(guest);
    assert_eq!(
        (lobby.rules.initial_board_size.cards(), lobby.rules.time_limit_seconds),
        (15, 90.try_into().ok())
    );
    assert!(!lobby.players[0].ready);

    table.leave(host, Departure::Left);
    assert_eq!(table.lobby(guest).host, Some(tag(0)));
}

#[test]
fn a_matched_game_is_for_those_matched_and_starts_without_one_who_never_comes() {
    let mut table = Table::matched(Memory::new(1), Queue::Quick, &["a", "b", "c"]);
    assert_eq!(table.try_join("d", JoinMetadata::default()), Err(JoinRefusal::NotInvited));
    let newer = JoinMetadata { protocol: "2".into(), ..JoinMetadata::default() };
    assert_eq!(table.try_join("a", newer), Err(JoinRefusal::Incompatible));
    let [a, _] = ["a", "b"].map(|user| table.join(user));
    table.wait(9900);
    assert_eq!(table.lobby(a).phase, Waiting);
    table.wait(3200);
    assert_eq!((table.lobby(a).phase, &*table.lobby(a).preset), (Playing, "quick"));

    let mut table = Table::matched(Memory::new(1), Queue::Quick, &["a", "b"]);
    let a = table.join("a");
    table.wait(10_000);
    assert_eq!(
        table.heard(a).next_back(),
        Some(&ServerMessage::Closed { reason: CloseReason::NotEnoughPlayers })
    );
}

#[test]
fn a_match_that_is_empty_or_idle_ends_and_frees_its_code() {
    let holds_code =
        |table: &Table| table.sockets.memory.objects.keys().any(|key| key.collection == "rooms");
    let mut unvisited = Table::room("classic", 1);
    assert!(holds_code(&unvisited));
    unvisited.wait(30_000);

    let (mut left, players) = Table::dealt::<2>("classic");
    players.into_iter().for_each(|player| left.leave(player, Departure::Left));

    let (mut idle, _) = Table::dealt::<2>("classic");
    idle.wait(29 * 60_000);
    assert!(idle.referee.next_deadline().is_some());
    idle.wait(60_000);

    for table in [unvisited, left, idle] {
        assert!(table.referee.next_deadline().is_none() && !holds_code(&table));
    }
}

#[test]
fn spectators_cannot_keep_players_out() {
    let mut table = Table::room("classic", 1);
    let watching = JoinMetadata { spectate: "true".into(), ..JoinMetadata::default() };
    let admitted = (0..24).filter(|it| table.try_join(&it.to_string(), watching.clone()).is_ok());
    assert_eq!(admitted.count(), 16);
    let player = table.join("player");
    table.say(player, "match_spectate", "{}");
    table.wait(50);
    assert_eq!(table.lobby(player).players.len(), 1);
}
