//! "My place" on a leaderboard of a million, as the game asks for it: the top, the player's own
//! record and those round it, in two requests over loopback.

use std::time::Instant;

use set3d_client::{Api, transport::NativeTransport};
use set3d_server::{Config, Server};

const RECORDS: u32 = 1_000_000;
const PLAYERS: usize = 40;

/// The SQL of each board's scores.
const BOARDS: [(&str, &str); 3] = [
    ("ratings", "1500 + abs(random()) % 400 - abs(random()) % 400"),
    ("times", "60000 + abs(random()) % 900000"),
    ("all_tied", "1500"),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (dir, runtime) = (tempfile::tempdir()?, tokio::runtime::Runtime::new()?);
    let server = Server::start(Config::new(([127, 0, 0, 1], 0).into(), dir.path().into()))?;
    let _inside = runtime.enter();
    let device = |number| {
        Api::new(
            NativeTransport::in_this_runtime(),
            server.address().into(),
            format!("device-{number:032}"),
        )
    };
    let players = Vec::from_iter((0..PLAYERS).map(device));
    for player in &players {
        runtime.block_on(player.user_id())?;
    }

    let database = rusqlite::Connection::open(dir.path().join("set3d-server.sqlite"))?;
    database.execute_batch(&format!(
        "PRAGMA cache_size = -1000000;
         WITH RECURSIVE numbers (n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM numbers WHERE n < {RECORDS})
         INSERT INTO users SELECT lower(hex(randomblob(18))), n FROM numbers"
    ))?;
    for (board, score) in BOARDS {
        database.execute_batch(&format!(
            "INSERT INTO boards VALUES ('{board}', 1);
             WITH scores AS MATERIALIZED (SELECT id, {score} AS score FROM users)
             INSERT INTO records SELECT id, '{board}', 'Name', score, score, NULL FROM scores;
             PRAGMA wal_checkpoint(TRUNCATE)"
        ))?;
        let mut times = Vec::new();
        for player in &players {
            runtime.block_on(player.token())?;
            let began = Instant::now();
            assert!(runtime.block_on(player.leaderboard(board, 10))?.own.is_some());
            times.push(began.elapsed());
        }
        times.sort();
        println!("{board}: median {:.1?}, worst {:.1?}", times[PLAYERS / 2], times[PLAYERS - 1]);
    }
    Ok(())
}
