//! A client that sends exactly what a test says, and reads the JSON as it comes.

use serde_json::{Value, json};
use set3d_client::{Api, Error, Socket};
use set3d_protocol::{JoinMetadata, RoomTerms, nakama::socket::SocketReply};
use set3d_rules::{Card, SetValidator};

use crate::{eventually, host::Host};

pub struct Player {
    pub api: Api,
    pub socket: Socket,
    pub match_id: String,
    pub id: String,
    pub seq: u64,
    /// The data of the latest `match_state`.
    pub state: Value,
    last_server_seq: u64,
}

impl Player {
    pub async fn join(api: Api, match_id: &str) -> Self {
        let socket = api.socket().await.expect("a socket");
        Self::join_on(api, socket, match_id).await
    }

    pub async fn join_on(api: Api, mut socket: Socket, match_id: &str) -> Self {
        socket.join(match_id, JoinMetadata::default()).await.expect("admission");
        let mut player = Self {
            api,
            socket,
            match_id: match_id.into(),
            id: String::new(),
            seq: 0,
            state: Value::Null,
            last_server_seq: 0,
        };
        let welcome = player.expect("match_welcome").await;
        player.id = welcome["playerId"].as_str().unwrap_or_default().into();
        player.seq = welcome["lastSeq"].as_u64().expect("a lastSeq");
        player
    }

    /// So many players of one room, with the cards dealt.
    pub async fn dealt<const N: usize>(host: &Host, preset: &str) -> [Self; N] {
        let terms = RoomTerms { preset: preset.into(), overrides: None };
        let room = host.newcomer().rpc(&terms).await.expect("a room");
        let mut players = Vec::new();
        for _ in 0..N {
            players.push(Self::join(host.newcomer(), &room.match_id).await);
        }
        for player in &mut players {
            player.say("match_ready", json!({})).await;
        }
        for player in &mut players {
            player.expect("match_state").await;
        }
        players.try_into().ok().expect("that many")
    }

    pub async fn send(&mut self, data: impl Into<Vec<u8>>) -> Result<(), Error> {
        self.socket.send_data(&self.match_id, data.into()).await
    }

    pub async fn say(&mut self, kind: &str, data: Value) {
        self.seq += 1;
        self.send(json!({ "type": kind, "seq": self.seq, "data": data }).to_string())
            .await
            .expect("an open socket");
    }

    pub async fn claim(&mut self, cards: [Card; 3]) {
        self.say("match_claim", json!({ "cardIds": cards })).await;
    }

    /// The next message's type and data.
    pub async fn next(&mut self) -> Result<(String, Value), Error> {
        loop {
            let SocketReply::MatchData(data) = eventually("a message", self.socket.next()).await?
            else {
                continue;
            };
            let mut envelope: Value = serde_json::from_slice(&data.data).expect("JSON");
            let (kind, seq) = (
                envelope["type"].as_str().expect("a type").to_owned(),
                envelope["seq"].as_u64().expect("a seq"),
            );
            assert!(data.op_code == 1 && std::mem::replace(&mut self.last_server_seq, seq) < seq);
            // This client answers no pings, like those of the first release.
            if kind == "match_ping" {
                continue;
            }
            if kind == "match_state" {
                assert!(data.data.len() < 1024);
                self.state = envelope["data"].clone();
            }
            return Ok((kind, envelope["data"].take()));
        }
    }

    /// Skips to the next message of a type.
    pub async fn expect(&mut self, wanted: &str) -> Value {
        loop {
            match self.next().await {
                Ok((kind, data)) if kind == wanted => return data,
                Ok(_) => {}
                Err(error) => panic!("{error} while waiting for {wanted}"),
            }
        }
    }

    pub fn cards(&self) -> Vec<Card> {
        let board: Vec<Option<Card>> =
            serde_json::from_value(self.state["board"].clone()).expect("a board");
        board.into_iter().flatten().collect()
    }

    pub fn a_set(&self) -> Option<[Card; 3]> {
        SetValidator::find_all_sets(self.cards()).pop()
    }

    pub fn not_a_set(&self) -> [Card; 3] {
        let set @ [a, b, _] = self.a_set().expect("a Set");
        [a, b, self.cards().into_iter().find(|card| !set.contains(card)).expect("a fourth card")]
    }

    pub fn score(&self) -> u64 {
        self.state["scores"][&self.id].as_u64().expect("a score")
    }

    /// The player's view has to be up to date.
    pub async fn take_a_set(&mut self) {
        self.claim(self.a_set().expect("a Set")).await;
        let result = self.expect("match_claim_result").await;
        assert_eq!((&result["outcome"], &result["playerId"]), (&json!("Valid"), &json!(self.id)));
        self.expect("match_state").await;
    }
}
