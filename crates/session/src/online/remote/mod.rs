//! One deal that a server referees, as a [`MatchOrchestrator`] like any other.

mod news;

use std::{collections::VecDeque, time::Duration};

use set3d_protocol::{
    AiLevel, ClientMessage, DealId, Identity, MemberId, Move, PlayerTag, RatingChange, RoomOptions,
    RoundStart, RoundState, Unrated, daily::RunResult, recovery::MissedDeal,
};
use set3d_rules::{Card, CardGroup, ClaimedSet, MatchEndReason, PlayerId, PlayerType, Variant};

use super::InconsistentMessage;
use crate::{
    GameCommand, GameStateProvider, GameStateSnapshot, MatchEvent, MatchOrchestrator, MatchRecord,
    MatchResult, MatchSetup, MatchState, Mode, PlayerSnapshot, Seat,
    find_clock::FindClock,
    hint::Hint,
    seat_state::SeatState,
    snapshot::{next_tick, seconds_until},
};

/// This device's player, if it has one, whatever id the server has given them.
const OWN: PlayerId = PlayerId(0);

/// One online deal. The selection is local, and all other state is as the server last reported it.
#[derive(Debug)]
pub struct RemoteSession {
    number: u32,
    deal_id: Option<DealId>,
    /// The deal's record so far. Its seed is unknown until the end.
    record: MatchRecord,
    is_seated: bool,
    /// Whether the deal enters this device's stats. It does not if it was counted when the player left it.
    counts: bool,
    standings: Vec<RemotePlayer>,
    seats: Vec<SeatState>,
    state: RoundState,
    options: RoomOptions,
    /// Whether this device's player has had a hint.
    is_aided: bool,
    /// How much longer the first deal takes. The match time, `now`, starts after it.
    dealing: Duration,
    now: Duration,
    /// How long the clock stands still. A Daily run's leaves round trips out, and must not be seen to go back.
    ahead: Duration,
    find_clock: FindClock,
    claimed: Vec<ClaimedSet>,
    /// The cards that have left the Board with the claimed Sets.
    gone: Vec<Card>,
    moves_seen: usize,
    /// Moves that wait for the state that follows from them, so that the two show together.
    queued_moves: Vec<Move>,
    is_catching_up: bool,
    pending: Vec<CardGroup>,
    outbox: VecDeque<ClientMessage>,
    events: VecDeque<MatchEvent>,
    result: Option<MatchResult>,
    rating: Option<RatingChange>,
    is_rating_lost: bool,
    unrated: Option<Unrated>,
    run: Option<RunResult>,
}

#[derive(Debug)]
struct RemotePlayer {
    tag: PlayerTag,
    ai: Option<AiLevel>,
    conceded: bool,
    is_away: bool,
    ping_ms: Option<u32>,
}

fn millis(ms: u32) -> Duration {
    Duration::from_millis(ms.into())
}

impl RemoteSession {
    pub(super) fn new(
        start: RoundStart,
        me: Option<PlayerTag>,
        state: RoundState,
    ) -> Result<Self, InconsistentMessage> {
        let RoundStart { round, deal_id, kind, preset, rules, mut players, moves, .. } = start;
        let own_place = players.iter().position(|player| Some(player.player_id) == me);
        players.rotate_left(own_place.unwrap_or(0));
        let seats = players.iter().map(|player| Seat {
            shown_as: Some(PlayerId(player.player_id.seat())),
            ..Seat::human(&*player.name).with_avatar(&*player.avatar)
        });
        let setup = MatchSetup {
            mode: Mode::Online(kind),
            ..MatchSetup::new(0, preset, rules, seats.collect())
        };
        let standing = |it: &Identity| RemotePlayer {
            tag: it.player_id,
            ai: it.ai,
            conceded: false,
            is_away: false,
            ping_ms: None,
        };
        let mut session = Self {
            number: round,
            deal_id,
            record: MatchRecord {
                version: MatchRecord::VERSION,
                setup,
                commands: Vec::new(),
                elapsed_ms: 0,
            },
            is_seated: own_place.is_some(),
            counts: false,
            standings: players.iter().map(standing).collect(),
            seats: players.iter().map(|_| SeatState::default()).collect(),
            state: RoundState::default(),
            options: RoomOptions::default(),
            is_aided: false,
            dealing: millis(state.clock_ms.min(0).unsigned_abs()),
            now: Duration::ZERO,
            ahead: Duration::ZERO,
            find_clock: FindClock::default(),
            claimed: Vec::new(),
            gone: Vec::new(),
            moves_seen: 0,
            queued_moves: moves,
            is_catching_up: true,
            pending: Vec::new(),
            outbox: VecDeque::new(),
            events: [MatchEvent::MatchStarted].into(),
            result: None,
            rating: None,
            is_rating_lost: false,
            unrated: None,
            run: None,
        };
        session.take_state(state)?;
        session.counts = session.is_seated && !session.standings[OWN.index()].conceded;
        Ok(session)
    }

    /// A deal that ended while this device's player was away. It counts even if their seat ran out.
    pub fn of_missed(deal: MissedDeal) -> Result<Self, InconsistentMessage> {
        let start = deal.is_sound().then_some(deal.start).ok_or(InconsistentMessage)?;
        let mut session = Self::new(start, Some(deal.player_id), deal.state)?;
        session.finish(&deal.end)?;
        session.is_seated.then_some(Self { counts: true, ..session }).ok_or(InconsistentMessage)
    }

    /// The id under which a save counts the deal. An older server gives none.
    pub fn saved_id(&self) -> Option<String> {
        self.deal_id.map(|DealId(id)| format!("{id:016x}"))
    }

    /// Which deal of its match this is.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Its terms. The seed in them means nothing until the end.
    pub fn setup(&self) -> &MatchSetup {
        &self.record.setup
    }

    /// Whether the deal has ended.
    pub fn is_over(&self) -> bool {
        self.result.is_some()
    }

    /// The deal's record, once it is over, if it counts for this device.
    pub fn record(&self) -> Option<&MatchRecord> {
        self.record_to_review().filter(|_| self.counts)
    }

    /// The deal's record, once it is over, whether this device played it or watched.
    pub fn record_to_review(&self) -> Option<&MatchRecord> {
        self.is_over().then_some(&self.record)
    }

    /// While the deal is paused, who paused it, and whether it is about to go on.
    pub fn pause(&self) -> Option<(MemberId, bool)> {
        Some((self.state.paused_by.filter(|_| !self.is_over())?, self.state.resuming))
    }

    /// The snapshot, a loss, to record if this device's player left now. `None` if leaving costs
    /// nothing, because the deal does not count, is over, or is a Daily run that can be resumed.
    pub fn as_if_left(&self) -> Option<GameStateSnapshot> {
        let loss = MatchResult {
            reason: MatchEndReason::Conceded,
            winners: Vec::new(),
            duration: self.now,
            revealed: None,
            aided: self.is_aided,
        };
        (self.counts && !self.is_over() && !self.setup().mode.is_daily())
            .then(|| GameStateSnapshot { result: Some(loss), ..self.snapshot() })
    }

    /// How the deal changed the rating of this device's player.
    pub fn rating(&self) -> Option<RatingChange> {
        self.rating
    }

    /// Whether the deal was Ranked but the server could not store this player's new rating.
    pub fn is_rating_lost(&self) -> bool {
        self.is_rating_lost
    }

    /// Why the deal moved no rating, if it was Ranked and did not.
    pub fn unrated(&self) -> Option<Unrated> {
        self.unrated
    }

    /// The server's result for the deal, if it is a finished Daily run.
    pub fn run(&self) -> Option<RunResult> {
        self.run
    }

    /// The oldest message for the server that has not been taken yet.
    pub fn poll_message(&mut self) -> Option<ClientMessage> {
        self.outbox.pop_front()
    }

    fn variant(&self) -> Variant {
        self.record.setup.rules.variant
    }

    fn ids(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (0..self.seats.len() as u8).map(PlayerId)
    }

    fn deadline(&self, player: PlayerId) -> Option<Duration> {
        self.state.deadlines_ms.get(self.standings[player.index()].tag).map(millis)
    }

    fn locked_until(&self, player: PlayerId) -> Duration {
        millis(self.state.locks_ms.get(self.standings[player.index()].tag).unwrap_or(0))
    }

    fn is_out(&self, player: PlayerId) -> bool {
        self.standings[player.index()].conceded
            || self.deadline(player).is_some_and(|it| it <= self.now)
    }

    fn can_claim(&self) -> bool {
        !self.is_out(OWN) && self.locked_until(OWN) <= self.now && self.pause().is_none()
    }

    fn sets(&self) -> Vec<CardGroup> {
        self.variant()
            .find_all(&Vec::from_iter(self.state.board.iter().flatten().copied()), &self.claimed)
    }

    /// Announces whoever is newly out while others play on.
    fn settle(&mut self) {
        let playing = self.ids().filter(|&player| !self.is_out(player)).count();
        let goes_on = playing > 0 && self.standings.iter().filter(|it| !it.conceded).count() > 1;
        for player in self.ids() {
            if self.is_out(player) {
                let seat = &mut self.seats[player.index()];
                seat.selection.clear();
                if !std::mem::replace(&mut seat.announced_out, true) && goes_on {
                    self.events.push_back(MatchEvent::PlayerOut { player });
                }
            }
        }
    }

    fn player(&self, id: PlayerId) -> PlayerSnapshot {
        let (seat, terms) = (&self.seats[id.index()], &self.record.setup.seats[id.index()]);
        let RemotePlayer { tag, ai, conceded, is_away, ping_ms } = self.standings[id.index()];
        PlayerSnapshot {
            shown_as: terms.shown_as,
            tier: ai.map(|level| level.tier().into()),
            last_miss: seat.last_miss.into_iter().flatten().collect(),
            hint: seat.hint.iter().flat_map(Hint::cards).copied().collect(),
            can_hint: self.can_claim() && seat.hint.is_none_or(|hint| hint.has_more()),
            name: terms.name.clone(),
            avatar: terms.avatar.clone(),
            player_type: if self.is_seated && id == OWN {
                PlayerType::Human
            } else {
                PlayerType::Remote
            },
            score: self.state.scores.get(tag).unwrap_or(0),
            penalties: self.state.penalties.get(tag).unwrap_or(0),
            tally: seat.tally.clone(),
            selection: seat.selection.to_vec(),
            time_left_sec: self.deadline(id).map(|deadline| seconds_until(deadline, self.now)),
            locked_sec: if self.is_over() {
                0
            } else {
                seconds_until(self.locked_until(id), self.now)
            },
            is_out: self.is_out(id),
            conceded,
            is_away,
            ping_ms,
            ..PlayerSnapshot::newcomer(id)
        }
    }
}

impl MatchOrchestrator for RemoteSession {
    /// Carries out a command of this device's player. Only the referee can pause the deal.
    fn handle_command(&mut self, player: PlayerId, command: GameCommand) {
        if !self.is_seated
            || player != OWN
            || self.is_over()
            || self.standings[OWN.index()].conceded
        {
            return;
        }
        if command == GameCommand::Concede {
            return self.outbox.push_back(ClientMessage::Concede {});
        }
        let can_claim = self.can_claim();
        if command == GameCommand::RequestHint && can_claim && self.options.hints {
            let sets = self.sets();
            self.events.extend(self.seats[OWN.index()].show_hint(OWN, &sets));
            self.is_aided = true;
        }
        let variant = self.variant();
        let may_select = |card| {
            let is_pending = self.pending.iter().any(|cards| cards.contains(&card));
            can_claim && self.state.board.contains(&Some(card)) && !is_pending
        };
        let picked = self.seats[OWN.index()].pick(OWN, command, variant, may_select);
        let Some((event, claim)) = picked else { return };
        self.events.push_back(event);
        self.pending.extend(claim);
        self.outbox.extend(claim.map(|card_ids| ClientMessage::Claim { card_ids }));
    }

    fn advance(&mut self, elapsed: Duration) {
        if !self.is_over() && self.pause().is_none() {
            self.now += elapsed.saturating_sub(self.dealing + self.ahead);
            self.ahead = self.ahead.saturating_sub(elapsed);
            self.dealing = self.dealing.saturating_sub(elapsed);
            self.settle();
        }
    }

    fn next_wake(&self) -> Option<Duration> {
        let countdowns =
            self.ids().flat_map(|id| self.deadline(id).into_iter().chain([self.locked_until(id)]));
        let wait = if self.dealing.is_zero() {
            next_tick(self.now, countdowns) - self.now + self.ahead
        } else {
            self.dealing
        };
        (!self.is_over() && self.pause().is_none()).then_some(wait)
    }
}

impl GameStateProvider for RemoteSession {
    fn poll_event(&mut self) -> Option<MatchEvent> {
        self.events.pop_front()
    }

    fn snapshot(&self) -> GameStateSnapshot {
        GameStateSnapshot {
            state: match &self.seats[OWN.index()].selection {
                _ if self.is_over() => MatchState::MatchEnd,
                _ if self.pause().is_some() => MatchState::Paused,
                _ if !self.dealing.is_zero() => MatchState::Dealing,
                selection if selection.is_empty() => MatchState::BoardIdle,
                _ => MatchState::Selecting,
            },
            board: self.state.board.clone(),
            deck_count: self.state.deck_count.into(),
            claimed: self.claimed.clone(),
            players: self.ids().map(|id| self.player(id)).collect(),
            pending: self.pending.iter().copied().flatten().collect(),
            has_hints: self.options.hints && self.is_seated,
            hides_scores: self.options.hidden_scores && !self.is_over(),
            elapsed_sec: self.now.as_secs(),
            result: self.result.clone(),
            ..GameStateSnapshot::empty(self.record.setup.mode, self.variant())
        }
    }
}
