//! Many players behind one address, on `set3d-server`.

use futures_util::future::join_all;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tokio_tungstenite::{client_async, tungstenite::client::IntoClientRequest};

use crate::host::{Host, new_device_id};

const CLASSROOM: &str = "198.51.100.7";

/// Signs a new device in, through a proxy that says that it is at this address. Returns its token.
async fn sign_up(host: &Host, address: &str) -> Option<String> {
    let body = format!(r#"{{"id":"{}"}}"#, new_device_id());
    let request = format!(
        "POST /v2/account/authenticate/device HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\
         Authorization: Basic ZGVmYXVsdGtleTo=\r\nX-Forwarded-For: {address}\r\n\
         Content-Length: {}\r\n\r\n{body}",
        body.len()
    );
    let (mut stream, mut reply) = (TcpStream::connect(host.place()).await.ok()?, String::new());
    stream.write_all(request.as_bytes()).await.and(stream.read_to_string(&mut reply).await).ok()?;
    let session: serde_json::Value = serde_json::from_str(reply.split_once("\r\n\r\n")?.1).ok()?;
    session["token"].as_str().map(String::from)
}

#[tokio::test]
async fn a_classroom_signs_in_and_connects_and_a_flood_from_it_harms_nobody_else() {
    let host = Host::embedded(&["--trusted-proxy", "127.0.0.0/8", "--token-lifetime", "600"]);
    let pupils = join_all((0..100).map(async |_| {
        let url = format!("ws://a/ws?token={}", sign_up(&host, CLASSROOM).await?);
        let mut request = url.into_client_request().ok()?;
        request.headers_mut().insert("x-forwarded-for", CLASSROOM.parse().ok()?);
        client_async(request, TcpStream::connect(host.place()).await.ok()?).await.ok()
    }));
    assert_eq!(pupils.await.iter().flatten().count(), 100);

    let mut made = 100;
    while sign_up(&host, CLASSROOM).await.is_some() {
        made += 1;
        assert!(made < 600, "the flood is not bounded");
    }
    assert!(made >= 500 && sign_up(&host, "198.51.100.8").await.is_some());
}

#[tokio::test]
async fn a_forwarded_address_from_anyone_but_a_named_proxy_is_ignored() {
    let host = Host::embedded(&["--trusted-proxy", "192.0.2.1"]);
    sign_up(&host, CLASSROOM).await.unwrap();
    let log = host.embedded.as_ref().unwrap().log();
    assert!(log.contains("address=127.0.0.1\n") && !log.contains(CLASSROOM), "{log}");
}
