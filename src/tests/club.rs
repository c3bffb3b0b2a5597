//! An evening in a room, the lobby, and a tournament, against the embedded server on loopback.

use std::time::Duration;

use bevy::prelude::*;
use set3d_rules::PlayerId;

use super::{online::Host, rig::Game};
use crate::{navigation::Menu, platform::Platform, play::Snapshot};

impl Game {
    fn clipboard(&self) -> String {
        self.app.world().non_send::<Platform>().clipboard.as_ref().unwrap().paste().unwrap()
    }

    fn set_options(&mut self, options: &[&str]) {
        self.pad_to("Host’s options");
        for option in options {
            self.pad_to(option);
            self.until(option, |game| {
                game.control(option)["label"].as_str().unwrap().ends_with("On")
            });
        }
        self.press("Done");
    }
}

fn room_of<const N: usize>(host: &Host, names: [&str; N]) -> [Game; N] {
    let mut games = names.map(|name| host.player(name));
    games[0].press_all(&["Create room", "Open the room"]);
    let code = games[0].code();
    for game in &mut games[1..] {
        game.join(&code);
        game.until_shown("Host");
    }
    games
}

#[test]
fn a_host_runs_an_evening_past_an_idle_guest() {
    let host = Host::new();
    let [mut ana, mut twin, mut idle] = room_of(&host, ["Ana", "Ana", "PlayerOne"]);
    ana.set_options(&["Hints", "Shared pause", "Hidden scores"]);
    twin.press_all(&["Say", "Type"]);
    twin.enter("<b>{name}</b>");
    twin.press_all(&["Back", "Ready"]);
    ana.until_shown("Ana 2: <b>{name}</b>");
    ana.until_shown("Start without the unready");
    ana.press("Start without the unready");
    [&mut ana, &mut twin, &mut idle].into_iter().for_each(Game::until_dealt);
    idle.wait(Duration::from_secs(5));
    idle.until_shown("You’re watching, and play the next deal");
    idle.press_all(&["Say", "Good luck"]);
    twin.until_shown("PlayerOne: Good luck");
    assert_eq!([&ana, &twin].map(|game| game.me().seat()), [PlayerId(0), PlayerId(1)]);
    assert_eq!(twin.resource::<Snapshot>().seat(PlayerId(1)), PlayerId(0));

    twin.press("Hint");
    assert_eq!(twin.me().hint.len(), 1);
    twin.take_a_set();
    twin.until("the Set", |game| game.me().score == 1);
    assert!(twin.shows("–"));
    // The server takes no pause while the first cards are dealt.
    std::thread::sleep(Duration::from_secs(1));
    twin.press_all(&["Menu", "Pause for everyone"]);
    ana.until_shown("Ana 2 has paused");
    assert!(ana.resource::<Snapshot>().hides_faces());
    ana.press("Resume");
    ana.until("the cards", |game| !game.resource::<Snapshot>().hides_faces());
    ana.press_all(&["Menu", "Concede"]);

    idle.see_results();
    idle.press("Review");
    assert!(idle.shows("Ana: 0 · Ana 2: 1"));
    ana.see_results();
    assert!(ana.screen()["texts"].as_array().unwrap().contains(&"You".into()));
    ana.press("Lobby");
    ana.pad_to("Copy standings");
    assert_eq!(
        ana.clipboard(),
        "1. Ana 2 · Wins: 1 · Sets: 1 · Deals: 1\n2. Ana · Wins: 0 · Sets: 0 · Deals: 1"
    );
    assert!(ana.shows("Copied"));
    ana.wait(Duration::from_secs(2));
    assert!(!ana.shows("Copied"));
    ana.pad_to("PlayerOne: Not ready");
    ana.press("Remove for good");
    idle.until_shown("The host has removed you");

    let mut named = idle.restart("");
    named.press("Online");
    assert_eq!(named.menu(), Menu::Online, "a name that has been given is not asked for again");
}

#[test]
fn a_listed_room_is_joined_from_the_list_and_a_pasted_code_by_enter() {
    let host = Host::new();
    let [mut ana] = room_of(&host, ["Ana"]);
    let (mut ben, mut cleo) = (host.player("Ben"), host.player("Cleo"));
    ben.until_shown("None just now");
    ana.set_options(&["List the room"]);
    ben.until_shown("Ana’s room");
    ben.press("Ana’s room");
    ana.until_shown("Ben");

    let message = format!("Room code: {}", ana.code());
    cleo.app.world().non_send::<Platform>().clipboard.as_ref().unwrap().copy(&message);
    cleo.press_all(&["Join room", "Paste"]);
    cleo.key(KeyCode::Enter, "");
    ana.until_shown("Cleo");
}

#[test]
fn a_rival_is_challenged_watched_followed_and_reviewed() {
    let host = Host::new();
    let [mut ana, mut ben, mut cleo] = ["Ana", "Ben", "Cleo"].map(|name| host.player(name));
    [&mut ana, &mut ben].into_iter().for_each(|game| game.press("Ranked"));
    [&mut ana, &mut ben].into_iter().for_each(Game::until_dealt);
    cleo.until_shown("Watch");
    let listing = if cleo.shows("Ana · Ben") { "Ana · Ben" } else { "Ben · Ana" };
    cleo.press(listing);
    cleo.until_dealt();
    ana.take_a_set();
    cleo.until_shown("Ana found a Set");
    ben.press_all(&["Menu", "Concede"]);
    for game in [&mut ana, &mut ben] {
        game.see_results();
        game.press("Leave");
    }

    ana.press("Players");
    ana.until_shown("Ben");
    ana.press("Ben: Online");
    ana.until_shown("Ben: 0 · Ana: 1");
    ana.press("Ben: 0");
    ana.until_shown("Ana took this");
    ana.press_all(&["Done", "Follow", "Challenge"]);
    ben.until_shown("Ana challenges you to an unrated match");
    ben.press("Decline");
    ana.until_shown("not taken up");
    ana.press_all(&["OK", "Players"]);
    ana.until("the list", |game| !game.shows("Press a name here"));
    ana.press_all(&["Ben", "Rated challenge"]);
    ben.until_shown("a rated match");
    ben.press("Accept");
    [&mut ana, &mut ben].into_iter().for_each(Game::until_dealt);
}

#[test]
fn a_tournament_goes_from_its_link_to_its_podium() {
    let host = Host::new();
    let mut games = ["=Ana", "Ben", "Cleo", "Dan"].map(|name| host.player(name));
    games[0].press("Tournament");
    (0..9).for_each(|_| games[0].pad_to("Rounds"));
    games[0].press("Open it");
    let code = games[0].code();
    assert_eq!(games[0].control("Start")["enabled"], false);
    games[1..].iter_mut().for_each(|game| game.join(&code));
    games[0].until_shown("Players: 4");
    games[0].press("Projector");
    assert!(games[0].shows("Dan") && games[0].shows(&code));
    games[0].press_all(&["Back", "Start"]);
    games.iter_mut().for_each(Game::until_dealt);
    games[0].take_a_set();
    games[0].until("the Set", |game| game.me().score == 1);
    games[1..].iter_mut().for_each(|game| game.press_all(&["Menu", "Concede"]));

    let [ana, ..] = &mut games;
    ana.see_results();
    ana.press("Standings");
    ana.until_shown("12 points");
    ana.press("Copy as CSV");
    let csv = ana.clipboard();
    assert!(
        csv.starts_with("place,name,points,wins,sets,deals\r\n1,\"'=Ana\",12,1,1,1\r\n2,"),
        "{csv}"
    );
    assert_eq!(csv.matches(",4,0,0,1\r\n").count(), 3);
}
