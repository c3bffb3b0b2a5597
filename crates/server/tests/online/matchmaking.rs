//! Quick Match and Ranked.

use std::time::Duration;

use set3d_client::{Api, Error, Socket};
use set3d_protocol::{
    JoinMetadata, MatchKind, Queue, Unrated, nakama::socket::SocketReply, rpc::Hello,
};
use set3d_session::{
    GameCommand, Mode,
    online::{MultiplayerService, News, Request},
};
use tokio::time::timeout;

use crate::{device::Device, eventually, host::Host, player::Player};

async fn searching(api: &Api, queue: Queue) -> (Socket, String) {
    let mut socket = api.socket().await.expect("a socket");
    let ticket = socket.search(queue, true).await.expect("a ticket");
    (socket, ticket)
}

async fn matched(socket: &mut Socket) -> String {
    loop {
        if let SocketReply::MatchmakerMatched { match_id, .. } =
            eventually("a match", socket.next()).await.expect("a socket")
        {
            return match_id;
        }
    }
}

/// Three rounds of the matchmaker.
async fn goes_unmatched(socket: &mut Socket) -> bool {
    timeout(Duration::from_millis(3500), matched(socket)).await.is_err()
}

#[tokio::test]
async fn quick_match_seats_four_at_once_and_two_after_a_wait() {
    let host = Host::exclusive().await;
    for count in [4, 2] {
        let mut devices: Vec<_> =
            (0..count).map(|it| Device::new(&host.address, &format!("P{it}"))).collect();
        for device in &mut devices {
            device.until("the server", |it| !it.news.is_empty()).await;
        }
        devices.iter_mut().for_each(|it| it.service.request(Request::Search(Queue::Quick)));
        for (index, device) in devices.iter_mut().enumerate() {
            device.until("the deal", |it| it.room.round().is_some()).await;
            let table = device.snapshot();
            assert_eq!((table.mode, table.players.len()), (Mode::Online(MatchKind::Quick), count));
            assert_eq!(
                (&table.players[0].name, table.players[0].time_left_sec),
                (&format!("P{index}"), Some(300))
            );
        }
    }
}

#[tokio::test]
async fn leaving_a_ranked_match_loses_it_and_a_search_widens_and_is_counted() {
    let host = Host::exclusive().await;
    let [mut ana, mut ben] = ["Ana", "Ben"].map(|name| Device::new(&host.address, name));
    for device in [&mut ana, &mut ben] {
        device.service.request(Request::Search(Queue::Ranked));
    }
    ana.until("the deal", |it| it.room.round().is_some()).await;
    ana.pick_a_set();
    ana.until_taken(1).await;
    ana.service.request(Request::Leave);
    ben.until("the end", |it| it.room.round().is_some_and(|round| round.is_over())).await;
    assert_eq!(
        ben.room.round().unwrap().rating().map(|it| (it.before, it.after)),
        Some((1500, 1662))
    );

    ana.until(
        "her new rating",
        |it| matches!(it.news.last(), Some(News::Connected(greeting)) if greeting.rating == 1338),
    )
    .await;

    // They are 324 apart, and a new search reaches 100. The game renews its ticket, so it widens.
    let wait = ana.api.rpc(&Hello {}).await.unwrap().wait_ms;
    assert!((1..=10_000).contains(&wait) && ben.api.rpc(&Hello {}).await.unwrap().wait_ms == 0);
    let mut socket = ana.api.socket().await.unwrap();
    let refusal = socket.search(Queue::Ranked, true).await.unwrap_err();
    assert!(matches!(refusal, Error::Socket(it) if it.message.contains(Queue::WAIT)));
    for device in [&mut ana, &mut ben] {
        device.room = Default::default();
        device.service.request(Request::Search(Queue::Ranked));
    }
    ana.until("both searches", |it| it.census.ranked == 2 && it.census.online >= 2).await;
    ana.until("the second deal", |it| it.room.round().is_some()).await;
    ben.until("the second deal", |it| it.room.round().is_some()).await;

    // A search that follows at once is narrow again, even from a client that cannot say that it is new.
    let (mut socket, mut other) =
        (ana.api.socket().await.unwrap(), ben.api.socket().await.unwrap());
    for socket in [&mut socket, &mut other] {
        socket.search(Queue::Ranked, false).await.unwrap();
    }
    assert!(goes_unmatched(&mut socket).await);
    ana.command(GameCommand::Concede);
    ben.until_over().await;
    assert_eq!(ben.room.round().unwrap().unrated(), Some(Unrated::NoSets));
}

#[tokio::test]
async fn nobody_is_matched_with_themselves_another_queue_or_a_withdrawn_ticket_and_nobody_else_gets_in()
 {
    let host = Host::exclusive().await;
    let (ana, ben) = (host.newcomer(), host.newcomer());
    let (mut first, _) = searching(&ana, Queue::Ranked).await;
    let (twin, _) = searching(&ana, Queue::Ranked).await;
    let (elsewhere, _) = searching(&host.newcomer(), Queue::Quick).await;
    assert!(goes_unmatched(&mut first).await);
    drop((twin, elsewhere));
    let (mut quitter, ticket) = searching(&host.newcomer(), Queue::Quick).await;
    assert!(
        quitter.withdraw(ticket.clone()).await.unwrap() && !quitter.withdraw(ticket).await.unwrap()
    );

    let (mut second, _) = searching(&ben, Queue::Ranked).await;
    let match_id = matched(&mut first).await;
    assert_eq!(matched(&mut second).await, match_id);
    let refusal = quitter.join(&match_id, JoinMetadata::default()).await.unwrap_err();
    assert!(matches!(refusal, Error::Socket(it) if it.message == "the match is for other players"));

    // Ben never comes, so Ana is let go, unrated.
    let mut ana = Player::join_on(ana, first, &match_id).await;
    assert_eq!(ana.expect("match_closed").await["reason"], "NotEnoughPlayers");
    let (dodged, dodger) =
        (ana.api.rpc(&Hello {}).await.unwrap(), ben.rpc(&Hello {}).await.unwrap());
    assert!(dodged.wait_ms == 0 && dodger.wait_ms > 0 && dodger.ranked_matches == 0);
}
