//! Real clients on real sockets. They play on `set3d-server`, or on the server that
//! `SET3D_TEST_SERVER` names; `docs/server.md` says how.

mod admin;
mod clocks;
mod cloud;
mod club;
mod connection;
mod crowds;
mod daily;
mod device;
mod embedded;
mod fuzz;
mod guards;
mod host;
mod in_memory;
mod limits;
mod logs;
mod matches;
mod matchmaking;
mod player;
mod proxy;
mod races;
mod recovery;
#[path = "../../../../tests/support/released.rs"]
mod released;
mod site;
mod storage;
mod tournament;

use std::{sync::Arc, time::Duration};

use set3d_client::{Transport, transport::NativeTransport};

/// Only a guard against hanging: no test depends on being quick.
const PATIENCE: Duration = Duration::from_secs(90);

fn network() -> Arc<dyn Transport> {
    NativeTransport::in_this_runtime()
}

async fn eventually<T>(what: &str, work: impl Future<Output = T>) -> T {
    tokio::time::timeout(PATIENCE, work)
        .await
        .unwrap_or_else(|_| panic!("waited in vain for {what}"))
}
