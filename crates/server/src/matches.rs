//! One task for each match. It sleeps through every Tick on which its referee has nothing to do.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, Mutex},
    time::Duration,
};

use set3d_protocol::{
    CloseReason, JoinMetadata, JoinRefusal, MatchKind, OP_CODE, TICK_RATE,
    nakama::socket::{MatchData, Presence, SocketReply},
    social::Listing,
};
use set3d_referee::{
    Connection, Departure, HostError, Incoming, MatchHandler, MatchHost, Referee, Terms, Tournament,
};
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep_until},
};
use tracing::Instrument;

use crate::{
    Shared,
    host::ServerHost,
    lock, new_id,
    socket::{Client, encode},
};

const MAX_MATCHES: usize = 10_000;
const TICK_MS: u64 = 1000 / TICK_RATE as u64;

#[derive(Default)]
pub struct Matches {
    /// By id.
    running: Mutex<HashMap<String, MatchHandle>>,
    /// Those that anyone may find, by whether they are rooms and then by id.
    listed: Mutex<BTreeMap<(bool, String), Listing>>,
}

impl Matches {
    pub fn listings(&self, of_rooms: bool, limit: usize) -> Vec<Listing> {
        let listed = lock(&self.listed);
        let wanted =
            listed.range((of_rooms, String::new())..).take_while(|(key, _)| key.0 == of_rooms);
        wanted.take(limit).map(|(_, listing)| listing.clone()).collect()
    }

    pub fn get(&self, match_id: &str) -> Option<MatchHandle> {
        lock(&self.running).get(match_id).cloned()
    }

    /// Has every match tell its players that the server is stopping. Returns how many there were.
    pub fn stop_all(&self) -> usize {
        lock(&self.running).values().filter(|handle| handle.0.try_send(Event::Stop).is_ok()).count()
    }
}

#[derive(Clone)]
pub struct MatchHandle(mpsc::Sender<Event>);

/// Who else is in a match, or why a client may not be.
type Admission = Result<Vec<Presence>, JoinRefusal>;

enum Event {
    Join(Arc<Client>, Box<JoinMetadata>, oneshot::Sender<Admission>),
    Leave(Arc<Client>, Departure),
    Data { from: Arc<Client>, received_at: u64, op_code: i64, data: Vec<u8> },
    Stop,
}

impl MatchHandle {
    pub fn is_running(&self) -> bool {
        !self.0.is_closed()
    }

    /// `None` if the match has ended.
    pub async fn join(&self, client: &Arc<Client>, metadata: JoinMetadata) -> Option<Admission> {
        let (reply, admission) = oneshot::channel();
        self.0.send(Event::Join(client.clone(), metadata.into(), reply)).await.ok()?;
        admission.await.ok()
    }

    pub async fn leave(&self, client: &Arc<Client>, how: Departure) {
        self.0.send(Event::Leave(client.clone(), how)).await.ok();
    }

    pub async fn deliver(
        &self,
        client: &Arc<Client>,
        received_at: u64,
        op_code: i64,
        data: Vec<u8>,
    ) {
        self.0.send(Event::Data { from: client.clone(), received_at, op_code, data }).await.ok();
    }
}

/// Starts a match, and returns its id.
pub fn start(shared: Arc<Shared>, terms: Terms) -> Result<String, HostError> {
    let (match_id, (sender, events)) = (format!("{}.set3d", new_id()), mpsc::channel(128));
    let mut matches = lock(&shared.matches.running);
    if matches.len() >= MAX_MATCHES {
        if shared.limits.may_warn() {
            tracing::warn!("no room for another match");
        }
        return Err(HostError::Full);
    }
    matches.insert(match_id.clone(), MatchHandle(sender));
    let table = MatchSockets {
        host: ServerHost(shared.clone()),
        match_id: match_id.clone(),
        is_room: terms.kind == MatchKind::Room,
        clients: Vec::new(),
        joins: 0,
    };
    // The full id lets anyone into a Private Room, so only its start is logged.
    let span = tracing::info_span!("match", id = &match_id[..8], kind = ?terms.kind);
    match terms.schedule {
        None => tokio::spawn(run::<Referee>(table, terms, events).instrument(span)),
        Some(_) => tokio::spawn(run::<Tournament>(table, terms, events).instrument(span)),
    };
    Ok(match_id)
}

async fn run<H: MatchHandler>(
    mut table: MatchSockets,
    terms: Terms,
    mut events: mpsc::Receiver<Event>,
) {
    let (clock, began, mut inbox) = (table.host.0.clock, Instant::now(), Vec::new());
    let mut referee = H::open(&mut table.host, table.match_id.clone(), terms, clock.steady_ms());
    tracing::info!("opened");
    let first_tick_after = |wait_ms: u64| {
        let ticks = (began.elapsed().as_millis() as u64 + wait_ms) / TICK_MS + 1;
        began + Duration::from_millis(ticks * TICK_MS)
    };
    let mut next_tick = began;
    while let Some(deadline) = referee.next_deadline() {
        if inbox.is_empty() {
            next_tick = first_tick_after(deadline.saturating_sub(clock.steady_ms()));
        }
        let event = tokio::select! {
            biased;
            // Whatever has arrived by a Tick is judged in it, so the queue is emptied first.
            event = events.recv() => event,
            () = sleep_until(next_tick) => None,
        };
        match event {
            None => referee.tick(&mut table, clock.steady_ms(), &std::mem::take(&mut inbox)),
            Some(Event::Data { from, received_at, op_code, data }) => {
                let Some(connection) = table.connection_of(&from) else { continue };
                next_tick = next_tick.min(first_tick_after(0));
                inbox.push(Incoming { connection, received_at, op_code, data });
            }
            Some(Event::Join(client, metadata, reply)) => {
                reply.send(table.join(&mut referee, client, *metadata)).ok();
            }
            Some(Event::Leave(client, how)) => {
                let Some(connection) = table.connection_of(&client) else { continue };
                table.kick(connection);
                tracing::debug!(user_id = client.presence.user_id, ?how, "a client went");
                referee.leave(clock.steady_ms(), connection, how);
            }
            Some(Event::Stop) => referee.close(&mut table, CloseReason::ServerStopping),
        }
    }
    tracing::info!(joins = table.joins, seconds = began.elapsed().as_secs(), "closed");
}

/// The sockets of one match.
struct MatchSockets {
    host: ServerHost,
    match_id: String,
    is_room: bool,
    clients: Vec<(Connection, Arc<Client>)>,
    joins: u32,
}

impl MatchSockets {
    fn connection_of(&self, client: &Arc<Client>) -> Option<Connection> {
        self.clients
            .iter()
            .find(|(_, it)| Arc::ptr_eq(it, client))
            .map(|&(connection, _)| connection)
    }

    fn join(
        &mut self,
        referee: &mut impl MatchHandler,
        client: Arc<Client>,
        metadata: JoinMetadata,
    ) -> Admission {
        let others = self.clients.iter().map(|(_, client)| client.presence.clone()).collect();
        if self.connection_of(&client).is_none() {
            referee.admits(&client.presence.user_id, &metadata)?;
            self.joins += 1;
            let (connection, presence) = (Connection(self.joins), client.presence.clone());
            self.clients.push((connection, client));
            self.tell_of(vec![presence.clone()], Vec::new());
            tracing::debug!(user_id = presence.user_id, "a client joined");
            let now = self.host.0.clock.steady_ms();
            referee.join(self, now, connection, presence, metadata);
        }
        Ok(others)
    }

    fn tell_of(&self, joins: Vec<Presence>, leaves: Vec<Presence>) {
        self.post(
            None,
            SocketReply::MatchPresenceEvent { match_id: self.match_id.clone(), joins, leaves },
        );
    }

    fn post(&self, to: Option<Connection>, message: SocketReply) {
        let text = encode(String::new(), Some(message));
        let clients =
            self.clients.iter().filter(|(connection, _)| to.is_none_or(|to| to == *connection));
        clients.for_each(|(_, client)| client.send(text.clone()));
    }
}

/// Unlists the match. Doing it on drop also unlists a match whose task has panicked.
impl Drop for MatchSockets {
    fn drop(&mut self) {
        self.publish(None);
        lock(&self.host.0.matches.running).remove(&self.match_id);
    }
}

impl MatchHost for MatchSockets {
    type Host = ServerHost;

    fn host(&mut self) -> &mut ServerHost {
        &mut self.host
    }

    fn send(&mut self, to: Option<Connection>, data: &[u8]) {
        let data =
            MatchData { match_id: self.match_id.clone(), op_code: OP_CODE, data: data.into() };
        self.post(to, SocketReply::MatchData(data));
    }

    fn kick(&mut self, connection: Connection) {
        let gone = self.clients.extract_if(.., |(it, _)| *it == connection);
        let leaves = gone.map(|(_, client)| client.presence.clone()).collect();
        self.tell_of(Vec::new(), leaves);
    }

    fn publish(&mut self, listing: Option<&Listing>) {
        let (mut listed, key) =
            (lock(&self.host.0.matches.listed), (self.is_room, self.match_id.clone()));
        match listing {
            Some(listing) => listed.insert(key, listing.clone()),
            None => listed.remove(&key),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Config, Server};

    #[test]
    fn a_full_server_refuses_a_match_until_others_have_ended() {
        let dir = tempfile::tempdir().unwrap();
        let config = Config::new(([127, 0, 0, 1], 0).into(), dir.path().into());
        let server = Server::start(config).unwrap();
        let terms = Terms::new(MatchKind::Room, ("classic", Default::default()), 0, Vec::new());
        for _ in 0..2 {
            // Nothing drives it, so its matches end when it is dropped and no sooner.
            let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
            let _inside = runtime.enter();
            let open = || start(server.shared.clone(), terms.clone());
            assert!((0..10_000).all(|_| open().is_ok()));
            assert_eq!(open(), Err(HostError::Full));
        }
    }
}
