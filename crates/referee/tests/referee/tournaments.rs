//! Tournaments, from the first entrant to the podium.

use serde_json::json;
use set3d_protocol::{
    ClaimVerdict, JoinMetadata, JoinRefusal,
    tournament::{TournamentPhase::*, TournamentState},
};
use set3d_referee::{Connection, Departure, MatchHandler, Tournament};

use crate::memory::{Memory, START, Table};

impl Table<Tournament> {
    fn enter(&mut self, count: usize) -> Vec<Connection> {
        let all = (0..count).map(|number| self.join(&format!("user{number}"))).collect();
        self.wait(600);
        all
    }

    /// Starts a round, and waits for its cards.
    fn start(&mut self, host: Connection) {
        self.say(host, "match_start_now", "{}");
        self.wait(4200);
    }

    /// The numbers of the users at each table in play.
    fn tables(&self) -> Vec<Vec<usize>> {
        let at = |table| {
            let seated = self.standings().entrants.iter().filter(|it| it.table == Some(table));
            Vec::from_iter(seated.map(|it| it.name[4..].parse().expect("a number")))
        };
        (1..=32).map(at).filter(|it| !it.is_empty()).collect()
    }

    fn points_of(&self, number: usize) -> u32 {
        self.standings()
            .entrants
            .iter()
            .find(|it| *it.name == format!("user{number}"))
            .expect("an entrant")
            .points
    }

    /// Kills the server, and opens the tournament again by its code.
    fn restart(self) -> Self {
        let (code, now) = (self.standings().code.clone(), self.now + 5000);
        let mut memory = self.sockets.memory;
        memory.ended = memory.matches.len();
        for user in ["user1", "user2"] {
            let found = memory.rpc(user, now, "room_find", &json!({ "code": code }).to_string());
            assert_eq!(found.expect("a match")["matchId"], format!("match{}", memory.ended + 1));
        }
        Self::open_as(memory, now)
    }
}

#[test]
fn only_its_host_starts_it_and_only_with_four() {
    let mut table = Table::tournament(3, 4, 1);
    let people = table.enter(3);
    table.start(people[0]);
    let fourth = table.join("user3");
    for (kind, data) in [
        ("match_start_now", "{}"),
        ("match_remove", r#"{"memberId":2}"#),
        ("match_hand_over", r#"{"memberId":4}"#),
        ("match_option", r#"{"locked":true}"#),
        ("match_pause", "{}"),
    ] {
        table.say(fourth, kind, data);
    }
    table.wait(5000);
    assert_eq!(
        (table.outcomes(people[0]), table.outcomes(fourth)),
        (vec![ClaimVerdict::Rejected], vec![ClaimVerdict::Rejected; 5])
    );
    let TournamentState { phase, held, locked, entrants, .. } = table.standings();
    assert_eq!((*phase, *held, *locked, entrants.len()), (Gathering, false, false, 4));
    table.start(people[0]);
    assert_eq!((table.standings().phase, table.tables().len()), (Playing, 1));
}

#[test]
fn places_at_a_table_give_twelve_points_down_to_none_and_equals_share() {
    let mut table = Table::tournament(1, 4, 1);
    let people = table.enter(4);
    table.start(people[0]);
    [0, 0, 0, 1, 2].into_iter().for_each(|who| table.take_a_set(people[who]));
    table.wait(300_000);
    assert_eq!([0, 1, 2, 3].map(|it| table.points_of(it)), [12, 6, 6, 0]);
    let places =
        Vec::from_iter(table.standings().standings().map(|(place, it)| (place, it.wins, it.sets)));
    assert_eq!(
        (table.standings().phase, places),
        (Finished, vec![(1, 1, 3), (2, 0, 1), (2, 0, 1), (4, 0, 0)])
    );
}

#[test]
fn winners_meet_winners_a_latecomer_is_seated_and_a_leaver_is_not() {
    let mut table = Table::tournament(3, 2, 1);
    let mut people = table.enter(4);
    table.start(people[0]);
    let first = table.tables();
    people.push(table.join("user4"));
    table.say(people[first[0][0]], "match_concede", "{}");
    table.leave(people[first[1][0]], Departure::Left);
    table.wait(1000);
    assert_eq!((table.standings().phase, table.standings().round), (Break, 2));
    table.wait(20_000);
    let mut second = table.tables();
    second.iter_mut().for_each(|it| it.sort());
    let mut expected = [vec![first[0][1], first[1][1]], vec![first[0][0], 4]];
    expected[0].sort();
    assert_eq!(second, expected);
}

#[test]
fn a_table_whose_players_vanish_holds_nobody_up() {
    let mut table = Table::tournament(1, 2, 1);
    let people = table.enter(6);
    table.say(people[0], "match_start_now", "{}");
    table.wait(100);
    let tables = table.tables();
    table.leave(people[tables[0][0]], Departure::Left);
    table.wait(5000);
    table.leave(people[tables[1][0]], Departure::Dropped);
    tables[2].iter().for_each(|&it| table.leave(people[it], Departure::Dropped));
    table.wait(31_000);
    assert_eq!(table.standings().phase, Finished);
    assert_eq!([tables[0][1], tables[1][1]].map(|it| table.points_of(it)), [12, 12]);
    assert_eq!(table.standings().entrants.iter().map(|it| it.deals).sum::<u32>(), 4);
}

#[test]
fn a_restart_deals_again_only_at_the_tables_that_were_in_play() {
    let mut table = Table::tournament(1, 2, 1);
    let people = table.enter(4);
    table.start(people[0]);
    let tables = table.tables();
    table.take_a_set(people[tables[0][1]]);
    table.say(people[tables[0][0]], "match_concede", "{}");
    table.take_a_set(people[tables[1][0]]);

    let mut table = table.restart();
    let people = table.enter(4);
    assert_eq!((table.standings().phase, table.points_of(tables[0][1])), (Break, 12));
    table.wait(25_000);
    assert_eq!((table.tables(), table.standings().deal), (vec![tables[1].clone()], 2));
    table.say(people[tables[1][0]], "match_concede", "{}");
    table.wait(100);
    let figures = |table: &Table<Tournament>| {
        Vec::from_iter(table.standings().entrants.iter().map(|it| (it.points, it.sets, it.deals)))
    };
    assert_eq!(figures(&table), [(12, 1, 1), (12, 0, 1), (0, 0, 1), (0, 0, 1)]);

    let mut later = table.restart();
    later.enter(1);
    assert_eq!((later.standings().phase, figures(&later)[0]), (Finished, (12, 1, 1)));
}

#[test]
fn sixty_four_play_sixteen_more_watch_and_twins_are_numbered() {
    let mut table = Table::tournament(1, 4, 1);
    let twin = || JoinMetadata { name: "Ana".to_owned().into(), ..JoinMetadata::default() };
    let all =
        Vec::from_iter((0..80).map(|it| table.try_join(&format!("user{it}"), twin()).unwrap()));
    assert_eq!(table.try_join("one more", twin()), Err(JoinRefusal::Full));
    table.say(all[70], "match_spectate", r#"{"spectate":false}"#);
    table.start(all[0]);
    let state = table.standings();
    assert_eq!(
        (state.standings().count(), state.entrants.iter().filter_map(|it| it.table).max()),
        (64, Some(16))
    );
    assert_eq!(
        (&*state.entrants[79].name, table.outcomes(all[70])),
        ("Ana 80", vec![ClaimVerdict::Rejected])
    );
}

#[test]
fn the_host_can_lock_remove_hold_and_hand_over() {
    let mut table = Table::tournament(2, 2, 1);
    let people = table.enter(5);
    table.say(people[0], "match_remove", r#"{"memberId":5}"#);
    table.say(people[0], "match_option", r#"{"locked":true}"#);
    table.say(people[0], "match_spectate", "{}");
    table.say(people[0], "match_hand_over", r#"{"memberId":2}"#);
    table.wait(600);
    assert!(!table.sockets.joined.contains(&people[4]));
    let refusals =
        ["user4", "stranger"].map(|user| table.referee.admits(user, &JoinMetadata::default()));
    assert_eq!(refusals, [Err(JoinRefusal::Removed), Err(JoinRefusal::Locked)]);

    table.say(people[0], "match_spectate", r#"{"spectate":false}"#);
    table.start(people[1]);
    table.say(people[1], "match_pause", "{}");
    table.wait(600_000);
    assert_eq!((table.standings().phase, table.standings().starts_in_ms), (Break, None));
    table.start(people[1]);
    assert_eq!(table.standings().phase, Playing);
}

#[test]
fn an_account_keeps_its_eight_latest_tournaments_and_a_bad_schedule_is_refused() {
    let mut memory = Memory::new(1);
    let mut create = |schedule| {
        memory.ended = memory.matches.len();
        let terms = json!({ "rules": { "preset": "classic" }, "schedule": schedule });
        memory.rpc("user0", START, "tournament_create", &terms.to_string())
    };
    for (rounds, size) in [(0, 4), (13, 4), (3, 1), (3, 5)] {
        assert_eq!(create(json!({ "rounds": rounds, "tableSize": size })), Err(3));
    }
    let codes = Vec::from_iter(
        (0..9).map(|_| create(json!({ "rounds": 1, "tableSize": 2 })).unwrap()["code"].clone()),
    );
    assert_eq!(memory.matches[0].rules.time_limit_seconds, 600.try_into().ok());
    let is_found = |memory: &mut Memory, code| {
        memory.rpc("b", START, "room_find", &json!({ "code": code }).to_string()).is_ok()
    };
    assert_eq!([&codes[0], &codes[1]].map(|code| is_found(&mut memory, code)), [false, true]);
    memory.rpc("user0", START, "account_delete", "{}").unwrap();
    assert!(!is_found(&mut memory, &codes[1]));
}

#[test]
fn a_command_that_is_sent_again_on_a_new_socket_counts_once() {
    let mut table = Table::tournament(2, 4, 1);
    let people = table.enter(4);
    table.start(people[0]);
    people[1..].iter().for_each(|&it| table.say(it, "match_concede", "{}"));
    table.leave(people[0], Departure::Dropped);
    let host = table.join("user0");
    table.send(host, r#"{"type":"match_start_now","seq":1}"#);
    table.wait(1000);
    assert_eq!(
        (table.standings().phase, table.outcomes(host)),
        (Break, vec![ClaimVerdict::Rejected])
    );
}
