//! Puts waiting players together once a second, as their tickets allow. It sleeps when none wait.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use set3d_protocol::{
    Queue,
    nakama::socket::{MatchedUser, SocketError, SocketReply},
};
use set3d_referee::services::{self, Ticket};
use tokio::time::Instant;

use crate::{
    host::ServerHost,
    lock, new_id,
    socket::{Client, encode},
};

const INTERVAL: Duration = Duration::from_secs(1);

/// How long a player waits for a full match before one with the minimum of players is accepted.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Matchmaker(Mutex<Pool>);

#[derive(Default)]
struct Pool {
    /// Longest waiting first.
    waiting: Vec<Waiting>,
    is_running: bool,
}

struct Waiting {
    id: String,
    ticket: Ticket,
    client: Arc<Client>,
    since: Instant,
}

impl Matchmaker {
    /// How many are waiting in a queue.
    pub fn count(&self, queue: Queue) -> u32 {
        lock(&self.0).waiting.iter().filter(|it| it.ticket.queue == queue).count() as u32
    }

    /// Withdraws a client's ticket, if it has this id or none is given. Returns whether it did.
    pub fn remove(&self, client: &Arc<Client>, id: Option<&str>) -> bool {
        let is_meant =
            |it: &mut Waiting| Arc::ptr_eq(&it.client, client) && id.is_none_or(|id| id == it.id);
        lock(&self.0).waiting.extract_if(.., is_meant).count() > 0
    }
}

/// Enters a client's one ticket, and returns its id.
pub fn add(host: ServerHost, client: &Arc<Client>, ticket: Ticket) -> Result<String, SocketError> {
    let mut pool = lock(&host.0.matchmaker.0);
    if pool.waiting.iter().any(|it| Arc::ptr_eq(&it.client, client)) {
        return Err(SocketError::new(0, "Error adding to matchmaker"));
    }
    let id = new_id();
    pool.waiting.push(Waiting {
        id: id.clone(),
        ticket,
        client: client.clone(),
        since: Instant::now(),
    });
    if !std::mem::replace(&mut pool.is_running, true) {
        tokio::spawn(run(host.clone()));
    }
    Ok(id)
}

async fn run(mut host: ServerHost) {
    let (shared, mut is_running) = (host.0.clone(), true);
    while is_running {
        tokio::time::sleep(INTERVAL).await;
        let mut pool = lock(&shared.matchmaker.0);
        let groups = take_groups(&mut pool.waiting);
        is_running = !pool.waiting.is_empty();
        pool.is_running = is_running;
        drop(pool);
        groups.iter().for_each(|group| announce(&mut host, group));
    }
}

fn take_groups(waiting: &mut Vec<Waiting>) -> Vec<Vec<Waiting>> {
    let mut left: Vec<_> = waiting.drain(..).map(Some).collect();
    let mut groups = Vec::new();
    for first in 0..left.len() {
        let Some(Waiting { ticket, since, .. }) = &left[first] else { continue };
        let mut group = vec![(first, ticket)];
        for (index, other) in left.iter().enumerate() {
            let Some(Waiting { ticket: other, .. }) = other else { continue };
            if group.len() == ticket.max_count {
                break;
            } else if group.iter().all(|(_, member)| member.suits(other)) {
                group.push((index, other));
            }
        }
        let enough = if since.elapsed() < PATIENCE { ticket.max_count } else { ticket.min_count };
        if group.len() >= enough {
            let indices: Vec<_> = group.into_iter().map(|(index, _)| index).collect();
            groups.push(indices.into_iter().filter_map(|index| left[index].take()).collect());
        }
    }
    waiting.extend(left.into_iter().flatten());
    groups
}

fn announce(host: &mut ServerHost, group: &[Waiting]) {
    let user_ids = group.iter().map(|it| it.ticket.user_id.clone()).collect();
    let (queue, now) = (group[0].ticket.queue, host.0.clock.wall_ms());
    // When the server is full the tickets are lost, and clients send new ones.
    let Ok(match_id) = services::matched(host, queue, user_ids, now) else { return };
    let user = |it: &Waiting| MatchedUser { presence: it.client.presence.clone() };
    for member in group {
        let (ticket, match_id) = (member.id.clone(), match_id.clone());
        let matched = SocketReply::MatchmakerMatched {
            ticket,
            match_id,
            users: group.iter().map(user).collect(),
            own: user(member),
        };
        member.client.send(encode(String::new(), Some(matched)));
    }
}
