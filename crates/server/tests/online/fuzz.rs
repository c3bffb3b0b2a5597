//! Seeded, bent requests to `set3d-server`, over HTTP and its socket.

#[path = "../../../../tests/support/cases.rs"]
mod cases;
#[path = "../../../../tests/support/mutate.rs"]
mod mutate;

use std::collections::BTreeSet;

use futures_util::{SinkExt, StreamExt};
use rand::{Rng, RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use serde_json::{Value, json};
use set3d_protocol::RoomTerms;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tokio_tungstenite::{client_async, tungstenite::Message};

use crate::{
    eventually,
    host::{Host, new_device_id},
    player::Player,
};
use cases::cases;
use mutate::mutated;

/// Each batch has an account of its own, so that the limits on rate do not do all the answering.
const BATCH: usize = 25;

/// A line and a body for everything that is served.
fn requests(user_id: &str) -> Vec<(String, Value)> {
    let save = json!({ "collection": "player_save", "key": "profile", "user_id": user_id, "value": "{}", "version": "" });
    let rpc = |id, payload| (format!("POST /v2/rpc/{id}?unwrap"), payload);
    let rules =
        json!({ "timed": true, "timeLimitSec": 60, "initialBoardSize": 15, "variant": "chain" });
    vec![
        (
            "POST /v2/account/authenticate/device?create=true&username=ana".into(),
            json!({ "id": new_device_id() }),
        ),
        ("POST /v2/account/session/refresh".into(), json!({ "token": "a.b.c" })),
        ("GET /v2/account".into(), json!({})),
        ("PUT /v2/storage".into(), json!({ "objects": [save] })),
        ("POST /v2/storage".into(), json!({ "object_ids": [save] })),
        (
            format!("GET /v2/leaderboard/ranked?limit=10&cursor=1500_a&owner_ids={user_id}"),
            json!({}),
        ),
        (format!("GET /v2/leaderboard/ranked/owner/{user_id}?limit=5"), json!({})),
        ("POST /v2/rpc/hello".into(), json!("{}")),
        rpc("room_create", json!({ "preset": "quick", "overrides": rules })),
        rpc("room_find", json!({ "code": "BBBBB" })),
        rpc("daily_start", json!({ "day": 20_000 })),
        rpc("daily_status", json!({})),
        rpc("link_redeem", json!({ "code": "BBBBBBBBBB", "deviceId": new_device_id() })),
        rpc("purchase_validate", json!({ "store": "apple", "receipt": "a.b.c" })),
    ]
}

/// Puts something awkward in place of a few characters after the method.
fn bend_line(line: &mut String, rng: &mut impl Rng) {
    let scraps = [
        "",
        "%00",
        "%ff",
        "%",
        "/../",
        "?",
        "&",
        "=",
        "-1",
        "0",
        "4294967295",
        "99999999999999999999",
        "'",
    ];
    let from = rng.random_range(line.find('/').unwrap_or(0) + 1..=line.len());
    let to = line.len().min(from + rng.random_range(0..3));
    line.replace_range(from..to, scraps.choose(rng).unwrap_or(&""));
}

async fn status_of(host: &Host, line: &str, token: &str, body: &[u8]) -> Option<u16> {
    let key = match line.contains("/v2/account/") {
        true => "Basic ZGVmYXVsdGtleTo=".into(),
        false => format!("Bearer {token}"),
    };
    let head = format!(
        "{line} HTTP/1.1\r\nHost: x\r\nAuthorization: {key}\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    let (mut stream, mut reply) = (TcpStream::connect(host.place()).await.ok()?, [0; 12]);
    stream.write_all(&[head.as_bytes(), body].concat()).await.ok()?;
    eventually("a reply", stream.read_exact(&mut reply)).await.ok()?;
    str::from_utf8(&reply[9..]).ok()?.parse().ok()
}

async fn assert_it_still_plays(host: &Host) {
    let [mut ana, _ben] = Player::dealt(host, "classic").await;
    ana.take_a_set().await;
}

#[tokio::test]
async fn every_request_gets_an_answer_that_does_not_blame_the_server() {
    let (host, mut statuses) = (Host::embedded(&[]), BTreeSet::new());
    for case in cases(80) {
        let (api, mut rng) = (host.newcomer(), Pcg32::seed_from_u64(case));
        let requests = requests(&api.user_id().await.unwrap());
        for _ in 0..BATCH {
            let (mut line, body) = requests.choose(&mut rng).unwrap().clone();
            if line.starts_with("GET") || rng.random_bool(0.2) {
                bend_line(&mut line, &mut rng);
            }
            let body = mutated(&body, &mut rng);
            let status = status_of(&host, &line, &api.token().await.unwrap(), &body).await;
            let body = String::from_utf8_lossy(&body);
            // 501 is Nakama's status for the wrong method.
            assert!(matches!(status, Some(200..=499 | 501)), "{status:?} for {line} {body}");
            statuses.extend(status);
        }
    }
    assert!(statuses.is_superset(&[200, 400, 401, 404].into()), "{statuses:?}");
    assert_it_still_plays(&host).await;
}

#[tokio::test]
async fn every_socket_message_is_answered_or_closes_its_socket() {
    let (host, mut answered, mut closed) = (Host::embedded(&[]), 0, 0);
    for case in cases(80) {
        let (api, mut rng) = (host.newcomer(), Pcg32::seed_from_u64(case));
        let terms = RoomTerms { preset: "classic".into(), overrides: None };
        let id = api.rpc(&terms).await.unwrap().match_id;
        let metadata =
            json!({ "name": "Ana", "avatar": "fox", "protocol": "1", "spectate": "true" });
        let messages = [
            json!({ "cid": "1", "match_join": { "match_id": id, "metadata": metadata } }),
            json!({ "cid": "1", "match_leave": { "match_id": id } }),
            json!({ "match_data_send": { "match_id": id, "op_code": "1", "data": "e30=" } }),
            json!({ "cid": "1", "matchmaker_add": { "string_properties": { "queue": "ranked" } } }),
            json!({ "cid": "1", "matchmaker_remove": { "ticket": "t" } }),
            json!({ "cid": "1", "rpc": { "id": "room_find", "payload": r#"{"code":"BBBBB"}"# } }),
        ];
        let mut open = None;
        for _ in 0..BATCH {
            let mut socket = match open.take() {
                Some(socket) => socket,
                None => {
                    let url = format!("ws://x/ws?token={}", api.token().await.unwrap());
                    let stream = TcpStream::connect(host.place()).await.unwrap();
                    stream.set_nodelay(true).unwrap();
                    client_async(url, stream).await.unwrap().0
                }
            };
            let bent = mutated(messages.choose(&mut rng).unwrap(), &mut rng);
            socket.feed(Message::text(&*String::from_utf8_lossy(&bent))).await.ok();
            socket.send(Message::text(r#"{"cid":"next","ping":{}}"#)).await.ok();
            let is_open = eventually("a pong or the end", async {
                while let Some(Ok(message)) = socket.next().await {
                    if message.to_text().is_ok_and(|text| text.contains(r#""cid":"next""#)) {
                        return true;
                    }
                }
                false
            });
            match is_open.await {
                true => (open, answered) = (Some(socket), answered + 1),
                false => closed += 1,
            }
        }
    }
    assert!(answered > 100 && closed > 100, "{answered} answered, {closed} closed");
    assert_it_still_plays(&host).await;
}
