//! The Daily Challenge.

use std::time::Duration;

use http::Method;
use serde_json::{Value, json};
use set3d_protocol::{
    daily::{Day, RunResult, Verdict},
    nakama::http::Code,
    rpc::{DailyStart, DailyStatus},
};
use set3d_session::{
    GameSession, GameStateProvider,
    online::{MultiplayerService, News, Request},
};
use tokio::time::sleep;

use crate::{device::Device, host::Host, player::Player, proxy::Proxy};

/// Today, by the server's clock. Just before midnight it waits for tomorrow.
async fn today(host: &Host) -> Day {
    let report = host.newcomer().rpc(&DailyStatus {}).await.expect("a report");
    if report.next_in_ms > 120_000 {
        return report.today;
    }
    sleep(Duration::from_millis(u64::from(report.next_in_ms) + 1000)).await;
    Day(report.today.0 + 1)
}

async fn begun(host: &Host, name: &str, day: Day) -> Device {
    let mut device = Device::new(&host.address, name);
    device.service.request(Request::PlayDaily(day));
    device.until("the deal", |it| it.room.round().is_some()).await;
    device
}

/// Pauses for about so long before each Set, as unevenly as a person does.
async fn clear(device: &mut Device, pause_ms: u64) -> RunResult {
    let mut percents = [50, 150, 100].into_iter().cycle();
    device.clear(|| pause_ms * percents.next().unwrap_or(0) / 100).await;
    device.room.round().and_then(|round| round.run()).expect("a result")
}

#[tokio::test]
async fn two_accounts_get_the_same_deal_once_and_are_ranked_by_time() {
    let host = Host::shared().await;
    let day = today(&host).await;
    let (mut slower, mut faster) =
        (begun(&host, "Slower", day).await, begun(&host, "Faster", day).await);
    let mut robot = begun(&host, "Robot", day).await;
    assert_eq!(slower.snapshot().board, faster.snapshot().board);
    let mut metronome = begun(&host, "Metronome", day).await;
    let (first, second, by_robot, ()) = tokio::join!(
        clear(&mut faster, 900),
        clear(&mut slower, 1200),
        clear(&mut robot, 0),
        metronome.clear(|| 1100)
    );
    let by_metronome = metronome.room.round().and_then(|round| round.run()).unwrap();
    assert_eq!([by_robot.verdict, by_metronome.verdict], [Verdict::TooFast; 2]);
    assert_eq!(slower.snapshot().claimed, faster.snapshot().claimed);
    let record = faster.room.round().unwrap().record().unwrap();
    assert_eq!(
        (record.setup.seed, GameSession::replay(record).unwrap().snapshot().claimed),
        (0, faster.snapshot().claimed)
    );

    let mut places = Vec::new();
    for (device, result) in [(&mut faster, first), (&mut slower, second)] {
        device.service.request(Request::Daily);
        device.until("the standings", |it| matches!(it.news.last(), Some(News::Daily(_)))).await;
        let Some(News::Daily(Ok(standings))) = device.news.pop() else { panic!("no standings") };
        let own = standings.today.own.unwrap();
        assert_eq!(
            (standings.report.result, standings.report.streak, own.score),
            (Some(result), 1, result.time_ms.into())
        );
        places.push(own.rank);
        let again = device.api.rpc(&DailyStart { day: None }).await.unwrap_err();
        assert_eq!(again.code(), Some(Code::FAILED_PRECONDITION));
    }
    assert!(first.time_ms < second.time_ms && places[0] < places[1]);
    let board = slower.api.leaderboard(&day.board(), 1).await.unwrap();
    assert!(board.top[0].rank == 1 && board.around.contains(&board.own.unwrap()));

    let path = format!("/v2/leaderboard/{}", day.board());
    let written =
        robot.api.call::<Value>(Method::POST, &path, Some(&json!({ "score": "1" }))).await;
    assert_eq!(written.unwrap_err().code(), Some(Code::PERMISSION_DENIED));
    assert!(robot.api.leaderboard(&day.board(), 1).await.unwrap().own.is_none());
}

#[tokio::test]
async fn a_far_players_time_leaves_the_round_trips_out() {
    let host = Host::shared().await;
    let (day, proxy) =
        (today(&host).await, Proxy::start(&host, Duration::from_millis(100), None).await);
    let mut far = Device::new(&proxy.address, "Far");
    far.service.request(Request::PlayDaily(day));
    far.until("the deal", |it| it.room.round().is_some()).await;
    sleep(Duration::from_secs(1)).await;
    let began = tokio::time::Instant::now();
    let RunResult { time_ms, sets, .. } = clear(&mut far, 0).await;
    let left_out = began.elapsed().as_millis() as u32 - time_ms;
    assert!(left_out > sets * 180, "{left_out} ms of {sets} Sets");
}

#[tokio::test]
async fn a_client_cannot_choose_the_deal_or_keep_two_runs_going() {
    let host = Host::shared().await;
    today(&host).await;
    let api = host.newcomer();
    let mut matches = Vec::new();
    for seed in [1, 2] {
        let reply = api
            .call::<Value>(
                Method::POST,
                "/v2/rpc/daily_start?unwrap",
                Some(&json!({ "seed": seed })),
            )
            .await;
        matches.push(reply.unwrap()["matchId"].as_str().unwrap().to_owned());
    }
    let mut first = Player::join(api.clone(), &matches[0]).await;
    first.expect("match_state").await;
    first.take_a_set().await;
    let mut second = Player::join(api, &matches[1]).await;
    second.expect("match_state").await;
    assert_eq!((second.cards(), second.score()), (first.cards(), 1));

    first.claim(first.a_set().unwrap()).await;
    assert_eq!(first.expect("match_closed").await["reason"], "Replaced");
    second.say("match_concede", json!({})).await;
    assert_eq!(second.expect("match_end").await.get("seed"), None);
}

#[tokio::test]
async fn a_run_goes_on_by_itself_after_a_restart_with_its_clock_running() {
    let mut host = Host::exclusive().await;
    if !host.can_restart() {
        return eprintln!("not run: SET3D_TEST_RESTART names no command that restarts the server");
    }
    let mut ana = begun(&host, "Ana", today(&host).await).await;
    ana.pick_a_set();
    ana.until_taken(1).await;
    sleep(Duration::from_secs(3)).await;
    host.restart().await;
    ana.until("the server", |it| {
        matches!(it.news[..], [.., News::Reconnecting, News::Connected(_)])
    })
    .await;
    ana.until("the run", |it| it.snapshot().elapsed_sec >= 2).await;
    assert_eq!(clear(&mut ana, 0).await.sets as usize, ana.snapshot().claimed.len());
}
