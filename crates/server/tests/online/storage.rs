//! `set3d-server`'s database: from an earlier release, and at its limit.

use http::Method;
use serde_json::{Value, json};
use set3d_client::{Api, home::Home};
use set3d_protocol::{
    nakama::http::Code,
    rpc::{DailyStatus, Hello},
};
use set3d_server::{Config, Server};
use set3d_storage::save::{CloudSave, Credentials, Save, SaveManager};

use crate::{host::Host, network, player::Player, released};

const ZO: &str = "47f63c1ef6e06ad8f1e1a4382c7c7945";

async fn board(api: &Api, id: &str) -> Vec<(u64, String, i64)> {
    let top = api.leaderboard(id, 10).await.expect("a board").top;
    top.into_iter().map(|it| (it.rank, it.name.into(), it.score)).collect()
}

#[tokio::test]
async fn the_database_of_release_841968a_opens_whole() {
    let [dir, device] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    released::copy_files(&released::path("server"), dir.path());
    // Later on the day that it was written.
    let wall_clock = || 1_799_088_000_000;
    let config =
        Config { wall_clock, ..Config::new(([127, 0, 0, 1], 0).into(), dir.path().into()) };
    let server = tokio::task::spawn_blocking(|| Server::start(config)).await.unwrap().unwrap();
    let host = Host::of(&server);

    let zo = Api::new(network(), host.address.clone(), ZO.into());
    let (greeting, report) =
        (zo.rpc(&Hello {}).await.unwrap(), zo.rpc(&DailyStatus {}).await.unwrap());
    assert_eq!((greeting.rating, greeting.ranked_matches), (1662, 1));
    assert_eq!((report.streak, report.result.map(|it| it.time_ms)), (1, Some(17_858)));
    assert_eq!(board(&zo, "ranked").await, [(1, "Zo".into(), 1662), (2, "Ben".into(), 1338)]);
    let own = zo.leaderboard("ranked", 1).await.unwrap().own.unwrap();
    assert_eq!((greeting.rivals_needed, own.matches), (0, Some(1)));
    assert_eq!(board(&zo, "daily_20822").await, [(1, "Ben".into(), 25_471)]);

    let newcomer = host.newcomer();
    let run = newcomer.rpc(&set3d_protocol::rpc::DailyStart { day: None }).await.unwrap();
    let mut player = Player::join(newcomer, &run.match_id).await;
    player.expect("match_state").await;
    let cards = Vec::from_iter(player.cards().iter().map(|card| card.index()));
    assert!([47, 50, 53].iter().all(|first_set| cards.contains(first_set)), "the day's deal");

    released::copy_files(&released::path("save"), device.path());
    let credentials = Credentials::in_folder(device.path().into());
    credentials
        .set_home_account(&host.address.origin(), zo.user_id().await.unwrap(), Some(ZO.into()))
        .unwrap();
    let home = Home::new(network(), host.address.clone(), credentials, false).unwrap();
    let in_the_cloud = home.sync(&CloudSave::of(&Save::default())).await.unwrap();
    assert_eq!(in_the_cloud, CloudSave::of(SaveManager::open(device.path()).save()));
    tokio::task::spawn_blocking(|| drop(server)).await.unwrap();
}

#[tokio::test]
async fn a_rating_that_a_crash_of_that_release_kept_off_the_ladder_is_put_on_it() {
    let dir = tempfile::tempdir().unwrap();
    released::copy_files(&released::path("server"), dir.path());
    let database = rusqlite::Connection::open(dir.path().join("set3d-server.sqlite")).unwrap();
    let crash = "DELETE FROM records WHERE score = 1338; UPDATE records SET score = 1, merit = 1 WHERE score = 1662";
    database.execute_batch(crash).and(database.close().map_err(|(_, error)| error)).unwrap();
    let host = Host::embedded_in(dir, &[]);
    assert_eq!(
        board(&host.newcomer(), "ranked").await,
        [(1, "Zo".into(), 1662), (2, "Ben".into(), 1338)]
    );
}

async fn save(api: &Api, bytes: usize) -> Result<(), Option<Code>> {
    let value = json!({ "filler": "x".repeat(bytes) }).to_string();
    let body =
        json!({ "objects": [{ "collection": "player_save", "key": "profile", "value": value }] });
    api.call::<Value>(Method::PUT, "/v2/storage", Some(&body))
        .await
        .map(drop)
        .map_err(|it| it.code())
}

#[tokio::test]
async fn free_accounts_fill_the_disk_only_to_the_limit_and_play_goes_on() {
    let host = Host::embedded(&["--max-disk", "1"]);
    let [mut ana, _ben] = Player::dealt(&host, "classic").await;
    save(&ana.api, 1000).await.unwrap();
    let mut refusals = Vec::new();
    for _ in 0..20 {
        refusals.extend(save(&host.newcomer(), 200_000).await.err());
    }
    assert_eq!(refusals, [Some(Code::RESOURCE_EXHAUSTED); 15]);
    assert_eq!(
        [save(&ana.api, 2000).await, save(&ana.api, 1000).await],
        [Err(Some(Code::RESOURCE_EXHAUSTED)), Ok(())]
    );
    ana.take_a_set().await;
    assert!(host.embedded.as_ref().unwrap().log().contains("has reached --max-disk"));
}
