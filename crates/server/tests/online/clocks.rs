//! `set3d-server` while its wall clock is set back and forth.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use set3d_client::Socket;
use set3d_protocol::rpc::DailyStatus;
use set3d_server::{Config, Server};
use set3d_storage::save::now_ms;

use crate::{host::Host, network, player::Player};

const YEAR_MS: i64 = 365 * 86_400_000;

#[tokio::test]
async fn a_timed_match_goes_on_whatever_the_wall_clock_does() {
    static ERROR_MS: AtomicI64 = AtomicI64::new(0);
    let dir = tempfile::tempdir().unwrap();
    let wall_clock = || now_ms().saturating_add_signed(ERROR_MS.load(Relaxed));
    let config =
        Config { wall_clock, ..Config::new(([127, 0, 0, 1], 0).into(), dir.path().into()) };
    let server = tokio::task::spawn_blocking(|| Server::start(config)).await.unwrap().unwrap();
    let host = Host::of(&server);
    let [mut ana, _ben] = Player::dealt(&host, "quick").await;
    let mut tokens = Vec::new();
    for error_ms in [-2000, -60_000, 600_000, YEAR_MS, 0] {
        ERROR_MS.store(error_ms, Relaxed);
        ana.take_a_set().await;
        assert!(ana.state["clockMs"].as_i64() < Some(300_000));
        let today = ana.api.rpc(&DailyStatus {}).await.unwrap().today.0;
        assert!(today.abs_diff((wall_clock() / 86_400_000) as u32) <= 1);
        tokens.push(ana.api.token().await.unwrap());
    }
    assert!(
        Socket::connect(network(), &host.address, &tokens[3]).await.is_err(),
        "a token from next year"
    );
    tokio::task::spawn_blocking(|| drop(server)).await.unwrap();
}
