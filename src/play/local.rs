//! Starts and runs a match on this device.

use bevy::prelude::*;
use set3d_protocol::daily::Day;
use set3d_session::{GameSession, GameStateProvider, MatchRecord, MatchSetup, Mode, Run};
use set3d_storage::save::{MatchChoices, PassChoices, new_id, now_ms};

use super::{
    NextSeed,
    choices::Setups,
    io::MatchIo,
    seating::{Seating, run_while_seated},
};

pub fn plugin(app: &mut App) {
    // It stays after it has left the table, so that it can be saved or played again.
    run_while_seated::<ActiveMatch, _>(app, run_session);
    app.add_observer(start_match);
}

/// Trigger one to clear the table and play a match on this device.
#[derive(Event, Clone)]
pub enum StartMatch {
    /// With the choices that the settings remember.
    Usual,
    /// Alone or against the AI.
    Chosen(MatchChoices),
    /// The Campaign level of this number.
    Level(u32),
    /// Today's deal of the Daily Challenge, without a server.
    UnrankedDaily,
    /// Against the ghost of this run.
    Race(Run),
    /// Between friends who share the device.
    PassAndPlay(PassChoices),
    /// The last match again, with new cards unless they are the day's or a ghost's.
    Rematch,
    /// An unfinished match, from where it was left.
    Continue(MatchRecord),
    /// Exactly this.
    Setup(MatchSetup),
}

/// The session behind the [`Snapshot`](super::Snapshot).
#[derive(Resource, Clone, Deref)]
pub struct ActiveMatch {
    #[deref]
    session: GameSession,
    /// What the match is stored under. A continued match gets a new one, so that it still counts if
    /// another copy of the game is playing it too.
    pub id: String,
    /// Whether a frame has passed. The time before the first one was spent in a menu.
    is_running: bool,
}

fn start_match(
    start: On<StartMatch>,
    mut seating: Seating,
    mut seed: ResMut<NextSeed>,
    (setups, last): (Setups, Option<Res<ActiveMatch>>),
) {
    let setup = match &*start {
        StartMatch::Continue(record) => return seat(&mut seating, GameSession::resume(record)),
        StartMatch::Usual => Some(setups.chosen(&setups.preferences.match_choices, seed.take())),
        StartMatch::Chosen(choices) => Some(setups.chosen(choices, seed.take())),
        StartMatch::Level(number) => setups.level(*number, seed.take()),
        StartMatch::UnrankedDaily => {
            Some(MatchSetup::daily(Day::of(now_ms()), setups.owner_seat()))
        }
        StartMatch::Race(run) => Some(run.clone().race(setups.owner_seat())),
        StartMatch::PassAndPlay(choices) => Some(setups.pass_and_play(choices, seed.take())),
        StartMatch::Rematch => last.map(|last| match last.setup().clone() {
            same @ MatchSetup { mode: Mode::Daily | Mode::Race, .. } => same,
            terms => MatchSetup { seed: seed.take(), ..terms },
        }),
        StartMatch::Setup(setup) => Some(setup.clone()),
    };
    if let Some(setup) = setup {
        seat(&mut seating, GameSession::start_match(setup));
    }
}

fn seat(seating: &mut Seating, session: Result<GameSession, impl std::error::Error>) {
    match session {
        Ok(session) => seating.seat_offline(
            session.snapshot(),
            ActiveMatch { session, id: new_id(), is_running: false },
        ),
        Err(error) => error!("cannot start the match: {error}"),
    }
}

fn run_session(mut active: ResMut<ActiveMatch>, mut io: MatchIo) {
    let ActiveMatch { session, is_running, .. } = &mut *active;
    if std::mem::replace(is_running, true) {
        io.advance(session);
    }
    io.feed(session);
    io.publish(session);
}
