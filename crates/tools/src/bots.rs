//! A load test: the game's own client, many times over, playing whole matches in Private Rooms.
//! The same bots can be guests in a room or a tournament that a person runs.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, Result, bail};
use rand::seq::IndexedRandom;
use serde_json::{Value, json};
use set3d_client::{Api, NakamaMultiplayerService, ServerAddress, transport::NativeTransport};
use set3d_protocol::{
    ClientMessage, LobbyPhase, Name, RoomTerms, ServerMessage, tournament::TournamentPhase,
};
use set3d_rules::{PlayerId, SetValidator};
use set3d_session::{
    GameCommand, GameStateProvider, MatchOrchestrator,
    online::{Invitation, MultiplayerService, News, Problem, RemoteSession, Request, Room},
};
use tokio::{
    sync::Semaphore,
    task::JoinSet,
    time::{Instant, sleep, timeout, timeout_at},
};

/// How many rooms are being set up at any moment.
const ARRIVALS: usize = 8;

/// How long a bot waits for a server that says nothing.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct BotOptions {
    /// The server to play on
    #[arg(long, value_name = "URL")]
    server: ServerAddress,
    /// How many matches to play at once
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    matches: u32,
    /// How many bots play in each
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(2..=8))]
    players: u8,
    /// A bot's mean time to find a Set; each takes from half to one and a half times this
    #[arg(long, value_name = "MS", default_value_t = 6000, value_parser = clap::value_parser!(u64).range(..=30_000))]
    pace: u64,
}

#[derive(clap::Args)]
pub struct GuestOptions {
    /// The link of the room or the tournament
    invitation: Invitation,
    /// The server, if the invitation is a bare code
    #[arg(long, value_name = "URL")]
    server: Option<ServerAddress>,
    /// How many bots join
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=64))]
    players: u8,
    /// A bot's mean time to find a Set; each takes from half to one and a half times this
    #[arg(long, value_name = "MS", default_value_t = 15_000, value_parser = clap::value_parser!(u64).range(100..=600_000))]
    pace: u64,
}

/// Has bots play every deal of a room or a tournament, until they are sent away or it is over.
pub fn visit(GuestOptions { invitation, server, players, pace }: GuestOptions) -> Result<()> {
    let server = invitation.server.or(server).context("a bare code needs --server")?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let mut bots = JoinSet::new();
        for _ in 0..players {
            let bot = Bot::enter(&server, Request::JoinRoom(invitation.code.clone())).await?;
            bots.spawn(bot.stay(Duration::from_millis(pace)));
        }
        bots.join_all().await.into_iter().collect()
    })
}

/// What one match measured.
struct Played {
    began: Instant,
    ended: Instant,
    /// The time from each Claim to its result and the new cards.
    latencies: Vec<Duration>,
}

/// Runs the load test. Returns the report, and the error of each match that failed.
pub fn run(options: BotOptions) -> Result<(Value, Vec<String>)> {
    rlimit::increase_nofile_limit(u64::MAX).ok();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let (played, failures): (Vec<_>, Vec<_>) =
        runtime.block_on(play_all(options)).into_iter().partition(Result::is_ok);
    let played: Vec<_> = played.into_iter().flatten().collect();

    let mut latencies: Vec<_> = played.iter().flat_map(|it| it.latencies.clone()).collect();
    latencies.sort();
    let percentile = |percent: usize| {
        let at = latencies.get((latencies.len() * percent).div_ceil(100).saturating_sub(1));
        at.map(|it| (it.as_secs_f64() * 10_000.0).round() / 10.0)
    };
    let in_play_at = |at| played.iter().filter(|it| (it.began..=it.ended).contains(&at)).count();
    let report = json!({
        "finished": played.len(),
        "failed": failures.len(),
        "mostAtOnce": played.iter().map(|it| in_play_at(it.began)).max(),
        "claims": latencies.len(),
        "latencyMs": { "p50": percentile(50), "p90": percentile(90), "p99": percentile(99), "max": percentile(100) },
    });
    Ok((report, failures.into_iter().filter_map(Result::err).map(|it| format!("{it:#}")).collect()))
}

/// Every room is filled before any deals, so that all the matches are in play together.
async fn play_all(options: BotOptions) -> Vec<Result<Played>> {
    let (options, arrivals) = (Arc::new(options), Arc::new(Semaphore::new(ARRIVALS)));
    let rooms = (0..options.matches).map(|_| {
        let (options, arrivals) = (options.clone(), arrivals.clone());
        async move {
            let _turn = arrivals.acquire().await;
            fill_room(&options).await
        }
    });
    let rooms = JoinSet::from_iter(rooms).join_all().await;
    let pace = Duration::from_millis(options.pace);
    JoinSet::from_iter(rooms.into_iter().map(|bots| async move { play_match(bots?, pace).await }))
        .join_all()
        .await
}

async fn fill_room(options: &BotOptions) -> Result<Vec<Bot>> {
    let terms = RoomTerms { preset: "classic".into(), overrides: None };
    let host = Bot::enter(&options.server, Request::CreateRoom(terms)).await?;
    let code =
        host.room.lobby().and_then(|lobby| lobby.code.clone()).context("the room has no code")?;
    let mut bots = vec![host];
    for _ in 1..options.players {
        bots.push(Bot::enter(&options.server, Request::JoinRoom(code.clone())).await?);
    }
    Ok(bots)
}

async fn play_match(bots: Vec<Bot>, pace: Duration) -> Result<Played> {
    // Starts are staggered, because real matches do not all start in one Tick.
    sleep(pace.mul_f64(rand::random_range(0.0..3.0))).await;
    let all = JoinSet::from_iter(bots.into_iter().map(|bot| bot.play(pace))).join_all().await;
    let mut all = all.into_iter().collect::<Result<Vec<_>>>()?;
    let latencies = all.iter_mut().flat_map(|it| it.latencies.drain(..)).collect();
    Ok(Played { latencies, ..all.swap_remove(0) })
}

struct Bot {
    service: NakamaMultiplayerService,
    room: Room,
}

impl Bot {
    /// Creates or joins a room, and retries while the server says that it is busy.
    async fn enter(server: &ServerAddress, request: Request) -> Result<Self> {
        let give_up = Instant::now() + PATIENCE;
        loop {
            match Self::try_to_enter(server, request.clone()).await {
                Err(error)
                    if error.downcast_ref() == Some(&Problem::Busy) && Instant::now() < give_up =>
                {
                    sleep(Duration::from_millis(500)).await;
                }
                result => return result,
            }
        }
    }

    async fn try_to_enter(server: &ServerAddress, request: Request) -> Result<Self> {
        let api = Api::new(
            NativeTransport::in_this_runtime(),
            server.clone(),
            format!("bot-{:032x}", rand::random::<u128>()),
        );
        let service = NakamaMultiplayerService::connect(api.transport().clone(), || Ok(api), || {});
        let mut bot = Self { service, room: Room::default() };
        bot.service.request(Request::Introduce { name: Name::new("Bot"), avatar: Name::default() });
        bot.service.request(request);
        while bot.room.kind().is_none() {
            bot.listen().await?;
        }
        Ok(bot)
    }

    async fn listen(&mut self) -> Result<()> {
        match timeout(PATIENCE, self.service.next()).await.context("the server has gone quiet")? {
            Some(News::Match(message)) => _ = self.room.receive(message)?,
            Some(News::Failed(problem) | News::Refused(problem)) => bail!(problem),
            None | Some(News::Reconnecting) => bail!("the connection was lost"),
            Some(_) => {}
        }
        Ok(())
    }

    fn round(&mut self) -> Result<&mut RemoteSession> {
        self.room.round_mut().context("no cards have been dealt")
    }

    async fn play(mut self, pace: Duration) -> Result<Played> {
        self.service.request(Request::Say(ClientMessage::Ready { ready: true }));
        while self.room.round().is_none() {
            self.listen().await?;
        }
        let (began, mut latencies) = (Instant::now(), Vec::new());
        while !self.round()?.is_over() {
            let seen = self.round()?.snapshot();
            let sets = SetValidator::find_all_sets(seen.board.iter().flatten().copied());
            let Some(set) = sets.choose(&mut rand::rng()).copied() else {
                self.listen().await?;
                continue;
            };
            // A rival's Set sends the bot back to looking.
            let found_at = Instant::now() + pace.mul_f64(rand::random_range(0.5..1.5));
            while self.round()?.snapshot().board == seen.board {
                match timeout_at(found_at, self.listen()).await {
                    Ok(heard) => heard?,
                    Err(_) => {
                        latencies.push(self.claim(set).await?);
                        break;
                    }
                }
            }
        }
        Ok(Played { began, ended: Instant::now(), latencies })
    }

    /// Unlike a load test, a guest waits for as long as it takes, and reconnects.
    async fn stay(mut self, pace: Duration) -> Result<()> {
        let mut found_at = Instant::now();
        while self.room.tournament().is_none_or(|it| it.phase != TournamentPhase::Finished) {
            let Ok(news) = timeout_at(found_at, self.service.next()).await else {
                found_at += pace.mul_f64(rand::random_range(0.5..1.5));
                let Some(round) = self.room.round().filter(|it| !it.is_over()) else { continue };
                let claim = round
                    .snapshot()
                    .sets()
                    .choose(&mut rand::rng())
                    .map(|&card_ids| ClientMessage::Claim { card_ids });
                claim.into_iter().for_each(|it| self.service.request(Request::Say(it)));
                continue;
            };
            match news {
                Some(News::Match(message)) => {
                    let is_a_lobby = matches!(&message, ServerMessage::Lobby(it) if it.phase == LobbyPhase::Waiting);
                    self.room.receive(message)?;
                    if is_a_lobby && self.room.me().is_some_and(|me| !me.ready) {
                        self.service.request(Request::Say(ClientMessage::Ready { ready: true }));
                    }
                }
                None | Some(News::Refused(Problem::Closed(_))) => break,
                Some(News::Failed(problem) | News::Refused(problem)) => bail!(problem),
                Some(_) => {}
            }
        }
        Ok(())
    }

    async fn claim(&mut self, set: [set3d_rules::Card; 3]) -> Result<Duration> {
        let (sent, round) = (Instant::now(), self.round()?);
        set.into_iter()
            .for_each(|card| round.handle_command(PlayerId(0), GameCommand::SelectCard(card)));
        let message = round.poll_message().context("the bot cannot claim")?;
        self.service.request(Request::Say(message));
        while !self.round()?.snapshot().pending.is_empty() {
            self.listen().await?;
        }
        Ok(sent.elapsed())
    }
}
