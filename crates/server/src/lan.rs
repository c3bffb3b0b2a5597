//! Finding hosts on the LAN, and this machine's own address on it.

use std::{
    collections::BTreeMap,
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket},
    sync::{Arc, Mutex, PoisonError, Weak},
    thread,
    time::{Duration, Instant},
};

use if_addrs::{IfAddr, Ifv4Addr};
use set3d_protocol::{
    Name,
    discovery::{Announcement, PROBE_BYTES, probe},
};

const PROBE_EVERY: Duration = Duration::from_secs(1);
const FORGET_AFTER: Duration = Duration::from_millis(3500);
const MAX_HOSTS: usize = 16;

/// A server that has answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundHost {
    /// What it calls itself.
    pub name: Name,
    /// Where the answer came from.
    pub address: SocketAddr,
}

/// Looks for hosts until it is dropped.
pub struct Browser(Arc<Mutex<Vec<FoundHost>>>);

impl Browser {
    /// Looks for hosts that listen as `listen` says: on its port, and with a loopback address on
    /// this machine alone. It calls `wake` when the list changes.
    pub fn start(listen: SocketAddr, wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        let is_private = listen.ip().is_loopback();
        let socket = UdpSocket::bind((
            if is_private { listen.ip() } else { Ipv4Addr::UNSPECIFIED.into() },
            0,
        ))?;
        socket.set_broadcast(!is_private)?;
        let targets = move || match is_private {
            true => vec![listen],
            false => {
                interfaces().flat_map(everyone_on).map(|ip| (ip, listen.port()).into()).collect()
            }
        };
        let hosts = Arc::default();
        let list = Arc::downgrade(&hosts);
        thread::Builder::new()
            .name("set3d-lan".into())
            .spawn(move || browse(&socket, targets, &list, wake))?;
        Ok(Self(hosts))
    }

    /// The hosts that are answering now.
    pub fn hosts(&self) -> Vec<FoundHost> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

fn browse(
    socket: &UdpSocket,
    targets: impl Fn() -> Vec<SocketAddr>,
    list: &Weak<Mutex<Vec<FoundHost>>>,
    wake: impl Fn(),
) {
    let (mut heard, mut next_probe) =
        (BTreeMap::<SocketAddr, (Name, Instant)>::new(), Instant::now());
    while let Some(list) = list.upgrade() {
        heard.retain(|_, (_, at)| at.elapsed() < FORGET_AFTER);
        let hosts: Vec<_> = heard
            .iter()
            .map(|(&address, (name, _))| FoundHost { name: name.clone(), address })
            .collect();
        if std::mem::replace(
            &mut *list.lock().unwrap_or_else(PoisonError::into_inner),
            hosts.clone(),
        ) != hosts
        {
            wake();
        }
        drop(list);
        if next_probe <= Instant::now() {
            // An interface that cannot broadcast must not stop the others.
            targets().iter().for_each(|target| _ = socket.send_to(&probe(), target));
            next_probe = Instant::now() + PROBE_EVERY;
        }
        let mut answer = [0; PROBE_BYTES];
        socket
            .set_read_timeout(Some((next_probe - Instant::now()).max(Duration::from_millis(1))))
            .ok();
        if let Ok((length, from)) = socket.recv_from(&mut answer)
            && let Ok(Announcement { name, port }) = serde_json::from_slice(&answer[..length])
            && let address = SocketAddr::new(from.ip(), port)
            && (heard.len() < MAX_HOSTS || heard.contains_key(&address))
        {
            heard.insert(address, (name, Instant::now()));
        }
    }
}

/// The addresses to probe on a network. iOS restricts broadcasts, so there each neighbour is probed.
fn everyone_on(network: Ifv4Addr) -> Vec<Ipv4Addr> {
    match network.broadcast {
        Some(_) if cfg!(target_os = "ios") => neighbours(network.ip, network.netmask).collect(),
        broadcast => Vec::from_iter(broadcast),
    }
}

/// The other addresses of a private network, limited to this address's /24.
fn neighbours(own: Ipv4Addr, netmask: Ipv4Addr) -> impl Iterator<Item = Ipv4Addr> {
    let hosts = !netmask.to_bits() & 0xFF;
    let all = (1..hosts).map(move |host| Ipv4Addr::from_bits(own.to_bits() & !hosts | host));
    all.filter(move |&it| it != own && own.is_private())
}

fn interfaces() -> impl Iterator<Item = Ifv4Addr> {
    let all = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    all.filter(|it| !it.is_loopback() && it.is_oper_up()).filter_map(|it| match it.addr {
        IfAddr::V4(address) => Some(address),
        IfAddr::V6(_) => None,
    })
}

/// What others can type to reach a server that listens here, the likeliest first: home networks
/// use 192.168, and containers and VPNs the other private ranges.
pub fn reachable_at(listening: SocketAddr) -> Vec<SocketAddr> {
    if !listening.ip().is_unspecified() {
        return vec![listening];
    }
    let mut own: Vec<_> = interfaces().map(|it| it.ip).collect();
    own.sort_by_key(|ip| (ip.octets()[..2] != [192, 168], !ip.is_private(), *ip));
    own.into_iter().map(|ip| SocketAddr::new(IpAddr::V4(ip), listening.port())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_are_few_and_never_outside_a_private_network() {
        let of = |own: [u8; 4], netmask: [u8; 4]| {
            Vec::from_iter(neighbours(own.into(), netmask.into()).map(|it| it.octets()))
        };
        assert_eq!(of([172, 20, 10, 5], [255, 255, 255, 252]), [[172, 20, 10, 6]]);
        let large = of([10, 1, 2, 3], [255, 0, 0, 0]);
        assert_eq!((large.len(), large[0], large[252]), (253, [10, 1, 2, 1], [10, 1, 2, 254]));
        assert!(of([203, 0, 113, 9], [255, 255, 255, 0]).is_empty());
        assert!(of([10, 0, 0, 1], [255; 4]).is_empty());
    }
}
