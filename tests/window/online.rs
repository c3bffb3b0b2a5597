//! Two games, each in a window of its own.

use std::net::TcpListener;

use crate::desktop::Desktop;

#[test]
fn one_game_hosts_another_finds_it_and_they_finish_a_match() {
    let listen = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let first = Desktop::new();
    let second = first.another();
    let mut games = [(&first, "844x390"), (&second, "390x844")]
        .map(|(desktop, size)| desktop.launch(&["--listen", &listen, "--size", size]));
    for (game, name) in games.iter_mut().zip(["Ana", "Ben"]) {
        game.click("Not now");
        game.click("Online");
        game.enter(name);
    }
    let [ana, ben] = &mut games;
    for label in ["Host a game", "Create room", "Open the room"] {
        ana.click(label);
    }
    let code = |screen: &crate::desktop::Screen| {
        Some(screen.control("Copy the code")?.label.rsplit(' ').next()?.to_lowercase())
    };
    ana.wait_until("the code", |screen| code(screen).is_some_and(|code| code.len() == 5));
    ben.click("Ana’s game");
    ben.click("Join room");
    ben.enter(&code(ana.screen()).unwrap());
    ben.click("Ready");
    ana.click("Ready");

    for _ in 0..3 {
        let set = ben.pick_a_set().unwrap();
        [&mut *ana, &mut *ben].into_iter().for_each(|game| game.wait_until_gone(set));
    }
    let taken = ana.take_every_set();
    ana.wait_for_text("You win!");
    ben.wait_for_text("Ana wins");
    assert!(ben.shows(&format!("Sets: {taken} · Misses: 0")) && ana.shows("Sets: 3 · Misses: 0"));
}
