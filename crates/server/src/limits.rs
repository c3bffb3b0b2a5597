//! How much one address or one account may ask for.

use std::{
    collections::HashMap,
    hash::Hash,
    net::IpAddr,
    sync::{Arc, Mutex},
};

use set3d_protocol::nakama::http::{Code, Refusal};
use set3d_referee::{Allowance, Rate};

use crate::{lock, now_ms};

/// Requests without a valid token, from one address.
const STRANGERS: Rate = Rate { burst: 60, every_ms: 500 };
/// Loopback is a proxy with everybody behind it, or a load test.
const STRANGERS_ON_LOOPBACK: Rate = Rate { burst: 1000, every_ms: 2 };

const MAX_CONNECTIONS: usize = 20_000;
const MAX_CONNECTIONS_AN_ADDRESS: usize = 64;

pub fn too_many() -> Refusal {
    Refusal::new(Code::RESOURCE_EXHAUSTED, "too many requests; wait a moment")
}

#[derive(Default)]
pub struct Limits {
    strangers: Limiter<IpAddr>,
    requests: Limiter<String>,
    joins: Limiter<String>,
    messages: Limiter<String>,
    connections: Arc<Mutex<Connections>>,
}

impl Limits {
    pub fn allows_stranger(&self, address: IpAddr) -> bool {
        self.strangers
            .allows(&address, if address.is_loopback() { STRANGERS_ON_LOOPBACK } else { STRANGERS })
    }

    pub fn allows_request(&self, user_id: &String) -> bool {
        self.requests.allows(user_id, Rate::REQUESTS)
    }

    pub fn allows_join(&self, user_id: &String) -> bool {
        self.joins.allows(user_id, Rate::JOINS)
    }

    pub fn allows_message(&self, user_id: &String) -> bool {
        self.messages.allows(user_id, Rate::MESSAGES)
    }

    /// Counts a new connection, unless there are too many.
    pub fn admit(&self, address: IpAddr) -> Option<Peer> {
        let mut connections = lock(&self.connections);
        let theirs = connections.by_address.get(&address).copied().unwrap_or(0);
        let is_greedy = theirs >= MAX_CONNECTIONS_AN_ADDRESS && !address.is_loopback();
        if is_greedy || connections.total >= MAX_CONNECTIONS {
            return None;
        }
        connections.total += 1;
        connections.by_address.insert(address, theirs + 1);
        Some(Peer { address, connections: self.connections.clone() })
    }
}

#[derive(Default)]
struct Connections {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// An open connection. It is counted until this is dropped.
pub struct Peer {
    pub address: IpAddr,
    connections: Arc<Mutex<Connections>>,
}

impl Drop for Peer {
    fn drop(&mut self) {
        let mut connections = lock(&self.connections);
        connections.total -= 1;
        if let Some(theirs @ 2..) = connections.by_address.remove(&self.address) {
            connections.by_address.insert(self.address, theirs - 1);
        }
    }
}

struct Limiter<K>(Mutex<HashMap<K, Allowance>>);

impl<K> Default for Limiter<K> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Clone + Eq + Hash> Limiter<K> {
    fn allows(&self, key: &K, rate: Rate) -> bool {
        let (mut allowances, now) = (lock(&self.0), now_ms());
        if let Some(allowance) = allowances.get_mut(key) {
            return allowance.take(rate, now);
        }
        // Before the table would grow, it forgets whoever has all of their allowance back.
        if allowances.len() == allowances.capacity() {
            allowances.retain(|_, allowance| allowance.0 > now);
            let left = allowances.len();
            allowances.reserve(left);
        }
        allowances.entry(key.clone()).or_default().take(rate, now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_cannot_take_every_connection_or_sign_in_without_end() {
        let (limits, greedy) = (Limits::default(), IpAddr::from([192, 0, 2, 1]));
        let mut open: Vec<_> = std::iter::from_fn(|| limits.admit(greedy)).collect();
        assert_eq!(open.len(), MAX_CONNECTIONS_AN_ADDRESS);
        assert!(limits.admit([192, 0, 2, 2].into()).is_some());
        open.pop();
        assert!(limits.admit(greedy).is_some());

        assert!((0..1000).any(|_| !limits.allows_stranger(greedy)));
        assert!(limits.allows_stranger([192, 0, 2, 2].into()));
    }

    #[test]
    fn loopback_can_take_every_connection_and_no_more() {
        let limits = Limits::default();
        let open: Vec<_> = std::iter::from_fn(|| limits.admit([127, 0, 0, 1].into())).collect();
        assert_eq!(open.len(), 20_000);
    }
}
