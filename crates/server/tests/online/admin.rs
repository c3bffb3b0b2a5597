//! The ladder, and what its operator can do while the server runs.

use std::{env, process::Command};

use http::Method;
use serde_json::{Value, json};
use set3d_protocol::{CloseReason, Queue, RoomTerms, Unrated, rpc::Hello};
use set3d_session::{
    GameCommand,
    online::{MultiplayerService, News, Problem, Request},
};

use crate::{device::Device, host::Host, network};

/// Runs a command with its `player` and `name`, as the operator of this kind of host does.
async fn admin(host: &Host, words: &[&str]) -> Result<String, String> {
    if let Some(server) = &host.embedded {
        let mut command = Command::new(env!("CARGO_BIN_EXE_set3d-server"));
        let output =
            command.arg("admin").args(words).arg("--data-dir").arg(server.dir.path()).output();
        let output = output.expect("it starts");
        let [printed, failure] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).expect("text"));
        return output.status.success().then_some(printed).ok_or(failure);
    }
    let key =
        env::var("SET3D_TEST_HTTP_KEY").expect("SET3D_TEST_HTTP_KEY is the server's HTTP key");
    let payload = json!({ words[0]: { "player": words.get(1), "name": words.get(2) } });
    let request = http::Request::post(format!("/v2/rpc/admin?unwrap&http_key={key}"));
    let request = request.body(payload.to_string()).expect("a request");
    let reply = network().http(&host.address, request).await.expect("a reply");
    let text = String::from_utf8_lossy(reply.body()).into();
    if reply.status().is_success() { Ok(text) } else { Err(text) }
}

async fn own_place(device: &Device) -> Option<(String, i64, Option<u32>)> {
    let own = device.api.leaderboard("ranked", 1).await.expect("the ladder").own?;
    Some((own.name.into(), own.score, own.matches))
}

/// A deal in which the winner takes a Set and the loser concedes. Both then leave.
async fn beat(winner: &mut Device, loser: &mut Device) {
    Device::play_ranked([winner, loser]).await;
    winner.pick_a_set();
    loser.until_taken(1).await;
    loser.command(GameCommand::Concede);
    for device in [winner, loser] {
        device.until_over().await;
        device.service.request(Request::Leave);
    }
}

async fn is_turned_away(device: &mut Device, request: Request) {
    device.news.clear();
    device.service.request(request);
    let banned = News::Refused(Problem::Closed(CloseReason::Banned));
    device.until("the refusal", |it| it.news.contains(&banned)).await;
}

#[tokio::test]
async fn five_rivals_earn_a_place_which_the_operator_can_rename_ban_restore_and_void() {
    let host = Host::exclusive().await;
    let name = format!("<b>'; --{:04x}", rand::random::<u16>());
    let mut hero = Device::new(&host.address, &name);
    let mut rivals = [(); 5].map(|()| Device::new(&host.address, "Rival"));
    for (index, rival) in rivals.iter_mut().enumerate() {
        assert_eq!(own_place(&hero).await, None);
        match index % 2 {
            0 => beat(&mut hero, rival).await,
            _ => beat(rival, &mut hero).await,
        }
    }
    let (id, greeting) =
        (hero.api.user_id().await.unwrap(), hero.api.rpc(&Hello {}).await.unwrap());
    let rating = i64::from(greeting.rating);
    assert_eq!(own_place(&hero).await, Some((name.clone(), rating, Some(5))));
    assert!(greeting.history.len() == 6 && greeting.history[..2] == [1500, 1662]);
    assert!(admin(&host, &["list"]).await.unwrap().contains("ranked"));
    assert!(
        admin(&host, &["show", &name])
            .await
            .unwrap()
            .contains(&rivals[0].api.user_id().await.unwrap())
    );
    assert!(admin(&host, &["ban", "Nobody at all"]).await.unwrap_err().contains("no account"));
    let own_ban = json!({ "ban": { "player": id } });
    assert!(
        hero.api.call::<Value>(Method::POST, "/v2/rpc/admin?unwrap", Some(&own_ban)).await.is_err()
    );

    admin(&host, &["rename", &name, "Kind name"]).await.unwrap();
    let renamed = Some(("Kind name".into(), rating, Some(5)));
    assert_eq!(own_place(&hero).await, renamed);

    admin(&host, &["ban", &id]).await.unwrap();
    assert_eq!(own_place(&hero).await, None);
    is_turned_away(&mut hero, Request::Search(Queue::Quick)).await;
    let terms = RoomTerms { preset: "quick".into(), overrides: None };
    is_turned_away(&mut hero, Request::CreateRoom(terms)).await;
    admin(&host, &["unban", &id]).await.unwrap();
    assert_eq!(own_place(&hero).await, renamed);

    assert!(admin(&host, &["void", &id]).await.unwrap().contains("taken back: 5"));
    for device in rivals.iter().chain([&hero]) {
        let greeting = device.api.rpc(&Hello {}).await.unwrap();
        assert_eq!(
            (greeting.rating, greeting.ranked_matches, own_place(device).await),
            (1500, 0, None)
        );
    }
}

#[tokio::test]
async fn a_script_moves_no_rating_a_rematch_moves_less_and_a_season_halves_the_lead() {
    let host = Host::exclusive().await;
    let [mut ana, mut ben] = ["Ana", "Ben"].map(|name| Device::new(&host.address, name));
    Device::play_ranked([&mut ana, &mut ben]).await;
    ana.clear(|| 0).await;
    assert_eq!(ana.room.round().unwrap().unrated(), Some(Unrated::Inhuman));

    beat(&mut ana, &mut ben).await;
    beat(&mut ana, &mut ben).await;
    let before = ana.api.rpc(&Hello {}).await.unwrap();
    assert_eq!(before.history, [1500, 1662, 1691]);
    admin(&host, &["season"]).await.unwrap();
    let after = ana.api.rpc(&Hello {}).await.unwrap();
    assert_eq!((after.season, after.rating), (before.season + 1, 1596));
    assert!(ana.api.leaderboard("ranked", 1).await.unwrap().top.is_empty());
}

#[tokio::test]
async fn a_backup_of_a_running_server_is_private_whole_and_never_overwritten() {
    let (host, restored) = (Host::embedded(&[]), tempfile::tempdir().unwrap());
    let (device_id, file) =
        (crate::host::new_device_id(), restored.path().join("set3d-server.sqlite"));
    let user_on = async |host: &Host| {
        set3d_client::Api::new(network(), host.address.clone(), device_id.clone())
            .user_id()
            .await
            .unwrap()
    };
    let user_id = user_on(&host).await;
    let backup = ["backup", file.to_str().unwrap()];
    admin(&host, &backup).await.unwrap();
    assert!(admin(&host, &backup).await.unwrap_err().starts_with("cannot write"));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);
    assert_eq!(user_on(&Host::embedded_in(restored, &[])).await, user_id);
}
