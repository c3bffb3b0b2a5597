//! Links to rooms and ghosts, and taking a save to another device.

use bevy::prelude::*;

use super::{online::Host, phone::on_phone, rig::Game};
use crate::{navigation::Menu, online::Connection, play::Snapshot, saving::Progress};

fn open_room(game: &mut Game) -> String {
    game.press_all(&["Create room", "Open the room"]);
    game.code()
}

#[test]
fn a_new_guest_gives_a_name_and_presses_ready_and_nothing_else() {
    let host = Host::new();
    let mut ana = host.player("Ana");
    let link = format!("http://{}/#room={}", host.address, open_room(&mut ana));
    assert!(ana.shows(&link));
    ana.press("Ready");

    let mut ben = Game::new(&format!("--join {link}"));
    "Ben".chars().for_each(|letter| ben.key(KeyCode::KeyA, &letter.to_string()));
    ben.press("Ready");
    [&mut ana, &mut ben].into_iter().for_each(Game::until_dealt);
    assert_eq!(ana.resource::<Snapshot>().players[1].name, "Ben");
}

#[test]
fn enter_after_the_name_joins_without_saying_ready_and_a_known_player_is_not_asked() {
    let host = Host::new();
    let mut ana = host.player("Ana");
    let join = format!("--join {} --server {}", open_room(&mut ana), host.address);
    let mut ben = Game::new(&join);
    ben.key(KeyCode::KeyB, "B");
    ben.key(KeyCode::Enter, "");
    ben.until_shown("0 of 2 ready");

    let mut ben = ben.restart(&join);
    ben.until_shown("0 of 2 ready");
    assert_eq!(ben.menu(), Menu::Lobby);
}

#[test]
fn a_pasted_link_needs_no_server_to_be_chosen_and_can_be_passed_on() {
    let host = Host::new();
    let mut ana = host.player("Ana");
    let link = format!("http://{}/#room={}", host.address, open_room(&mut ana));
    let (mut ben, phone) = on_phone("");
    ben.press_all(&["Online", "B", "Done", "Join a room by its link"]);
    phone.borrow_mut().clipboard = format!("Come and play!\r\n{link}\r\n");
    ben.press_all(&["Paste", "Done"]);
    ben.until_shown("Ana");
    assert_eq!(ben.resource::<Connection>().address, host.address.parse().unwrap());

    ben.press("Share");
    assert_eq!(phone.borrow().shared, [link]);
}

#[test]
fn a_ghost_has_a_link_on_a_public_server_and_the_link_starts_the_race() {
    let (mut ana, phone) = on_phone("--mode solo --seed 4 --server play.example.com");
    let first_board = ana.board();
    ana.clear_the_table();
    ana.press("Share");
    let link = phone.borrow().clipboard.clone();
    assert!(link.starts_with("https://play.example.com/#ghost=SET-"), "{link}");

    let ben = Game::new(&format!("--join {link}"));
    assert_eq!(
        (ben.resource::<Snapshot>().mode, ben.board()),
        (set3d_session::Mode::Race, first_board)
    );
}

#[test]
fn a_phone_exports_and_imports_through_the_clipboard() {
    let (mut old, old_phone) = on_phone("--mode solo");
    old.clear_the_table();
    old.press_all(&["Menu", "Profile", "Export and import", "Export"]);

    let (mut new, phone) = on_phone("");
    new.press_all(&["Profile", "Export and import", "Import"]);
    assert!(new.shows("That is not a whole save"));
    phone.borrow_mut().clipboard.clone_from(&old_phone.borrow().clipboard);
    new.press_all(&["Import", "Import"]);
    assert!(new.shows("Matches played: 1"));
    assert_eq!(new.restart("").resource::<Progress>().save().stats.games_played, 1);
}
