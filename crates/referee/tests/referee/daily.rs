//! The Daily Challenge.

use serde_json::{Value, json};
use set3d_protocol::{
    CloseReason, JoinMetadata, JoinRefusal, ServerMessage,
    daily::{Day, RunResult, Verdict},
    nakama::http::Code,
};
use set3d_referee::{Connection, Departure, MatchHandler};
use set3d_rules::Deck;

use crate::memory::{Memory, START, Table};

const DAY: u64 = 86_400_000;
const MIDNIGHT: u64 = START - START % DAY + DAY;

fn clear(table: &mut Table, player: Connection, every_ms: u64) -> RunResult {
    table.clear(player, every_ms);
    table.end(player).and_then(|end| end.daily).expect("a result")
}

fn play(memory: Memory, user: &str, now: u64) -> Memory {
    let (mut table, player) = Table::daily(memory, user, now);
    clear(&mut table, player, 2000);
    table.sockets.memory
}

fn status(memory: &mut Memory, now: u64) -> Value {
    memory.rpc("a", now, "daily_status", "").expect("a report")
}

#[test]
fn a_day_has_one_deal_whose_seed_is_never_told_and_the_next_day_another() {
    let (mut first, a) = Table::daily(Memory::new(1), "a", START);
    let board = first.state(a).board.clone();
    clear(&mut first, a, 2000);
    let end = first.end(a).unwrap().clone();
    assert_eq!((end.seed, end.dealt.len()), (None, 81));
    assert_ne!(Deck::shuffled(Day::of(START).offline_seed()).cards(), end.dealt);

    let (second, b) = Table::daily(first.sockets.memory, "b", MIDNIGHT - 1);
    assert_eq!(second.state(b).board, board);
    let (mut third, c) = Table::daily(second.sockets.memory, "c", MIDNIGHT);
    assert_ne!(third.state(c).board, board);
    assert_eq!(third.try_join("a", JoinMetadata::default()), Err(JoinRefusal::NotInvited));
}

#[test]
fn the_time_is_the_servers_with_ten_seconds_for_each_wrong_claim_and_counts_once() {
    let (mut table, player) = Table::daily(Memory::new(1), "a", START);
    table.wait(1000);
    (0..2).for_each(|_| table.claim(player, table.not_a_set(player)));
    let result = clear(&mut table, player, 2000);
    let time_ms = (table.now - 50 - (START + 1000)) as u32 + 20_000;
    assert_eq!(result, RunResult { verdict: Verdict::Ranked, time_ms, wrong_claims: 2, ..result });

    let memory = &mut table.sockets.memory;
    assert_eq!(memory.boards[&Day::of(START).board()]["a"].score, time_ms);
    assert_eq!(
        memory.rpc("a", MIDNIGHT - 1, "daily_start", "{}"),
        Err(Code::FAILED_PRECONDITION.0)
    );
    let tomorrow = json!({ "day": Day::of(MIDNIGHT) }).to_string();
    assert_eq!(memory.rpc("b", START, "daily_start", &tomorrow), Err(Code::FAILED_PRECONDITION.0));
}

#[test]
fn a_run_that_is_too_fast_or_given_up_is_not_ranked_and_is_still_the_one_attempt() {
    let (mut fast, player) = Table::daily(Memory::new(1), "a", START);
    assert_eq!(clear(&mut fast, player, 500).verdict, Verdict::TooFast);
    let (mut quitter, player) = Table::daily(fast.sockets.memory, "b", START);
    quitter.say(player, "match_concede", "{}");
    quitter.wait(50);
    assert_eq!(quitter.end(player).unwrap().dealt.len(), quitter.state(player).board.len());

    let memory = &mut quitter.sockets.memory;
    assert!(memory.boards[&Day::of(START).board()].is_empty());
    assert!(["a", "b"].iter().all(|user| memory.rpc(user, START, "daily_start", "{}").is_err()));
}

#[test]
fn a_run_resumes_with_its_clock_running_and_counts_for_the_day_it_began() {
    let (mut table, player) = Table::daily(Memory::new(1), "a", MIDNIGHT - 10_000);
    table.wait(2000);
    table.take_a_set(player);
    let board = table.state(player).board.clone();
    table.leave(player, Departure::Left);
    assert_eq!(table.referee.next_deadline(), None);

    let (mut table, player) = Table::daily(table.sockets.memory, "a", MIDNIGHT + 600_000);
    assert_eq!((&table.state(player).board, table.state(player).clock_ms), (&board, 609_000));
    assert!(clear(&mut table, player, 1000).time_ms > 609_000);
    let memory = &mut table.sockets.memory;
    assert_eq!(Vec::from_iter(memory.boards.keys()), [&Day::of(START).board(), "ranked"]);
    assert_eq!(status(memory, MIDNIGHT + 700_000)["result"], Value::Null);
}

#[test]
fn an_unfinished_run_lapses_with_its_day() {
    let mut memory = Table::daily(Memory::new(1), "a", START).0.sockets.memory;
    assert_eq!(
        [MIDNIGHT - 1, MIDNIGHT].map(|now| status(&mut memory, now)["running"].take()),
        [json!(Day::of(START)), Value::Null]
    );
}

#[test]
fn a_second_match_takes_the_run_over_and_the_first_shows_nothing_more() {
    let (mut first, old) = Table::daily(Memory::new(1), "a", START);
    let (second, _) = Table::daily(
        std::mem::replace(&mut first.sockets.memory, Memory::new(2)),
        "a",
        START + 500,
    );
    first.sockets.memory = second.sockets.memory;
    let heard = first.heard(old).count();
    first.take_a_set(old);
    assert_eq!(
        Vec::from_iter(first.heard(old).skip(heard)),
        [&ServerMessage::Closed { reason: CloseReason::Replaced }]
    );
}

#[test]
fn a_streak_grows_by_the_day_and_ends_with_a_missed_one_and_old_boards_go() {
    let mut memory =
        (0..3).fold(Memory::new(1), |memory, day| play(memory, "a", START + day * DAY));
    assert_eq!(
        [2, 3, 4].map(|day| status(&mut memory, START + day * DAY)["streak"].take()),
        [3, 3, 0]
    );
    let mut memory = (8..13).fold(memory, |memory, day| play(memory, "a", START + day * DAY));
    assert_eq!(status(&mut memory, START + 12 * DAY)["streak"], 5);
    assert_eq!(
        Vec::from_iter(memory.boards.into_keys())[..7],
        [1, 2, 8, 9, 10, 11, 12].map(|day| Day::of(START + day * DAY).board())
    );
}

#[test]
fn a_time_that_a_crash_of_release_841968a_kept_off_the_leaderboard_reaches_it() {
    let (mut memory, board) = (play(Memory::new(1), "a", START), Day::of(START).board());
    let (_, run) = memory.objects.iter_mut().find(|(key, _)| key.key == "run").unwrap();
    run.value = run.value.replacen('{', r#"{"isUnposted":true,"#, 1);
    memory.boards.insert(board.clone(), Default::default());
    assert_eq!(
        status(&mut memory, START + 100_000)["result"]["timeMs"],
        memory.boards[&board]["a"].score
    );
}

#[test]
fn a_clock_that_is_wrong_by_a_year_costs_no_board_deal_result_or_streak() {
    for wrong in [START + 365 * DAY, START - 365 * DAY] {
        let memory = play(Memory::new(1), "a", START - DAY);
        let (mut first, player) = Table::daily(memory, "a", START);
        let (deal, result) = (first.state(player).board.clone(), clear(&mut first, player, 2000));
        let memory = play(first.sockets.memory, "a", wrong);
        let memory = Table::daily(memory, "b", wrong).0.sockets.memory;

        let (mut corrected, player) = Table::daily(memory, "b", START + 600_000);
        assert_eq!(corrected.state(player).board, deal);
        let memory = &mut corrected.sockets.memory;
        assert_eq!(memory.boards[&Day::of(START).board()]["a"].score, result.time_ms);
        let (today, tomorrow) = (status(memory, START + 600_000), status(memory, START + DAY));
        assert_eq!((&today["result"], &today["streak"]), (&json!(result), &json!(2)));
        assert_eq!((&tomorrow["result"], &tomorrow["streak"]), (&Value::Null, &json!(2)));
    }
}

#[test]
fn a_run_that_is_resumed_after_the_clock_was_set_back_keeps_its_time() {
    let (mut table, player) = Table::daily(Memory::new(1), "a", START);
    table.wait(20_950);
    table.take_a_set(player);
    let (table, player) = Table::daily(table.sockets.memory, "a", START - 60_000);
    assert_eq!(table.state(player).clock_ms, 19_950);
}

#[test]
fn a_player_whose_line_died_at_the_last_claim_comes_back_to_the_result() {
    let (mut table, player) = Table::daily(Memory::new(1), "a", START);
    let result = clear(&mut table, player, 2000);
    table.wait(29_000);
    let back = table.join("a");
    assert_eq!(table.end(back).unwrap().daily, Some(result));
    table.wait(1000);
    assert_eq!(table.referee.next_deadline(), None);
}
