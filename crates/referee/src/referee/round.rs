//! One deal: the rules' `Match`, on the server's clock and in the protocol's terms.

use std::time::Duration;

use set3d_protocol::{
    Allowance, ClaimResult, ClaimVerdict, DealId, Identity, MatchKind, MemberId, Move, Name,
    PerPlayer, PlayerTag, Rate, RoundEnd, RoundStart, RoundState, Seed, ServerMessage,
    recovery::MissedDeal,
};
use set3d_rules::{
    CardGroup, ClaimOutcome, DEAL_TIME, Match, Player, PlayerId, PlayerType, Rejection,
};
use set3d_session::REFILL_TIME;

use super::{
    Departure,
    clock::{MatchClock, millis},
};
use crate::{Terms, pace};

/// The rate limit on wrong Claims. With no penalty, or at a score of zero, nothing else stops a
/// client from trying every three cards.
const GUESSES: Rate = Rate { burst: 3, every_ms: 3000 };

/// A player is out after this many wrong Claims in a deal, which bounds the list of moves.
const MAX_WRONG_CLAIMS: u32 = 200;

/// The same where the cards lie face down, and wrong Claims are how players look at them.
const MAX_LOOKS: u32 = 500;

#[derive(Debug)]
pub(super) struct Round {
    game: Match,
    start: RoundStart,
    seats: Vec<SeatLimits>,
    /// The match time of each Set that has been taken.
    set_times: Vec<u32>,
    seed: u64,
    clock: MatchClock,
    /// Whether the state has changed since it was last sent.
    has_news: bool,
    end: Option<RoundEnd>,
}

/// One player of a new deal.
#[derive(Debug)]
pub(crate) struct DealtIn {
    pub identity: Identity,
    pub member_id: MemberId,
    /// Empty for an AI.
    pub user_id: String,
    /// The name that the player gave, without the number that tells twins apart.
    pub own_name: Name,
    pub handicap_ms: u32,
}

#[derive(Debug)]
struct SeatLimits {
    player: DealtIn,
    guesses: Allowance,
    wrong_claims: u32,
    /// How many Sets had been taken when the player was last too late.
    late_after: usize,
    /// How the player went, if they gave up their seat while they were still playing.
    departure: Option<Departure>,
}

impl Round {
    /// Starts a deal. Returns `None` if there are no players.
    pub fn deal(
        number: u32,
        terms: &Terms,
        players: Vec<DealtIn>,
        (seed, deal_id): (u64, DealId),
        now: u64,
    ) -> Option<Self> {
        let seat = |player| SeatLimits {
            player,
            guesses: Allowance::default(),
            wrong_claims: 0,
            late_after: 0,
            departure: None,
        };
        let (players, seats): (Vec<_>, Vec<_>) =
            players.into_iter().map(|it| (it.identity.clone(), seat(it))).unzip();
        let types = vec![PlayerType::Remote; seats.len()];
        let Terms { kind, rules, .. } = *terms;
        let preset = Name::new(&terms.preset);
        Some(Self {
            game: Match::new(rules, &types, rules.variant.deck(seed)).ok()?,
            start: RoundStart {
                round: number,
                deal_id: Some(deal_id),
                kind,
                preset,
                rules,
                players,
                moves: Vec::new(),
                is_over: false,
            },
            seats,
            set_times: Vec::new(),
            seed,
            clock: MatchClock { origin: now + u64::from(millis(DEAL_TIME)), pause: None },
            has_news: false,
            end: None,
        })
    }

    /// Replays the moves of a Daily run whose cards were dealt `age_ms` ago. Its clock never
    /// resumes before the last move, even if the wall clock has been set back.
    pub fn resumed(mut self, age_ms: u64, moves: &[Move]) -> Self {
        let last_move = moves.last().map_or(0, |it| u64::from(it.at_ms + millis(DEAL_TIME)));
        self.clock.origin = self.clock.origin.saturating_sub(age_ms.max(last_move));
        for made in moves {
            made.card_ids.map(|cards| {
                self.judge(made.player_id, cards, self.clock.origin + u64::from(made.at_ms))
            });
        }
        Self { has_news: false, ..self }
    }

    pub fn game(&self) -> &Match {
        &self.game
    }

    pub fn moves(&self) -> &[Move] {
        &self.start.moves
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn number(&self) -> u32 {
        self.start.round
    }

    pub fn tag_of(&self, user_id: &str) -> Option<PlayerTag> {
        Some(
            self.start.players[self.seats.iter().position(|it| it.player.user_id == user_id)?]
                .player_id,
        )
    }

    /// Each player, and how they stand.
    pub fn seats(&self) -> impl Iterator<Item = (&DealtIn, &Player)> {
        self.seats.iter().map(|seat| &seat.player).zip(self.game.players())
    }

    /// The users whose seat ran out while they were cut off.
    pub fn timed_out_users(&self) -> impl Iterator<Item = &str> {
        let timed_out = self.seats.iter().filter(|it| it.departure == Some(Departure::Dropped));
        timed_out.map(|seat| &*seat.player.user_id)
    }

    /// The users who left the deal, or who conceded it before anyone had taken a Set.
    pub fn leavers(&self) -> impl Iterator<Item = &str> {
        let has_left = |(seat, player): &(&SeatLimits, &Player)| {
            seat.departure.is_some() || (player.conceded && self.set_times.is_empty())
        };
        self.seats
            .iter()
            .zip(self.game.players())
            .filter(has_left)
            .map(|(it, _)| &*it.player.user_id)
    }

    /// Whether a person can have played as this player has.
    pub fn is_human(&self, player: PlayerTag) -> bool {
        let is_own =
            self.game.claimed_sets().iter().map(|it| Some(it.player) == self.id_of(player));
        pace::is_human(&Vec::from_iter(self.set_times.iter().copied().zip(is_own)))
    }

    /// The finished deal, for a player who was away at its end.
    pub fn missed_by(&self, user_id: &str) -> Option<MissedDeal> {
        let (player_id, end) = (self.tag_of(user_id)?, self.end.clone()?);
        Some(MissedDeal { player_id, start: self.start.clone(), state: self.state(0), end })
    }

    /// Leaves time out of the clock.
    pub fn credit(&mut self, ms: u32) {
        self.clock.origin += u64::from(ms);
    }

    /// Everything that a client needs to catch up.
    pub fn catch_up_messages(&self, now: u64) -> impl Iterator<Item = ServerMessage> {
        let so_far = [
            ServerMessage::Start(RoundStart { is_over: self.end.is_some(), ..self.start.clone() }),
            ServerMessage::State(self.state(now)),
        ];
        so_far.into_iter().chain(self.end.clone().map(ServerMessage::End))
    }

    /// When the last clock runs out, in a timed match.
    pub fn time_up_at(&self) -> Option<u64> {
        self.server_time(self.game.last_deadline()?)
    }

    /// The server's time at a match time, unless the deal is paused.
    pub fn server_time(&self, time: Duration) -> Option<u64> {
        self.clock.server_time(time)
    }

    /// Stops the clock for all. Returns false if it is too early.
    pub fn pause(&mut self, by: MemberId, now: u64) -> bool {
        self.has_news |= self.clock.stop(by, now);
        self.clock.pause.is_some()
    }

    pub fn resume(&mut self, now: u64) {
        self.has_news |= self.clock.resume(now);
    }

    pub fn resumes_at(&self) -> Option<u64> {
        self.clock.pause?.until
    }

    /// The match time before which a penalty or a handicap keeps a player from claiming.
    pub fn locked_until(&self, player: PlayerTag) -> Duration {
        let Some(id) = self.id_of(player) else { return Duration::ZERO };
        let handicap_ends = match self.seats[id.index()].player.handicap_ms {
            0 => 0,
            wait => self.set_times.last().map_or(0, |&taken| taken + millis(REFILL_TIME)) + wait,
        };
        self.game.players()[id.index()]
            .locked_until
            .max(Duration::from_millis(handicap_ends.into()))
    }

    /// If only AIs are still in, the one with the least score. They concede in turn, which ends the
    /// deal in moves that any client can replay.
    pub fn ai_left_alone(&self) -> Option<PlayerTag> {
        let playing = || self.seats().filter(|(_, player)| !player.conceded);
        let weakest = playing().min_by_key(|(_, player)| player.score)?.0.identity.player_id;
        playing().all(|(seat, _)| seat.identity.ai.is_some()).then_some(weakest)
    }

    /// Whether the deal is still on at this time, and the player has not conceded it.
    pub fn is_playing(&mut self, player: PlayerTag, at: u64) -> bool {
        self.advance_to(at);
        self.game.end().is_none() && !self.has_conceded(player)
    }

    pub fn has_conceded(&self, player: PlayerTag) -> bool {
        self.id_of(player).is_none_or(|id| self.game.players()[id.index()].conceded)
    }

    /// Judges a Claim as of the time from which it counts. An error is the reason why it was rejected.
    pub fn claim(
        &mut self,
        player: PlayerTag,
        cards: CardGroup,
        at: u64,
    ) -> Result<ClaimResult, String> {
        let seat = self.id_of(player).map(|id| &self.seats[id.index()]);
        if seat.is_some_and(|seat| seat.guesses.opens_at(GUESSES) > at) {
            return Err(ClaimResult::TOO_FAST.into());
        }
        // A Claim that has lost a race is told so, whatever else stands in its way.
        if cards.iter().all(|&card| self.game.board().slot_of(card).is_some()) {
            if self.clock.pause.is_some() {
                return Err("the deal is paused".into());
            }
            if self.clock.match_time(at) < self.locked_until(player) {
                return Err(Rejection::PlayerCannotClaim.to_string());
            }
        }
        self.judge(player, cards, at)
    }

    fn judge(
        &mut self,
        player: PlayerTag,
        cards: CardGroup,
        at: u64,
    ) -> Result<ClaimResult, String> {
        let id = self.id_of(player).ok_or_else(|| Rejection::UnknownPlayer.to_string())?;
        self.advance_to(at);
        let (outcome, reason) = match self.game.claim(id, cards) {
            ClaimOutcome::Valid(_) => (ClaimVerdict::Valid, None),
            ClaimOutcome::Invalid { flaw, .. } => {
                let seat = &mut self.seats[id.index()];
                // Where the cards lie face down, the rules have a wait of their own.
                if !self.game.rules().variant.is_face_down() {
                    seat.guesses.take(GUESSES, at);
                }
                seat.wrong_claims += 1;
                (ClaimVerdict::Invalid, Some(flaw.to_string()))
            }
            ClaimOutcome::TooLate => (ClaimVerdict::TooLate, None),
            ClaimOutcome::Rejected(rejection) => return Err(rejection.to_string()),
        };
        let at_ms = millis(self.game.now());
        if outcome == ClaimVerdict::Valid {
            self.set_times.push(at_ms);
        }
        let result = ClaimResult {
            player_id: Some(player),
            card_ids: cards.into(),
            outcome,
            reason,
            claim_seq: None,
            at_ms,
            lost_by_ms: (outcome == ClaimVerdict::TooLate)
                .then(|| self.lost_by(cards, at))
                .flatten(),
        };
        self.has_news |= outcome != ClaimVerdict::TooLate;
        self.start.moves.extend(result.as_move());
        Ok(result)
    }

    /// How long before a late Claim the Set was taken that it lost to.
    fn lost_by(&self, cards: CardGroup, at: u64) -> Option<u32> {
        let mut sets = self.game.claimed_sets().iter();
        let winner = sets.rposition(|set| set.cards.iter().any(|card| cards.contains(card)))?;
        Some(at.saturating_sub(self.clock.origin + u64::from(self.set_times[winner])) as u32)
    }

    /// Notes a late Claim, and returns whether it is the player's first since the latest Set. Only
    /// the first is a lost race, which the other players are told of.
    pub fn is_newly_late(&mut self, player: PlayerTag) -> bool {
        let taken = self.game.claimed_sets().len();
        let seat = self.id_of(player).map(|id| &mut self.seats[id.index()]);
        seat.is_some_and(|seat| std::mem::replace(&mut seat.late_after, taken) != taken)
    }

    /// Takes a player out, if they are in. Returns what to tell everyone.
    pub fn concede(&mut self, player: PlayerTag, at: u64) -> Option<ServerMessage> {
        let id = self.id_of(player).filter(|_| self.is_playing(player, at))?;
        let concession = Move { at_ms: millis(self.game.now()), player_id: player, card_ids: None };
        self.game.concede(id);
        self.start.moves.push(concession);
        self.has_news = true;
        Some(ServerMessage::Conceded(concession))
    }

    /// Takes a player out whose seat has been given up.
    pub fn unseat(&mut self, player: PlayerTag, how: Departure, at: u64) -> Option<ServerMessage> {
        let (id, concession) = (self.id_of(player)?, self.concede(player, at)?);
        self.seats[id.index()].departure = Some(how);
        Some(concession)
    }

    /// Takes a player out who has made too many wrong Claims.
    pub fn stop_guesser(&mut self, player: PlayerTag, at: u64) -> Option<ServerMessage> {
        let wrong_claims = self.seats[self.id_of(player)?.index()].wrong_claims;
        let most =
            if self.game.rules().variant.is_face_down() { MAX_LOOKS } else { MAX_WRONG_CLAIMS };
        (wrong_claims >= most).then(|| self.concede(player, at))?
    }

    /// Lets the time pass. Returns the state if it has changed since it was last returned.
    /// The end waits for `grace_ms`, in which a Claim that was made in time can still arrive.
    pub fn take_news(&mut self, now: u64, grace_ms: u32) -> Option<RoundState> {
        self.has_news |= self.clock.end_pause(now);
        if self.time_up_at().is_some_and(|time_up| time_up + u64::from(grace_ms) <= now) {
            self.advance_to(now);
        }
        std::mem::take(&mut self.has_news).then(|| self.state(now))
    }

    /// If the deal is over, its result as far as the rules decide it.
    pub fn result(&self) -> Option<RoundEnd> {
        let end = self.game.end()?;
        let winners = end.winners.iter().map(|id| self.start.players[id.index()].player_id);
        let is_secret = self.start.kind == MatchKind::Daily;
        Some(RoundEnd {
            scores: self.each(|player| Some(player.score)),
            winners: winners.collect(),
            reason: end.reason,
            duration_ms: millis(self.game.now()),
            seed: (!is_secret).then_some(Seed(self.seed)),
            dealt: if is_secret { self.game.deck().dealt().into() } else { Vec::new() },
            daily: None,
            ratings: PerPlayer::default(),
            unrated: None,
        })
    }

    /// Keeps the whole result, for those who join later.
    pub fn finish(&mut self, end: RoundEnd) {
        self.end = Some(end);
    }

    fn id_of(&self, player: PlayerTag) -> Option<PlayerId> {
        self.start.players.iter().position(|it| it.player_id == player).map(|it| PlayerId(it as u8))
    }

    fn advance_to(&mut self, at: u64) {
        self.game.advance_to(self.clock.match_time(at));
    }

    fn each(&self, value: impl Fn(&Player) -> Option<u32>) -> PerPlayer<u32> {
        let players = self.start.players.iter().zip(self.game.players());
        players
            .filter_map(|(identity, player)| Some((identity.player_id, value(player)?)))
            .collect()
    }

    fn state(&self, now: u64) -> RoundState {
        let clock_ms = match self.game.end() {
            Some(_) => millis(self.game.now()) as i32,
            None => self.clock.signed_ms(now),
        };
        let locked_until = |player: &Player| {
            let throttled = self.seats[player.id.index()].guesses.opens_at(GUESSES);
            let until = millis(self.locked_until(self.start.players[player.id.index()].player_id))
                .max(throttled.saturating_sub(self.clock.origin) as u32);
            (until as i32 > clock_ms.max(0)).then_some(until)
        };
        let pause = self.clock.pause.filter(|_| self.game.end().is_none());
        RoundState {
            board: self.game.board().slots().map(|slot| slot.card).collect(),
            scores: self.each(|player| Some(player.score)),
            deck_count: self.game.deck().cards_remaining() as u8,
            clock_ms,
            penalties: self.each(|player| Some(player.penalties).filter(|&it| it > 0)),
            deadlines_ms: self.each(|player| player.deadline.map(millis)),
            locks_ms: self.each(locked_until),
            paused_by: pause.map(|it| it.by),
            resuming: pause.is_some_and(|it| it.until.is_some()),
        }
    }
}
