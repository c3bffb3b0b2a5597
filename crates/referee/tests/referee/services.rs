//! RPCs and tickets.

use serde_json::json;
use set3d_protocol::nakama::http::Code;
use set3d_referee::{
    Storefront,
    services::{Caller, Ticket, ticket},
};

use crate::memory::{Memory, START};

#[test]
fn a_room_is_found_by_its_code_as_people_type_it_until_its_match_is_gone() {
    let mut memory = Memory::new(1);
    let room = memory.rpc("host", START, "room_create", r#"{"preset":"quick"}"#).unwrap();
    let code = room["code"].as_str().unwrap();
    let typed =
        json!({ "code": format!(" {}-{}\n", &code[..2], &code[2..]).to_lowercase() }).to_string();
    assert_eq!(
        memory.rpc("guest", START, "room_find", &typed),
        Ok(json!({ "matchId": room["matchId"] }))
    );

    memory.matches.clear();
    assert_eq!(memory.rpc("guest", START, "room_find", &typed), Err(Code::NOT_FOUND.0));
    assert!(memory.objects.keys().all(|key| key.collection != "rooms"));
}

#[test]
fn rules_that_cannot_be_played_make_no_room() {
    let mut memory = Memory::new(1);
    let overrides = [
        json!({ "initialBoardSize": 13 }),
        json!({ "penaltyMode": "Death" }),
        json!({ "timed": true }),
        json!({ "timeLimitSec": 86_401 }),
        json!({ "timePenaltySec": 3601 }),
        json!({ "seed": 1 }),
    ];
    let payloads = overrides.map(|it| json!({ "preset": "classic", "overrides": it }));
    for payload in payloads.into_iter().chain([json!({ "preset": "fast" }), json!([])]) {
        assert_eq!(
            memory.rpc("host", START, "room_create", &payload.to_string()),
            Err(Code::INVALID_ARGUMENT.0),
            "{payload}"
        );
    }
    assert!(memory.matches.is_empty() && memory.objects.is_empty());
}

#[test]
fn one_account_has_eight_rooms_open_at_most() {
    let mut memory = Memory::new(1);
    let create =
        |memory: &mut Memory, user| memory.rpc(user, START, "room_create", r#"{"preset":"quick"}"#);
    assert_eq!((0..12).filter(|_| create(&mut memory, "host").is_ok()).count(), 8);
    assert_eq!(create(&mut memory, "host"), Err(Code::RESOURCE_EXHAUSTED.0));
    assert!(create(&mut memory, "another").is_ok());
    memory.matches.clear();
    assert!(create(&mut memory, "host").is_ok());
}

#[test]
fn a_payload_is_refused_from_one_byte_past_its_limit() {
    let receipt = r#"{"store":"apple","receipt":"x"}"#;
    for (id, payload, limit) in [("hello", "{}", 1 << 10), ("purchase_validate", receipt, 64 << 10)]
    {
        let is_refused = |length: usize| {
            let padded = payload.to_owned() + &" ".repeat(length - payload.len());
            Memory::new(1).rpc("a", START, id, &padded) == Err(Code::INVALID_ARGUMENT.0)
        };
        assert_eq!([limit, limit + 1].map(is_refused), [false, true], "{id}");
    }
}

#[test]
fn each_costly_request_has_its_own_rate() {
    for (id, payload, burst, every_ms) in [
        ("daily_start", "{}", 10, 3000),
        ("link_create", "{}", 10, 30_000),
        ("purchase_validate", r#"{"store":"apple","receipt":"x"}"#, 20, 10_000),
    ] {
        let mut memory = Memory::new(1);
        memory.storefront = Some(Storefront { bundle_id: "app".into(), accepts_sandbox: false });
        let mut is_heard =
            |now| memory.rpc("a", now, id, payload) != Err(Code::RESOURCE_EXHAUSTED.0);
        assert_eq!((0..40).filter(|_| is_heard(START)).count(), burst, "{id}");
        assert_eq!(
            [every_ms - 1, every_ms].map(|wait| is_heard(START + wait)),
            [false, true],
            "{id}"
        );
    }
}

#[test]
fn codes_cannot_be_tried_quickly() {
    let mut memory = Memory::new(1);
    let mut guess =
        |now| memory.rpc("guesser", now, "room_find", r#"{"code":"BBBBB"}"#).unwrap_err();
    assert_eq!((0..40).filter(|_| guess(START) == Code::NOT_FOUND.0).count(), 30);
    assert_eq!(
        [START + 2999, START + 3000].map(guess),
        [Code::RESOURCE_EXHAUSTED.0, Code::NOT_FOUND.0]
    );
}

#[test]
fn a_ranked_search_widens_by_the_servers_clock_and_both_sides_have_to_reach() {
    let mut memory = Memory::new(1);
    let mut at = |seconds: u64| {
        ticket(
            &mut memory,
            &Caller { user_id: "a".into(), now: START + seconds * 1000 },
            "ranked",
            seconds == 65,
        )
        .unwrap()
    };
    assert_eq!([0, 5, 10, 15, 60].map(|seconds| at(seconds).reach), [100, 200, 300, 400, 100]);
    assert_eq!([64, 65, 70].map(|seconds| at(seconds).reach), [180, 100, 200], "65 is fresh");

    let patient = Ticket { reach: 400, ..at(71) };
    let rival = |rating, reach| Ticket { user_id: "b".into(), rating, reach, ..patient.clone() };
    assert_eq!(
        [rival(1800, 300), rival(1800, 299), rival(1099, 999), patient.clone()]
            .map(|it| patient.suits(&it)),
        [true, false, false, false]
    );
}
