//! A host's powers, and what strangers can and cannot find.

use std::time::Duration;

use serde_json::{Value, json};
use set3d_client::{Api, Error};
use set3d_protocol::{
    JoinMetadata, JoinRefusal, Name, RoomTerms,
    nakama::{http::Code, socket::SocketReply},
    social::{
        Browse, Challenge, ContactChange, Directory, ListContacts, Notice, Person, ReadDeal,
        ReadProfile, ReportName,
    },
};

use crate::{eventually, host::Host, player::Player};

/// A room with so many players, its host first.
async fn gathered<const N: usize>(host: &Host) -> [Player; N] {
    let terms = RoomTerms { preset: "classic".into(), overrides: None };
    let room = host.newcomer().rpc(&terms).await.expect("a room");
    let mut players = Vec::new();
    for _ in 0..N {
        players.push(Player::join(host.newcomer(), &room.match_id).await);
    }
    players.try_into().ok().expect("that many")
}

impl Player {
    async fn lobby_where(&mut self, holds: impl Fn(&Value) -> bool) -> Value {
        loop {
            let lobby = self.expect("match_lobby").await;
            if holds(&lobby) {
                return lobby;
            }
        }
    }
}

async fn refusal(api: &Api, match_id: &str, metadata: JoinMetadata) -> Option<JoinRefusal> {
    match api.socket().await.expect("a socket").join(match_id, metadata).await {
        Err(Error::Socket(error)) => JoinRefusal::from_message(&error.message),
        joined => joined.map(|()| None).expect("an answer"),
    }
}

/// Nakama indexes its matches once a second.
async fn directory_where(api: &Api, holds: impl Fn(&Directory) -> bool) -> Directory {
    eventually("the directory", async {
        loop {
            let directory = api.rpc(&Browse {}).await.expect("a directory");
            if holds(&directory) {
                return directory;
            }
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
    })
    .await
}

#[tokio::test]
async fn only_a_host_has_a_hosts_powers() {
    let server = Host::shared().await;
    let [mut ana, mut ben, mut cleo, mut dan] = gathered(&server).await;
    for player in [&mut ben, &mut cleo] {
        player.say("match_ready", json!({})).await;
    }
    let before = dan
        .lobby_where(|it| {
            it["players"][1]["ready"] == true
                && it["players"][2]["ready"] == true
                && it["players"][3].is_object()
        })
        .await;
    let commands = [
        ("match_start_now", json!({})),
        ("match_remove", json!({ "playerId": "player_3" })),
        ("match_hand_over", json!({ "playerId": "player_2" })),
        ("match_option", json!({ "locked": true })),
        ("match_handicap", json!({ "playerId": "player_2", "seconds": 5 })),
        ("match_add_ai", json!({ "level": "Easy" })),
        ("match_reset", json!({})),
        ("match_rules", json!({ "preset": "quick" })),
    ];
    for (kind, data) in &commands {
        ben.say(kind, data.clone()).await;
        assert_eq!(
            ben.expect("match_claim_result").await["reason"],
            "only a room's host can do that"
        );
    }
    ana.say("match_hand_over", json!({ "playerId": "player_1" })).await;
    let mut after = dan.expect("match_lobby").await;
    assert_eq!(after["host"], "player_1");
    (after["host"], after["hostId"]) = (before["host"].clone(), before["hostId"].clone());
    assert_eq!(after, before);
    ana.say("match_start_now", json!({})).await;
    assert_eq!(ana.expect("match_claim_result").await["outcome"], "Rejected");

    for (kind, data) in [&commands[1], &commands[3], &commands[0]] {
        ben.say(kind, data.clone()).await;
    }
    assert_eq!(dan.expect("match_closed").await["reason"], "Removed");
    assert_eq!(
        refusal(&dan.api, &ben.match_id, JoinMetadata::default()).await,
        Some(JoinRefusal::Removed)
    );
    assert_eq!(
        refusal(&server.newcomer(), &ben.match_id, JoinMetadata::default()).await,
        Some(JoinRefusal::Locked)
    );
    assert_eq!(ana.expect("match_welcome").await["playerId"], Value::Null);
    assert_eq!(ana.expect("match_start").await["players"].as_array().unwrap().len(), 2);

    cleo.expect("match_state").await;
    cleo.take_a_set().await;
    ben.say("match_concede", json!({})).await;
    let standings = ana.lobby_where(|it| it["standings"] != json!([])).await["standings"].take();
    let figures = [0, 1]
        .map(|place| ["wins", "sets", "deals"].map(|it| standings[place][it].as_u64().unwrap()));
    assert_eq!(
        (figures, &standings[0]["name"]),
        ([[1, 1, 1], [0, 0, 1]], &before["players"][2]["name"])
    );
}

#[tokio::test]
async fn a_room_can_be_found_only_while_it_is_listed() {
    let server = Host::shared().await;
    let ([private], [mut open], stranger) =
        (gathered(&server).await, gathered(&server).await, server.newcomer());
    open.say("match_option", json!({ "listed": true })).await;
    let code = open.expect("match_lobby").await["code"].take();
    let match_id = open.match_id.clone();
    let has_it = |directory: &Directory| directory.rooms.iter().any(|it| it.match_id == match_id);
    let all = json!(directory_where(&stranger, has_it).await).to_string();
    assert!(!all.contains(&private.match_id) && !all.contains(code.as_str().unwrap()), "{all}");
    assert_eq!(
        stranger.get::<Value>("/v2/match").await.unwrap_err().code(),
        Some(Code::PERMISSION_DENIED)
    );

    open.say("match_option", json!({ "listed": false })).await;
    directory_where(&stranger, |it| !has_it(it)).await;
}

#[tokio::test]
async fn a_challenge_is_played_watched_and_reviewed_until_the_profile_is_hidden() {
    let server = Host::shared().await;
    let [ana, ben, stranger] = [(); 3].map(|()| server.newcomer());
    let (ana_id, ben_id) = (ana.user_id().await.unwrap(), ben.user_id().await.unwrap());
    let challenge = Challenge { user_id: ben_id.clone(), name: Name::new("Ana"), rated: true };
    assert_eq!(
        ana.rpc(&challenge).await.unwrap_err().code(),
        Some(Code::NOT_FOUND),
        "he is offline"
    );

    let mut socket = ben.socket().await.unwrap();
    socket.census().await.unwrap();
    let match_id = ana.rpc(&challenge).await.unwrap().match_id;
    let SocketReply::Notifications { notifications } =
        eventually("a notice", socket.next()).await.unwrap()
    else {
        panic!("not a notice")
    };
    let Notice::Challenged(offer) = serde_json::from_str(&notifications[0].content).unwrap() else {
        panic!("not a challenge")
    };
    assert_eq!((&offer.match_id, &offer.from.user_id, offer.rated), (&match_id, &ana_id, true));
    let mut ana = Player::join(ana, &match_id).await;
    let mut ben = Player::join_on(ben, socket, &match_id).await;
    ana.expect("match_state").await;

    directory_where(&stranger, |it| it.live.iter().any(|it| it.match_id == match_id)).await;
    let watching = JoinMetadata { spectate: "true".into(), ..JoinMetadata::default() };
    assert_eq!(
        refusal(&stranger, &match_id, JoinMetadata::default()).await,
        Some(JoinRefusal::NotInvited)
    );
    assert_eq!(refusal(&stranger, &match_id, watching).await, None);
    ben.say("match_chat", json!({ "text": "hello" })).await;
    assert_eq!(ben.expect("match_claim_result").await["reason"], "there is no chat here");
    ana.expect("match_lobby").await;
    ana.take_a_set().await;
    ben.say("match_concede", json!({})).await;
    let end = ana.expect("match_end").await;

    let read = ReadProfile { user_id: ben_id.clone() };
    let profile = stranger.rpc(&read).await.unwrap();
    assert_eq!(
        (profile.record.losses, json!(profile.rating)),
        (1, end["ratings"][&ben.id]["after"].clone())
    );
    let deal = ReadDeal { user_id: ben_id.clone(), deal_id: profile.recent[0].deal_id };
    assert_eq!(stranger.rpc(&deal).await.unwrap().start.moves.len(), 2);
    assert_eq!(ana.api.rpc(&ListContacts::default()).await.unwrap().online, [ben_id]);

    ben.api.rpc(&ListContacts { change: Some(ContactChange::Hide(true)) }).await.unwrap();
    let nobody = ReadProfile { user_id: "00000000-0000-4000-8000-000000000001".into() };
    let [hidden, absent] = [stranger.rpc(&read).await, stranger.rpc(&nobody).await]
        .map(|it| it.unwrap_err().to_string());
    assert_eq!(hidden, absent);
    assert_eq!(stranger.rpc(&deal).await.unwrap_err().code(), Some(Code::NOT_FOUND));
    assert_eq!(stranger.rpc(&challenge).await.unwrap_err().code(), Some(Code::NOT_FOUND));
    assert_eq!(ana.api.rpc(&ListContacts::default()).await.unwrap().online, [""; 0]);
    assert!(ben.api.rpc(&read).await.is_ok());
}

#[tokio::test]
async fn chat_and_names_stay_text() {
    let server = Host::shared().await;
    let stranger = server.newcomer();
    for typed in [r#"","shelf":"live"#, "<img src=x>{0}%s", "';DROP TABLE--\\"] {
        let (name, api) = (Name::new(typed), server.newcomer());
        let room = api.rpc(&RoomTerms { preset: "classic".into(), overrides: None }).await.unwrap();
        let mut socket = api.socket().await.unwrap();
        socket
            .join(&room.match_id, JoinMetadata { name, ..JoinMetadata::default() })
            .await
            .unwrap();
        let mut guest = Player::join(server.newcomer(), &room.match_id).await;
        assert_eq!(guest.expect("match_lobby").await["players"][0]["name"], typed);
        guest.say("match_chat", json!({ "text": format!("\u{202e}{typed}\n\u{1b}Ω") })).await;
        assert_eq!(guest.expect("match_chat").await["text"], format!("{typed} Ω"));

        let list = json!({ "type": "match_option", "seq": 1, "data": { "listed": true } });
        socket.send_data(&room.match_id, list.to_string().into()).await.unwrap();
        directory_where(&stranger, |it| {
            it.rooms.iter().any(|it| it.match_id == room.match_id && &*it.names[0] == typed)
        })
        .await;
        let person = Person { user_id: api.user_id().await.unwrap(), name: Name::new(typed) };
        let follow = ListContacts { change: Some(ContactChange::Follow(person.clone())) };
        assert_eq!(guest.api.rpc(&follow).await.unwrap().followed, std::slice::from_ref(&person));
        guest.api.rpc(&ReportName(person)).await.unwrap();
        socket.leave(&room.match_id).await.unwrap();
        guest.socket.leave(&room.match_id).await.unwrap();
    }
}
