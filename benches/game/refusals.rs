//! How long it takes to refuse what is far past each limit on size and nesting.

use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
    time::Instant,
};

use set3d_protocol::{ClientMessage, ServerMessage};
use set3d_rules::Variant;
use set3d_server::{Config, Server};
use set3d_storage::{data::GameData, ghost_code, save::SaveManager};

use crate::millis;

fn time(what: &str, is_refused: impl FnOnce() -> bool) {
    let began = Instant::now();
    assert!(is_refused(), "{what} was not refused");
    println!("{what}: {:.3} ms", millis(began.elapsed()));
}

pub fn measure() {
    let dir = tempfile::tempdir().expect("a scratch folder");
    let config = Config::new(([127, 0, 0, 1], 0).into(), dir.path().join("server"));
    let server = Server::start(config).expect("a free port");
    let post = |head: &str, body: &str| {
        let mut stream = TcpStream::connect(server.address()).expect("a server");
        let start = "POST /v2/account/authenticate/device HTTP/1.1\r\nAuthorization: Basic ZGVmYXVsdGtleTo=";
        // The server may hang up before all of it has been sent.
        write!(stream, "{start}\r\nX: {head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).ok();
        let mut reply = [0; 10];
        stream.read_exact(&mut reply).is_err() || reply == *b"HTTP/1.1 4"
    };

    let (huge, deep) = (" ".repeat(100 << 20), r#"{"a":"#.to_owned() + &"[".repeat(200_000));
    for (kind, text) in [("of 100 MiB", &huge), ("nested 200,000 deep", &deep)] {
        let folder = tempfile::tempdir().expect("a scratch folder");
        for file in ["strings.json", "set3d_save.json"] {
            fs::write(folder.path().join(file), text).expect("a scratch file");
        }
        time(&format!("a data file {kind}"), || !GameData::load(Some(folder.path())).1.is_empty());
        time(&format!("a save {kind}"), || {
            !SaveManager::open(folder.path()).take_notices().is_empty()
        });
        time(&format!("a client's message {kind}"), || {
            ClientMessage::read(text.as_bytes(), Variant::Standard).is_err()
        });
        time(&format!("a server's message {kind}"), || {
            ServerMessage::read(text.as_bytes()).is_err()
        });
        time(&format!("a request's body {kind}"), || post("", text));
    }
    time("a request's head of 100 MiB", || post(&huge, ""));
    time("a ghost code of 100 MiB", || ghost_code::read(&huge).is_err());
}
