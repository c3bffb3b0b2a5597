//! Clients that misbehave.

use http::Method;
use serde_json::{Value, json};
use set3d_client::{Api, Error, Socket};
use set3d_protocol::nakama::http::Code;

use crate::{
    host::{Host, new_device_id},
    network,
    player::Player,
};

#[tokio::test]
async fn bad_ids_and_bad_messages_are_rejected_and_nobody_else_hears_of_them() {
    let host = Host::shared().await;
    let [mut cheat, mut other] = Player::dealt(&host, "classic").await;
    cheat.take_a_set().await;
    other.expect("match_state").await;

    let set @ [a, b, _] = cheat.a_set().unwrap();
    for last in [json!(81), json!(-1), json!(1.5), json!("7"), json!(b), json!(null)] {
        cheat.say("match_claim", json!({ "cardIds": [a, b, last] })).await;
    }
    let repeated = json!({ "type": "match_claim", "seq": cheat.seq, "data": { "cardIds": set } });
    let padded = json!({ "type": "match_claim", "seq": 99, "data": { "cardIds": set, "pad": "x".repeat(2000) } });
    for data in [
        repeated.to_string().into_bytes(),
        padded.to_string().into(),
        vec![],
        vec![0xff, 0xfe],
        b"{".into(),
    ] {
        cheat.send(data).await.unwrap();
    }
    for _ in 0..11 {
        assert_eq!(cheat.next().await.unwrap().1["outcome"], "Rejected");
    }

    other.take_a_set().await;
    assert_eq!(other.state["scores"], json!({ "player_0": 1, "player_1": 1 }));
}

#[tokio::test]
async fn guessing_is_throttled_without_a_penalty_too() {
    let host = Host::shared().await;
    let [mut guesser, _other] = Player::dealt(&host, "relaxed").await;
    let mut outcomes = Vec::new();
    for _ in 0..20 {
        guesser.claim(guesser.not_a_set()).await;
    }
    for _ in 0..20 {
        outcomes.push(guesser.expect("match_claim_result").await["outcome"].take());
    }
    assert_eq!(outcomes[..3], ["Invalid"; 3]);
    assert!(outcomes.iter().filter(|&it| it == "Rejected").count() >= 15, "{outcomes:?}");
}

#[tokio::test]
async fn a_flood_or_a_huge_message_closes_only_its_senders_socket() {
    let host = Host::shared().await;
    let [mut flooder, mut shouter, mut honest] = Player::dealt(&host, "classic").await;
    let flood = async {
        for seq in 2..5000 {
            flooder.send(json!({ "type": "match_ready", "seq": seq }).to_string()).await?;
            tokio::task::yield_now().await;
        }
        Ok::<_, Error>(())
    };
    let play = async {
        for _ in 0..5 {
            honest.take_a_set().await;
        }
    };
    let _ = tokio::join!(flood, shouter.send(vec![b' '; 5000]), play);
    for mut culprit in [flooder, shouter] {
        while culprit.next().await.is_ok() {}
    }
    honest.take_a_set().await;
    assert_eq!(honest.score(), 6);
}

#[tokio::test]
async fn nothing_is_served_without_the_key_or_a_genuine_token() {
    let host = Host::shared().await;
    let keyless = Api::new(
        network(),
        format!("http://not-the-key@{}", host.place()).parse().unwrap(),
        new_device_id(),
    );
    assert_eq!(keyless.token().await.unwrap_err().code(), Some(Code::UNAUTHENTICATED));
    let short = Api::new(network(), host.address.clone(), "short".into());
    assert_eq!(short.token().await.unwrap_err().code(), Some(Code::INVALID_ARGUMENT));

    let (mine, theirs) =
        (host.newcomer().token().await.unwrap(), host.newcomer().token().await.unwrap());
    let [(claims, _), (_, signature)] =
        [&theirs, &mine].map(|token| token.rsplit_once('.').unwrap());
    for forged in [format!("{claims}.{signature}"), format!("{claims}."), String::new()] {
        let refused = Socket::connect(network(), &host.address, &forged).await.err();
        assert_eq!(refused.and_then(|it| it.code()), Some(Code::UNAUTHENTICATED));
    }
}

#[tokio::test]
async fn a_client_can_neither_list_the_rooms_nor_write_the_ladder() {
    let host = Host::shared().await;
    let api = host.newcomer();
    let listed = api.get::<Value>("/v2/match").await;
    let written = api
        .call::<Value>(Method::POST, "/v2/leaderboard/ranked", Some(&json!({ "score": "9000" })))
        .await;
    assert_eq!(
        [listed, written].map(|it| it.unwrap_err().code()),
        [Some(Code::PERMISSION_DENIED); 2]
    );
}

#[tokio::test]
async fn a_storm_of_joins_does_not_end_the_match() {
    let host = Host::shared().await;
    let [stormer, mut honest] = Player::dealt(&host, "classic").await;
    let mut sockets = Vec::new();
    for _ in 0..80 {
        sockets.push(stormer.api.socket().await.unwrap());
    }
    let joins = sockets.iter_mut().map(|socket| socket.join(&stormer.match_id, Default::default()));
    assert!(futures_util::future::join_all(joins).await.iter().any(Result::is_err));
    honest.take_a_set().await;
}
