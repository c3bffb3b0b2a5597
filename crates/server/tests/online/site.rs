//! The site that `set3d-server` serves, and what a browser needs of the API.

use std::{fs, process::Command};

use http::{Request, Response, StatusCode};
use http_body_util::BodyExt;
use hyper_util::rt::TokioIo;
use tempfile::TempDir;
use tokio::net::TcpStream;

use crate::host::Host;

const PAGE: &str = r#"<meta property="og:image" content="assets/preview-1.jpg" />"#;

fn site() -> TempDir {
    let dir = tempfile::tempdir().expect("a folder");
    fs::create_dir_all(dir.path().join("web/assets")).expect("a folder");
    for (path, content) in [
        ("secret", "not for the web"),
        ("web/index.html", PAGE),
        ("web/sw.js", "worker"),
        ("web/assets/game-1.wasm", "plain"),
        ("web/assets/game-1.wasm.br", "brotli"),
        ("web/assets/game-1.wasm.gz", "gzip"),
    ] {
        fs::write(dir.path().join(path), content).expect("a file");
    }
    dir
}

fn serving(site: &TempDir) -> Host {
    Host::embedded(&["--web-dir", site.path().join("web").to_str().expect("a plain path")])
}

async fn send(host: &Host, method: &str, path: &str, headers: &[(&str, &str)]) -> Response<String> {
    let stream = TokioIo::new(TcpStream::connect(host.place()).await.expect("a connection"));
    let (mut sender, connection) =
        hyper::client::conn::http1::handshake(stream).await.expect("HTTP");
    tokio::spawn(connection);
    let request = Request::builder().method(method).uri(path);
    let request = headers.iter().fold(request, |it, &(name, value)| it.header(name, value));
    let request = request.body(String::new()).expect("a request");
    let (head, body) = sender.send_request(request).await.expect("a reply").into_parts();
    let body = body.collect().await.expect("a body").to_bytes();
    Response::from_parts(head, String::from_utf8_lossy(&body).into())
}

#[tokio::test]
async fn hashed_files_are_precompressed_and_cached_for_good_and_the_others_are_not_cached() {
    let site = site();
    let host = serving(&site);
    for (accepted, body) in [("gzip, br", "brotli"), ("gzip, deflate", "gzip"), ("", "plain")] {
        let game =
            send(&host, "GET", "/assets/game-1.wasm", &[("accept-encoding", accepted)]).await;
        assert_eq!(game.body(), body);
        assert_eq!(game.headers()["content-type"], "application/wasm");
        assert_eq!(game.headers()["cache-control"], "public, max-age=31536000, immutable");
    }
    for (path, status) in [("/", 200), ("/sw.js", 200), ("/assets/game-2.wasm", 404)] {
        let reply = send(&host, "GET", path, &[]).await;
        assert_eq!(reply.status(), status, "{path}");
        assert_eq!(reply.headers()["cache-control"], "no-cache", "{path}");
    }
    for path in ["/../secret", "/assets/../../secret", "/assets/%2e%2e/%2e%2e/secret", "/assets/"] {
        assert_eq!(send(&host, "GET", path, &[]).await.status(), StatusCode::NOT_FOUND, "{path}");
    }
    assert_eq!(send(&host, "GET", "/healthcheck", &[]).await.body(), "{}");
}

#[tokio::test]
async fn the_preview_picture_gets_the_requests_host_and_a_strange_host_stays_out_of_the_page() {
    let site = site();
    let host = serving(&site);
    let proxied = [("host", "a.example"), ("x-forwarded-proto", "https")];
    let page = send(&host, "GET", "/?mode=solo", &proxied).await.into_body();
    assert!(page.contains(r#"content="https://a.example/assets/preview-1.jpg""#), "{page}");
    assert_eq!(send(&host, "GET", "/", &[("host", r#""><script>"#)]).await.body(), PAGE);
}

#[tokio::test]
async fn without_a_site_the_page_says_how_to_get_one_and_a_wrong_folder_is_refused() {
    let page = send(&Host::embedded(&[]), "GET", "/", &[]).await;
    assert!(page.status() == StatusCode::NOT_FOUND && page.body().contains("packaging/web"));

    let empty = tempfile::tempdir().unwrap();
    let mut server = Command::new(env!("CARGO_BIN_EXE_set3d-server"));
    server.args(["--listen", "127.0.0.1:0", "--data-dir"]).arg(empty.path());
    let refusal = server.arg("--web-dir").arg(empty.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("has no index.html"));
}

#[tokio::test]
async fn a_page_from_another_site_may_call_the_api() {
    let host = Host::shared().await;
    let asking = [
        ("host", "a.example"),
        ("origin", "https://b.example"),
        ("access-control-request-method", "PUT"),
        ("access-control-request-headers", "authorization,content-type"),
    ];
    let allowed = send(&host, "OPTIONS", "/v2/storage", &asking).await;
    assert_eq!(allowed.headers()["access-control-allow-origin"], "*");
    let headers = allowed.headers()["access-control-allow-headers"].to_str().unwrap();
    assert!(headers.to_lowercase().contains("authorization"));
    let refused = send(&host, "GET", "/v2/account", &asking[..2]).await;
    assert_eq!(refused.headers()["access-control-allow-origin"], "*");
}
