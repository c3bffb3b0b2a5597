//! Rate and connection limits for each address and account. A whole school may share one address,
//! so an address's limits allow for some hundreds of players.

use std::{
    collections::HashMap,
    hash::Hash,
    net::{IpAddr, Ipv6Addr},
    sync::{Arc, Mutex},
};

use axum::http::HeaderMap;
use set3d_protocol::{
    Allowance, Rate,
    nakama::http::{Code, Refusal},
};

use crate::{ProxyNetwork, clock::Clock, lock, proxies::Proxies};

const MAX_CONNECTIONS: usize = 20_000;
const MAX_CONNECTIONS_AN_ADDRESS: usize = 1000;

/// The rate limit on warnings, so that a flood of refused requests does not flood the log.
const WARNINGS: Rate = Rate { burst: 5, every_ms: 10_000 };

/// What is limited for each address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AddressLimit {
    /// Requests without a valid token.
    Unauthenticated,
    /// Accounts made.
    SignUps,
    /// Kibibytes by which cloud saves grow.
    SavedKib,
}

impl AddressLimit {
    /// The limit's rate. Loopback gets a higher one, since it may be an unlisted proxy or a load test.
    fn rate(self, is_loopback: bool) -> Rate {
        match (self, is_loopback) {
            (Self::Unauthenticated, false) => Rate { burst: 1000, every_ms: 100 },
            (Self::SignUps, false) => Rate { burst: 500, every_ms: 10_000 },
            (Self::SavedKib, false) => Rate { burst: 64 << 10, every_ms: 2000 },
            (Self::Unauthenticated | Self::SignUps, true) => Rate { burst: 1000, every_ms: 2 },
            (Self::SavedKib, true) => Rate { burst: 64 << 10, every_ms: 1 },
        }
    }
}

/// What is limited for each account.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AccountLimit {
    Requests,
    Joins,
    Messages,
}

impl AccountLimit {
    fn rate(self) -> Rate {
        match self {
            Self::Requests => Rate::REQUESTS,
            Self::Joins => Rate::JOINS,
            Self::Messages => Rate::MESSAGES,
        }
    }
}

pub fn too_many() -> Refusal {
    Refusal::new(Code::RESOURCE_EXHAUSTED, "too many requests; wait a moment")
}

pub struct Limits {
    clock: Clock,
    proxies: Proxies,
    addresses: Limiter<(AddressLimit, IpAddr)>,
    accounts: Limiter<(AccountLimit, String)>,
    warnings: Mutex<Allowance>,
    connections: Arc<Mutex<Connections>>,
}

impl Limits {
    pub fn new(clock: Clock, trusted_proxies: Vec<ProxyNetwork>) -> Self {
        Self {
            clock,
            proxies: Proxies(trusted_proxies),
            addresses: Limiter(Mutex::default()),
            accounts: Limiter(Mutex::default()),
            warnings: Mutex::default(),
            connections: Arc::default(),
        }
    }

    /// The address that a request on this connection is counted under.
    pub fn client(&self, peer: &Peer, headers: &HeaderMap) -> IpAddr {
        self.proxies.client(peer.address, headers)
    }

    /// Counts `amount` against an address's allowance, and returns whether it fits.
    pub fn allows_address(&self, limit: AddressLimit, address: IpAddr, amount: usize) -> bool {
        let (rate, now) = (limit.rate(address.is_loopback()), self.clock.steady_ms());
        let is_allowed = self.addresses.take((limit, subscriber(address)), rate, amount, now);
        if !is_allowed && self.may_warn() {
            tracing::warn!(%address, ?limit, "an address is over a limit");
        }
        is_allowed
    }

    /// Counts one request against an account's allowance, and returns whether it fits.
    pub fn allows_account(&self, limit: AccountLimit, user_id: &str) -> bool {
        let now = self.clock.steady_ms();
        let is_allowed = self.accounts.take((limit, user_id.into()), limit.rate(), 1, now);
        if !is_allowed && self.may_warn() {
            tracing::warn!(user_id, ?limit, "an account is over a limit");
        }
        is_allowed
    }

    /// Whether the rate limit allows another warning of a kind that a client can cause.
    pub fn may_warn(&self) -> bool {
        lock(&self.warnings).take(WARNINGS, self.clock.steady_ms())
    }

    /// Counts a new connection, unless there are too many.
    pub fn admit(&self, address: IpAddr) -> Option<Peer> {
        self.count(address, 1)
    }

    /// Counts a proxied socket against its client's address, but not again in the total.
    pub fn admit_forwarded(&self, client: IpAddr) -> Option<Peer> {
        self.count(client, 0)
    }

    fn count(&self, address: IpAddr, in_total: usize) -> Option<Peer> {
        let mut connections = lock(&self.connections);
        let theirs = connections.by_address.get(&subscriber(address)).copied().unwrap_or(0);
        let carries_others = address.is_loopback() || self.proxies.includes(address);
        let is_greedy = theirs >= MAX_CONNECTIONS_AN_ADDRESS && !carries_others;
        if is_greedy || connections.total + in_total > MAX_CONNECTIONS {
            if self.may_warn() {
                tracing::warn!(%address, theirs, all = connections.total, "too many connections");
            }
            return None;
        }
        connections.total += in_total;
        connections.by_address.insert(subscriber(address), theirs + 1);
        Some(Peer { address, in_total, connections: self.connections.clone() })
    }
}

/// The key that an address is limited under. For IPv6 it is the /64, all of which one subscriber has.
fn subscriber(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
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
    /// What this adds to the total: one, or zero if it is already counted as its proxy's connection.
    in_total: usize,
    connections: Arc<Mutex<Connections>>,
}

impl Drop for Peer {
    fn drop(&mut self) {
        let (mut connections, address) = (lock(&self.connections), subscriber(self.address));
        connections.total -= self.in_total;
        if let Some(theirs @ 2..) = connections.by_address.remove(&address) {
            connections.by_address.insert(address, theirs - 1);
        }
    }
}

struct Limiter<K>(Mutex<HashMap<K, Allowance>>);

impl<K: Eq + Hash> Limiter<K> {
    fn take(&self, key: K, rate: Rate, amount: usize, now: u64) -> bool {
        let mut allowances = lock(&self.0);
        // Before the table would grow, it forgets whoever has all of their allowance back.
        if allowances.len() == allowances.capacity() && !allowances.contains_key(&key) {
            allowances.retain(|_, allowance| allowance.0 > now);
            let left = allowances.len();
            allowances.reserve(left);
        }
        let allowance = allowances.entry(key).or_default();
        let mut after = *allowance;
        let is_enough = (0..amount).all(|_| after.take(rate, now));
        if is_enough {
            *allowance = after;
        }
        is_enough
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limits(proxies: &[&str]) -> Limits {
        Limits::new(Clock::new(|| 0), proxies.iter().map(|it| it.parse().unwrap()).collect())
    }

    #[test]
    fn one_address_cannot_take_every_connection_or_sign_in_without_end() {
        for [greedy, twin, other] in [
            ["192.0.2.1", "192.0.2.1", "192.0.2.2"],
            ["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"],
        ]
        .map(|row| row.map(|it| it.parse::<IpAddr>().unwrap()))
        {
            let limits = limits(&[]);
            let mut open: Vec<_> = std::iter::from_fn(|| limits.admit(greedy)).collect();
            assert_eq!(open.len(), MAX_CONNECTIONS_AN_ADDRESS);
            assert!(limits.admit(twin).is_none() && limits.admit(other).is_some());
            open.pop();
            assert!(limits.admit(greedy).is_some());

            for limit in [AddressLimit::Unauthenticated, AddressLimit::SignUps] {
                assert!((0..2000).any(|_| !limits.allows_address(limit, greedy, 1)));
                assert!(
                    !limits.allows_address(limit, twin, 100)
                        && limits.allows_address(limit, other, 100)
                );
            }
        }
    }

    #[test]
    fn loopback_and_a_named_proxy_can_take_every_connection_and_no_more() {
        for address in [[127, 0, 0, 1], [192, 0, 2, 1]] {
            let limits = limits(&["192.0.2.1"]);
            let open: Vec<_> = std::iter::from_fn(|| limits.admit(address.into())).collect();
            assert_eq!(open.len(), 20_000);
        }
    }
}
