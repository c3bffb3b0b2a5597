//! The real program in a real window, played with a real pointer. Needs Xvfb and xdotool.

#![cfg(target_os = "linux")]

mod desktop;
mod modes;
mod online;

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
