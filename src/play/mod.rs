//! Runs the match. Input reaches it as [`PlayerInput`]; everything else sees only the [`Snapshot`]
//! and what [`Happened`].

mod choices;
mod online;
mod review;
mod snapshot;
mod training;
mod tutorial;

use std::time::Duration;

use bevy::{
    ecs::system::{ScheduleSystem, SystemParam},
    prelude::*,
};
use set3d_rules::{Card, PlayerId};
use set3d_session::{
    GameCommand, GameSession, GameStateProvider, GameStateSnapshot, MatchEvent, MatchOrchestrator,
    Mode,
};
use set3d_storage::save::{StoredMatch, new_id, now_ms};

use crate::{
    AppSystems,
    frames::Frames,
    screens::{self, Screen},
};
pub use choices::{
    MAX_OPPONENTS, chosen_rules, guest_name, preset_named, start_chosen, start_level,
    start_pass_and_play, start_race, start_unranked_daily, start_usual, tier_of,
};
pub use online::{is_at_online_table, start_online};
pub use review::{ActiveReview, leave_review, start_review};
pub use snapshot::Snapshot;
pub use training::{ActiveTraining, start_training};
pub use tutorial::{ActiveTutorial, start_tutorial};

/// The player who owns this device.
pub const OWNER: PlayerId = PlayerId(0);

/// A frame that comes later than this after it was due has been held up by something other than
/// drawing: a stopped process, or a sleeping laptop. No local clock counts that time.
const STALL: Duration = Duration::from_secs(1);
/// After one this long, the player may no longer be looking.
const LONG_STALL: Duration = Duration::from_secs(5);

pub fn plugin(app: &mut App) {
    app.add_plugins((online::plugin, review::plugin, training::plugin, tutorial::plugin))
        .add_message::<PlayerInput>()
        .add_message::<Happened>()
        .add_message::<Stalled>();
    app.add_systems(OnEnter(Screen::Match), seat_next_match);
    // A match can be called off in the frame that it was called for.
    app.add_systems(OnEnter(Screen::Title), |mut commands: Commands| {
        commands.remove_resource::<NextMatch>()
    });
    run_while_seated::<ActiveMatch, _>(app, run_session);
}

/// Has `system` run the cards for as long as `R` is what is on the table.
fn run_while_seated<R: Resource, M>(
    app: &mut App,
    system: impl IntoScheduleConfigs<ScheduleSystem, M>,
) {
    let is_seated = in_state(Screen::Match).and_then(resource_exists::<R>);
    app.add_systems(Update, system.run_if(is_seated).in_set(AppSystems::Play));
}

/// The same, for what is gone as soon as it leaves the table. A local match stays, to be saved.
fn add_runner<R: Resource, M>(app: &mut App, system: impl IntoScheduleConfigs<ScheduleSystem, M>) {
    run_while_seated::<R, M>(app, system);
    app.add_systems(OnExit(Screen::Match), |mut commands: Commands| {
        commands.remove_resource::<R>()
    });
}

/// Something the player did.
#[derive(Message, Clone, Copy, Debug)]
pub enum PlayerInput {
    /// Selects a card, or lets it go if it is selected.
    Toggle(Card),
    /// In Pass & Play, a tap on this player's zone.
    Zone(PlayerId),
    /// Anything else.
    Command(GameCommand),
}

/// An event of the present frame.
#[derive(Message, Clone, Copy, Debug, Deref)]
pub struct Happened(pub MatchEvent);

/// The game has not run for some seconds, and a local match should be paused.
#[derive(Message)]
pub struct Stalled;

/// The session behind the [`Snapshot`].
#[derive(Resource, Deref)]
pub struct ActiveMatch {
    #[deref]
    session: GameSession,
    /// What the match is stored under.
    pub id: String,
    /// Whether a frame has passed. The time before the first one was spent in a menu.
    running: bool,
}

/// Seats what is played next, once the last match has left the table.
#[derive(Resource)]
struct NextMatch(Box<dyn FnOnce(&mut World) + Send + Sync>);

/// Whether the match has just ended. It serves as a run condition too.
pub fn has_ended(mut happened: MessageReader<Happened>) -> bool {
    happened.read().filter(|event| event.0 == MatchEvent::MatchEnded).count() > 0
}

/// Clears the table for whatever runs the cards next.
fn seat_next(world: &mut World, snapshot: GameStateSnapshot, runner: impl Resource) {
    world.insert_resource(NextMatch(Box::new(|world| {
        world.insert_resource(Snapshot(snapshot));
        world.insert_resource(runner);
    })));
    screens::show(world, Screen::Match);
}

/// Clears the table and plays this session on it.
pub fn start(world: &mut World, session: GameSession) {
    seat_next(world, session.snapshot(), ActiveMatch { session, id: new_id(), running: false });
}

/// The match on the table as it stands: a local one, or an online one that this device played to
/// its end, which gets a new id each time.
pub fn match_on_table(world: &World) -> Option<StoredMatch> {
    let (id, record) = match world.get_resource::<ActiveMatch>() {
        Some(active) => (active.id.clone(), active.record()),
        None => (new_id(), online::finished_record(world)?.clone()),
    };
    Some(StoredMatch { id, stored_at: now_ms(), record })
}

/// Takes up an unfinished match. It gets a new id, so that it still counts if another copy of the
/// game is playing it too.
pub fn resume(world: &mut World, stored: &StoredMatch) {
    match GameSession::resume(&stored.record) {
        Ok(session) => start(world, session),
        Err(error) => error!("cannot continue the match: {error}"),
    }
}

/// Plays the last match's terms again, with new cards unless they are the day's or a ghost's.
pub fn rematch(world: &mut World) {
    let Some(mut setup) = world.get_resource::<ActiveMatch>().map(|it| it.setup().clone()) else {
        return;
    };
    if !matches!(setup.mode, Mode::Daily | Mode::Race) {
        setup.seed = rand::random();
    }
    choices::deal(world, setup);
}

fn seat_next_match(world: &mut World) {
    if let Some(NextMatch(seat)) = world.remove_resource() {
        world.remove_resource::<ActiveMatch>();
        seat(world);
    }
}

/// The two ends of whatever runs the cards: input on its way in, and news on its way out.
#[derive(SystemParam)]
struct Table<'w, 's> {
    inputs: MessageReader<'w, 's, PlayerInput>,
    happened: MessageWriter<'w, Happened>,
    snapshot: ResMut<'w, Snapshot>,
    stalls: MessageWriter<'w, Stalled>,
    frames: ResMut<'w, Frames>,
    time: Res<'w, Time<Real>>,
}

impl Table<'_, '_> {
    /// Lets the time since the last frame pass, unless the game was stalled for it.
    fn advance(&mut self, orchestrator: &mut impl MatchOrchestrator) {
        let elapsed = self.time.delta();
        let overdue =
            orchestrator.next_wake().map_or(Duration::ZERO, |due| elapsed.saturating_sub(due));
        orchestrator.advance(if overdue > STALL { elapsed - overdue } else { elapsed });
        if overdue > LONG_STALL {
            self.stalls.write(Stalled);
            self.frames.follow_up();
        }
    }

    /// Hands over this frame's commands.
    fn feed(&mut self, orchestrator: &mut impl MatchOrchestrator) {
        let mut zones = Vec::new();
        for &input in self.inputs.read() {
            let command = match input {
                PlayerInput::Command(command) => command,
                PlayerInput::Toggle(card)
                    if orchestrator.snapshot().own_selection().any(|it| it == card) =>
                {
                    GameCommand::DeselectCard(card)
                }
                PlayerInput::Toggle(card) => GameCommand::SelectCard(card),
                PlayerInput::Zone(player) => {
                    zones.push(player);
                    continue;
                }
            };
            orchestrator.handle_command(OWNER, command);
        }
        orchestrator.tap_zones(&zones);
    }

    fn publish(&mut self, orchestrator: &mut impl MatchOrchestrator) {
        self.happened.write_batch(std::iter::from_fn(|| orchestrator.poll_event()).map(Happened));
        self.snapshot.set_if_neq(Snapshot(orchestrator.snapshot()));
        if let Some(wait) = orchestrator.next_wake() {
            self.frames.wake_in(wait);
        }
    }
}

fn run_session(mut active: ResMut<ActiveMatch>, mut table: Table) {
    let ActiveMatch { session, running, .. } = &mut *active;
    if std::mem::replace(running, true) {
        table.advance(session);
    }
    table.feed(session);
    table.publish(session);
}
