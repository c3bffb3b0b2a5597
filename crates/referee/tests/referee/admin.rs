//! The operator's commands.

use serde_json::json;
use set3d_protocol::{CloseReason, ServerMessage, Unrated, daily::Day, nakama::http::Code};
use set3d_referee::admin;

use crate::{
    memory::{Memory, START, Table},
    ranked::{beat, hello, may_search, ranked, ranked_at},
};

const RIVALS: [&str; 5] = ["b", "c", "d", "e", "f"];

fn run(memory: &mut Memory, command: &str, player: &str) -> Result<Vec<String>, Code> {
    let command = json!({ command: { "player": player, "name": "Kind\nname" } });
    admin::run(memory, START, serde_json::from_value(command).expect("a command"))
        .map_err(|it| it.code)
}

/// A server on which `a` has beaten five rivals and cleared the Daily Challenge.
fn with_a_champion() -> Memory {
    let memory = RIVALS.into_iter().fold(Memory::new(1), |it, rival| beat(it, ["a", rival], START));
    let (mut table, player) = Table::daily(memory, "a", START);
    table.clear(player, 2000);
    table.sockets.memory
}

fn names(memory: &Memory) -> Vec<&str> {
    memory.boards.values().flat_map(|board| board.values()).map(|it| &*it.name).collect()
}

fn rating(memory: &mut Memory, user: &str) -> i64 {
    hello(memory, user, START)["rating"].as_i64().expect("a rating")
}

#[test]
fn a_ban_empties_the_boards_and_shuts_every_door_until_it_is_lifted() {
    let mut memory = with_a_champion();
    let boards = memory.boards.clone();
    (0..2).for_each(|_| _ = run(&mut memory, "ban", "a").unwrap());
    assert!(names(&memory).is_empty() && !may_search(&mut memory, "a", START, "quick"));
    memory.rpc("b", START, "room_create", r#"{"preset":"quick"}"#).unwrap();
    let mut room = Table::open(memory, START);
    let banned = room.join("a");
    assert_eq!(
        Vec::from_iter(room.heard(banned)),
        [&ServerMessage::Closed { reason: CloseReason::Banned }]
    );

    let memory = &mut room.sockets.memory;
    run(memory, "unban", "a").unwrap();
    assert!(memory.boards == boards && may_search(memory, "a", START, "ranked"));
}

#[test]
fn a_ban_during_a_match_or_a_run_keeps_its_result_off_the_boards() {
    let (mut table, [a, _]) = ranked(Memory::new(1));
    table.sockets.memory.rpc("a", START, "link_create", "").unwrap();
    run(&mut table.sockets.memory, "ban", "a").unwrap();
    table.clear(a, 2000);
    assert_eq!(table.end(a).unwrap().unrated, Some(Unrated::Disallowed));

    let (mut table, player) = Table::daily(Memory::new(1), "a", START);
    run(&mut table.sockets.memory, "ban", "a").unwrap();
    table.clear(player, 2000);
    assert!(table.sockets.memory.boards[&Day::of(START).board()].is_empty());
}

#[test]
fn a_new_name_is_on_the_boards_at_once_and_at_every_table_after() {
    let mut memory = with_a_champion();
    run(&mut memory, "rename", "a").unwrap();
    assert_eq!(names(&memory), ["Kind name"; 2]);
    assert!(run(&mut memory, "show", "Kind name").unwrap()[0].starts_with("a: rating"));
    assert_eq!(run(&mut memory, "show", "Nobody"), Err(Code::NOT_FOUND));
    let (table, [_, b]) = ranked(memory);
    assert_eq!(&*table.lobby(b).players[0].identity.name, "Kind name");
}

#[test]
fn a_void_gives_each_victim_back_exactly_what_was_taken_and_only_once() {
    let memory = (0..60).fold(with_a_champion(), |it, _| beat(it, ["a", "b"], START));
    let mut memory = beat(memory, ["c", "z"], START);
    let history = hello(&mut memory, "c", START)["history"].take();
    let won_elsewhere = history[2].as_i64().unwrap() - history[1].as_i64().unwrap();
    assert_eq!(run(&mut memory, "void", "a").unwrap(), ["a starts again; matches taken back: 65"]);
    for again in ["a", "b"] {
        run(&mut memory, "void", again).unwrap();
    }
    assert_eq!(["a", "b", "d"].map(|user| rating(&mut memory, user)), [1500; 3]);
    assert!(
        (rating(&mut memory, "c") - 1500 - won_elsewhere).abs() <= 1 && names(&memory).is_empty()
    );
}

#[test]
fn a_season_empties_the_ladder_and_halves_each_lead_until_the_next_match_returns_to_it() {
    let mut memory = with_a_champion();
    let lead = rating(&mut memory, "a") - 1500;
    assert_eq!(run(&mut memory, "season", "").unwrap(), ["season 2 has begun"]);
    assert!(
        memory.boards["ranked"].is_empty()
            && (rating(&mut memory, "a") - 1500 - lead / 2).abs() <= 1
    );
    let (mut table, [a, _]) = ranked_at(memory, ["a", "z"], START);
    table.clear(a, 2000);
    let memory = &mut table.sockets.memory;
    assert_eq!(i64::from(memory.boards["ranked"]["a"].score), rating(memory, "a"));
}
