//! The real program in a real window, played with a real pointer. Needs Xvfb and xdotool.

#![cfg(target_os = "linux")]

mod desktop;
mod modes;
mod online;
#[path = "../support/released.rs"]
mod released;

use desktop::{Desktop, Screen};

#[test]
fn a_whole_match_is_played_from_the_menu_to_the_results() {
    let desktop = Desktop::new();
    // A rival slow enough that no machine loses a race to it.
    let rival = r#"{ "Beginner": { "minDelaySec": 900, "maxDelaySec": 900, "missRate": 0, "falseStartRate": 0 } }"#;
    desktop.write("ai_difficulty.json", rival);
    let mut game = desktop.launch(&["--seed", "1", "--data-dir", "."]);
    game.click("Not now");
    game.click("Play");
    game.wait_until("the deal", |screen| screen.cards.len() == 12 && !screen.moving);

    // The top left card is face up where the game says it is, in the exact colour of its paper.
    let card = game.screen().cards[0];
    assert_eq!(desktop.color_at(card.x - 88, card.y), "FBF8F1");

    let taken = game.take_every_set();
    game.wait_for_text("You win!");
    assert!(taken >= 20 && game.shows(&format!("Sets: {taken} · Misses: 0")), "{taken}");
    game.click("Rematch");
    game.wait_until("a new deal", |screen| screen.cards.len() >= 12 && screen.menu == "None");
}

#[test]
fn the_ai_plays_on_without_any_input_and_wins() {
    let desktop = Desktop::new();
    let mut game = desktop.launch(&["--mode", "ai", "--ai", "Expert", "--size", "390x844"]);
    game.wait_for_text("Mira wins");
}

#[test]
fn a_killed_game_continues_where_it_was() {
    let desktop = Desktop::new();
    let mut game = desktop.launch(&["--mode", "solo", "--seed", "1"]);
    game.take_a_set();
    let clock = |screen: &Screen| screen.texts.iter().find(|text| text.starts_with("0:")).cloned();
    for _ in 0..3 {
        let before = clock(game.screen());
        game.wait_until("a second to pass", |screen| clock(screen) != before);
    }
    let board = game.screen().card_ids();
    drop(game);

    let mut game = desktop.launch(&[]);
    game.wait_for_text("You: 1 · 0:");
    game.click("Continue");
    game.wait_until("the same board", |screen| screen.card_ids() == board);
}

#[test]
fn a_save_of_release_841968a_continues_its_match_and_plays_it_to_the_end() {
    let desktop = Desktop::new();
    released::copy_files(&released::path("save"), &desktop.save_dir());
    // So that its home server is not contacted.
    std::fs::remove_file(desktop.save_dir().join("set3d_credentials.json")).unwrap();
    let mut game = desktop.launch(&["--size", "640x480"]);
    game.click("OK");
    game.wait_for_text("236 coins");
    game.click("Continue");
    game.take_every_set();
    game.wait_for_text("coins");
    game.click("Menu");
    game.click("Stats");
    game.wait_for_text("1–6");
    assert!(game.shows("7"));
}

#[test]
fn at_200_percent_the_window_fits_the_screen() {
    let desktop = Desktop::new();
    let mut game = desktop.launch_at_scale("2", &[]);
    game.click("Not now");
    game.wait_until("the whole menu on the screen", |screen| {
        screen.menu == "Main" && screen.controls.iter().all(|it| it.x < 1280 && it.y < 900)
    });
}
