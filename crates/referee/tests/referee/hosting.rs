//! Running a room for an evening.

use set3d_protocol::{
    ClaimVerdict::{Rejected, TooLate, Valid},
    JoinMetadata, JoinRefusal,
    LobbyPhase::*,
    Name, ServerMessage,
};
use set3d_referee::{Connection, Departure};
use set3d_session::online::Room;

use crate::{
    claims::tag,
    memory::{Memory, START, Table},
};

impl Table {
    fn order(&mut self, by: Connection, kind: &str, data: &str) {
        self.say(by, kind, data);
        self.wait(50);
    }

    fn evening(&self, of: Connection) -> Vec<(&str, u32, u32, u32)> {
        self.lobby(of).standings.iter().map(|it| (&*it.name, it.wins, it.sets, it.deals)).collect()
    }

    fn chat(&self, of: Connection) -> Vec<&str> {
        self.heard(of)
            .filter_map(|it| {
                if let ServerMessage::Chat { text, .. } = it { Some(&**text) } else { None }
            })
            .collect()
    }
}

#[test]
fn a_host_who_only_directs_deals_to_the_ready_and_the_idle_go_to_the_back_of_the_line() {
    let mut table = Table::room("classic", 1);
    let host = table.join("user0");
    table.order(host, "match_spectate", "{}");
    let people = Vec::from_iter((1..=9).map(|it| table.join(&format!("user{it}"))));
    table.get_ready(&people[..1]);
    table.order(host, "match_start_now", "{}");
    assert_eq!(table.outcomes(host), [Rejected]);
    table.get_ready(&people[1..7]);
    table.order(host, "match_start_now", "{}");
    table.wait(4100);
    let lobby = table.lobby(host);
    let waiting =
        Vec::from_iter(lobby.watchers.iter().filter(|it| it.wants_seat).map(|it| &*it.name));
    assert_eq!((lobby.phase, lobby.players.len(), waiting), (Playing, 7, vec!["user9", "user8"]));

    people[..6].iter().for_each(|&it| table.order(it, "match_concede", "{}"));
    assert_eq!(&*table.lobby(host).players[7].identity.name, "user9");
}

#[test]
fn standings_survive_a_rejoin_and_start_afresh_once_the_evening_is_won() {
    let (mut table, [ana, ben]) = Table::dealt("classic");
    table.order(ana, "match_option", r#"{"firstTo":2}"#);
    [ben, ben, ana].into_iter().for_each(|it| table.take_a_set(it));
    table.leave(ben, Departure::Left);
    let ben = table.join("user1");
    assert_eq!(table.evening(ben), [("user0", 1, 1, 1), ("user1", 0, 2, 1)]);
    assert_eq!(table.lobby(ben).champion(), None);

    table.get_ready(&[ana, ben]);
    table.order(ben, "match_concede", "{}");
    assert_eq!(table.lobby(ben).champion().map(|it| &*it.name), Some("user0"));
    table.get_ready(&[ana, ben]);
    table.order(ana, "match_concede", "{}");
    assert_eq!(table.evening(ben), [("user1", 1, 0, 1), ("user0", 0, 0, 1)]);
    table.order(ana, "match_reset", "{}");
    assert_eq!(table.evening(ben), []);
}

#[test]
fn a_lock_lets_back_only_those_who_have_been_in_and_a_removal_concedes() {
    let (mut table, [host, ben, cleo]) = Table::dealt("classic");
    table.order(host, "match_option", r#"{"locked":true}"#);
    table.leave(ben, Departure::Left);
    table.order(host, "match_remove", r#"{"playerId":"player_2"}"#);
    assert!(!table.sockets.joined.contains(&cleo));
    assert_eq!(table.end(host).unwrap().winners, [tag(0)]);
    let refusals =
        ["user1", "user2", "new"].map(|it| table.try_join(it, JoinMetadata::default()).err());
    assert_eq!(refusals, [None, Some(JoinRefusal::Removed), Some(JoinRefusal::Locked)]);
}

#[test]
fn twins_are_told_apart_and_keep_their_names() {
    let mut table = Table::room("classic", 1);
    let named = |name| JoinMetadata { name: Name::new(name), ..JoinMetadata::default() };
    let [first, second] =
        [("a", "Ana"), ("b", "ana")].map(|(user, name)| table.try_join(user, named(name)).unwrap());
    table.get_ready(&[first, second]);
    table.leave(first, Departure::Left);
    table.try_join("c", named("Ana")).unwrap();
    table.try_join("a", named("Ana")).unwrap();
    table.wait(50);
    let names = Vec::from_iter(table.lobby(second).players.iter().map(|it| &*it.identity.name));
    assert_eq!(names, ["ana 2", "Ana 3", "Ana"]);
}

#[test]
fn an_ai_plays_at_its_tiers_pace_and_gives_its_seat_to_a_person() {
    let mut table = Table::room("classic", 1);
    let host = table.join("user0");
    table.order(host, "match_add_ai", r#"{"level":"Medium"}"#);
    table.get_ready(&[host]);
    table.wait(300_000);
    let end = table.end(host).unwrap();
    let times = Vec::from_iter(table.results(host).iter().map(|it| it.at_ms));
    assert_eq!((&end.winners[..], table.evening(host)[0].0), (&[tag(1)][..], "Medium AI"));
    assert!(times.len() > 20 && times.windows(2).all(|it| it[1] - it[0] >= 2400), "{times:?}");

    (0..7).for_each(|_| table.order(host, "match_add_ai", r#"{"level":"Easy"}"#));
    assert_eq!(table.outcomes(host).last(), Some(&Rejected));
    let guest = table.join("guest");
    let ais = table.lobby(guest).players.iter().filter(|it| it.identity.ai.is_some()).count();
    assert_eq!((ais, table.lobby(guest).spectators), (6, 0));

    table.get_ready(&[host, guest]);
    [host, guest].into_iter().for_each(|it| table.order(it, "match_concede", "{}"));
    assert_eq!(table.lobby(host).phase, Waiting);
}

#[test]
fn a_handicap_is_a_wait_on_each_new_board() {
    let (mut table, [ana, ben]) = Table::dealt("classic");
    table.order(ana, "match_handicap", r#"{"playerId":"player_0","seconds":5}"#);
    table.order(ben, "match_concede", "{}");
    table.get_ready(&[ana, ben]);
    assert_eq!(table.state(ana).locks_ms.get(tag(0)), Some(5000));
    let first = table.a_set(ana);
    table.take_a_set(ana);
    table.take_a_set(ben);
    table.claim(ana, first);
    table.wait(5000);
    table.take_a_set(ana);
    table.wait(400);
    table.take_a_set(ana);
    assert_eq!(table.outcomes(ana), [Rejected, Valid, TooLate, Rejected, Valid]);
}

#[test]
fn a_pause_stops_every_clock_and_ends_with_three_seconds_warning() {
    let (mut table, [ana, ben]) = Table::dealt("quick");
    table.order(ben, "match_pause", "{}");
    table.order(ana, "match_option", r#"{"pause":true}"#);
    table.order(ben, "match_pause", "{}");
    let stopped_at = table.state(ana).clock_ms;
    table.wait(600_000);
    table.order(ana, "match_pause", r#"{"paused":false}"#);
    table.wait(2500);
    table.take_a_set(ben);
    assert!(table.state(ana).resuming && table.end(ana).is_none());
    table.wait(500);
    assert_eq!((table.state(ana).paused_by, table.state(ana).clock_ms), (None, stopped_at));
    table.take_a_set(ben);
    assert_eq!(table.outcomes(ben), [Rejected, Rejected, Valid]);
}

#[test]
fn chat_is_limited_and_a_listed_room_has_none_except_on_a_lan() {
    let (mut table, [host, ben]) = Table::dealt("classic");
    (0..7).for_each(|it| table.order(ben, "match_chat", &format!(r#"{{"text":"{it}"}}"#)));
    table.order(host, "match_chat", &format!(r#"{{"text":"{}"}}"#, "ż".repeat(101)));
    assert_eq!(table.sockets.memory.listing, None);
    table.order(host, "match_option", r#"{"listed":true}"#);
    table.order(host, "match_option", r#"{"chat":true}"#);
    table.order(host, "match_chat", r#"{"text":"hello"}"#);
    assert_eq!(table.chat(ben), ["0", "1", "2", "3", "4"]);
    assert_eq!(
        table.sockets.memory.listing.as_ref().map(|it| (it.players, it.playing)),
        Some((2, true))
    );

    let mut memory = Memory::new(1);
    memory.is_on_lan = true;
    memory.rpc("user0", START, "room_create", r#"{"preset":"classic"}"#).unwrap();
    let mut table = Table::open(memory, START);
    let host = table.join("user0");
    table.order(host, "match_chat", r#"{"text":"hello"}"#);
    assert!(table.sockets.memory.listing.is_some() && table.chat(host) == ["hello"]);
}

#[test]
fn whoever_wants_a_seat_at_a_full_table_knows_their_place_in_line() {
    let mut table = Table::room("classic", 1);
    let people = Vec::from_iter((0..10).map(|it| table.join(&format!("user{it}"))));
    let place_of = |table: &Table, who| {
        let mut room = Room::default();
        table.heard(who).for_each(|it| _ = room.receive(it.clone()));
        room.seats_to_wait_for()
    };
    assert_eq!([7, 8, 9].map(|it| place_of(&table, people[it])), [None, Some(1), Some(2)]);
    table.order(people[8], "match_spectate", "{}");
    assert_eq!([8, 9].map(|it| place_of(&table, people[it])), [None, Some(1)]);
    table.order(people[8], "match_spectate", r#"{"spectate":false}"#);
    assert_eq!(place_of(&table, people[8]), Some(1));
}
