//! A headless game, and hands to play it with.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use bevy::{
    ecs::system::RunSystemOnce,
    gilrs::GilrsPlugin,
    input::{
        ButtonState,
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadButtonChangedEvent,
            RawGamepadEvent,
        },
        keyboard::{Key, KeyboardInput},
        touch::TouchPhase,
    },
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, RequestRedraw, WindowEvent, WindowResized},
    winit::WinitPlugin,
};
use serde_json::Value;
use set3d_rules::{Card, SetValidator};
use set3d_session::PlayerSnapshot;
use tempfile::TempDir;

use crate::{
    Launch, add_game,
    assets::{self, Preloaded},
    command_line, describe, engine,
    navigation::{Menu, Screen},
    platform::Platform,
    play::{NextSeed, OWNER, Snapshot},
    saving::Preferences,
};

pub const STEP: Duration = Duration::from_millis(50);

/// Only a guard against hanging: no test depends on being quick.
const PATIENCE: Duration = Duration::from_secs(90);

pub struct Game {
    pub app: App,
    window: Entity,
    gamepad: Option<Entity>,
    /// Last, so that it outlives the app's saving.
    pub save_dir: Option<TempDir>,
}

/// Leaves no deal to chance, so that a test sees the same cards in every run.
fn seed_every_deal(mut next: ResMut<NextSeed>, mut last: Local<u64>) {
    next.0.get_or_insert_with(|| {
        *last += 1;
        1000 + *last
    });
}

impl Game {
    /// Starts with these options and no save, declines the tutorial, and waits for everything to come to rest.
    pub fn new(args: &str) -> Self {
        let dir = tempfile::tempdir().unwrap();
        let mut game = Self::with_save(dir.path(), args).keeping(dir);
        if game.menu() == Menu::Welcome {
            game.press("Not now");
        }
        game
    }

    fn keeping(mut self, dir: TempDir) -> Self {
        self.save_dir = Some(dir);
        self
    }

    pub fn with_save(dir: &Path, args: &str) -> Self {
        let fixed = ["set3d", "--listen", "127.0.0.1:0", "--save-dir", dir.to_str().unwrap()];
        let (platform, launch) =
            command_line::parse(fixed.into_iter().chain(args.split_whitespace())).unwrap();
        Self::on(super::platform::confined(platform), launch)
    }

    pub fn on(platform: Platform, launch: Launch) -> Self {
        let no_renderer = WgpuSettings { backends: None, ..default() };
        let plugins = engine::plugins(platform.device, launch.window_size)
            .set(RenderPlugin { render_creation: no_renderer.into(), ..default() })
            .disable::<WinitPlugin>()
            .disable::<GilrsPlugin>()
            .disable::<LogPlugin>();
        let mut app = App::new();
        app.add_plugins((assets::source, plugins))
            .insert_resource(TimeUpdateStrategy::ManualDuration(STEP));
        add_game(&mut app, platform, launch);
        app.add_systems(First, seed_every_deal).finish();
        app.cleanup();

        let world = app.world_mut();
        let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).unwrap();
        let mut game = Self { app, window, gamepad: None, save_dir: None };
        game.until("the first screen", |game| *game.resource::<State<Screen>>() != Screen::Loading);
        game
    }

    /// Quits, and starts again on the same save.
    pub fn restart(mut self, args: &str) -> Self {
        self.app.world_mut().write_message(AppExit::Success);
        self.app.update();
        self.restart_without_a_frame(args)
    }

    /// Ends as Bevy does when the system closes the game, as on Cmd+Q, and starts again on the same save.
    pub fn restart_without_a_frame(mut self, args: &str) -> Self {
        self.app.world_mut().clear_all();
        let dir = self.save_dir.take().unwrap();
        drop(self);
        Self::with_save(dir.path(), args).keeping(dir)
    }

    pub fn resource<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn preferences(&mut self) -> Mut<'_, Preferences> {
        self.app.world_mut().resource_mut()
    }

    pub fn menu(&self) -> Menu {
        *self.resource::<State<Menu>>().get()
    }

    pub fn me(&self) -> &PlayerSnapshot {
        self.resource::<Snapshot>().player(OWNER)
    }

    pub fn board(&self) -> Vec<Card> {
        self.resource::<Snapshot>().board.iter().flatten().copied().collect()
    }

    pub fn a_set(&self) -> [Card; 3] {
        SetValidator::find_all_sets(self.board())[0]
    }

    pub fn wait(&mut self, time: Duration) {
        (0..time.div_duration_f32(STEP).round() as u32).for_each(|_| self.app.update());
    }

    /// One frame in which no time passes.
    pub fn stand_still(&mut self) {
        self.jump(Duration::ZERO);
    }

    /// One frame that comes this long after the last.
    pub fn jump(&mut self, time: Duration) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(time)).update();
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(STEP));
    }

    /// Draws frames, in which no game time passes, until another thread has brought something about.
    /// How many that takes is up to the machine, so they are never counted.
    fn stand_still_until(&mut self, what: &str, holds: impl Fn(&mut Self) -> bool) {
        let give_up = Instant::now() + PATIENCE;
        while !holds(self) {
            assert!(Instant::now() < give_up, "waited in vain for {what} in {}", self.screen());
            std::thread::sleep(Duration::from_millis(20));
            self.stand_still();
        }
    }

    /// Waits for the network, the disk or an asset, and then for everything to come to rest.
    pub fn until(&mut self, what: &str, holds: impl Fn(&mut Self) -> bool) {
        self.stand_still_until(what, holds);
        self.settle();
    }

    pub fn until_shown(&mut self, words: &str) {
        self.until(words, |game| game.shows(words));
    }

    /// Runs until the game asks for no more frames.
    pub fn settle(&mut self) {
        let mut quiet = 0;
        for _ in 0..400 {
            self.app.update();
            self.stand_still_until("an asset", |game| {
                game.resource::<Preloaded>().is_done(game.resource())
            });
            quiet =
                if self.resource::<Messages<RequestRedraw>>().is_empty() { quiet + 1 } else { 0 };
            if quiet == 2 {
                return;
            }
        }
        panic!("the game never came to rest");
    }

    /// What `--describe` would print.
    pub fn screen(&mut self) -> Value {
        self.app.world_mut().run_system_once(describe::describe).unwrap()
    }

    pub fn shows(&mut self, words: &str) -> bool {
        self.screen()["texts"]
            .as_array()
            .unwrap()
            .iter()
            .any(|text| text.as_str().unwrap().contains(words))
    }

    fn find(&mut self, list: &str, wanted: impl Fn(&Value) -> bool) -> Option<Value> {
        self.screen()[list].as_array().unwrap().iter().find(|it| wanted(it)).cloned()
    }

    pub fn control(&mut self, label: &str) -> Value {
        let found = self.find("controls", |it| it["label"].as_str().unwrap().starts_with(label));
        found.unwrap_or_else(|| panic!("no {label} in {}", self.screen()))
    }

    pub fn focused(&mut self) -> String {
        self.find("controls", |it| it["focused"] == true)
            .map(|it| it["label"].as_str().unwrap().into())
            .unwrap_or_default()
    }

    /// Where a card is drawn.
    pub fn place_of(&mut self, card: Card) -> Vec2 {
        middle(&self.find("cards", |it| it["id"] == card.index()).unwrap())
    }

    /// Sends an event as the window would: on its own, and in the stream of all of them.
    pub fn send<E: Message + Clone + Into<WindowEvent>>(
        &mut self,
        event: impl FnOnce(Entity) -> E,
    ) {
        let event = event(self.window);
        self.app.world_mut().write_message(event.clone());
        self.app.world_mut().write_message::<WindowEvent>(event.into());
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        self.app.world_mut().get_mut::<Window>(self.window).unwrap().resolution.set(width, height);
        self.send(|window| WindowResized { window, width, height });
    }

    pub fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        self.send(|window| TouchInput { phase, position, window, force: None, id });
    }

    /// A tap so quick that it fits in one frame, and then that frame.
    pub fn tap(&mut self, position: Vec2) {
        self.touch(0, TouchPhase::Started, position);
        self.touch(0, TouchPhase::Ended, position);
        self.app.update();
    }

    pub fn tap_cards(&mut self, cards: &[Card]) {
        for &card in cards {
            let place = self.place_of(card);
            self.tap(place);
        }
    }

    /// Taps whatever scores in the variant on the table.
    fn tap_a_set(&mut self) {
        self.tap_cards(&self.resource::<Snapshot>().sets()[0]);
    }

    pub fn take_a_set(&mut self) {
        self.tap_a_set();
        self.settle();
    }

    /// Takes every Set, and opens the results.
    pub fn clear_the_table(&mut self) {
        while self.resource::<Snapshot>().result.is_none() {
            self.tap_a_set();
            self.wait(Duration::from_millis(450));
        }
        self.wait(Duration::from_secs(4));
        self.settle();
    }

    /// Taps a control, dragging its list up first if it is out of sight.
    pub fn press(&mut self, label: &str) {
        for _ in 0..20 {
            let control = self.control(label);
            if control["inSight"] == true {
                self.tap(middle(&control));
                return self.settle();
            }
            let start = self.find("controls", |it| {
                it["inSight"] == true && it["label"].as_str().unwrap().contains(':')
            });
            let start = middle(&start.unwrap()) - Vec2::X * 120.0;
            for (phase, rise) in [
                (TouchPhase::Started, 0.0),
                (TouchPhase::Moved, 60.0),
                (TouchPhase::Moved, 120.0),
                (TouchPhase::Ended, 120.0),
            ] {
                self.touch(0, phase, start - Vec2::Y * rise);
                self.app.update();
            }
            self.settle();
        }
        panic!("{label} never came into sight");
    }

    /// Sends a key as it is, where `text` is what it types.
    pub fn raw_key(
        &mut self,
        key_code: KeyCode,
        logical_key: Key,
        text: Option<&str>,
        state: ButtonState,
    ) {
        let text = text.map(Into::into);
        self.send(|window| KeyboardInput {
            key_code,
            logical_key,
            state,
            text,
            repeat: false,
            window,
        });
    }

    pub fn key_event(&mut self, key_code: KeyCode, text: &str, state: ButtonState) {
        let logical_key =
            if text.is_empty() { Key::Dead(None) } else { Key::Character(text.into()) };
        self.raw_key(key_code, logical_key, Some(text).filter(|it| !it.is_empty()), state);
    }

    /// Presses the key at this place, which prints `text`.
    pub fn key(&mut self, key_code: KeyCode, text: &str) {
        self.key_event(key_code, text, ButtonState::Pressed);
        self.key_event(key_code, text, ButtonState::Released);
        self.settle();
    }

    /// Steps a gamepad's focus along until it is on a control, and presses that.
    pub fn pad_to(&mut self, label: &str) {
        for _ in 0..60 {
            if self.focused().starts_with(label) {
                return self.pad(GamepadButton::South);
            }
            self.pad(GamepadButton::RightTrigger);
        }
        panic!("the focus never reached {label} in {}", self.screen());
    }

    pub fn pad(&mut self, button: GamepadButton) {
        let gamepad = self.gamepad.unwrap_or_else(|| {
            let gamepad = self.app.world_mut().spawn_empty().id();
            let connection = GamepadConnection::Connected {
                name: "Pad".into(),
                vendor_id: None,
                product_id: None,
            };
            self.app.world_mut().write_message(GamepadConnectionEvent { gamepad, connection });
            self.app.update();
            gamepad
        });
        self.gamepad = Some(gamepad);
        for value in [1.0, 0.0] {
            self.app.world_mut().write_message(RawGamepadEvent::Button(
                RawGamepadButtonChangedEvent { gamepad, button, value },
            ));
            self.app.update();
        }
        self.settle();
    }
}

/// The place of a card or a control in a description.
pub fn middle(thing: &Value) -> Vec2 {
    Vec2::from(["x", "y"].map(|axis| thing[axis].as_f64().unwrap() as f32))
}
