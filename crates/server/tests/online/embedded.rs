//! What only `set3d-server` does, and what the client does when the other end is not a server.

use std::{
    io::{Read, Write},
    net::TcpListener,
    process::Command,
    time::Duration,
};

use set3d_client::{Api, ServerAddress, Socket};
use set3d_protocol::nakama::http::Code;
use set3d_server::lan::Browser;
use set3d_session::online::{News, Problem};
use tokio_rustls::rustls::{ServerConfig, pki_types::PrivateKeyDer};

use crate::{
    device::Device,
    eventually,
    host::{Host, new_device_id},
    network,
    proxy::Proxy,
};

async fn first_news(address: &ServerAddress) -> Option<News> {
    eventually("news", Device::new(address, "Ana").service.next()).await
}

#[tokio::test]
async fn every_account_that_was_acknowledged_survives_a_kill() {
    let mut host = Host::embedded(&[]);
    let mut known = Vec::new();
    for round in 1..=8 {
        let address = host.address.clone();
        let (sender, mut acknowledged) = tokio::sync::mpsc::unbounded_channel();
        let sign_ups = (0..4).map(|_| {
            let (address, sender) = (address.clone(), sender.clone());
            tokio::spawn(async move {
                while let device = new_device_id()
                    && let Ok(user) =
                        Api::new(network(), address.clone(), device.clone()).user_id().await
                    && sender.send((device, user)).is_ok()
                {}
            })
        });
        let sign_ups: Vec<_> = sign_ups.collect();
        for _ in 0..round * 3 {
            known.extend(acknowledged.recv().await);
        }
        host.restart().await;
        sign_ups.iter().for_each(|task| task.abort());
        known.extend(std::iter::from_fn(|| acknowledged.try_recv().ok()));
    }
    for (device, user) in known {
        assert_eq!(
            Api::new(network(), host.address.clone(), device).user_id().await.unwrap(),
            user
        );
    }
}

#[tokio::test]
async fn each_server_signs_with_a_secret_of_its_own_that_only_its_owner_can_read() {
    let (first, second) = (Host::embedded(&[]), Host::embedded(&[]));
    let token = first.newcomer().token().await.unwrap();
    let refused = Socket::connect(network(), &second.address, &token).await.err();
    assert_eq!(refused.and_then(|it| it.code()), Some(Code::UNAUTHENTICATED));

    let dir = first.embedded.as_ref().unwrap().dir.path();
    #[cfg(unix)]
    for file in std::fs::read_dir(dir).unwrap() {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(file.unwrap().metadata().unwrap().permissions().mode() & 0o077, 0);
    }
    let twin = Command::new(env!("CARGO_BIN_EXE_set3d-server"))
        .args(["--listen", "127.0.0.1:0", "--data-dir"])
        .arg(dir)
        .output()
        .unwrap();
    assert!(
        !twin.status.success()
            && String::from_utf8_lossy(&twin.stderr).contains("another server is using")
    );
}

#[cfg(unix)]
#[tokio::test]
async fn a_server_that_is_asked_to_stop_tells_its_players() {
    let mut host = Host::embedded(&[]);
    let [mut ana, _ben] = Device::dealt([&host.address; 2]).await;
    let process = &mut host.embedded.as_mut().unwrap().process;
    assert!(Command::new("kill").arg(process.id().to_string()).status().unwrap().success());
    let stopping = News::Refused(Problem::Closed(set3d_protocol::CloseReason::ServerStopping));
    ana.until("the reason", |it| it.news.contains(&stopping)).await;
    assert!(process.wait().unwrap().success());
}

#[test]
fn a_host_that_announces_itself_is_listed_until_it_stops() {
    let host = Host::embedded(&["--announce", "Ana\u{1b}[2J"]);
    let (changed, changes) = std::sync::mpsc::channel();
    let browser =
        Browser::start(host.place().parse().unwrap(), move || _ = changed.send(())).unwrap();
    changes.recv_timeout(crate::PATIENCE).unwrap();
    let found = browser.hosts().pop().unwrap();
    assert_eq!((&*found.name, found.address.to_string()), ("Ana [2J", host.place()));
    drop(host);
    changes.recv_timeout(crate::PATIENCE).unwrap();
    assert!(browser.hosts().is_empty());
}

#[tokio::test]
async fn whatever_is_not_this_games_server_gets_its_own_plain_reason() {
    let host = Host::embedded(&["--server-key", "secret"]);
    assert_eq!(first_news(&host.address).await, Some(News::Failed(Problem::WrongKey)));
    let keyed = format!("secret@{}", host.place()).parse().unwrap();
    assert!(matches!(first_news(&keyed).await, Some(News::Connected(_))));
    drop(host);
    assert_eq!(first_news(&keyed).await, Some(News::Failed(Problem::Unreachable)));

    for reply in [
        "SSH-2.0-OpenSSH\r\n",
        "HTTP/1.1 200 OK\r\nContent-Length: 6\r\n\r\n<html>",
        "HTTP/1.1 302 Found\r\nLocation: /\r\nContent-Length: 0\r\n\r\n",
    ] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().into();
        std::thread::spawn(move || {
            let (mut stream, _) = listener.accept()?;
            _ = stream.read(&mut [0; 4096])?;
            stream.write_all(reply.as_bytes())?;
            stream.read_to_end(&mut Vec::new())
        });
        assert_eq!(
            first_news(&address).await,
            Some(News::Failed(Problem::Incompatible)),
            "{reply}"
        );
    }
}

/// The client reads the system's authorities once, so the half that trusts the certificate runs in
/// a second copy of this test, which is told of it by `SSL_CERT_FILE`.
#[tokio::test]
async fn wss_works_with_a_trusted_certificate_and_only_then() {
    if let Ok(address) = std::env::var("SET3D_TEST_TLS") {
        let [mut ana, _ben] = Device::dealt([&address.parse().unwrap(); 2]).await;
        ana.pick_a_set();
        return ana.until_taken(1).await;
    }
    let host = Host::embedded(&[]);
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
    let key = PrivateKeyDer::try_from(made.signing_key.serialize_der()).unwrap();
    #[allow(deprecated, reason = "it is the client's own")]
    let provider = tokio_rustls::rustls::crypto::ring::default_provider().into();
    let builder = ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap();
    let tls =
        builder.with_no_client_auth().with_single_cert(vec![made.cert.der().clone()], key).unwrap();
    let proxy = Proxy::start(&host, Duration::ZERO, Some(tls)).await;
    assert_eq!(first_news(&proxy.address).await, Some(News::Failed(Problem::Untrusted)));

    let file = host.embedded.as_ref().unwrap().dir.path().join("authority.pem");
    std::fs::write(&file, made.cert.pem()).unwrap();
    let mut second = Command::new(std::env::current_exe().unwrap());
    second
        .arg("wss_works")
        .env("SSL_CERT_FILE", file)
        .env("SET3D_TEST_TLS", proxy.address.to_string());
    let output = tokio::task::spawn_blocking(move || second.output()).await.unwrap().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");
}
