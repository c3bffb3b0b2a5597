//! Pass & Play: one selection for everyone, and who has the floor (the sole right to claim it).

use std::time::Duration;

use set3d_rules::{CardGroup, Match, PlayerId};

use crate::{
    Claiming, GameCommand, MatchEvent, REFILL_TIME, Turn,
    seat_state::{Selection, as_claim},
    snapshot::seconds_until,
};

/// How long a caller has to finish picking.
pub const CALL_TIME: Duration = Duration::from_secs(5);

/// How long a player whose Claim failed must wait before using their zone again.
pub const CALL_COOLDOWN: Duration = Duration::from_secs(5);

#[derive(Clone, Debug)]
pub(crate) struct SharedDevice {
    claiming: Claiming,
    pub selection: Selection,
    floor: Floor,
    /// For each player, when their zone works again.
    zone_opens_at: [Duration; Match::MAX_PLAYERS],
    /// When calls are accepted again after a Claim, so that a tap that just lost a race is not a new call.
    calls_open_at: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Floor {
    /// Anyone may tap their zone.
    Open,
    /// The device is on its way to this player, and the clocks are stopped.
    Passing(PlayerId),
    /// This player is picking, until this match time.
    Held(PlayerId, Duration),
}

/// What the session has to do about a command.
pub(crate) enum Effect {
    Announce(MatchEvent),
    Claim(PlayerId, CardGroup),
}

impl SharedDevice {
    pub fn new(claiming: Claiming) -> Self {
        Self {
            claiming,
            selection: Selection::new(),
            floor: if claiming == Claiming::TapZone {
                Floor::Open
            } else {
                Floor::Passing(PlayerId(0))
            },
            zone_opens_at: [Duration::ZERO; Match::MAX_PLAYERS],
            calls_open_at: Duration::ZERO,
        }
    }

    pub fn is_passing(&self) -> bool {
        matches!(self.floor, Floor::Passing(_))
    }

    pub fn turn(&self, now: Duration) -> Option<Turn> {
        match self.floor {
            Floor::Open => None,
            Floor::Passing(player) => Some(Turn { player, seconds_left: None }),
            Floor::Held(player, until) => {
                Some(Turn { player, seconds_left: Some(seconds_until(until, now)) })
            }
        }
    }

    /// Who has the floor, and when they lose it: at its limit, or when their own clock runs out.
    pub fn deadline(&self, game: &Match) -> Option<(PlayerId, Duration)> {
        let Floor::Held(player, until) = self.floor else { return None };
        Some((player, game.players()[player.index()].deadline.map_or(until, |out| out.min(until))))
    }

    pub fn zone_opens_at(&self, player: PlayerId) -> Duration {
        self.zone_opens_at[player.index()]
    }

    fn claim(&self, game: &Match) -> Option<CardGroup> {
        as_claim(&self.selection, game.rules().variant)
    }

    pub fn can_use_zone(&self, player: PlayerId, game: &Match) -> bool {
        let able = game.players().get(player.index()).is_some_and(|it| it.can_claim(game.now()));
        let in_time = self.claim(game).is_some() || game.now() >= self.calls_open_at;
        able && in_time && self.floor == Floor::Open && game.now() >= self.zone_opens_at(player)
    }

    /// Applies a command, or returns `None` if it cannot be played. The selection is shared, so
    /// `player` matters only for a tap on a zone.
    pub fn apply(
        &mut self,
        player: PlayerId,
        command: GameCommand,
        game: &Match,
    ) -> Option<Effect> {
        let (picker, may_pick) = match self.floor {
            Floor::Open => (player, true),
            Floor::Passing(next) => (next, false),
            Floor::Held(holder, _) => {
                (holder, game.players()[holder.index()].can_claim(game.now()))
            }
        };
        let is_face_down = game.rules().variant.is_face_down();
        let event = match (command, self.claiming) {
            // Cards that have been turned up stay up until there are three. Any press then turns them down.
            (GameCommand::DeselectCard(_) | GameCommand::ClearSelection, _) if is_face_down => {
                self.claim(game)?;
                self.selection.clear();
                MatchEvent::CardDeselected { player: picker }
            }
            (GameCommand::SelectCard(card), _) if may_pick && !self.selection.contains(&card) => {
                game.board()
                    .slot_of(card)
                    .filter(|_| is_face_down || self.claim(game).is_none())?;
                if self.claim(game).is_some() {
                    self.selection.clear();
                }
                self.selection.push(card);
                if let (Floor::Held(..), Some(cards)) = (self.floor, self.claim(game)) {
                    return Some(Effect::Claim(picker, cards));
                }
                MatchEvent::CardSelected { player: picker, count: self.selection.len() }
            }
            (GameCommand::DeselectCard(card), _) if self.selection.contains(&card) => {
                self.selection.retain(|selected| *selected != card);
                MatchEvent::CardDeselected { player: picker }
            }
            (GameCommand::ClearSelection, _) if !self.selection.is_empty() => {
                self.selection.clear();
                MatchEvent::CardDeselected { player: picker }
            }
            (GameCommand::ClaimSelected, Claiming::TapZone) if self.can_use_zone(player, game) => {
                if let Some(cards) = self.claim(game) {
                    return Some(Effect::Claim(player, cards));
                }
                self.floor = Floor::Held(player, game.now() + CALL_TIME);
                MatchEvent::SetCalled { player }
            }
            (GameCommand::BeginTurn, Claiming::Automatic { turn_sec }) if self.is_passing() => {
                self.floor =
                    Floor::Held(picker, game.now() + Duration::from_secs(turn_sec.get().into()));
                MatchEvent::TurnBegan { player: picker }
            }
            _ => return None,
        };
        Some(Effect::Announce(event))
    }

    /// Whether running out of time on the floor is a wrong Claim. A turn just ends.
    pub fn punishes_timeouts(&self) -> bool {
        self.claiming == Claiming::TapZone
    }

    /// Ends `player`'s go, and opens the floor or passes it on.
    pub fn release(&mut self, player: PlayerId, failed: bool, game: &Match) {
        self.selection.clear();
        if self.claiming == Claiming::TapZone {
            self.floor = Floor::Open;
            self.calls_open_at = game.now() + REFILL_TIME;
            if failed && !game.rules().variant.is_face_down() {
                self.zone_opens_at[player.index()] = game.now() + CALL_COOLDOWN;
            }
        } else {
            let in_order = game.players().iter().cycle().skip(player.index() + 1);
            let next = in_order.take(game.players().len()).find(|it| !it.is_out(game.now()));
            self.floor = next.map_or(Floor::Open, |next| Floor::Passing(next.id));
        }
    }
}
