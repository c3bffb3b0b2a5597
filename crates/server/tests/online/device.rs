//! The game without its window: the real service and the real model of the match.

use set3d_client::{Api, NakamaMultiplayerService, ServerAddress};
use set3d_protocol::{ClientMessage, Name, Queue, RoomTerms, rpc::Census};
use set3d_rules::{CardGroup, GameRules, PlayerId, Variant};
use set3d_session::{
    GameCommand, GameStateProvider, GameStateSnapshot, MatchOrchestrator,
    online::{MultiplayerService, News, Request, Room},
};

use crate::{eventually, host::new_device_id, network};

pub struct Device {
    pub service: NakamaMultiplayerService,
    pub api: Api,
    pub room: Room,
    pub census: Census,
    pub match_id: String,
    /// All the other news.
    pub news: Vec<News>,
}

impl Device {
    pub fn new(address: &ServerAddress, name: &str) -> Self {
        Self::signed_in(Api::new(network(), address.clone(), new_device_id()), name)
    }

    pub fn signed_in(api: Api, name: &str) -> Self {
        let for_service = api.clone();
        let mut service =
            NakamaMultiplayerService::connect(api.transport().clone(), || Ok(for_service), || {});
        service.request(Request::Introduce { name: Name::new(name), avatar: Name::new("owl") });
        Self {
            service,
            api,
            room: Room::default(),
            census: Census::default(),
            match_id: String::new(),
            news: Vec::new(),
        }
    }

    /// Two devices in one room, with the cards dealt.
    pub async fn dealt(addresses: [&ServerAddress; 2]) -> [Self; 2] {
        Self::dealt_in(Variant::Standard, addresses).await
    }

    pub async fn dealt_in(variant: Variant, addresses: [&ServerAddress; 2]) -> [Self; 2] {
        Self::deal(variant, addresses.map(|address| Self::new(address, "Ana"))).await
    }

    pub async fn deal(variant: Variant, [mut host, mut guest]: [Self; 2]) -> [Self; 2] {
        host.service.request(Request::CreateRoom(RoomTerms::exactly(
            "classic",
            GameRules::default().for_variant(variant),
        )));
        host.until("the lobby", |it| it.room.lobby().is_some()).await;
        let code = host.room.lobby().and_then(|lobby| lobby.code.clone()).expect("a code");
        guest.service.request(Request::JoinRoom(code));
        let mut both = [host, guest];
        both.iter_mut()
            .for_each(|it| it.service.request(Request::Say(ClientMessage::Ready { ready: true })));
        for device in &mut both {
            device.until("the deal", |it| it.room.round().is_some()).await;
        }
        both
    }

    /// Pairs two devices in Ranked, and waits for the cards. Nobody else may be searching.
    pub async fn play_ranked(mut both: [&mut Self; 2]) {
        for device in &mut both {
            device.room = Room::default();
            device.service.request(Request::Search(Queue::Ranked));
        }
        for device in both {
            device.until("the deal", |it| it.room.round().is_some()).await;
        }
    }

    pub async fn until_over(&mut self) {
        self.until("the end", |it| it.room.round().is_some_and(|round| round.is_over())).await;
    }

    /// Takes every Set that is left, each after a pause.
    pub async fn clear(&mut self, mut pause_ms: impl FnMut() -> u64) {
        while !self.snapshot().sets().is_empty() {
            tokio::time::sleep(std::time::Duration::from_millis(pause_ms())).await;
            self.pick_a_set();
            self.until_taken(self.snapshot().claimed.len() + 1).await;
        }
        self.until_over().await;
    }

    pub async fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        while !holds(self) {
            let news = eventually(what, self.service.next()).await;
            self.take(
                news.unwrap_or_else(|| panic!("the service failed before {what}: {:?}", self.news)),
            );
        }
    }

    /// Takes in news for as long as there is any.
    pub async fn listen(&mut self) {
        while let Some(news) = self.service.next().await {
            self.take(news);
        }
    }

    fn take(&mut self, news: News) {
        match news {
            News::Match(message) => _ = self.room.receive(message).expect("sense"),
            News::Census(census) => self.census = census,
            News::Seated(match_id) => self.match_id = match_id,
            other => self.news.push(other),
        }
    }

    pub fn snapshot(&self) -> GameStateSnapshot {
        self.room.round().expect("a deal").snapshot()
    }

    pub fn command(&mut self, command: GameCommand) {
        let round = self.room.round_mut().expect("a deal");
        round.handle_command(PlayerId(0), command);
        round
            .poll_message()
            .into_iter()
            .for_each(|message| self.service.request(Request::Say(message)));
    }

    pub fn pick_a_set(&mut self) -> CardGroup {
        let set = self.snapshot().sets()[0];
        set.into_iter().for_each(|card| self.command(GameCommand::SelectCard(card)));
        set
    }

    /// Waits until so many Sets have been taken in all.
    pub async fn until_taken(&mut self, sets: usize) {
        self.until("a Set to be taken", |it| it.snapshot().claimed.len() >= sets).await;
    }

    pub fn scores(&self) -> Vec<u32> {
        self.snapshot().players.iter().map(|player| player.score).collect()
    }
}
