//! A full tournament of the game's own clients.

use std::time::Duration;

use set3d_client::NakamaMultiplayerService;
use set3d_protocol::{
    ClientMessage, MemberId, Name, RoomTerms,
    rpc::FindRoom,
    tournament::{
        CreateTournament, Entrant, Schedule, TournamentPhase, TournamentState, WINNERS_POINTS,
    },
};
use set3d_rules::PlayerId;
use set3d_session::{
    GameCommand, GameStateProvider, MatchOrchestrator,
    online::{MultiplayerService, News, Request, Room, RoomEvent},
};
use tokio::{
    sync::watch,
    task::JoinSet,
    time::{Instant, timeout_at},
};

use crate::{eventually, host::Host, player::Player};

const ROUNDS: u8 = 3;

/// In the deal with this number, the bots at odd tables wait for the server to be killed.
const INTERRUPTED_DEAL: u32 = 2;

struct Bot {
    service: NakamaMultiplayerService,
    room: Room,
}

/// What a bot has seen of its own deals.
#[derive(Debug, Default, PartialEq)]
struct Seen {
    deals: u32,
    sets: u32,
    wins: u32,
}

impl Bot {
    fn enter(server: &Host, request: Request) -> Self {
        let api = server.newcomer();
        let mut service =
            NakamaMultiplayerService::connect(api.transport().clone(), || Ok(api), || {});
        service.request(Request::Introduce { name: Name::new("Bot"), avatar: Name::default() });
        service.request(request);
        Self { service, room: Room::default() }
    }

    async fn listen(&mut self) -> Option<RoomEvent> {
        match eventually("news", self.service.next()).await.expect("a connection") {
            News::Match(message) => self.room.receive(message).expect("a consistent message"),
            News::Failed(problem) | News::Refused(problem) => panic!("{problem}"),
            _ => None,
        }
    }

    async fn until(&mut self, holds: impl Fn(&TournamentState) -> bool) -> TournamentState {
        while !self.room.tournament().is_some_and(&holds) {
            self.listen().await;
        }
        self.room.tournament().expect("a state").clone()
    }

    /// Starts a round once so many are here, and holds the one after it back.
    async fn start_with(&mut self, here: usize) {
        let is_due = |it: &TournamentState| {
            it.phase != TournamentPhase::Playing
                && it.standings().filter(|(_, it)| !it.away).count() == here
        };
        let last = self.until(is_due).await.deal;
        self.service.request(Request::Say(ClientMessage::StartNow {}));
        self.until(|it| it.deal > last).await;
        self.service.request(Request::Say(ClientMessage::Pause { paused: true }));
    }

    fn claim(&mut self) {
        let table = self.room.entrant().and_then(|it| it.table);
        let Some((round, table)) = self.room.round_mut().zip(table) else { return };
        let seen = round.snapshot();
        if seen.pending.is_empty() && (round.number() != INTERRUPTED_DEAL || table % 2 == 0) {
            let cards = seen.sets().into_iter().take(1).flatten();
            cards.for_each(|card| round.handle_command(PlayerId(0), GameCommand::SelectCard(card)));
            round.poll_message().into_iter().for_each(|it| self.service.request(Request::Say(it)));
        }
    }

    /// Plays to the podium. Also returns how many of its deals were void.
    async fn play(mut self, ends_seen: watch::Sender<u32>) -> (MemberId, Seen, u32) {
        let (mut seen, mut voided, mut counted, mut claim_at) =
            (Seen::default(), 0, 0, Instant::now());
        while self.room.tournament().is_none_or(|it| it.phase != TournamentPhase::Finished) {
            match timeout_at(claim_at, self.listen()).await {
                Ok(event) => voided += u32::from(event == Some(RoomEvent::Voided)),
                Err(_) => {
                    self.claim();
                    claim_at =
                        Instant::now() + Duration::from_millis(rand::random_range(400..2000));
                }
            }
            if let Some(round) =
                self.room.round().filter(|it| it.is_over() && it.number() > counted)
            {
                let end = round.snapshot();
                ends_seen.send_modify(|count| *count += 1);
                seen.deals += 1;
                seen.sets += end.players[0].tally.find_times.len() as u32;
                seen.wins += u32::from(end.result.expect("a result").winners == [PlayerId(0)]);
                counted = round.number();
            }
        }
        (self.room.own_id(), seen, voided)
    }
}

#[tokio::test]
async fn sixty_four_bots_finish_a_tournament_through_drop_outs_and_a_restart() {
    let mut server = Host::exclusive().await;
    if !server.can_restart() {
        return eprintln!("skipped: SET3D_TEST_RESTART is not set");
    }
    let rules = RoomTerms { preset: "tournament".into(), overrides: None };
    let terms = CreateTournament { rules, schedule: Schedule { rounds: ROUNDS, table_size: 4 } };
    let mut director = Bot::enter(&server, Request::CreateTournament(terms));
    director.service.request(Request::Say(ClientMessage::Spectate { spectate: true }));
    let code = director.until(|it| it.entrants[0].watching).await.code.unwrap();

    let (ends_seen, mut all_ends) = watch::channel(0);
    let mut bots = JoinSet::from_iter(
        (0..60)
            .map(|_| Bot::enter(&server, Request::JoinRoom(code.clone())).play(ends_seen.clone())),
    );
    // In the first deal, two leave and one vanishes.
    let match_id = server.newcomer().rpc(&FindRoom { code: code.clone() }).await.unwrap().match_id;
    for leaves in [true, true, false] {
        let mut quitter = Player::join(server.newcomer(), &match_id).await;
        tokio::spawn(async move {
            quitter.expect("match_state").await;
            if leaves {
                quitter.socket.leave(&quitter.match_id).await.unwrap();
            }
        });
    }
    director.start_with(63).await;
    director.until(|it| it.phase == TournamentPhase::Break).await;
    bots.spawn(Bot::enter(&server, Request::JoinRoom(code)).play(ends_seen.clone()));

    director.start_with(61).await;
    let is_at_rest = |it: &TournamentState| {
        it.held && it.entrants.iter().filter_map(|it| it.table).all(|table| table % 2 == 1)
    };
    let before = director.until(is_at_rest).await;
    let interrupted = before.entrants.iter().filter(|it| it.table.is_some()).count() as u32;
    // A result that is still on its way to a bot would be lost with the socket.
    let results = before.entrants.iter().map(|it| it.deals).sum::<u32>() - 3;
    eventually("every result", all_ends.wait_for(|&count| count == results)).await.unwrap();
    server.restart().await;
    let after = director.until(|it| it.phase == TournamentPhase::Break).await;
    let figures = |state: &TournamentState| {
        Vec::from_iter(state.entrants.iter().map(|it| (it.member_id, it.points, it.sets, it.deals)))
    };
    assert_eq!(figures(&after), figures(&before));

    director.start_with(61).await;
    director.start_with(61).await;
    let end = director.until(|it| it.phase == TournamentPhase::Finished).await;
    let bots = eventually("the bots", bots.join_all()).await;
    for (id, seen, _) in &bots {
        let entrant = end.entrant(*id).unwrap();
        assert_eq!(*seen, Seen { deals: entrant.deals, sets: entrant.sets, wins: entrant.wins });
    }
    let total = |of: fn(&Entrant) -> u32| end.entrants.iter().map(of).sum::<u32>();
    assert_eq!((end.standings().count(), total(|it| it.deals)), (64, 63 + 61 + 61));
    assert_eq!(total(|it| it.points), total(|it| it.deals) * WINNERS_POINTS / 2);
    assert!(interrupted >= 28 && total(|it| it.sets) > 48 * 20);
    assert_eq!(bots.iter().map(|(.., voided)| voided).sum::<u32>(), interrupted);
}
