//! What each command does to a session, and what follows from it.

use set3d_rules::{CardGroup, ClaimOutcome, PlayerId, Rejection};

use super::GameSession;
use crate::{GameCommand, MatchEvent, TimedCommand, seat_state::note_set, shared_device::Effect};

impl GameSession {
    /// Applies and records a command. Returns whether it had any effect.
    pub(super) fn play(&mut self, player: PlayerId, command: GameCommand) -> bool {
        let played = self.apply(player, command).is_some();
        if played {
            let at_ms = self.game.now().as_millis() as u64;
            self.commands.push(TimedCommand(at_ms, player, command));
            if let Some(ai) = &mut self.seats[player.index()].ai {
                ai.skip_replayed_step(self.game.now(), command);
            }
        }
        self.settle();
        played
    }

    fn apply(&mut self, player: PlayerId, command: GameCommand) -> Option<()> {
        let standing = self.game.players().get(player.index())?;
        if self.game.end().is_some() || standing.conceded {
            return None;
        }
        if self.shared.is_some() {
            return self.apply_shared(player, command);
        }
        let can_claim = standing.can_claim(self.game.now());
        let seat = &mut self.seats[player.index()];
        match command {
            GameCommand::RequestHint if can_claim && self.setup.mode.has_hints() => {
                self.events.push_back(seat.show_hint(player, self.game.sets())?);
                self.aided = true;
            }
            GameCommand::Concede => self.game.concede(player),
            _ => {
                let may_select = |card| can_claim && self.game.board().slot_of(card).is_some();
                let (event, claim) =
                    seat.pick(player, command, self.setup.rules.variant, may_select)?;
                self.events.push_back(event);
                claim.into_iter().for_each(|cards| _ = self.claim(player, cards));
            }
        }
        Some(())
    }

    fn apply_shared(&mut self, player: PlayerId, command: GameCommand) -> Option<()> {
        if command == GameCommand::Concede {
            self.game.call_off();
            return Some(());
        }
        match self.shared.as_mut()?.apply(player, command, &self.game)? {
            Effect::Announce(event) => {
                if command == GameCommand::BeginTurn {
                    self.find_clock.restart(self.game.now());
                }
                if matches!(command, GameCommand::SelectCard(_)) {
                    self.seats.iter_mut().for_each(|seat| seat.last_miss = None);
                }
                self.events.push_back(event);
            }
            Effect::Claim(claimer, cards) => {
                let failed = matches!(self.claim(claimer, cards), ClaimOutcome::Invalid { .. });
                self.shared.as_mut()?.release(claimer, failed, &self.game);
            }
        }
        Some(())
    }

    /// Ends the call or turn of a player whose time has run out.
    pub(super) fn time_out(&mut self, player: PlayerId) {
        let Some(shared) = &mut self.shared else { return };
        let failed = shared.punishes_timeouts()
            && !self.game.players()[player.index()].is_out(self.game.now());
        let penalty = failed.then(|| self.game.penalise(player)).flatten();
        if failed {
            self.seats[player.index()].missed(None);
        }
        shared.release(player, failed, &self.game);
        if self.game.end().is_none() || failed {
            self.events.push_back(MatchEvent::TimedOut { player, penalty });
        }
    }

    fn claim(&mut self, player: PlayerId, cards: CardGroup) -> ClaimOutcome {
        let board = self.game.board().clone();
        let outcome = self.game.claim(player, cards);
        match outcome {
            ClaimOutcome::Valid(change) => {
                let now = self.game.now();
                let find_time = self.find_clock.take(player, cards, board.cards(), now);
                self.seats[player.index()].guesses.note_set();
                let streak = note_set(&mut self.seats, player, find_time);
                let is_on_board = |card| self.game.board().slot_of(card).is_some();
                for seat in &mut self.seats {
                    seat.forget_what_has_gone(is_on_board, self.game.sets());
                }
                self.taken_at.push(now);
                self.events.push_back(MatchEvent::SetClaimed { player, cards, streak });
                self.events.extend(change.refilled.then_some(MatchEvent::BoardRefilled));
                self.announce_expansion(change.extra_cards.into());
            }
            ClaimOutcome::Invalid { flaw, penalty } => {
                let seat = &mut self.seats[player.index()];
                seat.missed(Some(cards));
                // The guess limit does not apply to an AI. Pass & Play and Memory have waits of their own.
                let has_own_wait = self.shared.is_some() || self.setup.rules.variant.is_face_down();
                if seat.ai.is_none() && !has_own_wait {
                    seat.guesses.note_wrong_claim(self.game.now());
                }
                self.events.push_back(MatchEvent::InvalidClaim { player, cards, flaw, penalty });
            }
            ClaimOutcome::Rejected(Rejection::Unplayable(why)) => {
                self.events.push_back(MatchEvent::UnplayableClaim { player, why })
            }
            // These cannot happen: a selection holds only distinct Board cards, of a player who may claim.
            ClaimOutcome::TooLate | ClaimOutcome::Rejected(_) => {}
        }
        outcome
    }

    pub(super) fn announce_expansion(&mut self, cards: usize) {
        self.events.extend((cards > 0).then_some(MatchEvent::BoardExpanded { cards }));
    }

    /// Updates the seats after any change: announces who is out, and plans each AI's next move.
    pub(super) fn settle(&mut self) {
        let over = self.game.end().is_some();
        for (seat, player) in self.seats.iter_mut().zip(self.game.players()) {
            if over || player.is_out(self.game.now()) {
                seat.selection.clear();
                seat.hint = None;
                seat.ai = None;
                if !over && !std::mem::replace(&mut seat.announced_out, true) {
                    self.events.push_back(MatchEvent::PlayerOut { player: player.id });
                }
            } else if let Some(ai) = &mut seat.ai {
                if let Some(active) = ai.update_assist(&self.game) {
                    self.aided = true;
                    self.events.push_back(MatchEvent::AssistChanged { ai: player.id, active });
                }
                ai.think(&self.game, self.find_clock.board_readable_at(), &seat.selection);
            }
        }
        if over && !std::mem::replace(&mut self.announced_end, true) {
            self.events.push_back(MatchEvent::MatchEnded);
        }
    }
}
