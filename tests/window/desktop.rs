//! A private X display, and the game running on it.

use std::{
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError, mpsc},
    thread,
    time::{Duration, Instant},
};

use serde::Deserialize;
use set3d_rules::{Card, SetValidator};
use tempfile::TempDir;

/// Only a guard against hanging: no test depends on being quick.
const PATIENCE: Duration = Duration::from_secs(120);

/// A line of `--describe`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Screen {
    pub board_at_rest: bool,
    pub menu: String,
    pub moving: bool,
    pub cards: Vec<CardOnScreen>,
    pub controls: Vec<Control>,
    pub texts: Vec<String>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct CardOnScreen {
    pub id: Card,
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Control {
    pub label: String,
    pub x: i32,
    pub y: i32,
    in_sight: bool,
    enabled: bool,
}

impl Screen {
    pub fn card_ids(&self) -> Vec<Card> {
        self.cards.iter().map(|card| card.id).collect()
    }

    pub fn a_set(&self) -> Option<[Card; 3]> {
        SetValidator::find_all_sets(self.card_ids()).pop()
    }

    pub fn control(&self, label: &str) -> Option<&Control> {
        let usable = self.controls.iter().filter(|it| it.in_sight && it.enabled);
        usable.filter(|it| it.label.starts_with(label)).min_by_key(|it| it.label.len())
    }
}

/// A child process that is killed when this is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Desktop {
    _server: Process,
    display: String,
    home: TempDir,
    _turn: Option<MutexGuard<'static, ()>>,
}

impl Desktop {
    pub fn new() -> Self {
        // Software rendering takes every core, so the tests take turns.
        static TURN: Mutex<()> = Mutex::new(());
        Self::start(Some(TURN.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    /// Another player's machine, within this test's turn.
    pub fn another(&self) -> Self {
        Self::start(None)
    }

    fn start(turn: Option<MutexGuard<'static, ()>>) -> Self {
        let server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1280x900x24",
                "-nolisten",
                "tcp",
                "-noreset",
            ])
            .stdout(Stdio::piped())
            // It complains of each display number that is taken before it finds a free one.
            .stderr(Stdio::null())
            .spawn();
        let mut server =
            Process(server.expect("these tests need Xvfb; the README lists the packages"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().expect("a pipe"))
            .read_line(&mut number)
            .expect("a display");
        let home = tempfile::tempdir().expect("a scratch folder");
        Self { _server: server, display: format!(":{}", number.trim()), home, _turn: turn }
    }

    /// A program to run on this display.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command.env("XDG_RUNTIME_DIR", self.home.path());
        command
    }

    /// Puts a file in the folder that the game starts in.
    pub fn write(&self, name: &str, content: &str) {
        std::fs::write(self.home.path().join(name), content).expect("a scratch file");
    }

    /// Starts the game away from the repository, so that it has only what is built into it.
    pub fn launch(&self, args: &[&str]) -> Game<'_> {
        self.launch_at_scale("1", args)
    }

    /// The folder that the game saves in.
    pub fn save_dir(&self) -> PathBuf {
        self.home.path().join("save")
    }

    /// Starts the game on a screen with this many pixels to a point.
    pub fn launch_at_scale(&self, scale: &str, args: &[&str]) -> Game<'_> {
        let mut command = self.command(env!("CARGO_BIN_EXE_set3d"));
        command
            .current_dir(self.home.path())
            .env_remove("SET3D_DATA_DIR")
            .env("WINIT_X11_SCALE_FACTOR", scale);
        command.args(["--describe", "--save-dir", "save"]).args(args).stdout(Stdio::piped());
        let mut process = Process(command.spawn().expect("the game starts"));
        let lines = BufReader::new(process.0.stdout.take().expect("a pipe")).lines();
        let (sender, screens) = mpsc::channel();
        thread::spawn(move || {
            let parse = |line: String| serde_json::from_str(&line).expect("a description");
            lines.map_while(Result::ok).try_for_each(|line| sender.send(parse(line)).ok())
        });
        Game { desktop: self, process, screens, screen: Screen::default() }
    }

    fn xdotool(&self, args: &[&str]) {
        assert!(
            self.command("xdotool")
                .args(args)
                .status()
                .expect("these tests need xdotool")
                .success()
        );
    }

    pub fn click(&self, x: i32, y: i32) {
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string(), "click", "--delay", "0", "1"]);
    }

    /// The colour of a pixel of the display, as `RRGGBB`.
    pub fn color_at(&self, x: i32, y: i32) -> String {
        let mut command = self.command("import");
        command.args(["-window", "root", "-crop", &format!("1x1+{x}+{y}"), "-depth", "8", "rgb:-"]);
        let pixel = command.output().expect("these tests need ImageMagick").stdout;
        pixel.iter().map(|byte| format!("{byte:02X}")).collect()
    }
}

/// The running game. Dropping it kills it.
pub struct Game<'a> {
    desktop: &'a Desktop,
    pub process: Process,
    screens: mpsc::Receiver<Screen>,
    screen: Screen,
}

impl Game<'_> {
    pub fn screen(&mut self) -> &Screen {
        if let Some(latest) = self.screens.try_iter().last() {
            self.screen = latest;
        }
        &self.screen
    }

    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Screen) -> bool) {
        let give_up = Instant::now() + PATIENCE;
        self.screen();
        while !holds(&self.screen) {
            match self.screens.recv_timeout(give_up - Instant::now()) {
                Ok(screen) => self.screen = screen,
                Err(error) => panic!("{error} while waiting for {what} in {:?}", self.screen),
            }
        }
    }

    pub fn wait_for_exit(mut self) {
        while self.screens.recv_timeout(PATIENCE).is_ok() {}
        assert!(self.process.0.wait().expect("it ends").success());
    }

    pub fn shows(&mut self, words: &str) -> bool {
        self.screen().texts.iter().any(|text| text.contains(words))
    }

    pub fn wait_for_text(&mut self, words: &str) {
        self.wait_until(words, |screen| screen.texts.iter().any(|text| text.contains(words)));
    }

    pub fn click(&mut self, label: &str) {
        self.wait_until(label, |screen| screen.control(label).is_some() && !screen.moving);
        let control = self.screen.control(label).expect("it has just been seen");
        self.desktop.click(control.x, control.y);
        // Any press draws a few frames. Until then the description is of the screen before it.
        self.screen = self.screens.recv_timeout(PATIENCE).unwrap_or_default();
    }

    /// Types into the field that has the focus, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.wait_until("a field", |screen| screen.menu == "TextEntry" && !screen.moving);
        // There is no window manager to give it the focus.
        self.desktop.xdotool(&["search", "--name", "SET", "windowfocus", "--sync"]);
        self.desktop.xdotool(&["type", text]);
        self.desktop.xdotool(&["key", "Return"]);
    }

    /// Clicks cards where they are drawn.
    pub fn click_cards(&mut self, cards: &[Card]) {
        for card in self.screen.cards.iter().filter(|it| cards.contains(&it.id)) {
            self.desktop.click(card.x, card.y);
        }
    }

    /// Waits for the Board to come to rest, and clicks a Set. `None` if the match is over.
    pub fn pick_a_set(&mut self) -> Option<[Card; 3]> {
        let over =
            |screen: &Screen| screen.control("Results").is_some() || screen.menu == "Results";
        self.wait_until("a Set", |screen| {
            over(screen) || (screen.board_at_rest && screen.a_set().is_some())
        });
        let set = self.screen.a_set().filter(|_| !over(&self.screen))?;
        self.click_cards(&set);
        Some(set)
    }

    pub fn wait_until_gone(&mut self, set: [Card; 3]) {
        self.wait_until("the Set to go", |screen| {
            set.iter().any(|card| !screen.card_ids().contains(card))
        });
    }

    pub fn take_a_set(&mut self) -> bool {
        self.pick_a_set().map(|set| self.wait_until_gone(set)).is_some()
    }

    /// Plays to the end. Returns how many Sets it took.
    pub fn take_every_set(&mut self) -> usize {
        std::iter::from_fn(|| self.take_a_set().then_some(())).count()
    }
}
