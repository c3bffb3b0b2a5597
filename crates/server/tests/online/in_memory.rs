//! The game's service and `set3d-server`, joined in memory with time paused. Minutes of loss, delay
//! and expiry take milliseconds, and every run is the same.

use std::{io, sync::Arc, time::Duration};

use futures_util::{SinkExt, StreamExt};
use http_body_util::BodyExt;
use hyper_util::rt::TokioIo;
use set3d_client::{
    Api, Error, ServerAddress, Transport,
    transport::{Task, TextSocket},
};
use set3d_protocol::{SEAT_HOLD, rpc::Hello};
use set3d_rules::{PlayerId, Variant};
use set3d_server::{Config, Endpoint};
use set3d_session::online::{MultiplayerService, News, Problem, Request};
use tempfile::TempDir;
use tokio::{
    io::DuplexStream,
    sync::watch,
    time::{Instant, sleep, timeout},
};
use tokio_tungstenite::{WebSocketStream, client_async, tungstenite};

use crate::{
    device::Device,
    host::new_device_id,
    proxy::{Line, Log, join},
};

const TICK: Duration = Duration::from_millis(50);

/// A wall clock that follows the paused one.
fn wall_clock() -> u64 {
    thread_local!(static START: Instant = Instant::now());
    1_800_000_000_000 + START.with(Instant::elapsed).as_millis() as u64
}

/// One device's way to the server.
struct Wire {
    server: Endpoint,
    /// Each way.
    delay: Duration,
    line: watch::Sender<Line>,
    sent: Log,
    started: Instant,
}

impl Wire {
    async fn dial(&self) -> DuplexStream {
        self.line.subscribe().wait_for(|&line| line != Line::Congested).await.ok();
        let [(client, near), (far, server)] = [(); 2].map(|()| tokio::io::duplex(1 << 16));
        self.server.accept(server, [192, 0, 2, 1].into());
        tokio::spawn(join(
            near,
            far,
            self.delay..=self.delay,
            self.line.subscribe(),
            self.sent.clone(),
        ));
        client
    }

    fn requests_for(&self, path: &str) -> usize {
        String::from_utf8_lossy(&self.sent.lock().expect("no panic")).matches(path).count()
    }
}

fn broken(error: impl std::error::Error + Send + Sync + 'static) -> Error {
    io::Error::other(error).into()
}

impl Transport for Wire {
    fn http<'a>(
        &'a self,
        _: &'a ServerAddress,
        request: http::Request<String>,
    ) -> Task<'a, Result<http::Response<Vec<u8>>, Error>> {
        Box::pin(async {
            let handshake = hyper::client::conn::http1::handshake(TokioIo::new(self.dial().await));
            let (mut sender, connection) = handshake.await.map_err(broken)?;
            tokio::spawn(connection);
            let (head, body) = sender.send_request(request).await.map_err(broken)?.into_parts();
            Ok(http::Response::from_parts(
                head,
                body.collect().await.map_err(broken)?.to_bytes().into(),
            ))
        })
    }

    fn socket<'a>(
        &'a self,
        _: &'a ServerAddress,
        token: &'a str,
    ) -> Task<'a, Result<Box<dyn TextSocket>, Error>> {
        Box::pin(async move {
            match client_async(format!("ws://server/ws?token={token}"), self.dial().await).await {
                Ok((socket, _)) => Ok(Box::new(WireSocket(socket)) as _),
                Err(tungstenite::Error::Http(refusal)) => Err(Error::of_status(refusal.status())),
                Err(error) => Err(broken(error)),
            }
        })
    }

    fn spawn(&self, work: Task<'static, ()>) {
        tokio::spawn(work);
    }

    fn sleep(&self, time: Duration) -> Task<'static, ()> {
        Box::pin(sleep(time))
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }
}

struct WireSocket(WebSocketStream<DuplexStream>);

impl TextSocket for WireSocket {
    fn send(&mut self, text: String) -> Task<'_, Result<(), Error>> {
        Box::pin(async { self.0.send(text.into()).await.map_err(broken) })
    }

    fn receive(&mut self) -> Task<'_, Result<String, Error>> {
        Box::pin(async {
            while let Some(message) = self.0.next().await {
                if let tungstenite::Message::Text(text) = message.map_err(broken)? {
                    return Ok(text.to_string());
                }
            }
            Err(broken(tungstenite::Error::ConnectionClosed))
        })
    }
}

/// Two devices with the cards dealt. Ana is so far from the server, on a line that a test can break.
struct Duel {
    ana: Device,
    ben: Device,
    anas: Arc<Wire>,
    _dir: TempDir,
}

impl Duel {
    async fn start(delay_ms: u64) -> Self {
        let dir = tempfile::tempdir().expect("a folder");
        let config =
            Config { wall_clock, ..Config::new(([127, 0, 0, 1], 0).into(), dir.path().into()) };
        let server = Endpoint::open(&config).expect("a database");
        let wires = [delay_ms, 0].map(|delay_ms| {
            let (server, delay) = (server.clone(), Duration::from_millis(delay_ms));
            let line = watch::Sender::new(Line::Open);
            Arc::new(Wire { server, delay, line, sent: Log::default(), started: Instant::now() })
        });
        let devices = wires.clone().map(|wire| {
            let address = "server".parse().expect("an address");
            Device::signed_in(Api::new(wire, address, new_device_id()), "Ana")
        });
        let ([ana, ben], [anas, _]) = (Device::deal(Variant::Standard, devices).await, wires);
        Self { ana, ben, anas, _dir: dir }
    }

    /// Lets time pass, while both take in their news.
    async fn wait(&mut self, time: Duration) {
        let listen = async {
            tokio::join!(self.ana.listen(), self.ben.listen(), std::future::pending::<()>())
        };
        timeout(time, listen).await.ok();
    }

    fn ana_has_heard(&self, news: &News) -> usize {
        self.ana.news.iter().filter(|it| *it == news).count()
    }
}

#[tokio::test(start_paused = true)]
async fn a_claim_takes_one_round_trip_and_at_most_a_tick() {
    for delay_ms in [0, 40, 700] {
        let mut duel = Duel::start(delay_ms).await;
        let (began, round_trip) = (Instant::now(), Duration::from_millis(delay_ms * 2));
        duel.ana.pick_a_set();
        duel.ana.until_taken(1).await;
        assert!(
            (round_trip..=round_trip + TICK).contains(&began.elapsed()),
            "{:?}",
            began.elapsed()
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_claim_that_is_sent_again_on_a_slow_line_counts_once() {
    let mut duel = Duel::start(1200).await;
    duel.ana.pick_a_set();
    duel.wait(Duration::from_secs(10)).await;
    let me = &duel.ana.snapshot().players[0];
    assert_eq!((me.score, me.tally.wrong_claims, duel.ben.scores()), (1, 0, vec![0, 1]));
    assert_eq!(duel.ana_has_heard(&News::Reconnecting), 0);
}

#[tokio::test(start_paused = true)]
async fn a_claim_counts_once_whether_it_or_its_answer_was_lost() {
    for fault in [Line::Silent, Line::Deaf, Line::Cut] {
        let mut duel = Duel::start(30).await;
        duel.anas.line.send_replace(fault);
        duel.ana.pick_a_set();
        duel.wait(Duration::from_secs(7)).await;
        assert_eq!(duel.ana_has_heard(&News::Reconnecting), 1);
        assert_eq!(duel.ben.scores(), [0, u32::from(fault == Line::Deaf)]);

        duel.anas.line.send_replace(Line::Open);
        duel.wait(Duration::from_secs(15)).await;
        assert_eq!((duel.ana.scores(), duel.ben.scores()), (vec![1, 0], vec![0, 1]));
        assert!(duel.ana.snapshot().pending.is_empty());
    }
}

#[tokio::test(start_paused = true)]
async fn a_seat_is_held_for_its_time_and_no_longer() {
    for (away, is_kept) in
        [(SEAT_HOLD - Duration::from_secs(4), true), (SEAT_HOLD + TICK * 2, false)]
    {
        let mut duel = Duel::start(30).await;
        duel.anas.line.send_replace(Line::Cut);
        duel.ben.pick_a_set();
        duel.wait(away).await;
        duel.anas.line.send_replace(Line::Open);
        duel.wait(Duration::from_secs(5)).await;
        let winners = duel.ben.snapshot().result.map(|it| it.winners);
        assert_eq!(winners, (!is_kept).then(|| vec![PlayerId(0)]));
        assert_eq!(duel.ana.scores(), [0, 1]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_server_that_stays_away_is_given_up_after_a_minute() {
    let mut duel = Duel::start(30).await;
    duel.anas.line.send_replace(Line::Cut);
    let gave_up = News::Failed(Problem::Unreachable);
    duel.wait(Duration::from_secs(59)).await;
    assert_eq!(duel.ana_has_heard(&gave_up), 0);
    duel.wait(Duration::from_secs(5)).await;
    assert_eq!(duel.ana_has_heard(&gave_up), 1);
}

#[tokio::test(start_paused = true)]
async fn an_expired_token_is_refreshed_and_after_an_hour_the_device_signs_in_again() {
    let mut duel = Duel::start(30).await;
    let user_id = duel.ana.api.user_id().await.unwrap();
    // The idle match closes half an hour into the last wait, and the service then greets by itself.
    for (wait_sec, expected) in [(40, [0, 1]), (30, [1, 1]), (1800 + 3700, [3, 2])] {
        duel.wait(Duration::from_secs(wait_sec)).await;
        duel.ana.api.rpc(&Hello {}).await.unwrap();
        assert_eq!(
            ["session/refresh", "authenticate/device"].map(|path| duel.anas.requests_for(path)),
            expected
        );
    }
    assert_eq!(duel.ana.api.user_id().await.unwrap(), user_id);
    assert_eq!(duel.ana_has_heard(&News::Reconnecting), 0, "a socket outlasts its token");
}

#[tokio::test(start_paused = true)]
async fn a_room_that_is_left_before_its_server_has_answered_is_never_joined() {
    let mut duel = Duel::start(30).await;
    let code = duel.ana.room.lobby().unwrap().code.clone().unwrap();
    duel.anas.line.send_replace(Line::Congested);
    [Request::JoinRoom(code), Request::Leave]
        .into_iter()
        .for_each(|it| duel.ana.service.request(it));
    duel.wait(Duration::from_secs(2)).await;
    duel.anas.line.send_replace(Line::Open);
    duel.wait(Duration::from_secs(2)).await;
    assert_eq!(duel.anas.requests_for("room_find"), 1);
    assert_eq!(duel.ben.room.lobby().map(|it| (it.players.len(), it.spectators)), Some((1, 0)));
}
