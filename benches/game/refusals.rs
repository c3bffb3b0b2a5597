//! How long it takes to refuse what is far past each limit on size and nesting.

use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
    thread,
    time::Instant,
};

use set3d_protocol::{ClientMessage, ServerMessage};
use set3d_rules::Variant;
use set3d_server::{Config, Server};
use set3d_storage::{data::GameData, ghost_code, save::SaveManager};

use crate::millis;

/// `attempt` returns the words of the refusal, which have to name the limit.
fn time(what: &str, limit: &str, attempt: impl FnOnce() -> String) {
    let began = Instant::now();
    let refusal = attempt();
    println!("{what}: {:.3} ms", millis(began.elapsed()));
    assert!(refusal.contains(limit), "{refusal}");
}

/// A request that is sent while its reply is read, since that may come before the end.
fn post(server: &Server, path: &str, header: &str, body: &str) -> impl FnOnce() -> String + use<> {
    let request = format!(
        "{path} HTTP/1.1\r\nConnection: close\r\n{header}\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    let mut stream = TcpStream::connect(server.address()).expect("a server");
    move || {
        let mut writer = stream.try_clone().expect("a socket");
        thread::spawn(move || writer.write_all(request.as_bytes()));
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).ok();
        String::from_utf8_lossy(&reply).into()
    }
}

pub fn measure() {
    let (padding, nest) = (" ".repeat(100 << 20), "[".repeat(100_000) + &"]".repeat(100_000));
    for (kind, text, limit) in [
        ("of 100 MiB", format!("{{{padding}}}"), "larger than the limit"),
        ("nested 100,000 deep", format!(r#"{{"ui.play":{nest}}}"#), "recursion limit"),
    ] {
        let folder = tempfile::tempdir().expect("a scratch folder");
        for file in ["strings.json", "set3d_save.json"] {
            fs::write(folder.path().join(file), &text).expect("a scratch file");
        }
        time(&format!("a data file {kind}"), limit, || {
            GameData::load(Some(folder.path())).1[0].to_string()
        });
        time(&format!("a save {kind}"), limit, || {
            SaveManager::open(folder.path()).take_notices()[0].to_string()
        });
    }

    let emote = format!(
        r#"{{"type":"match_emote","seq":1,"data":{{"playerId":"player_0","emote":"nice"}}{padding}}}"#
    );
    time("a client's message of 100 MiB", "TooLong", || {
        format!("{:?}", ClientMessage::read(emote.as_bytes(), Variant::Standard))
    });
    time("a server's message of 100 MiB", "TooLong", || {
        format!("{:?}", ServerMessage::read(emote.as_bytes()))
    });
    time("a ghost code of 100 MiB", "TooLong", || format!("{:?}", ghost_code::read(&padding)));

    let dir = tempfile::tempdir().expect("a scratch folder");
    let server = Server::start(Config::new(([127, 0, 0, 1], 0).into(), dir.path().into()))
        .expect("a free port");
    let (sign_in, key) =
        ("POST /v2/account/authenticate/device", "Authorization: Basic ZGVmYXVsdGtleTo=");
    let device = |padding: &str| format!(r#"{{"id":"a-long-device-id"{padding}}}"#);
    time(
        "a request's body of 100 MiB",
        "body too large",
        post(&server, sign_in, key, &device(&padding)),
    );
    time(
        "a request's head of 100 MiB",
        "HTTP/1.1 431",
        post(&server, sign_in, &format!("{key}\r\nX: {padding}x"), &device("")),
    );
}
