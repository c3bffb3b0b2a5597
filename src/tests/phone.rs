//! The phone build, on a phone that takes notes.

use std::{cell::RefCell, rc::Rc, time::Duration};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKeyCode},
        touch::TouchPhase,
    },
    prelude::*,
    ui::CalculatedClip,
    window::AppLifecycle,
};
use set3d_server::{Config, Server};

use super::{
    online::Host,
    playing::assert_uncovered,
    rig::{Game, middle},
};
use crate::{
    display::Quality,
    navigation::Menu,
    platform::{Attention, Haptic, Haptics, Platform, SafeArea, Share, SystemClipboard},
    play::{ActiveMatch, Snapshot},
    saving::Progress,
    table::TableLayout,
};

#[derive(Default)]
pub struct Notes {
    insets: BorderRect,
    felt: Vec<Haptic>,
    pub clipboard: String,
    pub shared: Vec<String>,
    is_kept_awake: bool,
    is_playing_music: bool,
    is_in_background: bool,
}

#[derive(Clone, Default, Deref)]
pub struct TestPhone(Rc<RefCell<Notes>>);

impl SafeArea for TestPhone {
    fn insets(&self, _: &Window) -> BorderRect {
        self.borrow().insets
    }
}

impl Haptics for TestPhone {
    fn vibrate(&self, haptic: Haptic) {
        self.borrow_mut().felt.push(haptic);
    }
}

impl SystemClipboard for TestPhone {
    fn copy(&self, text: &str) -> bool {
        self.borrow_mut().clipboard = text.into();
        true
    }

    fn paste(&self) -> Option<String> {
        Some(self.borrow().clipboard.clone())
    }
}

impl Share for TestPhone {
    fn share(&self, link: &str) {
        self.borrow_mut().shared.push(link.into());
    }
}

impl Attention for TestPhone {
    fn keep_awake(&self, awake: bool) {
        self.borrow_mut().is_kept_awake = awake;
    }

    fn is_playing_music(&self) -> bool {
        self.borrow().is_playing_music
    }

    fn go_to_background(&self) {
        self.borrow_mut().is_in_background = true;
    }
}

pub fn on_phone(args: &str) -> (Game, TestPhone) {
    let (mut game, phone) = (Game::new(&format!("--phone {args}")), TestPhone::default());
    let platform = game.app.world_mut().remove_non_send::<Platform>().unwrap();
    game.app.insert_non_send(platform.with_phone(phone.clone()));
    (game, phone)
}

impl Game {
    fn window(&mut self) -> &Window {
        let world = self.app.world_mut();
        world.query::<&Window>().single(world).unwrap()
    }

    fn back_button(&mut self) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.send(|window| KeyboardInput {
                key_code: KeyCode::Unidentified(NativeKeyCode::Android(4)),
                logical_key: Key::BrowserBack,
                state,
                text: None,
                repeat: false,
                window,
            });
        }
        self.settle();
    }

    /// The one frame that a suspension grants.
    fn suspend(&mut self) {
        self.send(|_| AppLifecycle::Suspended);
        self.app.update();
    }

    fn resume_after(&mut self, away: Duration) {
        self.send(|_| AppLifecycle::Running);
        self.jump(away);
        self.settle();
    }

    /// Checks that no word and no control lies under the phone's insets.
    fn assert_inside_safe_area(&mut self) {
        let (menu, window) = (self.menu(), self.window().clone());
        let world = self.app.world_mut();
        let insets = world.non_send::<Platform>().safe_area.as_ref().unwrap().insets(&window);
        let safe = Rect::from_corners(insets.min_inset, window.size() - insets.max_inset);
        let mut nodes = world.query_filtered::<(
            &ComputedNode,
            &UiGlobalTransform,
            Option<&CalculatedClip>,
            AnyOf<(&Text, &AccessibleLabel)>,
        ), ()>();
        for (node, at, clip, what) in nodes.iter(world) {
            let size = (at.matrix2 * node.size()).abs();
            let place = Rect::from_center_size(at.translation, size);
            let seen = crate::theme::visible_part(place, clip);
            assert!(
                seen.is_empty() || safe.inflate(1.0).union(seen) == safe.inflate(1.0),
                "{menu:?}: {what:?} at {seen:?} is outside {safe:?}"
            );
        }
    }
}

#[test]
fn the_phone_build_is_upright_and_has_no_keys_no_quitting_and_no_multisampling() {
    let mut game = Game::new("--phone");
    assert_eq!(game.window().size(), Vec2::new(390.0, 844.0));
    assert!(game.shows("Training") && !game.shows("Quit"));
    game.press("Rules");
    assert!(game.shows("several fingers") && !game.shows("Backspace"));
    game.press("Back");
    game.press("Settings");
    assert!(game.shows("Vibration") && !game.shows("Fullscreen") && !game.shows("keys"));

    game.preferences().graphics_quality = set3d_storage::save::GraphicsQuality::High;
    game.settle();
    assert_eq!(game.resource::<Quality>(), &Quality::High);
    let world = game.app.world_mut();
    assert_eq!(world.query::<&Msaa>().single(world).unwrap(), &Msaa::Off);
}

#[test]
fn every_screen_keeps_clear_of_the_notch_and_the_home_bar() {
    for size in ["360x640", "390x844", "844x390"] {
        let mut game = Game::new(&format!("--notch --mode solo --seed 1 --size {size}"));
        game.assert_inside_safe_area();
        game.clear_the_table();
        game.assert_inside_safe_area();
        game.press("Menu");
        for path in super::access::PATHS.into_iter().chain([&["Pass & Play", "Start"][..]]) {
            game.assert_inside_safe_area();
            for label in path.iter().filter(|&&it| it != "Card keys") {
                game.pad_to(label);
                game.assert_inside_safe_area();
            }
            (0..3).for_each(|_| game.key(KeyCode::Escape, ""));
        }
    }
}

#[test]
fn turning_the_phone_keeps_the_match_and_moves_the_cards_clear_of_the_new_insets() {
    let (mut game, phone) = on_phone("--mode solo --seed 75569293 --size 360x640");
    let set = game.a_set();
    game.tap_cards(&set[..2]);
    let board = game.board();
    for (width, height, left, top, bottom) in [
        (360.0, 640.0, 0.0, 47.0, 34.0),
        (640.0, 360.0, 47.0, 0.0, 21.0),
        // The same window, with only its insets changed.
        (640.0, 360.0, 0.0, 30.0, 48.0),
        (360.0, 640.0, 0.0, 24.0, 0.0),
    ] {
        phone.borrow_mut().insets =
            BorderRect { min_inset: Vec2::new(left, top), max_inset: Vec2::new(left, bottom) };
        game.resize(width, height);
        game.settle();
        game.assert_inside_safe_area();
        let target = assert_uncovered(&mut game, 21);
        assert!(width > height || target >= 44.0, "{target} with {top} and {bottom}");
        assert_eq!((game.board(), &game.me().selection[..]), (board.clone(), &set[..2]));
    }
    game.tap_cards(&set[2..]);
    assert_eq!(game.me().score, 1);
}

#[test]
fn a_resting_thumb_and_a_cancelled_touch_change_nothing() {
    let (mut game, _) = on_phone("--mode solo --seed 1");
    let (felt, pause) = (Vec2::new(2.0, 400.0), middle(&game.control("Pause")));
    assert_eq!(game.resource::<TableLayout>().slot_at(felt), None);
    game.touch(7, TouchPhase::Started, felt);
    game.take_a_set();
    for phase in [TouchPhase::Started, TouchPhase::Canceled] {
        game.touch(1, phase, pause);
        game.settle();
    }
    assert_eq!((game.me().score, game.menu()), (1, Menu::None));
    game.press("Pause");
    assert_eq!(game.menu(), Menu::Pause);
}

#[test]
fn a_flicked_list_coasts_until_a_touch_stops_it_without_pressing_anything() {
    let (mut game, _) = on_phone("--size 844x390");
    game.press("Settings");
    let (settings, start) = (game.preferences().0.clone(), middle(&game.control("Voice")));
    let flick = |game: &mut Game, from: Vec2| {
        for (phase, rise) in
            [(TouchPhase::Started, 0.0), (TouchPhase::Moved, 30.0), (TouchPhase::Ended, 30.0)]
        {
            game.touch(0, phase, from - Vec2::Y * rise);
            game.app.update();
        }
    };
    flick(&mut game, start);
    game.wait(Duration::from_millis(150));
    assert!(middle(&game.control("Voice")).y < start.y - 70.0);
    for phase in [TouchPhase::Started, TouchPhase::Ended] {
        game.touch(0, phase, start);
        game.app.update();
    }
    let stopped_at = middle(&game.control("Voice"));
    game.settle();
    assert_eq!(middle(&game.control("Voice")), stopped_at);
    assert_eq!(game.preferences().0, settings);

    // A button outside the list works at once.
    flick(&mut game, start - Vec2::X * 100.0);
    game.press("Done");
    assert_eq!(game.menu(), Menu::Main);
}

#[test]
fn the_back_button_pauses_goes_back_and_at_last_leaves() {
    let (mut game, phone) = on_phone("--mode solo --seed 1");
    game.back_button();
    game.press("Settings");
    game.back_button();
    assert_eq!(game.menu(), Menu::Pause);
    game.press("Save and leave");
    game.press("Store");
    game.back_button();
    assert!(game.menu() == Menu::Main && !phone.borrow().is_in_background);
    game.back_button();
    assert!(phone.borrow().is_in_background);
}

#[test]
fn the_phone_vibrates_unless_the_setting_is_off_and_stays_awake_only_in_play() {
    let (mut game, phone) = on_phone("--seed 1");
    game.press_all(&["Solo", "Speed run"]);
    assert!(phone.borrow().is_kept_awake);
    let set @ [a, b, _] = game.a_set();
    let odd = game.board().into_iter().find(|card| !set.contains(card)).unwrap();
    game.tap_cards(&[a, b, odd]);
    game.take_a_set();
    game.preferences().haptics = false;
    game.take_a_set();
    use Haptic::*;
    assert_eq!(phone.borrow().felt, [Pick, Pick, Wrong, Pick, Pick, Set]);
    game.press("Pause");
    assert!(!phone.borrow().is_kept_awake);
}

#[test]
fn text_comes_from_the_keypad_or_the_clipboard_and_never_raises_the_systems_keyboard() {
    let (mut game, phone) = on_phone("");
    game.press("Profile");
    game.press("Name");
    assert!(!game.window().ime_enabled);
    phone.borrow_mut().clipboard = format!(" \u{feff}Zoë漢\r\n{}", "x".repeat(1 << 20));
    ["Paste", "Y", "Done"].into_iter().for_each(|label| game.press(label));
    assert_eq!(game.resource::<Progress>().owner_name(), "ZoëY");
}

#[test]
fn an_hour_in_the_background_costs_no_match_time() {
    let (mut game, _) = on_phone("--mode ai --ai Medium --preset hardcore --seed 1");
    game.tap_cards(&game.a_set()[..1]);
    game.suspend();
    let left = game.resource::<ActiveMatch>().record();
    game.resume_after(Duration::from_secs(3600));
    assert!(game.menu() == Menu::Pause && game.resource::<Snapshot>().hides_faces());
    assert_eq!(game.resource::<ActiveMatch>().record(), left);
    game.press("Resume");
    assert_eq!(game.me().selection.len(), 1);
    assert!(game.resource::<ActiveMatch>().record().elapsed_ms < left.elapsed_ms + 3000);
}

#[test]
fn coming_back_reconnects_and_a_room_code_goes_to_the_phones_clipboard() {
    let mut host = Host::new();
    let address = host.server.take().unwrap().address();
    let (mut game, phone) = on_phone(&format!("--server {address}"));
    game.press("Online");
    game.enter("Ana");
    game.until_shown("does not answer");
    game.suspend();
    let dir = tempfile::tempdir().unwrap();
    let _server = Server::start(Config::new(address, dir.path().into())).unwrap();
    game.resume_after(Duration::from_secs(600));
    game.until_shown("Connected");

    game.press("Create room");
    game.press("Open the room");
    let code = game.code();
    game.press("Copy the code");
    assert!(phone.borrow().clipboard == code && phone.borrow().is_kept_awake);
}

/// It runs again in a process whose sound goes to ALSA's null device, for the real mixer to play into.
#[test]
#[cfg(target_os = "linux")]
fn the_sound_device_closes_in_the_background_and_the_music_gives_way_to_the_players_own() {
    use bevy_kira_audio::prelude::AudioControl;

    use crate::audio::{MusicChannel, Speakers};

    if std::env::var_os("SET3D_TEST_HAS_SOUND").is_none() {
        let config = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&config, "pcm.default { type null }").unwrap();
        let output = std::process::Command::new(std::env::current_exe().unwrap())
            .args(["--exact", std::thread::current().name().unwrap()])
            .env("SET3D_TEST_HAS_SOUND", "1")
            .env("ALSA_CONFIG_PATH", config.path())
            .output()
            .unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        return assert!(report.contains(" 1 passed"), "{report}");
    }
    let plays = |game: &mut Game| {
        let music = game.app.world().non_send::<Speakers>().channel::<MusicChannel>();
        music.is_some_and(|it| it.is_playing_sound())
    };
    let is_streaming = || {
        let threads = std::fs::read_dir("/proc/self/task").unwrap().flatten();
        let mut names =
            threads.filter_map(|it| std::fs::read_to_string(it.path().join("comm")).ok());
        names.any(|name| name.starts_with("cpal"))
    };
    let (mut game, phone) = on_phone("");
    game.until("the music", plays);
    for has_own_music in [false, true, false] {
        assert!(is_streaming());
        game.suspend();
        game.until("the stream to close", |game| !plays(game) && !is_streaming());
        phone.borrow_mut().is_playing_music = has_own_music;
        game.resume_after(Duration::from_secs(5));
        game.until("the right music", |game| plays(game) != has_own_music);
        assert_ne!(plays(&mut game), has_own_music);
    }
}
