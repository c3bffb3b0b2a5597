//! Starts and runs a match on this device.

use bevy::prelude::*;
use set3d_protocol::daily::Day;
use set3d_session::{
    DailyGame, GameSession, GameStateProvider, MatchRecord, MatchSetup, Mode, Run, Seat, SoloMode,
};
use set3d_storage::save::{MatchChoices, PassChoices, new_id, now_ms};

use super::{
    NextSeed, Snapshot,
    choices::Setups,
    io::MatchIo,
    seating::{Seating, run_while_seated},
};
use crate::saving::Unfinished;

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
    /// Sprint, Zen or a placement run.
    Solo(SoloMode),
    /// In Zen, another Deck, with the score so far.
    NextDeck,
    /// Today's Puzzle, or today's run without a server.
    Today(DailyGame),
    /// The same of any day.
    Daily(Day, DailyGame),
    /// Against the ghost of this run.
    Race(Run),
    /// Between friends who share the device.
    PassAndPlay(PassChoices),
    /// The last match again, with new cards unless they are the day's or a ghost's.
    Rematch,
    /// A rematch that is dealt at once, if the match on the table [can be restarted](Snapshot::can_restart).
    Restart,
    /// A rematch against the tier of this name.
    Harder(String),
    /// An unfinished match, from where it was left.
    Continue(MatchRecord),
    /// Exactly this.
    Setup(MatchSetup),
}

/// The session behind the [`Snapshot`].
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
    (setups, last, snapshot): (Setups, Option<Res<ActiveMatch>>, Option<Res<Snapshot>>),
    unfinished: Res<Unfinished>,
) {
    let last = last.as_ref().map(|last| last.setup().clone());
    let can_restart = snapshot.as_ref().is_some_and(|it| it.can_restart());
    let zen_score = snapshot.and_then(|it| Some(it.players.first()?.score)).unwrap_or(0);
    let setup = match &*start {
        StartMatch::Continue(record) => return seat(&mut seating, GameSession::resume(record)),
        StartMatch::Usual => Some(setups.chosen(&setups.preferences.match_choices, seed.take())),
        StartMatch::Chosen(choices) => Some(setups.chosen(choices, seed.take())),
        StartMatch::Level(number) => setups.level(*number, seed.take()),
        StartMatch::Solo(mode) => Some(MatchSetup::solo(*mode, seed.take(), setups.owner_seat())),
        StartMatch::NextDeck => {
            let seat = Seat { head_start: zen_score, ..setups.owner_seat() };
            Some(MatchSetup::solo(SoloMode::Zen, seed.take(), seat))
        }
        StartMatch::Today(game) => {
            Some(MatchSetup::daily(Day::of(now_ms()), *game, setups.owner_seat()))
        }
        StartMatch::Daily(day, game) => Some(MatchSetup::daily(*day, *game, setups.owner_seat())),
        StartMatch::Race(run) => Some(run.clone().race(setups.owner_seat())),
        StartMatch::PassAndPlay(choices) => Some(setups.pass_and_play(choices, seed.take())),
        StartMatch::Rematch => last.map(|last| rematch(last, seed.take())),
        StartMatch::Restart => last.filter(|_| can_restart).map(|last| rematch(last, seed.take())),
        StartMatch::Harder(tier) => {
            last.and_then(|last| setups.with_tier(rematch(last, seed.take()), tier))
        }
        StartMatch::Setup(setup) => Some(setup.clone()),
    };
    let Some(setup) = setup else { return };
    // A Daily that was left goes on with its clock, since its cards have been seen.
    let mut records = unfinished.0.iter().map(|it| &it.record).filter(|_| setup.day.is_some());
    if let Some(record) =
        records.rfind(|it| (it.setup.day, it.setup.rules) == (setup.day, setup.rules))
    {
        return seat(&mut seating, GameSession::resume(record));
    }
    let is_quick = matches!(*start, StartMatch::Restart);
    let session = GameSession::start_match(setups.against_the_best(setup));
    seat(&mut seating, session.map(|it| if is_quick { it.dealt_quickly() } else { it }));
}

fn rematch(mut last: MatchSetup, seed: u64) -> MatchSetup {
    match last.mode {
        Mode::Daily | Mode::Race => return last,
        Mode::ZEN => last.seats.iter_mut().for_each(|seat| seat.head_start = 0),
        _ => {}
    }
    MatchSetup { seed, ..last }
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
