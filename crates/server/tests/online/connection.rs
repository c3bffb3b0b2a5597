//! The game's own client on a bad network.

use std::time::Duration;

use serde_json::Value;
use set3d_client::Socket;
use set3d_protocol::{Queue, nakama::http::Code, rpc::Hello};
use set3d_rules::PlayerId;
use set3d_session::{
    GameCommand, GameSession, GameStateProvider, MatchEvent,
    online::{MultiplayerService, News, Problem, Request},
};
use tokio::time::sleep;

use crate::{
    device::Device,
    eventually,
    host::Host,
    network,
    proxy::{Line, Proxy},
};

#[tokio::test]
async fn a_claim_counts_once_whenever_the_connection_is_cut() {
    let host = Host::shared().await;
    let proxy = Proxy::start(&host, Duration::ZERO, None).await;
    let [mut ana, mut ben] = Device::dealt([&host.address, &proxy.address]).await;

    // The Claim arrives and its answer does not. Meanwhile the match goes on.
    proxy.line.send_replace(Line::Deaf);
    ben.pick_a_set();
    ana.until_taken(1).await;
    proxy.line.send_replace(Line::Cut);
    ana.until("Ben to be away", |it| it.snapshot().players[1].is_away).await;
    ana.pick_a_set();
    ana.until_taken(2).await;
    proxy.line.send_replace(Line::Open);
    ben.until_taken(2).await;
    assert_eq!((ben.scores(), ben.snapshot().board), (vec![1, 1], ana.snapshot().board));

    // The Claim itself is lost, and nothing tells either end that the line is dead.
    proxy.line.send_replace(Line::Silent);
    ben.news.clear();
    ben.pick_a_set();
    ben.until("the silence to be noticed", |it| it.news.contains(&News::Reconnecting)).await;
    proxy.line.send_replace(Line::Open);
    ben.until_taken(3).await;
    ana.until_taken(3).await;
    assert_eq!((ben.scores(), ana.scores()), (vec![2, 1], vec![1, 2]));
    assert!(ben.snapshot().pending.is_empty() && ben.snapshot().players[0].penalties == 0);
}

#[tokio::test]
async fn at_300_ms_of_delay_a_claim_is_pending_at_once_and_a_lost_race_costs_nothing() {
    let host = Host::shared().await;
    let proxy = Proxy::start(&host, Duration::from_millis(300), None).await;
    let [mut near, mut far] = Device::dealt([&host.address, &proxy.address]).await;

    let set = far.pick_a_set();
    assert_eq!(far.snapshot().pending, *set);
    far.until_taken(1).await;
    near.until_taken(1).await;

    // Far's table is not brought up to date between these, as the delay would have it.
    near.pick_a_set();
    near.until_taken(2).await;
    far.pick_a_set();
    far.until("the answer", |it| it.snapshot().pending.is_empty()).await;
    let round = far.room.round_mut().unwrap();
    assert!(
        std::iter::from_fn(|| round.poll_event())
            .any(|it| matches!(it, MatchEvent::ClaimTooLate { .. }))
    );

    while near.snapshot().board.iter().any(Option::is_some) && near.snapshot().result.is_none() {
        let taken = near.snapshot().claimed.len();
        if set3d_rules::SetValidator::any_set_exists(near.snapshot().board.into_iter().flatten()) {
            near.pick_a_set();
        }
        near.until("a Set or the end", |it| {
            it.snapshot().claimed.len() > taken || it.snapshot().result.is_some()
        })
        .await;
    }
    far.until("the end", |it| it.snapshot().result.is_some()).await;
    let end = far.snapshot();
    assert_eq!(
        (end.players[0].score, end.players[0].penalties, &*end.result.as_ref().unwrap().winners),
        (1, 0, &[PlayerId(1)][..])
    );
    let replayed =
        GameSession::replay(far.room.round().unwrap().record().unwrap()).unwrap().snapshot();
    assert_eq!(
        (replayed.claimed, &replayed.players[1].tally),
        (end.claimed, &end.players[1].tally)
    );
}

#[tokio::test]
async fn an_expired_token_is_refused_and_the_client_gets_itself_another() {
    let host = Host::shared().await;
    let proxy = Proxy::start(&host, Duration::ZERO, None).await;
    let [_ana, mut ben] = Device::dealt([&host.address, &proxy.address]).await;
    let (old, user_id) = (ben.api.token().await.unwrap(), ben.api.user_id().await.unwrap());
    let refusal = eventually("the token to expire", async {
        loop {
            match Socket::connect(network(), &host.address, &old).await {
                Ok(_) => sleep(Duration::from_secs(1)).await,
                Err(error) => return error,
            }
        }
    });
    assert_eq!(refusal.await.code(), Some(Code::UNAUTHENTICATED));

    // The open socket has outlived its token. The next one needs a new token.
    ben.pick_a_set();
    ben.until_taken(1).await;
    proxy.line.send_replace(Line::Cut);
    ben.until("the cut", |it| it.news.contains(&News::Reconnecting)).await;
    proxy.line.send_replace(Line::Open);
    ben.pick_a_set();
    ben.until_taken(2).await;
    assert_eq!(ben.api.get::<Value>("/v2/account").await.unwrap()["user"]["id"], user_id);
}

#[tokio::test]
async fn a_restart_keeps_what_was_rated_and_voids_what_was_in_play() {
    let mut host = Host::exclusive().await;
    if !host.can_restart() {
        return eprintln!("not run: SET3D_TEST_RESTART names no command that restarts the server");
    }
    let mut devices = ["Ana", "Ben"].map(|name| Device::new(&host.address, name));
    devices.iter_mut().for_each(|it| it.service.request(Request::Search(Queue::Ranked)));
    let [ana, ben] = &mut devices;
    ben.until("the deal", |it| it.room.round().is_some()).await;
    ben.pick_a_set();
    ben.command(GameCommand::Concede);
    for device in [&mut *ana, &mut *ben] {
        device.until("the end", |it| it.room.round().is_some_and(|round| round.is_over())).await;
        device.service.request(Request::Say(set3d_protocol::ClientMessage::Ready { ready: true }));
    }
    ben.until("the rematch", |it| it.room.round().is_some_and(|round| round.number() == 2)).await;
    ben.pick_a_set();
    ben.until_taken(1).await;

    host.restart().await;
    for (device, rating) in [(ana, 1662), (ben, 1338)] {
        device.until("the news", |it| matches!(it.news.last(), Some(News::Refused(_)))).await;
        assert_eq!(device.news.last(), Some(&News::Refused(Problem::MatchGone)));
        let greeting = device.api.rpc(&Hello {}).await.unwrap();
        assert_eq!((greeting.rating, greeting.ranked_matches), (rating, 1));
    }
    Device::dealt([&host.address; 2]).await;
}

#[tokio::test]
async fn an_http_call_that_gets_no_answer_holds_up_no_claim() {
    let host = Host::shared().await;
    let proxy = Proxy::start(&host, Duration::ZERO, None).await;
    let [mut ana, _ben] = Device::dealt([&proxy.address, &host.address]).await;
    proxy.line.send_replace(Line::Congested);
    ana.service.request(Request::Ladder);
    ana.pick_a_set();
    ana.until_taken(1).await;
    assert!(!ana.news.iter().any(|it| matches!(it, News::Ladder(_))), "{:?}", ana.news);
    proxy.line.send_replace(Line::Open);
    ana.until("the ladder", |it| it.news.iter().any(|it| matches!(it, News::Ladder(_)))).await;
}
