//! The game in its window, stepped a frame at a time by a script on another thread.

use std::{
    path::Path,
    sync::{Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use bevy::{
    input::ButtonState,
    prelude::*,
    time::TimeUpdateStrategy,
    ui::CalculatedClip,
    window::{PresentMode, WindowEvent},
    winit::WinitSettings,
};
use set3d::{Launch, Platform, PlayerInput, Screen, Snapshot, StartMatch};
use set3d_rules::GameRules;
use set3d_session::{MatchSetup, Seat};

/// Work for between two frames. `None` lets the next frame run.
type Job = Option<Box<dyn FnOnce(&mut World) + Send>>;

pub struct Stage(mpsc::Sender<Job>);

/// Runs the game on the save in a folder until the script ends. The game's clock advances by `step`
/// a frame, so that a run draws the same frames however slow it is.
pub fn run(save: &Path, step: Duration, script: impl FnOnce(&Stage) + Send + 'static) {
    let platform = Platform::desktop(save.into(), ([127, 0, 0, 1], 0).into(), None);
    let (sender, jobs) = mpsc::channel::<Job>();
    let (jobs, script) = (Mutex::new(jobs), thread::spawn(move || script(&Stage(sender))));
    let run_jobs = move |world: &mut World| {
        for job in jobs.lock().expect("one user").iter() {
            let Some(job) = job else { return };
            job(world);
        }
        world.write_message(AppExit::Success);
    };
    set3d::app(platform, Launch::default())
        .insert_resource(WinitSettings::continuous())
        .insert_resource(TimeUpdateStrategy::ManualDuration(step))
        .add_systems(Startup, |mut window: Single<&mut Window>| {
            window.present_mode = PresentMode::AutoNoVsync
        })
        .add_systems(
            First,
            run_jobs
                .run_if(not(in_state(Screen::Loading)))
                .before(bevy::picking::PickingSystems::Input),
        )
        .run();
    script.join().expect("the script ran to its end");
}

impl Stage {
    pub fn with<T: Send + 'static>(&self, job: impl FnOnce(&mut World) -> T + Send + 'static) -> T {
        let (sender, answer) = mpsc::channel();
        self.0.send(Some(Box::new(move |world| _ = sender.send(job(world))))).expect("a game");
        answer.recv().expect("a game")
    }

    /// Draws a frame, and returns how long that took.
    pub fn frame(&self) -> Duration {
        let began = self.with(|_| Instant::now());
        self.0.send(None).expect("a game");
        self.with(move |_| began.elapsed())
    }

    pub fn frames(&self, count: usize) -> Vec<Duration> {
        (0..count).map(|_| self.frame()).collect()
    }

    /// Draws frames until something holds, which it is asked before each.
    pub fn frames_until(&self, what: &str, holds: impl Fn() -> bool) -> Vec<Duration> {
        let times = Vec::from_iter((0..200).map_while(|_| (!holds()).then(|| self.frame())));
        assert!(times.len() < 200, "waited in vain for {what}");
        times
    }

    /// The middle of the control in sight that has the shortest label that begins so.
    pub fn find(&self, label: &str) -> Option<Vec2> {
        let label = label.to_owned();
        self.with(move |world| {
            let mut controls = world.query::<(
                &AccessibleLabel,
                &ComputedNode,
                &UiGlobalTransform,
                Option<&CalculatedClip>,
            )>();
            let found = controls.iter(world).filter(|(name, node, at, clip)| {
                name.0.starts_with(&label)
                    && !node.is_empty()
                    && clip.is_none_or(|it| it.contains_point(at.translation))
            });
            found.min_by_key(|(name, ..)| name.0.len()).map(|(_, _, at, _)| at.translation)
        })
    }

    /// Has the next frame see a click on a control.
    pub fn click(&self, label: &str) {
        let position = self.find(label).unwrap_or_else(|| panic!("there is no {label}"));
        self.with(move |world| {
            let window =
                world.query_filtered::<Entity, With<Window>>().single(world).expect("a window");
            world.write_message(WindowEvent::from(CursorMoved { window, position, delta: None }));
            world.write_message_batch([ButtonState::Pressed, ButtonState::Released].map(|state| {
                WindowEvent::from(bevy::input::mouse::MouseButtonInput {
                    button: MouseButton::Left,
                    state,
                    window,
                })
            }));
        });
    }

    /// Starts a Classic match.
    pub fn deal(&self, seed: u64, rivals: Vec<Seat>) {
        let seats = [vec![Seat::human("Bench")], rivals].concat();
        let setup = MatchSetup::new(seed, "classic", GameRules::default(), seats);
        self.with(|world| {
            world.trigger(StartMatch::Setup(setup));
            world.flush();
        });
    }

    /// Has the next frame take a Set. Returns false if the match is over.
    pub fn take_a_set(&self) -> bool {
        self.with(|world| {
            let set = world.resource::<Snapshot>().sets().pop();
            world.write_message_batch(set.into_iter().flatten().map(PlayerInput::Toggle));
            set.is_some()
        })
    }
}
