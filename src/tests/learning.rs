//! The review, training, ghost races and the variants.

use std::time::Duration;

use bevy::prelude::*;
use set3d_rules::{Card, SetValidator, Variant};
use set3d_session::{Spotlight, Training};
use set3d_storage::save::{Change, MatchSummary, Outcome};

use super::{
    online::Host,
    phone::on_phone,
    playing::assert_uncovered,
    rig::{Game, middle},
};
use crate::{
    navigation::{Menu, Screen},
    play::{ActiveReview, Snapshot},
    saving::Progress,
    table::CardView,
};

impl Game {
    fn until_reviewing(&mut self) {
        self.until("the review", |game| game.app.world().contains_resource::<ActiveReview>());
    }

    fn cards_drawn(&mut self) -> usize {
        let world = self.app.world_mut();
        world.query::<&CardView>().iter(world).count()
    }
}

#[test]
fn a_review_steps_through_the_boards_explains_a_miss_and_returns_to_the_results() {
    let mut game = Game::new("--mode solo --seed 1");
    let (first_board, set @ [a, b, _]) = (game.board(), game.a_set());
    let odd = first_board.iter().copied().find(|card| !set.contains(card)).unwrap();
    game.tap_cards(&[a, b, odd]);
    game.clear_the_table();
    game.press("Review");
    assert_eq!((game.board(), game.cards_drawn()), (first_board.clone(), 12));
    assert!(game.shows("You took this in"));
    game.pad_to("Showing");
    assert!(game.shows("You claimed this. Not a Set by"));
    game.tap_cards(&set[2..]);
    assert!(
        matches!(game.resource::<Snapshot>().spotlight, Some(it) if it.cards().contains(&set[2]))
    );

    game.pad_to("Board");
    assert!(game.shows("2 of 2") && game.board() != first_board);
    let timeline = middle(&game.control("Board")) + Vec2::new(90.0, -80.0);
    game.tap(timeline);
    game.settle();
    assert!(game.resource::<ActiveReview>().place() > 12);
    assert_eq!(game.cards_drawn(), game.board().len());

    super::access::assert_arrows_reach_everything(&mut game);

    game.pad(GamepadButton::East);
    assert!(game.menu() == Menu::Results && game.shows("A new best time"));
    game.press("Rematch");
    assert_eq!(game.resource::<Progress>().save().stats.games_played, 1);
}

#[test]
fn the_history_opens_a_review_or_says_that_the_record_is_elsewhere() {
    let mut game = Game::new("--mode ai --seed 1");
    game.clear_the_table();
    let mut game = game.restart("");
    ["Stats", "Won against"].into_iter().for_each(|label| game.press(label));
    game.until_reviewing();
    assert!(game.shows("Mira: 0") && !game.shows("Share"));
    game.press("Done");
    assert_eq!(
        (*game.resource::<State<Screen>>().get(), game.menu()),
        (Screen::Title, Menu::Stats)
    );

    std::fs::remove_file(game.save_dir.as_ref().unwrap().path().join("set3d_matches.jsonl"))
        .unwrap();
    game.press("Won against");
    game.until_reviewing();
    game.press("Done");

    let latest = game.resource::<Progress>().save().stats.matches().next().cloned().unwrap();
    let left = MatchSummary { id: "left".into(), outcome: Outcome::Lost, ..latest };
    game.app.world_mut().resource_mut::<Progress>().apply(Change::Left(left));
    game.press_all(&["Back", "Stats", "Lost to"]);
    game.until_shown("no record of that match");
}

#[test]
fn an_ultraset_room_is_played_reviewed_and_played_again_without_losing_the_seat() {
    let host = Host::new();
    let [mut ana, mut ben] = ["Ana", "Ben"].map(|name| host.player(name));
    ana.preferences().online_choices.variant = Variant::Ultra;
    ["Create room", "Open the room"].into_iter().for_each(|label| ana.press(label));
    ben.join(&ana.code());
    ben.until_shown("UltraSet · Classic");
    [&mut ana, &mut ben].into_iter().for_each(|game| game.press("Ready"));
    [&mut ana, &mut ben].into_iter().for_each(Game::until_dealt);
    ben.take_a_set();
    ana.until("Ben's Set", |game| !game.resource::<Snapshot>().claimed.is_empty());
    ["Menu", "Concede"].into_iter().for_each(|label| ana.press(label));
    [&mut ana, &mut ben].into_iter().for_each(Game::see_results);

    ana.press("Review");
    assert!(ana.shows("Ben took this in") && ana.shows("Both pairs need"));
    assert!(
        matches!(ana.resource::<Snapshot>().spotlight, Some(Spotlight::Taken { cards, .. }) if cards.len() == 4)
    );
    ana.press("Done");
    [&mut ana, &mut ben].into_iter().for_each(|game| game.press("Rematch"));
    [&mut ana, &mut ben].into_iter().for_each(Game::until_dealt);
    assert_eq!(ana.resource::<Progress>().save().stats.games_played, 1);
}

#[test]
fn a_friend_races_a_pasted_code_on_the_same_cards_and_sets_no_record() {
    let (mut ana, anas_phone) = on_phone("--mode solo --variant junior --seed 1");
    let first_board = ana.board();
    ana.wait(Duration::from_secs(20));
    ana.clear_the_table();
    ana.press("Share");
    let code = anas_phone.borrow().clipboard.clone();
    assert!(ana.shows(&code));

    let (mut ben, bens_phone) = on_phone("");
    ["Training", "Ghosts"].into_iter().for_each(|label| ben.press(label));
    for (text, reason) in
        [("hi", "no ghost code"), (&code[..30], "cut short"), (&code.repeat(99), "too much text")]
    {
        bens_phone.borrow_mut().clipboard = text.into();
        ben.press("Paste");
        assert!(ben.shows(reason));
        ben.press("OK");
    }
    bens_phone.borrow_mut().clipboard = code;
    ben.press("Paste");
    assert!(ben.board() == first_board && ben.shows("Level"));
    ben.take_a_set();
    assert!(ben.shows("s ahead"));
    ben.clear_the_table();
    assert!(ben.shows("You beat the ghost!") && !ben.shows("A new best"));
    ben.press("Rematch");
    assert_eq!(ben.board(), first_board);
}

#[test]
fn my_own_run_can_be_raced_from_the_list_but_not_todays_daily() {
    let mut game = Game::new("--mode daily");
    game.clear_the_table();
    assert!(game.shows("Review") && !game.shows("Share"));
    for label in ["Menu", "Training", "Ghosts", "Share"] {
        game.press(label);
    }
    game.until_shown("today’s Daily Challenge away");

    let mut game = game.restart("--mode solo --seed 1");
    let first_board = game.board();
    game.clear_the_table();
    for label in ["Menu", "Training", "Ghosts", "Race"] {
        game.press(label);
    }
    game.until("the race", |game| game.menu() == Menu::None);
    game.wait(Duration::from_secs(5));
    assert!(game.board() == first_board && game.shows("s behind"));
}

#[test]
fn a_habit_in_real_matches_is_named_drilled_and_tracked() {
    let mut game = Game::new("--seed 1");
    game.press("Training");
    assert!(game.shows("Too few matches"));
    game.press("Back");
    for seed in 0..7 {
        game.app.world_mut().resource_mut::<crate::play::NextSeed>().0 = Some(seed);
        game.press_all(&["Solo", "Speed run"]);
        while game.resource::<Snapshot>().result.is_none() {
            let sets = SetValidator::find_all_sets(game.board());
            let colors_differ =
                |[a, b, _]: &[Card; 3]| a.attributes().color != b.attributes().color;
            game.tap_cards(&sets.into_iter().min_by_key(colors_differ).unwrap());
            game.wait(Duration::from_millis(450));
        }
        game.key(KeyCode::Escape, "");
        game.press("Menu");
    }
    game.press("Training");
    assert!(game.shows("You pass over Sets where the color differs"));

    game.press("Find the Set");
    for _ in 0..Training::LENGTH {
        let [a, b, _] = game.a_set();
        assert_ne!(a.attributes().color, b.attributes().color);
        game.take_a_set();
        game.wait(Duration::from_millis(1500));
    }
    assert_eq!(game.menu(), Menu::DrillResults);
    let mut game = game.restart("");
    game.press("Training");
    assert!(game.shows("A board took"));
}

#[test]
fn every_variant_starts_from_its_card_fits_a_small_phone_and_keeps_its_record() {
    for (variant, name, rule) in [
        (Variant::Junior, "Junior", "27 solid"),
        (Variant::Puzzle, "Puzzle", "exactly six"),
        (Variant::Chain, "Set-Chain", "top row"),
        (Variant::Ultra, "UltraSet", "two pairs"),
        (Variant::Ultra9, "Ultra9", "Only nine"),
        (Variant::UltraChain, "UltraSet-Chain", "exactly two"),
        (Variant::Shuffle, "Shuffle", "changes place"),
        (Variant::SixPack, "Six-Pack", "three pairs"),
        (Variant::Memory, "Memory", "face down"),
    ] {
        let mut game = Game::new("--notch --size 360x640 --seed 1");
        ["Variants", name].into_iter().for_each(|label| game.press(label));
        assert!(game.shows(rule) && game.shows("not played it yet"));
        game.press("Solo");
        assert_eq!(game.resource::<Snapshot>().variant, variant);
        game.take_a_set();
        let slots = game.resource::<Snapshot>().board.len();
        assert!(assert_uncovered(&mut game, slots) >= 44.0);

        let mut game = game.restart("");
        game.press("Continue");
        assert_eq!((game.resource::<Snapshot>().variant, game.me().score), (variant, 1));
        ["Pause", "Rules"].into_iter().for_each(|label| game.press(label));
        assert!(game.shows(rule));
        ["Back", "Resume"].into_iter().for_each(|label| game.press(label));
        game.clear_the_table();
        assert!(game.shows("A new best time"));
        ["Menu", "Variants", name].into_iter().for_each(|label| game.press(label));
        assert!(game.shows("Played 1") && game.shows("best in Tournament"));
    }
}
