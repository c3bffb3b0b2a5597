//! The online screens, against the embedded server on loopback.

use std::time::Duration;

use bevy::{prelude::*, window::WindowFocused};
use set3d_protocol::Queue;
use set3d_server::{Config, Server};
use set3d_storage::save::Outcome;
use tempfile::TempDir;

use super::rig::Game;
use crate::{
    navigation::{Menu, Navigation, Screen},
    online::{Activity, Connection, OnlineRequest},
    play::Snapshot,
    saving::Progress,
    theme::palette,
};

pub struct Host {
    pub server: Option<Server>,
    pub address: String,
    _dir: TempDir,
}

impl Host {
    pub fn new() -> Self {
        let dir = tempfile::tempdir().unwrap();
        let usual = Config::new(([127, 0, 0, 1], 0).into(), dir.path().into());
        // What is on screen depends on the cards: an Expansion's message replaces that of a Set.
        let server = Server::start(Config { deal_seed: Some(1), ..usual }).unwrap();
        Self { address: server.address().to_string(), server: Some(server), _dir: dir }
    }

    /// A game that has been given a name, on this server's list of modes.
    pub fn player(&self, name: &str) -> Game {
        let mut game = Game::new(&format!("--server {}", self.address));
        game.press("Online");
        game.enter(name);
        game.until_shown("Connected");
        game
    }
}

impl Game {
    pub fn enter(&mut self, text: &str) {
        text.chars().for_each(|letter| self.key(KeyCode::KeyA, &letter.to_string()));
        self.press("Done");
    }

    pub fn until_dealt(&mut self) {
        self.until("the deal", |game| {
            game.menu() == Menu::None
                && game.app.world().get_resource::<Snapshot>().is_some_and(|it| it.result.is_none())
        });
    }

    pub fn code(&mut self) -> String {
        self.until_shown(" CODE");
        self.control("Copy the code")["label"].as_str().unwrap().rsplit(' ').next().unwrap().into()
    }

    pub fn join(&mut self, code: &str) {
        self.press("Join room");
        self.enter(code);
    }

    pub fn see_results(&mut self) {
        self.until("the end", |game| game.resource::<Snapshot>().result.is_some());
        self.wait(Duration::from_secs(4));
        self.settle();
    }
}

#[test]
fn a_room_is_set_up_played_watched_and_played_again() {
    let host = Host::new();
    let [mut ana, mut ben, mut cleo] = ["Ana", "Ben", "Cleo"].map(|name| host.player(name));
    ana.press("Create room");
    ana.press("Open the room");
    let code = ana.code();
    ben.join("AAAAA");
    ben.until_shown("No room on this server has that code");
    ben.press("OK");
    [&mut ben, &mut cleo].into_iter().for_each(|game| game.join(&code.to_lowercase()));
    cleo.until_shown("Ana");
    cleo.press("Just watch");

    ana.press("Rules:");
    ana.pad_to("Cards dealt");
    ana.press("Done");
    ben.until_shown("15 cards");
    assert_eq!(ben.control("Rules:")["enabled"], false);
    [&mut ana, &mut ben].into_iter().for_each(|game| game.press("Ready"));
    [&mut ana, &mut ben, &mut cleo].into_iter().for_each(Game::until_dealt);

    // Nothing stops an online match, and each player is first at their own table.
    ben.send(|window| WindowFocused { window, focused: false });
    let set = ben.a_set();
    ben.tap_cards(&set);
    assert_eq!((&*ben.me().name, &*ben.resource::<Snapshot>().pending), ("Ben", &set[..]));
    cleo.until_shown("Ben found a Set");
    cleo.tap_cards(&cleo.a_set()[..1]);
    assert_eq!(cleo.resource::<Snapshot>().own_selection().count(), 0);
    ana.wait(Duration::from_secs(5));
    ben.press("Say");
    ben.press("Nice one!");
    ana.until_shown("Ben: Nice one!");

    ana.press("Menu");
    ana.press("Concede");
    for (game, headline) in
        [(&mut ana, "You conceded"), (&mut ben, "You win!"), (&mut cleo, "Ben wins")]
    {
        game.see_results();
        assert!(game.shows(headline), "{}", game.screen());
    }
    let outcomes = [&ana, &ben, &cleo].map(|game| {
        game.resource::<Progress>()
            .save()
            .stats
            .matches()
            .map(|it| (it.outcome, it.sets))
            .collect::<Vec<_>>()
    });
    assert_eq!(outcomes, [vec![(Outcome::Lost, 0)], vec![(Outcome::Won, 1)], vec![]]);

    [&mut ana, &mut ben].into_iter().for_each(|game| game.press("Rematch"));
    [&mut ana, &mut ben, &mut cleo].into_iter().for_each(Game::until_dealt);
    assert_eq!(ben.me().score, 0);
}

#[test]
fn ranked_shows_the_new_rating_and_the_way_to_the_ladder_and_the_account_lasts() {
    let host = Host::new();
    let [mut ana, mut ben] = ["Ana", "Ben"].map(|name| host.player(name));
    [&mut ana, &mut ben].into_iter().for_each(|game| game.press("Ranked"));
    [&mut ana, &mut ben].into_iter().for_each(Game::until_dealt);
    ana.take_a_set();
    ben.until_shown("Ana found a Set");
    drop(ben);
    ana.see_results();
    ana.until_shown("This table has closed");
    assert!(ana.shows("Rating 1662 (+162)"));
    ana.press("Leave");
    assert!(ana.menu() == Menu::Online && ana.shows("Your rating: 1662?"));

    // The server is remembered, and is not contacted before the player goes online.
    let mut ana = ana.restart("");
    assert!(!ana.app.world().contains_resource::<Connection>());
    ana.press("Online");
    ana.until_shown("Your rating: 1662");
    ana.press("Ladder");
    ana.until_shown("Nobody is on the ladder yet");
    assert!(ana.shows("Provisional") && ana.shows("before you are on the ladder: 4"));
}

#[test]
fn a_ranked_match_that_is_given_up_at_once_is_not_rated_and_the_next_search_waits() {
    let host = Host::new();
    let [mut ana, mut ben] = ["Ana", "Ben"].map(|name| host.player(name));
    ana.press("Ranked");
    ana.until_shown("2 online · 1 searching");
    ben.press("Ranked");
    [&mut ana, &mut ben].into_iter().for_each(Game::until_dealt);
    ana.until_shown(" ms");
    ana.press_all(&["Menu", "Concede"]);
    ana.see_results();
    assert!(ana.shows("Not rated: nobody took a Set"));
    ana.press("New match");
    ana.until_shown("your search begins after this wait");
}

#[test]
fn leaving_or_quitting_a_match_counts_as_one_loss() {
    let host = Host::new();
    let mut games = ["Ana", "Ben", "Cleo"].map(|name| host.player(name));
    ["Create room", "Open the room"].into_iter().for_each(|label| games[0].press(label));
    let code = games[0].code();
    games[1..].iter_mut().for_each(|game| game.join(&code));
    games.iter_mut().for_each(|game| game.until_shown("0 of 3 ready"));
    games.iter_mut().for_each(|game| game.press("Ready"));
    games.iter_mut().for_each(Game::until_dealt);
    let [mut ana, ben, _cleo] = games;
    let leave =
        |game: &mut Game, way_out| ["Menu", way_out].into_iter().for_each(|it| game.press(it));
    let history = |game: &Game| {
        Vec::from_iter(
            game.resource::<Progress>().save().stats.matches().map(|it| (it.outcome, it.sets)),
        )
    };

    ana.take_a_set();
    ana.until("the Set", |game| game.me().score == 1);
    leave(&mut ana, "Concede and leave");
    ana.join(&code);
    ana.until_dealt();
    leave(&mut ana, "Leave");
    let mut ana = ana.restart("");
    assert_eq!(history(&ana), [(Outcome::Lost, 1)]);
    assert_eq!(history(&ben.restart_without_a_frame("")), [(Outcome::Lost, 0)]);

    ["Stats", "Lost online"].into_iter().for_each(|label| ana.press(label));
    ana.until_shown("left before its end");
}

#[test]
fn twenty_seconds_alone_bring_the_offer_of_an_ai_that_is_called_one() {
    let host = Host::new();
    let mut game = Game::new(&format!("--mode online --server {}", host.address));
    game.wait(Duration::from_secs(18));
    assert!(game.menu() == Menu::Search && !game.shows("Play an AI"));
    game.wait(Duration::from_secs(2));
    game.press("Play an AI instead");
    assert!(game.shows("AI · Beginner") && game.me().time_left_sec > Some(290));
    assert!(!game.app.world().contains_resource::<Connection>());
}

#[test]
fn a_server_that_stops_or_is_not_there_gets_a_plain_message_and_a_way_back() {
    let mut host = Host::new();
    let mut games =
        [(); 2].map(|()| Game::new(&format!("--mode online --server {}", host.address)));
    games.iter_mut().for_each(Game::until_dealt);
    host.server = None;
    let [game, _] = &mut games;
    game.until_shown("The server has stopped");
    assert_eq!(game.resource::<Progress>().save().stats.games_played, 0);
    ["OK", "Back", "Online", "Cancel"].into_iter().for_each(|label| game.press(label));
    game.until_shown("The server does not answer");
    assert_eq!(game.control("Ranked")["enabled"], false);
    assert!(game.shows("Try again") && !game.shows("Quick Match"));
    let world = game.app.world_mut();
    let icons = Vec::from_iter(world.query::<&ImageNode>().iter(world).map(|it| it.color));
    assert!(icons.contains(&palette::DISABLED_TEXT), "a disabled tile's icon fades: {icons:?}");
    ["Back", "Play"].into_iter().for_each(|label| game.press(label));
    assert_eq!(**game.resource::<State<Screen>>(), Screen::Match);
}

#[test]
fn backing_out_of_a_lobby_leaves_it() {
    let host = Host::new();
    let [mut ana, mut ben] = ["Ana", "Ben"].map(|name| host.player(name));
    ana.press("Create room");
    ana.press("Open the room");
    ben.join(&ana.code());
    ben.until_shown("Ana");
    ana.key(KeyCode::Escape, "");
    ben.until_shown("You · Host");
    assert!(ana.menu() == Menu::Online && !ben.shows("Ana"));
}

#[test]
fn the_pages_follow_the_activity_and_the_connection_lasts_until_it_is_hung_up() {
    let host = Host::new();
    let mut game = host.player("Ana");
    let ask = |game: &mut Game, request| {
        game.app.world_mut().trigger::<OnlineRequest>(request);
        game.settle();
        game.menu()
    };
    assert_eq!(ask(&mut game, OnlineRequest::Search(Queue::Ranked)), Menu::Search);
    assert_eq!(ask(&mut game, OnlineRequest::Leave), Menu::Online);

    game.app.world_mut().resource_mut::<Navigation>().close(Menu::Online);
    game.settle();
    assert_eq!(game.resource::<Connection>().activity(), Activity::Idle);
    game.press_all(&["Online", "Back"]);
    assert!(game.menu() == Menu::Main && !game.app.world().contains_resource::<Connection>());
}
