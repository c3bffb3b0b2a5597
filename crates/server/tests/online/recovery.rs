//! A game that is killed in a match, and started again.

use std::time::Duration;

use set3d_client::Api;
use set3d_protocol::{
    MatchKind, Queue, RatingChange,
    recovery::{HeldSeat, Recovery},
    rpc::Hello,
};
use set3d_session::{
    GameCommand,
    online::{MultiplayerService, News, Problem, RemoteSession, Request},
};

use crate::{
    device::Device,
    eventually,
    host::{Host, new_device_id},
    network,
    proxy::{Line, Proxy},
};

/// One installation of the game, behind a line that a test can cut.
struct Phone {
    device_id: String,
    proxy: Proxy,
}

impl Phone {
    async fn new(host: &Host) -> Self {
        let proxy = Proxy::start(host, Duration::from_millis(20), None).await;
        Self { device_id: new_device_id(), proxy }
    }

    fn launch(&self) -> Device {
        self.proxy.line.send_replace(Line::Open);
        Device::signed_in(
            Api::new(network(), self.proxy.address.clone(), self.device_id.clone()),
            "Ben",
        )
    }

    /// Ends the game without a word to the server.
    async fn kill(&self, mut game: Device, line: Line) {
        self.proxy.line.send_replace(line);
        game.until("the cut", |it| it.news.last() == Some(&News::Reconnecting)).await;
    }
}

async fn recover(game: &mut Device, remembered: Option<HeldSeat>) -> Recovery {
    game.service.request(Request::Recover(remembered));
    game.until("the answer", |it| matches!(it.news.last(), Some(News::Recovery(_)))).await;
    let Some(News::Recovery(Ok(found))) = game.news.pop() else { panic!("no recovery") };
    *found
}

#[tokio::test]
async fn a_ranked_seat_is_offered_and_then_the_result_that_was_missed() {
    let host = Host::exclusive().await;
    let phone = Phone::new(&host).await;
    let (mut ana, mut ben) = (Device::new(&host.address, "Ana"), phone.launch());
    Device::play_ranked([&mut ana, &mut ben]).await;
    phone.kill(ben, Line::Cut).await;
    ana.until("Ben to be away", |it| it.snapshot().players[1].is_away).await;
    ana.pick_a_set();
    ana.until_taken(1).await;

    let mut ben = phone.launch();
    ben.service.request(Request::Search(Queue::Quick));
    ben.until("the refusal", |it| it.news.contains(&News::Refused(Problem::SeatHeld))).await;
    let seat = recover(&mut ben, None).await.seat.expect("the seat");
    ben.service.request(Request::Rejoin(seat.clone()));
    ben.until("the table", |it| it.room.round().is_some()).await;
    assert_eq!((ben.snapshot().board, ben.scores()), (ana.snapshot().board, vec![0, 1]));
    ben.pick_a_set();
    ben.until_taken(2).await;

    let saved_id = ben.room.round().unwrap().saved_id();
    phone.kill(ben, Line::Cut).await;
    ana.until("Ben to be away", |it| it.scores() == [1, 1] && it.snapshot().players[1].is_away)
        .await;
    ana.command(GameCommand::Concede);
    ana.until_over().await;

    let mut ben = phone.launch();
    let Recovery { seat: None, missed: Some(deal) } = recover(&mut ben, Some(seat)).await else {
        panic!("a result, and no seat");
    };
    ben.service.request(Request::SeenDeal(deal.start.deal_id.unwrap()));
    let round = RemoteSession::of_missed(deal).unwrap();
    assert_eq!(round.rating(), Some(RatingChange { before: 1500, after: 1662 }));
    assert!(saved_id.is_some() && round.saved_id() == saved_id && round.record().is_some());
    eventually("the server to forget it", async {
        while ben.api.rpc(&Hello {}).await.unwrap().has_missed_deal {}
    })
    .await;
}

#[tokio::test]
async fn a_rooms_seat_is_offered_before_the_server_has_noticed_that_it_is_empty() {
    let host = Host::shared().await;
    let phone = Phone::new(&host).await;
    let both = [Device::new(&host.address, "Ana"), phone.launch()];
    let [mut ana, ben] = Device::deal(Default::default(), both).await;
    let seat = HeldSeat { match_id: ben.match_id.clone(), kind: MatchKind::Room, day: None };
    phone.kill(ben, Line::Silent).await;
    ana.pick_a_set();
    ana.until_taken(1).await;
    assert!(!ana.snapshot().players[1].is_away);

    let mut ben = phone.launch();
    assert_eq!(recover(&mut ben, Some(seat.clone())).await.seat.as_ref(), Some(&seat));
    ben.service.request(Request::Rejoin(seat));
    ben.until("the table", |it| it.room.round().is_some()).await;
    ben.pick_a_set();
    ana.until_taken(2).await;
    assert_eq!(ana.scores(), [1, 1]);
}
