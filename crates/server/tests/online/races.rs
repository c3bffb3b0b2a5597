//! Races between players at different distances, through the delaying proxy.

use std::time::Duration;

use futures_util::future::join_all;
use set3d_protocol::{ClientMessage, RoomTerms};
use set3d_rules::PlayerId;
use set3d_session::{
    GameStateProvider, MatchEvent,
    online::{MultiplayerService, Request},
};
use tokio::time::sleep;

use crate::{device::Device, host::Host, proxy::Proxy};

const JITTER: Duration = Duration::from_millis(20);

/// A room with the cards dealt, whose players are so far away each way, before the jitter.
async fn room(host: &Host, delays_ms: &[u64]) -> (Vec<Device>, Vec<Proxy>) {
    let terms = RoomTerms { preset: "classic".into(), overrides: None };
    let code = host.newcomer().rpc(&terms).await.expect("a room").code;
    let (mut devices, mut proxies) = (Vec::new(), Vec::new());
    for (index, delay) in delays_ms.iter().map(|&ms| Duration::from_millis(ms)).enumerate() {
        let proxy = proxies.push_mut(Proxy::jittery(host, delay..=delay + JITTER, None).await);
        let device = devices.push_mut(Device::new(&proxy.address, &index.to_string()));
        device.service.request(Request::JoinRoom(code.clone()));
    }
    for device in &mut devices {
        let is_measured = |it: &Device| {
            let players = it.room.lobby().into_iter().flat_map(|lobby| &lobby.players);
            players.filter(|player| player.ping_ms.is_some()).count() == delays_ms.len()
        };
        device.until("everyone's ping", is_measured).await;
        device.service.request(Request::Say(ClientMessage::Ready { ready: true }));
    }
    (devices, proxies)
}

/// Claims the first Set of each Board, 50 ms sooner than the others on its own turns. Returns how
/// many of those it took, and by how much it lost the rest.
async fn play(
    device: &mut Device,
    index: usize,
    players: usize,
    races: usize,
) -> (usize, Vec<u32>) {
    device.until("the deal", |it| it.room.round().is_some()).await;
    let mut wins = 0;
    // The first Board is not a race, since nobody can claim until its cards have landed.
    for race in 0..=races {
        let is_quickest = race % players == index;
        let reaction = if race == 0 {
            1100
        } else if is_quickest {
            300
        } else {
            350
        };
        let set = device.snapshot().sets()[0];
        let claim = Request::Say(ClientMessage::Claim { card_ids: set });
        sleep(Duration::from_millis(reaction)).await;
        device.service.request(claim);
        device.until_taken(race + 1).await;
        let is_own = device.snapshot().claimed[race].player == PlayerId(0);
        wins += usize::from(race > 0 && is_quickest && is_own);
    }
    let round = device.room.round_mut().expect("a deal");
    let margin = |event| if let MatchEvent::ClaimTooLate { by_ms } = event { by_ms } else { None };
    (wins, std::iter::from_fn(|| round.poll_event()).filter_map(margin).collect())
}

#[tokio::test]
async fn whoever_reacts_50_ms_sooner_takes_the_set_from_near_or_far() {
    const RACES: usize = 20;
    let host = Host::exclusive().await;
    let tables = [&[0, 80][..], &[80, 0], &[0, 80, 20, 60], &[0, 10, 25, 40, 50, 65, 80, 80]];
    let played = join_all(tables.map(async |delays| {
        let (mut devices, _proxies) = room(&host, delays).await;
        let each = devices.iter_mut().enumerate();
        let outcomes = join_all(each.map(|(index, it)| play(it, index, delays.len(), RACES))).await;
        let order = |it: &Device| {
            let seen = it.snapshot();
            Vec::from_iter(
                seen.claimed.iter().map(|set| seen.players[set.player.index()].name.clone()),
            )
        };
        assert!(devices.iter().all(|it| order(it) == order(&devices[0])));
        let pings = devices.iter().map(|it| u64::from(it.snapshot().players[0].ping_ms.unwrap()));
        assert!(pings.zip(delays).all(|(ping, delay)| ping >= 2 * delay));
        outcomes
    }))
    .await;
    let wins: usize = played.iter().flatten().map(|(wins, _)| wins).sum();
    let mut margins = Vec::from_iter(played.iter().flatten().flat_map(|(_, margins)| margins));
    margins.sort();
    eprintln!("the quickest won {wins} of {} races", RACES * tables.len());
    assert!(wins * 100 >= RACES * tables.len() * 95, "{played:?}");
    assert!((35..65).contains(margins[margins.len() / 2]), "{margins:?}");
}
