//! The installed program from outside: how soon it answers, and what it uses while nothing happens.

use std::{
    net::TcpListener,
    thread,
    time::{Duration, Instant},
};

use crate::{
    desktop::{Desktop, Game},
    millis, resident_mb,
};

const WATCHED_FOR: Duration = Duration::from_secs(15);

pub fn measure(desktop: &Desktop) {
    let free = TcpListener::bind("127.0.0.1:0").and_then(|it| it.local_addr()).expect("a port");
    let mut game = desktop.launch(&["--listen", &free.to_string()]);
    game.click("Not now");
    report("menu", &game);
    game.click("Online");
    game.enter("Bench");
    ["Host a game", "Create room", "Open the room"].into_iter().for_each(|it| game.click(it));
    game.wait_for_text("ROOM CODE");
    report("lobby, as its host", &game);
    drop(game);

    let launches = [(); 7].map(|()| launch(desktop));
    let [menu, answer] = [0, 1].map(|stage| {
        let mut times = launches.map(|it| it[stage]);
        millis(*times.select_nth_unstable(3).1)
    });
    println!(
        "launch, the median of 7: a menu after {menu:.0} ms, its answer to a click after {answer:.0} ms"
    );

    let mut game = desktop.launch(&["--mode", "ai"]);
    game.wait_until("the deal", |screen| screen.cards.len() >= 12);
    report("match", &game);
}

fn launch(desktop: &Desktop) -> [Duration; 2] {
    let began = Instant::now();
    let mut game = desktop.launch(&[]);
    game.wait_until("the menu", |screen| screen.control("Rules").is_some());
    let (shown, rules) = (began.elapsed(), game.screen().control("Rules").expect("a button"));
    desktop.click(rules.x, rules.y);
    game.wait_until("the rules", |screen| screen.menu == "Rules");
    [shown, began.elapsed()]
}

fn report(place: &str, game: &Game) {
    let process = game.process.0.id();
    // User and system time, in hundredths of a second.
    let used = || -> u32 {
        let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).expect("Linux");
        stat.split(' ').skip(13).take(2).filter_map(|it| it.parse::<u32>().ok()).sum()
    };
    thread::sleep(Duration::from_secs(3));
    let before = used();
    thread::sleep(WATCHED_FOR);
    let share = f64::from(used() - before) / WATCHED_FOR.as_secs_f64();
    println!("{place}: {share:.1} % of a core, {} MB", resident_mb(process));
}
