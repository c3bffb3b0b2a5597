//! Answers games that are looking for hosts on the LAN.

use std::{io, net::SocketAddr};

use set3d_protocol::{
    Name,
    discovery::{Announcement, PROBE_BYTES, probe},
};
use tokio::net::UdpSocket;

/// Listens on the UDP port of the same address, so it is never more reachable than the server.
pub fn start(address: SocketAddr, name: Name) -> io::Result<()> {
    let socket = std::net::UdpSocket::bind(address)?;
    socket.set_nonblocking(true)?;
    let socket = UdpSocket::from_std(socket)?;
    let answer = serde_json::to_vec(&Announcement { name, port: address.port() })?;
    tokio::spawn(async move {
        let (probe, mut received) = (probe(), [0; PROBE_BYTES + 1]);
        loop {
            // An error is about one packet: some systems report here that an earlier answer bounced.
            if let Ok((length, from)) = socket.recv_from(&mut received).await
                && received[..length] == probe
            {
                socket.send_to(&answer, from).await.ok();
            }
        }
    });
    Ok(())
}
