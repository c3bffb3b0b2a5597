//! How a match moves from lobby to deal and back, and when it closes.

use set3d_protocol::{CloseReason, DealId, MatchKind, SEAT_HOLD, ServerMessage};

use super::{
    Departure, IDLE_MS, Phase, Referee,
    ai_rivals::AiRival,
    members::Member,
    ranked,
    round::{DealtIn, Round},
};
use crate::{
    Host, MatchHandler, MatchHost, ObjectStore, daily::ActiveRun, rating::Rating,
    services::matchmaking::search_key,
};

const COUNTDOWN_MS: u64 = 3000;

/// How many deals one Ranked pairing plays, so that two accounts cannot trade wins without end.
const RANKED_DEALS: u32 = 3;

impl Referee {
    /// Applies what follows from a Tick (expired seats, a deal's end, phase changes) and broadcasts it.
    pub(super) fn settle(&mut self, host: &mut impl MatchHost) {
        if self.phase == Phase::Closed {
            return;
        }
        self.note_drops(host.host());
        self.give_up_seats(host);
        self.publish_round(host);
        if let Some(reason) = self.reason_to_close() {
            if let (CloseReason::NotEnoughPlayers, Some(dodger), false) =
                (reason, self.attendance.dodger(), self.terms.is_challenge)
            {
                self.strike(host.host(), dodger);
            }
            return self.close(host, reason);
        }
        if matches!(self.phase, Phase::Waiting | Phase::Countdown { .. }) {
            self.members.fill_seats();
            self.members.welcome(host, &mut self.outbox);
            self.follow_readiness(host);
        }
        if self.phase == Phase::Closed {
            return;
        }
        if std::mem::take(&mut self.lobby_changed) {
            self.publish_lobby(host);
        }
        self.send_pings(host);
    }

    /// Removes those who have left or stayed away too long. In a deal, each concedes.
    pub(super) fn give_up_seats(&mut self, host: &mut impl MatchHost) {
        let now = self.now;
        // A player's going overtakes no Claim that came before it.
        if self.members.has_expired_player(now) {
            self.release(host, u64::MAX);
        }
        while let Some(gone) = self.members.take_expired(now) {
            self.lobby_changed = true;
            let is_a_witness =
                |it: &Member| it.connection().is_some() && (it.tag.is_some() || self.is_room());
            let nobody_is_here = !self.members.iter().any(is_a_witness);
            // A Daily run waits for its player, with its clock running.
            let seat = gone.tag.filter(|_| self.run.is_none());
            let Some((round, tag)) = self.round_in_play().zip(seat) else { continue };
            // If every player has dropped, the server is probably at fault, so the match is void.
            if nobody_is_here && gone.departure == Departure::Dropped && round.is_playing(tag, now)
            {
                return self.close(host, CloseReason::Abandoned);
            }
            if let Some(message) = round.unseat(tag, gone.departure, now) {
                self.outbox.send(host, None, message);
            }
        }
    }

    fn publish_round(&mut self, host: &mut impl MatchHost) {
        let (now, wall_time, grace_ms) = (self.now, self.wall_time(), self.farthest_ms(None));
        let Some(round) = self.round.as_mut().filter(|_| self.phase == Phase::Playing) else {
            return;
        };
        while let Some(message) = round.ai_left_alone().and_then(|ai| round.concede(ai, now)) {
            self.outbox.send(host, None, message);
        }
        if let Some(state) = round.take_news(now, grace_ms) {
            self.outbox.send(host, None, ServerMessage::State(state));
        }
        let Some(mut end) = round.result() else { return };
        end.daily = self.run.as_ref().and_then(ActiveRun::result);
        if self.terms.kind == MatchKind::Ranked {
            // A player who is in neither `ratings` nor `unrated` is told that the server failed.
            ranked::rate(host.host(), round, &mut end, wall_time).ok();
            for member in self.members.iter_mut().filter(|it| it.tag.is_some()) {
                let rating = Rating::of(host.host(), &member.user_id, wall_time);
                member.rating = rating.ok().map(Into::into).or(member.rating);
            }
        }
        round.finish(end.clone());
        for user_id in self.round.iter().flat_map(Round::leavers) {
            self.strike(host.host(), user_id);
        }
        self.tell_the_absent(host.host());
        self.record_deal(host.host());
        self.outbox.send(host, None, ServerMessage::End(end));
        (self.phase, self.active_at, self.lobby_changed) = (Phase::Waiting, now, true);
    }

    fn reason_to_close(&self) -> Option<CloseReason> {
        let has_gone = |user_id: &String| {
            !self.attendance.is_yet_to_come(user_id) && self.members.of_user(user_id).is_none()
        };
        let is_withdrawn = self.terms.is_challenge && self.terms.users.iter().any(has_gone);
        match self.phase {
            _ if self.now < self.gathering_until && !is_withdrawn => None,
            _ if self.members.is_empty() => Some(CloseReason::Abandoned),
            Phase::Over { until } => (until <= self.now).then_some(CloseReason::Finished),
            _ if self.round.is_none() && self.is_short_of_players() => {
                Some(CloseReason::NotEnoughPlayers)
            }
            _ => (self.now >= self.active_at + IDLE_MS).then_some(CloseReason::Idle),
        }
    }

    /// Whether too few members are left. Only a room can gain new ones, so a room is never short.
    fn is_short_of_players(&self) -> bool {
        !self.is_room() && self.members.contestants() < self.fewest_players()
    }

    /// Whether a deal would have players enough, one of them a person, without those who are not ready.
    pub(super) fn has_enough_ready(&self) -> bool {
        let people = self.members.connected_players().filter(|player| player.ready).count();
        people > 0 && people + self.members.ais.len() >= self.fewest_players()
    }

    fn follow_readiness(&mut self, host: &mut impl MatchHost) {
        let is_awaited = |player: &Member| match player.connection() {
            Some(_) => !player.ready,
            // A rematch waits for a player who may not have seen the last result.
            None => self.round.is_some(),
        };
        let all_ready = !self.members.iter().filter(|it| it.tag.is_some()).any(is_awaited);
        self.starts_without_unready &= self.has_enough_ready();
        let may_deal = self.has_enough_ready() && (all_ready || self.starts_without_unready);
        let is_over =
            self.has_dealt_its_last() || (self.round.is_some() && self.is_short_of_players());
        let next = match self.phase {
            _ if is_over => Phase::Over { until: self.now + SEAT_HOLD.as_secs() * 1000 },
            _ if !may_deal || self.now < self.gathering_until => Phase::Waiting,
            Phase::Waiting if self.terms.daily.is_some() => self.deal(host),
            Phase::Waiting => Phase::Countdown { until: self.now + COUNTDOWN_MS },
            Phase::Countdown { until } if until <= self.now => self.deal(host),
            phase => phase,
        };
        self.lobby_changed |= std::mem::replace(&mut self.phase, next) != next;
    }

    fn deal(&mut self, host: &mut impl MatchHost) -> Phase {
        let number = self.round.as_ref().map_or(self.deals_before, Round::number) + 1;
        self.starts_without_unready = false;
        if self
            .members
            .guests
            .standings()
            .first()
            .is_some_and(|it| self.options.is_won_with(it.wins))
        {
            self.members.guests.reset_standings();
        }
        let players = self.members.deal_in();
        self.members.welcome(host, &mut self.outbox);
        let round = match (self.terms.daily, &players[..]) {
            (Some(day), [DealtIn { identity, user_id, .. }]) => {
                let wall_time = self.wall_time();
                let run = match ActiveRun::begin_or_resume(
                    host.host(),
                    user_id,
                    &identity.name,
                    day,
                    wall_time,
                ) {
                    Ok(Some(run)) => self.run.insert(run),
                    Ok(None) => return self.closed(host, CloseReason::Finished),
                    Err(error) => return self.closed(host, error.into()),
                };
                Round::deal(
                    number,
                    &self.terms,
                    players,
                    (run.seed, DealId(host.host().random())),
                    self.now,
                )
                .map(|it| it.resumed(run.age_ms(wall_time), run.moves()))
            }
            _ => {
                let randoms = (host.host().deal_seed(), DealId(host.host().random()));
                Round::deal(number, &self.terms, players, randoms, self.now)
            }
        };
        let Some(round) = round else { return Phase::Waiting };
        self.ais = AiRival::all_of(&round);
        for message in round.catch_up_messages(self.now) {
            self.outbox.send(host, None, message);
        }
        if self.terms.kind == MatchKind::Ranked && number == 1 {
            // The search has found its match, so the next starts narrow. If this fails, it soon lapses.
            self.terms
                .users
                .iter()
                .for_each(|user_id| _ = host.host().delete(&search_key(user_id)));
        }
        (self.round, self.active_at) = (Some(round), self.now);
        Phase::Playing
    }

    fn closed(&mut self, host: &mut impl MatchHost, reason: CloseReason) -> Phase {
        self.close(host, reason);
        Phase::Closed
    }

    fn fewest_players(&self) -> usize {
        if self.terms.kind == MatchKind::Daily { 1 } else { 2 }
    }

    fn has_dealt_its_last(&self) -> bool {
        let deals = self.round.as_ref().map_or(0, Round::number);
        match self.terms.kind {
            MatchKind::Ranked => deals >= RANKED_DEALS,
            MatchKind::Daily | MatchKind::Tournament => deals >= 1,
            MatchKind::Quick | MatchKind::Room => false,
        }
    }
}
