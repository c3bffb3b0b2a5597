//! The limits that `docs/server.md` and `docs/protocol.md` state, on both ends of a socket.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use axum::extract::ws::{Message, WebSocketUpgrade};
use serde_json::{Value, json};
use set3d_client::{Error, Socket};
use set3d_protocol::{
    Queue, RoomTerms,
    nakama::{
        http::Code,
        socket::{SocketError, SocketRequest},
    },
    rpc::{DeleteAccount, Hello},
};

use crate::{PATIENCE, eventually, host::Host, network};

#[tokio::test]
async fn requests_that_are_too_big_or_too_deep_are_refused() {
    let host = Host::embedded(&["--server-key", "defaultkey"]);
    let api = host.newcomer();
    let huge =
        api.call::<Value>(http::Method::POST, "/v2/rpc/hello", Some(&"x".repeat(300 << 10))).await;
    assert!(huge.is_err_and(|it| it.code().is_none_or(|code| code == Code::INVALID_ARGUMENT)));

    let mut stream = TcpStream::connect(host.place()).unwrap();
    let mut reply = [0; 12];
    write!(stream, "GET /healthcheck HTTP/1.1\r\nX: {}", "x".repeat(17 << 10)).unwrap();
    assert!(stream.read_exact(&mut reply).is_err() || reply == *b"HTTP/1.1 431");

    let nested = format!(
        r#"{{"objects":[{{"collection":"player_save","key":"profile","value":"{{\"a\":{}}}"}}]}}"#,
        "[".repeat(200) + &"]".repeat(200)
    );
    let nested: Value = serde_json::from_str(&nested).unwrap();
    let refusal = api.call::<Value>(http::Method::PUT, "/v2/storage", Some(&nested)).await;
    assert_eq!(refusal.unwrap_err().code(), Some(Code::INVALID_ARGUMENT));

    for (owners, is_served) in [(10, true), (11, false)] {
        let query = String::from_iter((0..owners).map(|it| format!("owner_ids={it}&")));
        assert_eq!(
            api.get::<Value>(&format!("/v2/leaderboard/ranked?{query}")).await.is_ok(),
            is_served
        );
    }
}

#[tokio::test]
async fn too_many_requests_are_refused_and_leave_the_socket_and_other_accounts_alone() {
    let host = Host::shared().await;
    let api = host.newcomer();
    let mut socket = api.socket().await.unwrap();
    let refusal = eventually("the limit on requests", async {
        loop {
            if let Err(error) = api.rpc(&Hello {}).await {
                return error;
            }
        }
    });
    assert_eq!(refusal.await.code(), Some(Code::RESOURCE_EXHAUSTED));
    assert!(host.newcomer().rpc(&Hello {}).await.is_ok());

    let refusal = eventually("the limit on tickets", async {
        loop {
            // No such queue: a ticket would meet the tests that have the matchmaker to themselves.
            let string_properties = [(Queue::PROPERTY.into(), "none".into())].into();
            match socket.request(SocketRequest::MatchmakerAdd { string_properties }).await {
                Err(Error::Socket(error)) if error.message.contains("too many") => return error,
                other => assert!(matches!(other, Err(Error::Socket(_))), "{other:?}"),
            }
        }
    });
    assert_eq!(refusal.await.code, SocketError::RUNTIME_FUNCTION_EXCEPTION);
}

fn classic() -> RoomTerms {
    RoomTerms { preset: "classic".into(), overrides: None }
}

#[tokio::test]
async fn one_account_opens_eight_rooms_at_most() {
    let host = Host::shared().await;
    let api = host.newcomer();
    for _ in 0..8 {
        api.rpc(&classic()).await.unwrap();
    }
    assert_eq!(api.rpc(&classic()).await.unwrap_err().code(), Some(Code::RESOURCE_EXHAUSTED));
}

#[tokio::test]
async fn one_socket_is_in_four_matches_at_most() {
    let host = Host::embedded(&[]);
    let api = host.newcomer();
    let mut socket = api.socket().await.unwrap();
    for is_admitted in [true, true, true, true, false] {
        let room = api.rpc(&classic()).await.unwrap();
        assert_eq!(socket.join(&room.match_id, Default::default()).await.is_ok(), is_admitted);
    }
}

#[tokio::test]
async fn the_socket_of_a_deleted_account_joins_nothing() {
    let host = Host::shared().await;
    let (api, room) = (host.newcomer(), host.newcomer().rpc(&classic()).await.unwrap());
    let mut socket = api.socket().await.unwrap();
    api.rpc(&DeleteAccount {}).await.unwrap();
    assert!(socket.join(&room.match_id, Default::default()).await.is_err());
}

#[tokio::test]
async fn a_connection_that_stalls_at_any_stage_is_dropped() {
    let host = Host::embedded(&[]);
    let token = host.newcomer().token().await.unwrap();
    let signed = format!("HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\n");
    let upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
    let stalled = [
        ("GET /healthcheck HTTP/1.1\r\n".into(), ""),
        (format!("POST /v2/rpc/hello {signed}Content-Length: 2\r\n\r\n{{"), "HTTP/1.1 400"),
        (format!("GET /ws {signed}{upgrade}\r\n\r\n"), "HTTP/1.1 101"),
    ];
    let streams = stalled.map(|(sent, reply): (String, _)| {
        let mut stream = TcpStream::connect(host.place()).unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        (stream, reply)
    });
    for (stream, reply) in streams {
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        // Pings for ever would reach the end of this instead of the stream's.
        let mut heard = Vec::new();
        (&stream).take(300).read_to_end(&mut heard).unwrap();
        assert!(heard.len() < 300 && heard.starts_with(reply.as_bytes()), "{heard:?}");
    }
}

#[tokio::test]
async fn a_client_gives_up_on_a_server_that_floods_it_instead_of_answering() {
    let flood = async |upgrade: WebSocketUpgrade| {
        upgrade.on_upgrade(async |mut socket| {
            let joins = vec![json!({}); 100_000];
            let event = json!({ "match_presence_event": { "match_id": "m", "joins": joins } });
            for _ in 0..10 {
                socket.send(Message::text(event.to_string())).await.ok();
            }
            while socket.recv().await.is_some() {}
        })
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap().into();
    let routes = axum::Router::new().route("/ws", axum::routing::get(flood));
    tokio::spawn(axum::serve(listener, routes).into_future());
    let mut socket = Socket::connect(network(), &address, "token").await.unwrap();
    assert!(matches!(socket.join("m", Default::default()).await, Err(Error::UnexpectedReply)));
}
