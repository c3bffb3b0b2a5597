//! The state machine of a match.

mod moves;

use std::{collections::VecDeque, time::Duration};

use rand::seq::IteratorRandom;
use rand_pcg::Pcg32;
use set3d_rules::{DEAL_TIME, Match, MatchEndReason, Player, PlayerCountError, PlayerId};

use crate::{
    GameCommand, GameStateProvider, GameStateSnapshot, MatchEvent, MatchOrchestrator, MatchRecord,
    MatchResult, MatchSetup, MatchState, Mode, RecordError, Seat, TimedCommand, ai::AiPlayer,
    find_clock::FindClock, hint::plainest_set, seat_state::SeatState, shared_device::SharedDevice,
    snapshot::next_tick,
};

/// How long new cards take to become readable. Find times and the AI's wait start after it.
pub const REFILL_TIME: Duration = Duration::from_millis(400);

/// Runs one match for the people and AIs in it.
#[derive(Clone, Debug)]
pub struct GameSession {
    game: Match,
    setup: MatchSetup,
    seats: Vec<SeatState>,
    /// Only in Pass & Play.
    shared: Option<SharedDevice>,
    commands: Vec<TimedCommand>,
    events: VecDeque<MatchEvent>,
    /// How long the first deal takes, and how much longer.
    deal_time: Duration,
    dealing: Duration,
    /// Unpaused time since the deal. Match time is this in whole milliseconds.
    played: Duration,
    find_clock: FindClock,
    /// The match time of each Set.
    taken_at: Vec<Duration>,
    paused: bool,
    aided: bool,
    announced_end: bool,
}

impl GameSession {
    /// Deals a new match.
    pub fn start_match(setup: MatchSetup) -> Result<Self, PlayerCountError> {
        let players: Vec<_> = setup.seats.iter().map(Seat::player_type).collect();
        let game = Match::new(setup.rules, &players, setup.deck())?;
        let game = (0..).map(PlayerId).zip(&setup.seats).fold(game, |game, (id, seat)| {
            game.with_head_start(id, seat.head_start).with_twist(id, seat.twist)
        });
        let seats = (0..).zip(&setup.seats).map(|(id, seat)| SeatState {
            ai: seat.ai.clone().map(|ai| AiPlayer::new(PlayerId(id), ai, setup.seed)),
            ..SeatState::default()
        });
        let mut session = Self {
            seats: seats.collect(),
            shared: if let Mode::PassAndPlay(claiming) = setup.mode {
                Some(SharedDevice::new(claiming))
            } else {
                None
            },
            game,
            setup,
            commands: Vec::new(),
            events: [MatchEvent::MatchStarted].into(),
            deal_time: DEAL_TIME,
            dealing: DEAL_TIME,
            played: Duration::ZERO,
            find_clock: FindClock::default(),
            taken_at: Vec::new(),
            paused: false,
            aided: false,
            announced_end: false,
        };
        let dealt = session.game.deck().dealt().len();
        session.announce_expansion(dealt - session.setup.rules.first_deal());
        session.settle();
        Ok(session)
    }

    /// Has a new match dealt as quickly as a Refill, for a player who restarts.
    pub fn dealt_quickly(self) -> Self {
        Self { deal_time: REFILL_TIME, dealing: REFILL_TIME, ..self }
    }

    /// Rebuilds a session by replaying a record.
    pub fn replay(record: &MatchRecord) -> Result<Self, RecordError> {
        Self::replay_watched(record, |_, _| {})
    }

    /// Replays a record, and calls `watch` with each event and the session's state just after it.
    pub(crate) fn replay_watched(
        record: &MatchRecord,
        mut watch: impl FnMut(MatchEvent, &Self),
    ) -> Result<Self, RecordError> {
        let mut report = |session: &mut Self| {
            while let Some(event) = session.events.pop_front() {
                watch(event, session);
            }
        };
        if record.version != MatchRecord::VERSION {
            return Err(RecordError::UnknownVersion(record.version));
        }
        if matches!(record.setup.mode, Mode::Tutorial | Mode::Training | Mode::Review) {
            return Err(RecordError::NotAMatch);
        }
        let mut session = Self::start_match(record.setup.clone())?;
        report(&mut session);
        for (index, &TimedCommand(at_ms, player, command)) in record.commands.iter().enumerate() {
            let at = Duration::from_millis(at_ms);
            session.move_clock_to(at);
            if session.game.now() != at || !session.play(player, command) {
                return Err(RecordError::ImpossibleCommand(index));
            }
            report(&mut session);
        }
        session.move_clock_to(Duration::from_millis(record.elapsed_ms));
        (session.dealing, session.played) = (Duration::ZERO, session.game.now());
        report(&mut session);
        Ok(session)
    }

    /// Takes an unfinished match up again. Its clocks wait while its cards are dealt back.
    pub fn resume(record: &MatchRecord) -> Result<Self, RecordError> {
        Ok(Self { dealing: DEAL_TIME, ..Self::replay(record)? })
    }

    /// The terms of the match.
    pub fn setup(&self) -> &MatchSetup {
        &self.setup
    }

    pub(crate) fn game(&self) -> &Match {
        &self.game
    }

    /// The match time of each Set so far.
    pub fn taken_at(&self) -> &[Duration] {
        &self.taken_at
    }

    pub(crate) fn last_find_time(&self, player: PlayerId) -> Duration {
        self.seats[player.index()].tally.find_times.last().copied().unwrap_or_default()
    }

    pub(crate) fn shows_a_hint(&self) -> bool {
        self.seats.iter().any(|seat| seat.hint.is_some())
    }

    /// The match so far.
    pub fn record(&self) -> MatchRecord {
        MatchRecord {
            version: MatchRecord::VERSION,
            setup: self.setup.clone(),
            commands: self.commands.clone(),
            elapsed_ms: self.game.now().as_millis() as u64,
        }
    }

    fn state(&self) -> MatchState {
        let shared_selection = self.shared.iter().map(|shared| &shared.selection);
        if self.game.end().is_some() {
            MatchState::MatchEnd
        } else if self.paused {
            MatchState::Paused
        } else if self.shared.as_ref().is_some_and(SharedDevice::is_passing) {
            MatchState::Passing
        } else if !self.dealing.is_zero() {
            MatchState::Dealing
        } else if self
            .seats
            .iter()
            .map(|seat| &seat.selection)
            .chain(shared_selection)
            .all(|it| it.is_empty())
        {
            MatchState::BoardIdle
        } else {
            MatchState::Selecting
        }
    }

    /// Whether the match ended with every Set taken.
    pub(crate) fn is_cleared(&self) -> bool {
        self.game.end().is_some_and(|end| end.reason == MatchEndReason::NoSetsLeft)
    }

    fn clocks_are_stopped(&self) -> bool {
        matches!(self.state(), MatchState::MatchEnd | MatchState::Paused | MatchState::Passing)
    }

    fn next_ai_step(&self) -> Option<(Duration, PlayerId)> {
        let ais = self.seats.iter().filter_map(|seat| seat.ai.as_ref());
        ais.filter_map(|ai| Some((ai.next_step_at()?, ai.id()))).min()
    }

    fn floor_deadline(&self) -> Option<(PlayerId, Duration)> {
        self.shared.as_ref()?.deadline(&self.game).filter(|_| self.game.end().is_none())
    }

    /// When a player may claim again, after a penalty, a run of guesses or a failed call.
    fn locked_until(&self, player: &Player) -> Duration {
        let after_guesses = self.seats[player.id.index()].guesses.locked_until();
        self.shared
            .iter()
            .map(|shared| shared.zone_opens_at(player.id))
            .fold(player.locked_until.max(after_guesses), Duration::max)
    }

    fn must_wait_after_guessing(&self, player: PlayerId) -> bool {
        self.seats.get(player.index()).is_some_and(|it| it.guesses.locked_until() > self.game.now())
    }

    /// Moves the match time on, as far as the end of a turn if one ends on the way.
    fn move_clock_to(&mut self, now: Duration) {
        if let Some((player, deadline)) =
            self.floor_deadline().filter(|&(_, deadline)| deadline <= now)
        {
            self.game.advance_to(deadline);
            self.time_out(player);
        }
        if !self.clocks_are_stopped() {
            self.game.advance_to(now);
        }
        self.settle();
    }
}

impl MatchOrchestrator for GameSession {
    fn handle_command(&mut self, player: PlayerId, command: GameCommand) {
        match command {
            GameCommand::Pause => self.paused = true,
            GameCommand::Resume => self.paused = false,
            _ if self.paused && command != GameCommand::Concede => {}
            // The wait after guessing is enforced here and not in `play`, so that replays ignore it.
            GameCommand::SelectCard(_) if self.must_wait_after_guessing(player) => {}
            _ => _ = self.play(player, command),
        }
    }

    fn tap_zones(&mut self, players: &[PlayerId]) {
        let Some(shared) = &self.shared else { return };
        let everyone = self.game.players().iter().map(|player| player.id);
        let able =
            everyone.filter(|&id| players.contains(&id) && shared.can_use_zone(id, &self.game));
        let mut rng = Pcg32::new(self.setup.seed, self.commands.len() as u64);
        if let Some(winner) = able.choose(&mut rng) {
            self.handle_command(winner, GameCommand::ClaimSelected);
        }
    }

    /// Lets time pass. Each AI acts at its own planned time, however large `elapsed` is.
    fn advance(&mut self, elapsed: Duration) {
        let beyond_the_deal = elapsed.saturating_sub(self.dealing);
        if !self.paused {
            self.dealing = self.dealing.saturating_sub(elapsed);
        }
        if self.clocks_are_stopped() || !self.dealing.is_zero() {
            return;
        }
        self.played += beyond_the_deal;
        let until = Duration::from_millis(self.played.as_millis() as u64);
        while let Some((at, ai)) = self.next_ai_step().filter(|&(at, _)| at <= until) {
            self.move_clock_to(at);
            let brain = self.seats[ai.index()].ai.as_mut();
            if let Some(command) = brain.and_then(AiPlayer::take_step) {
                self.play(ai, command);
            }
        }
        self.move_clock_to(until);
        if self.clocks_are_stopped() {
            self.played = self.game.now();
        }
    }

    fn next_wake(&self) -> Option<Duration> {
        if self.clocks_are_stopped() {
            return None;
        }
        if !self.dealing.is_zero() {
            return Some(self.dealing);
        }
        let now = self.game.now();
        let locks = self.game.players().iter().map(|player| self.locked_until(player));
        let countdowns = locks.chain(self.floor_deadline().map(|(_, deadline)| deadline));
        let tick = next_tick(now, countdowns);
        let ai_step = self.next_ai_step().map(|(at, _)| at);
        let ghost_step = self.setup.ghost.as_ref().and_then(|ghost| ghost.next_set_after(now));
        Some(
            ai_step
                .into_iter()
                .chain(ghost_step)
                .fold(tick, Duration::min)
                .saturating_sub(self.played),
        )
    }
}

impl GameStateProvider for GameSession {
    fn poll_event(&mut self) -> Option<MatchEvent> {
        self.events.pop_front()
    }

    fn snapshot(&self) -> GameStateSnapshot {
        let now = self.game.now();
        let seats = self.seats.iter().zip(&self.setup.seats).zip(self.game.players());
        let shared = self.shared.as_ref().filter(|_| self.game.end().is_none());
        GameStateSnapshot {
            state: self.state(),
            board: self.game.board().slots().map(|slot| slot.card).collect(),
            deck_count: self.game.deck().cards_remaining(),
            claimed: self.game.claimed_sets().to_vec(),
            players: seats
                .map(|((state, seat), player)| {
                    state.snapshot(seat, player, self.locked_until(player), now)
                })
                .collect(),
            shared_selection: shared.map(|it| it.selection.to_vec()).unwrap_or_default(),
            pace: (self.setup.ghost.as_ref())
                .map(|ghost| ghost.pace(&self.taken_at, now, self.is_cleared())),
            turn: shared.and_then(|it| it.turn(now)),
            deal_time: self.deal_time,
            elapsed_sec: now.as_secs(),
            result: self.game.end().map(|end| MatchResult {
                reason: end.reason,
                winners: end.winners.clone(),
                duration: now,
                revealed: plainest_set(self.game.sets(), &[]),
                aided: self.aided,
            }),
            ..GameStateSnapshot::empty(self.setup.mode, self.setup.rules.variant)
        }
    }
}
