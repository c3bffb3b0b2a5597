//! A host in memory. It writes down all that passes, for the Nakama module to be compared with.

use std::collections::BTreeMap;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};
use set3d_protocol::{
    JoinMetadata, JoinRefusal, Queue, ServerMessage,
    nakama::socket::Presence,
    rpc::{Census, Receipt},
    social::{Listing, Notice},
    tournament::TournamentState,
};
use set3d_referee::{
    Connection, Departure, Host, HostError, Incoming, Key, MatchHandler, MatchHost, ObjectStore,
    Referee, Score, Stored, Storefront, Terms, Tournament, Validation, Write,
    admin::AdminHost,
    services::{self, Caller},
};
use set3d_rules::CardGroup;

/// An evening in 2027.
pub const START: u64 = 1_800_000_000_000;

pub struct Memory {
    rng: Pcg32,
    pub objects: BTreeMap<Key, Stored>,
    pub matches: Vec<Terms>,
    pub boards: BTreeMap<String, BTreeMap<String, Score>>,
    pub devices: Vec<(String, String)>,
    /// The users that cannot be written to.
    pub broken: Vec<String>,
    pub storefront: Option<Storefront>,
    /// What the store will say, and what it was last asked.
    pub validation: Option<Validation>,
    pub receipt: String,
    /// What the latest match has published.
    pub listing: Option<Listing>,
    pub online: Vec<String>,
    pub notices: Vec<(String, Notice)>,
    pub is_on_lan: bool,
    /// How many of the first matches have ended.
    pub ended: usize,
    /// Every input and every effect, in order.
    pub transcript: Vec<Value>,
}

impl Memory {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Pcg32::seed_from_u64(seed),
            objects: BTreeMap::new(),
            matches: Vec::new(),
            boards: [("ranked".into(), BTreeMap::new())].into(),
            devices: Vec::new(),
            broken: Vec::new(),
            storefront: None,
            validation: None,
            receipt: String::new(),
            listing: None,
            online: Vec::new(),
            notices: Vec::new(),
            is_on_lan: false,
            ended: 0,
            transcript: Vec::new(),
        }
    }

    pub fn rpc(&mut self, user: &str, now: u64, id: &str, payload: &str) -> Result<Value, i32> {
        self.transcript
            .push(json!({ "in": "rpc", "now": now, "userId": user, "id": id, "payload": payload }));
        let reply = services::rpc(self, &Caller { user_id: user.into(), now }, id, payload)
            .expect("an RPC");
        self.transcript.push(json!({ "out": "reply", "reply": reply }));
        reply
            .map(|json| serde_json::from_str(&json).expect("JSON"))
            .map_err(|refusal| refusal.code.0)
    }
}

impl ObjectStore for Memory {
    fn read(&mut self, key: &Key) -> Result<Option<Stored>, HostError> {
        Ok(self.objects.get(key).cloned())
    }

    fn write(&mut self, writes: &[Write]) -> Result<String, HostError> {
        if writes
            .iter()
            .any(|write| write.key.owner.as_ref().is_some_and(|it| self.broken.contains(it)))
        {
            return Err(HostError::Failed);
        }
        let version = |key| self.objects.get(key).map_or(Write::ABSENT, |it| &it.version);
        if writes.iter().any(|write| ![Write::ANY, version(&write.key)].contains(&&*write.version))
        {
            return Err(HostError::Conflict);
        }
        for Write { key, value, .. } in writes {
            self.transcript.push(json!({ "out": "write", "key": key, "value": value }));
            let version = self.transcript.len().to_string();
            self.objects.insert(key.clone(), Stored { value: value.clone(), version });
        }
        for score in writes.iter().filter_map(|write| write.score.as_ref()) {
            self.transcript.push(json!({ "out": "score", "score": score }));
            self.boards
                .get_mut(&score.board)
                .map(|it| it.insert(score.owner.clone(), score.clone()));
        }
        Ok(self.objects[&writes[0].key].version.clone())
    }

    fn delete(&mut self, key: &Key) -> Result<(), HostError> {
        self.transcript.push(json!({ "out": "delete", "key": key }));
        self.objects.remove(key);
        Ok(())
    }
}

impl Host for Memory {
    fn random(&mut self) -> u64 {
        let random = self.rng.next_u64();
        self.transcript.push(json!({ "out": "random", "bytes": random.to_le_bytes() }));
        random
    }

    fn open_board(&mut self, board: &str) -> Result<(), HostError> {
        self.boards.entry(board.into()).or_default();
        Ok(())
    }

    fn delete_board(&mut self, board: &str) -> Result<(), HostError> {
        self.boards.remove(board);
        Ok(())
    }

    fn link_device(&mut self, user_id: &str, device_id: &str) -> Result<(), HostError> {
        self.devices.push((user_id.into(), device_id.into()));
        Ok(())
    }

    fn delete_user(&mut self, user_id: &str) -> Result<(), HostError> {
        self.objects.retain(|key, _| key.owner.as_deref() != Some(user_id));
        self.broken.push(user_id.into());
        Ok(())
    }

    fn storefront(&mut self) -> Option<Storefront> {
        self.storefront.clone()
    }

    fn validate_receipt(
        &mut self,
        _: &str,
        receipt: &Receipt,
    ) -> Result<Option<Validation>, HostError> {
        self.receipt.clone_from(&receipt.receipt);
        Ok(self.validation.clone())
    }

    fn create_match(&mut self, terms: &Terms) -> Result<String, HostError> {
        self.transcript.push(json!({ "out": "createMatch", "terms": terms }));
        self.matches.push(terms.clone());
        Ok(format!("match{}", self.matches.len()))
    }

    fn match_exists(&mut self, match_id: &str) -> bool {
        (self.ended + 1..=self.matches.len()).any(|number| match_id == format!("match{number}"))
    }

    fn census(&mut self) -> Census {
        Census::default()
    }

    fn listings(&mut self, of_rooms: bool, _: usize) -> Vec<Listing> {
        Vec::from_iter(self.listing.clone().filter(|it| it.host.is_some() == of_rooms))
    }

    fn who_is_online(&mut self, user_ids: &[&str]) -> Vec<String> {
        self.online.iter().filter(|it| user_ids.contains(&it.as_str())).cloned().collect()
    }

    fn notify(&mut self, user_id: &str, notice: &Notice) {
        self.notices.push((user_id.into(), notice.clone()));
    }

    fn is_on_lan(&mut self) -> bool {
        self.is_on_lan
    }
}

impl AdminHost for Memory {
    fn has_user(&mut self, user_id: &str) -> Result<bool, HostError> {
        Ok(self.objects.keys().any(|key| key.owner.as_deref() == Some(user_id)))
    }

    fn top_scores(&mut self, board: &str, count: u32) -> Result<Vec<Score>, HostError> {
        Ok(self.boards[board].values().take(count as usize).cloned().collect())
    }

    fn score_of(&mut self, board: &str, user_id: &str) -> Result<Option<Score>, HostError> {
        Ok(self.boards[board].get(user_id).cloned())
    }

    fn delete_score(&mut self, board: &str, user_id: &str) -> Result<(), HostError> {
        self.boards.get_mut(board).map(|it| it.remove(user_id));
        Ok(())
    }

    fn clear_ladder(&mut self) -> Result<(), HostError> {
        self.boards.insert("ranked".into(), BTreeMap::new());
        Ok(())
    }
}

pub struct Sockets {
    pub memory: Memory,
    pub joined: Vec<Connection>,
    /// Everything but the pings.
    pub heard: Vec<(Connection, ServerMessage)>,
    /// The pings that no test has taken yet.
    pub pings: Vec<(Connection, u32)>,
    pub longest_state: usize,
}

impl MatchHost for Sockets {
    type Host = Memory;

    fn host(&mut self) -> &mut Memory {
        &mut self.memory
    }

    fn send(&mut self, to: Option<Connection>, data: &[u8]) {
        if to.is_some_and(|to| !self.joined.contains(&to)) {
            return;
        }
        self.memory
            .transcript
            .push(json!({ "out": "send", "to": to, "data": String::from_utf8_lossy(data) }));
        let message = ServerMessage::read(data).expect("a sound message").expect("a known type");
        if let (Some(to), ServerMessage::Ping { nonce }) = (to, &message) {
            return self.pings.push((to, *nonce));
        }
        if matches!(message, ServerMessage::State(_)) {
            self.longest_state = self.longest_state.max(data.len());
        }
        let listeners = self.joined.iter().filter(|&&it| to.is_none_or(|to| to == it));
        self.heard.extend(listeners.map(|&it| (it, message.clone())));
    }

    fn kick(&mut self, connection: Connection) {
        self.memory.transcript.push(json!({ "out": "kick", "connection": connection }));
        self.joined.retain(|&it| it != connection);
    }

    fn publish(&mut self, listing: Option<&Listing>) {
        self.memory.transcript.push(json!({ "out": "publish", "listing": listing }));
        self.memory.listing = listing.cloned();
    }
}

/// One match, run as a host runs it: the referee is entered only when it has asked to be.
pub struct Table<H = Referee> {
    pub referee: H,
    pub sockets: Sockets,
    pub now: u64,
    inbox: Vec<Incoming>,
    joins: u32,
    last_seq: u64,
}

impl<H: MatchHandler> Table<H> {
    /// The match that was created last.
    pub fn open_as(mut memory: Memory, now: u64) -> Self {
        let terms = memory.matches.last().expect("a match").clone();
        memory.transcript.push(json!({ "in": "init", "now": now }));
        let match_id = format!("match{}", memory.matches.len());
        let referee = H::open(&mut memory, match_id, terms, now);
        let sockets = Sockets {
            memory,
            joined: Vec::new(),
            heard: Vec::new(),
            pings: Vec::new(),
            longest_state: 0,
        };
        Self { referee, sockets, now, inbox: Vec::new(), joins: 0, last_seq: 0 }
    }
}

impl Table<Tournament> {
    /// A tournament of `user0`'s, by the rules of Quick.
    pub fn tournament(rounds: u8, table_size: u8, seed: u64) -> Self {
        let terms = json!({ "rules": { "preset": "quick" }, "schedule": { "rounds": rounds, "tableSize": table_size } });
        let mut memory = Memory::new(seed);
        memory.rpc("user0", START, "tournament_create", &terms.to_string()).expect("a tournament");
        Self::open_as(memory, START)
    }

    /// The latest state that anyone was sent.
    pub fn standings(&self) -> &TournamentState {
        let mut latest_first = self.sockets.heard.iter().rev();
        let state = latest_first.find_map(|(_, it)| {
            if let ServerMessage::Tournament(it) = it { Some(it) } else { None }
        });
        state.expect("a state")
    }
}

impl Table {
    pub fn open(memory: Memory, now: u64) -> Self {
        Self::open_as(memory, now)
    }

    pub fn room(preset: &str, seed: u64) -> Self {
        let mut memory = Memory::new(seed);
        memory
            .rpc("user0", START, "room_create", &json!({ "preset": preset }).to_string())
            .expect("a room");
        Self::open(memory, START)
    }

    pub fn matched(memory: Memory, queue: Queue, users: &[&str]) -> Self {
        Self::matched_at(memory, queue, users, START)
    }

    pub fn matched_at(mut memory: Memory, queue: Queue, users: &[&str], now: u64) -> Self {
        memory
            .transcript
            .push(json!({ "in": "matched", "now": now, "queue": queue, "users": users }));
        services::matched(&mut memory, queue, users.iter().map(|&it| it.into()).collect(), now)
            .expect("a match");
        Self::open(memory, now)
    }

    /// A match for a user's Daily run, which they have joined.
    pub fn daily(mut memory: Memory, user: &str, now: u64) -> (Self, Connection) {
        memory.rpc(user, now, "daily_start", "{}").expect("a run to play");
        let mut table = Self::open(memory, now);
        let player = table.join(user);
        (table, player)
    }
}

impl<H: MatchHandler> Table<H> {
    fn note(&mut self, mut input: Value) {
        input["now"] = self.now.into();
        self.sockets.memory.transcript.push(input);
    }

    /// The name is the user's id. A later join has a lower session id.
    pub fn try_join(
        &mut self,
        user: &str,
        metadata: JoinMetadata,
    ) -> Result<Connection, JoinRefusal> {
        let (connection, session_id) =
            (Connection(self.joins + 1), format!("session{}", 9999 - self.joins));
        self.note(
            json!({ "in": "join", "userId": user, "sessionId": session_id, "metadata": metadata }),
        );
        self.referee.admits(user, &metadata).inspect_err(|refusal| {
            self.sockets
                .memory
                .transcript
                .push(json!({ "out": "refuse", "message": refusal.to_string() }));
        })?;
        self.joins += 1;
        self.sockets.joined.push(connection);
        let presence = Presence { user_id: user.into(), session_id, username: user.into() };
        self.referee.join(&mut self.sockets, self.now, connection, presence, metadata);
        Ok(connection)
    }

    pub fn join(&mut self, user: &str) -> Connection {
        let connection = self.try_join(user, JoinMetadata::default()).expect("admission");
        self.tick();
        connection
    }

    pub fn leave(&mut self, connection: Connection, how: Departure) {
        self.leave_between_ticks(connection, how);
        self.tick();
    }

    pub fn leave_between_ticks(&mut self, connection: Connection, how: Departure) {
        self.note(json!({ "in": "leave", "connection": connection, "dropped": how == Departure::Dropped }));
        self.sockets.joined.retain(|&it| it != connection);
        self.referee.leave(self.now, connection, how);
    }

    pub fn send(&mut self, connection: Connection, data: impl Into<Vec<u8>>) {
        self.inbox.push(Incoming {
            connection,
            received_at: self.now,
            op_code: 1,
            data: data.into(),
        });
    }

    pub fn say(&mut self, connection: Connection, kind: &str, data: &str) {
        self.last_seq += 1;
        self.send(
            connection,
            format!(r#"{{"type":"{kind}","seq":{},"data":{data}}}"#, self.last_seq),
        );
    }

    pub fn claim(&mut self, connection: Connection, cards: impl Into<CardGroup>) {
        let cards = cards.into();
        self.say(connection, "match_claim", &json!({ "cardIds": cards }).to_string());
    }

    pub fn pong(&mut self, connection: Connection, nonce: u32) {
        self.send(
            connection,
            format!(r#"{{"type":"match_pong","seq":0,"data":{{"nonce":{nonce}}}}}"#),
        );
    }

    /// Answers every ping that is waiting on an open connection.
    pub fn answer_pings(&mut self) {
        self.sockets.pings.retain(|(to, _)| self.sockets.joined.contains(to));
        for (connection, nonce) in std::mem::take(&mut self.sockets.pings) {
            self.pong(connection, nonce);
        }
    }

    /// Lets time pass, a Tick at a time.
    pub fn wait(&mut self, ms: u64) {
        let until = self.now + ms;
        while let Some(tick) = Some((self.now / 50 + 1) * 50).filter(|&tick| tick <= until) {
            self.now = tick;
            self.tick();
        }
        self.now = until;
    }

    fn tick(&mut self) {
        if self.referee.next_deadline().is_some_and(|due| due <= self.now || !self.inbox.is_empty())
        {
            let messages = self.inbox.iter().map(
                |it| json!({ "connection": it.connection, "at": it.received_at, "bytes": it.data }),
            );
            self.note(json!({ "in": "tick", "messages": messages.collect::<Value>() }));
            self.referee.tick(&mut self.sockets, self.now, &std::mem::take(&mut self.inbox));
        }
    }
}
