//! A game that is killed or cut off in an online match.

use std::{
    io,
    net::{Shutdown, TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use bevy::prelude::KeyCode;
use set3d_storage::save::Outcome;

use super::{online::Host, rig::Game};
use crate::{navigation::Menu, online::Connection, play::Snapshot, saving::Progress};

/// The way to a server, which a test can cut.
struct Line {
    address: String,
    /// The connections that it carries; `None` while it is cut.
    open: Arc<Mutex<Option<Vec<TcpStream>>>>,
}

impl Line {
    fn to(host: &Host) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, server) = (listener.local_addr().unwrap().to_string(), host.address.clone());
        let line = Self { address, open: Arc::new(Mutex::new(Some(Vec::new()))) };
        let open = line.open.clone();
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let Some(open) = &mut *open.lock().unwrap() else { continue };
                let far = TcpStream::connect(&server).unwrap();
                for ends in [[&near, &far], [&far, &near]] {
                    let [mut from, mut to] = ends.map(|it| it.try_clone().unwrap());
                    thread::spawn(move || {
                        io::copy(&mut from, &mut to).and(to.shutdown(Shutdown::Both))
                    });
                }
                open.push(near);
            }
        });
        line
    }

    fn player(&self, name: &str) -> Game {
        let mut game = Game::new(&format!("--server {}", self.address));
        game.press("Online");
        game.enter(name);
        game.until_shown("Connected");
        game
    }

    fn cut(&self, game: &mut Game) {
        let open = self.open.lock().unwrap().take();
        open.into_iter().flatten().for_each(|it| _ = it.shutdown(Shutdown::Both));
        game.until("the cut", |it| it.resource::<Connection>().is_cut_off());
    }

    fn mend(&self) {
        *self.open.lock().unwrap() = Some(Vec::new());
    }

    /// Ends a game without a word to the server, runs `meanwhile`, and launches the game again.
    fn kill(&self, mut game: Game, meanwhile: impl FnOnce()) -> Game {
        self.cut(&mut game);
        let dir = game.save_dir.take().unwrap();
        drop(game);
        meanwhile();
        self.mend();
        let mut game = Game::with_save(dir.path(), "");
        game.save_dir = Some(dir);
        game
    }
}

fn outcomes(game: &Game) -> Vec<Outcome> {
    game.resource::<Progress>().save().stats.matches().map(|it| it.outcome).collect()
}

#[test]
fn a_ranked_seat_is_offered_at_launch_and_a_missed_result_is_told_and_counted_once() {
    let host = Host::new();
    let line = Line::to(&host);
    let (mut ana, mut ben) = (host.player("Ana"), line.player("Ben"));
    [&mut ana, &mut ben].into_iter().for_each(|game| game.press("Ranked"));
    [&mut ana, &mut ben].into_iter().for_each(Game::until_dealt);
    let mut ben = line.kill(ben, || {
        ana.take_a_set();
        ana.until("the Set", |game| game.me().score == 1);
    });
    ben.until_shown("Your seat is waiting");
    ben.press_all(&["Not now", "Quick Match"]);
    ben.until_shown("Your seat is waiting");
    ben.press("Rejoin");
    ben.until_dealt();
    assert_eq!((ben.board(), outcomes(&ben)), (ana.board(), vec![]));

    ana.until("Ben to be back", |game| !game.resource::<Snapshot>().players[1].is_away);
    let mut ben = line.kill(ben, || {
        ana.until("Ben to be away", |game| game.resource::<Snapshot>().players[1].is_away);
        ana.press_all(&["Menu", "Concede"]);
        ana.see_results();
    });
    ben.until_shown("While you were away");
    assert!(ben.shows("You win!") && ben.shows("Rating 1662 (+162)"));
    ben.press("Review");
    assert_eq!(ben.resource::<Snapshot>().mode, set3d_session::Mode::Review);

    let mut ben = ben.restart("");
    assert!(!ben.app.world().contains_resource::<Connection>());
    ben.press("Online");
    ben.until_shown("Your rating: 1662");
    assert_eq!((ben.menu(), outcomes(&ben)), (Menu::Online, vec![Outcome::Won]));
}

#[test]
fn a_daily_run_and_a_lobby_are_offered_too_unless_the_game_was_quit() {
    let host = Host::new();
    let line = Line::to(&host);
    let mut game = line.player("Ana");
    game.press_all(&["Create room", "Open the room"]);
    let code = game.code();
    let mut game = line.kill(game, || {});
    game.until_shown("Your room is still open");
    game.press("Rejoin");
    assert_eq!(game.code(), code);

    let game = game.restart("");
    assert!(!game.app.world().contains_resource::<Connection>());
    let mut game = game.restart("--mode daily");
    game.until_dealt();
    game.take_a_set();
    game.until("the Set", |game| game.me().score == 1);
    let board = game.board();
    let mut game = line.kill(game, || {});
    game.until_shown("Your seat is waiting");
    game.press("Rejoin");
    game.until_dealt();
    assert_eq!(game.board(), board);
}

#[test]
fn a_server_that_vanishes_is_reported_in_three_seconds_until_it_is_back() {
    let host = Host::new();
    let line = Line::to(&host);
    let (mut ana, mut ben) = (host.player("Ana"), line.player("Ben"));
    [&mut ana, &mut ben].into_iter().for_each(|game| game.press("Quick Match"));
    [&mut ana, &mut ben].into_iter().for_each(Game::until_dealt);
    for is_back in [true, false] {
        line.cut(&mut ben);
        ben.wait(Duration::from_millis(3100));
        assert!(ben.shows("The server does not answer"));
        if is_back {
            line.mend();
            ben.until_dealt();
        }
    }
    ben.press("Leave");
    assert_eq!((ben.menu(), outcomes(&ben)), (Menu::Main, vec![]));

    ana.until("Ben to be away", |game| game.resource::<Snapshot>().players[1].is_away);
    ana.press_all(&["Menu", "Concede"]);
    ana.see_results();
    line.mend();
    ben.press("Online");
    ben.until_shown("While you were away");
    ben.key(KeyCode::Escape, "");
    assert_eq!((ben.menu(), outcomes(&ben)), (Menu::Online, vec![Outcome::Won]));
}
