//! Profiles, contacts, challenges and reports.

use serde_json::{Value, json};
use set3d_protocol::{
    CloseReason, JoinMetadata, JoinRefusal, Queue, ServerMessage, recovery::MissedDeal,
};
use set3d_referee::{
    Departure, MatchHandler,
    admin::{self, Command},
    services::{self, Caller},
};
use set3d_session::{Review, online::RemoteSession};

use crate::memory::{Memory, START, Table};

const ANA: &str = "aaaaaaaa-0000-0000-0000-000000000000";
const BEN: &str = "bbbbbbbb-0000-0000-0000-000000000000";
const CLEO: &str = "cccccccc-0000-0000-0000-000000000000";

impl Memory {
    fn ask(&mut self, user: &str, id: &str, payload: Value) -> Result<Value, i32> {
        self.rpc(user, START, id, &payload.to_string())
    }

    fn change(&mut self, user: &str, change: Value) -> Value {
        self.ask(user, "contacts", json!({ "change": change })).expect("the contacts")
    }
}

/// Ana takes a Set from Ben in each of so many Quick deals.
fn after_deals(memory: Memory, deals: usize) -> Memory {
    let mut table = Table::matched(memory, Queue::Quick, &[ANA, BEN]);
    let [ana, ben] = [ANA, BEN].map(|user| table.join(user));
    for _ in 0..deals {
        table.get_ready(&[ana, ben]);
        table.take_a_set(ana);
        table.say(ben, "match_concede", "{}");
        table.wait(50);
    }
    table.sockets.memory
}

#[test]
fn a_profile_has_the_record_and_eight_deals_that_each_open_in_the_review() {
    let mut memory = after_deals(Memory::new(1), 11);
    let profile = memory.ask(CLEO, "profile_read", json!({ "userId": BEN })).unwrap();
    assert_eq!(profile["record"], json!({ "wins": 0, "draws": 0, "losses": 11 }));
    let rounds = profile["recent"].as_array().unwrap().iter().map(|past| {
        let deal =
            memory.ask(CLEO, "profile_deal", json!({ "userId": BEN, "dealId": past["dealId"] }));
        let deal: MissedDeal = serde_json::from_value(deal.unwrap()).unwrap();
        let round = RemoteSession::of_missed(deal).unwrap();
        assert_eq!(Review::of(round.record().unwrap()).unwrap().end().claimed.len(), 1);
        round.number()
    });
    assert_eq!(Vec::from_iter(rounds), [11, 10, 9, 8, 7, 6, 5, 4]);
}

#[test]
fn a_hidden_players_matches_are_neither_listed_nor_watched_nor_on_a_rivals_profile() {
    let watching = || JoinMetadata { spectate: "true".into(), ..JoinMetadata::default() };
    for is_hidden in [false, true] {
        let mut memory = Memory::new(1);
        memory.change(BEN, json!({ "hide": is_hidden }));
        let mut table = Table::matched(memory, Queue::Ranked, &[ANA, BEN]);
        let [ana, ben] = [ANA, BEN].map(|user| table.join(user));
        assert_eq!(table.try_join(CLEO, watching()), Err(JoinRefusal::NotInvited));
        table.get_ready(&[]);
        assert_eq!(table.sockets.memory.listing.is_none(), is_hidden);
        assert_eq!(table.try_join(CLEO, watching()).is_err(), is_hidden);
        table.leave(ben, Departure::Left);
        assert_eq!(table.lobby(ana).players.len(), 1, "a spectator never takes a stranger's seat");
        let profile =
            table.sockets.memory.ask(CLEO, "profile_read", json!({ "userId": ANA })).unwrap();
        assert_eq!(profile["recent"] == json!([]), is_hidden);
    }
}

#[test]
fn a_block_hides_the_blocker_and_keeps_the_two_apart() {
    let mut memory = after_deals(Memory::new(1), 1);
    memory.online = vec![ANA.into(), BEN.into()];
    assert_eq!(memory.change(BEN, Value::Null)["online"], json!([ANA]));
    assert_eq!(memory.change(ANA, json!({ "block": { "userId": BEN } }))["rivals"], json!([]));
    assert_eq!(memory.change(BEN, Value::Null)["online"], json!([]));
    assert_eq!(memory.ask(BEN, "profile_read", json!({ "userId": ANA })), Err(5));
    assert_eq!(memory.ask(BEN, "challenge", json!({ "userId": ANA, "rated": false })), Err(5));
    let suit = ["quick", "ranked"].map(|queue| {
        let [ana, ben] = [ANA, BEN].map(|user| {
            services::ticket(&mut memory, &Caller { user_id: user.into(), now: START }, queue, true)
                .unwrap()
        });
        ben.suits(&ana)
    });
    assert_eq!(suit, [false, true]);

    memory.ask(ANA, "room_create", json!({ "preset": "classic" })).unwrap();
    let mut table = Table::open(memory, START);
    let [_, ben] = [ANA, BEN].map(|user| table.join(user));
    assert_eq!(
        Vec::from_iter(table.heard(ben)),
        [&ServerMessage::Closed { reason: CloseReason::Removed }]
    );
}

#[test]
fn a_list_holds_a_hundred_and_only_accounts_ids() {
    let mut memory = Memory::new(1);
    let mut follow = |id: String| {
        memory.ask(ANA, "contacts", json!({ "change": { "follow": { "userId": id } } })).err()
    };
    let refusals = Vec::from_iter((0..101).map(|it| follow(format!("{it:08}{}", &ANA[8..]))));
    assert_eq!((refusals[99], refusals[100]), (None, Some(9)));
    assert_eq!([ANA, "", "' OR 1=1"].map(|it| follow(it.into())), [Some(3); 3]);
}

#[test]
fn a_challenge_that_is_not_taken_up_costs_nobody_anything() {
    for withdraws in [false, true] {
        let mut memory = Memory::new(1);
        memory.online = vec![BEN.into()];
        memory
            .ask(ANA, "challenge", json!({ "userId": BEN, "name": "Ana", "rated": true }))
            .unwrap();
        assert_eq!(memory.notices.len(), 1);
        let mut table = Table::open(memory, START);
        let ana = table.join(ANA);
        table.wait(44_000);
        assert!(table.referee.next_deadline().is_some());
        if withdraws {
            table.leave(ana, Departure::Left)
        } else {
            table.wait(1000)
        }
        assert_eq!(table.referee.next_deadline(), None);
        for user in [ANA, BEN] {
            assert_eq!(
                table.sockets.memory.rpc(user, table.now, "hello", "{}").unwrap()["waitMs"],
                0
            );
        }
    }
}

#[test]
fn the_operator_sees_each_reported_name_once_until_it_is_dealt_with() {
    let mut memory = after_deals(Memory::new(1), 1);
    for (reporter, user, name) in [
        (CLEO, ANA, "x"),
        (ANA, BEN, "Rude\tone\n"),
        (ANA, BEN, "Rude one"),
        (CLEO, BEN, "Rude one"),
    ] {
        memory.ask(reporter, "name_report", json!({ "userId": user, "name": name })).unwrap();
    }
    let mut run = |command| admin::run(&mut memory, START, command).unwrap();
    assert_eq!(run(Command::Reports {}), [format!("2\t{BEN}\tRude one"), format!("1\t{ANA}\tx")]);
    run(Command::Rename { player: BEN.into(), name: "Ben".into() });
    run(Command::Dismiss { player: ANA.into() });
    assert_eq!(run(Command::Reports {}), [""; 0]);
}
