//! What a match shows of itself: the lobby to its members, and its listing to everyone.

use set3d_protocol::{
    Lobby, LobbyPhase, LobbyPlayer, Name, ServerMessage, Watcher, social::Listing,
};

use super::{Phase, Referee, members::Member};
use crate::MatchHost;

impl Referee {
    pub(super) fn publish_lobby(&mut self, host: &mut impl MatchHost) {
        let lobby = self.lobby();
        let listing = self.listing(&lobby);
        if listing != self.listing {
            host.publish(listing.as_ref());
            self.listing = listing;
        }
        self.outbox.send(host, None, ServerMessage::Lobby(lobby));
    }

    /// Whether anyone may find this Quick or Ranked match and watch it.
    pub(super) fn is_live(&self) -> bool {
        self.terms.kind.is_matchmade() && self.phase == Phase::Playing && !self.has_hidden_player
    }

    fn listing(&self, lobby: &Lobby) -> Option<Listing> {
        let (names, host) = match self.room_host() {
            Some(host) if self.options.listed && !self.options.locked => {
                (vec![host.name.clone()], Some(host.user_id.clone()))
            }
            _ if self.is_live() => {
                (lobby.players.iter().map(|it| it.identity.name.clone()).collect(), None)
            }
            _ => return None,
        };
        Some(Listing {
            match_id: self.match_id.clone(),
            kind: self.terms.kind,
            names,
            host,
            players: lobby.players.len() as u8,
            variant: self.terms.rules.variant,
            playing: self.phase == Phase::Playing,
        })
    }

    fn lobby(&self) -> Lobby {
        let (phase, starts_in_ms) = match self.phase {
            Phase::Countdown { until } => (LobbyPhase::Countdown, Some((until - self.now) as u32)),
            Phase::Playing => (LobbyPhase::Playing, None),
            Phase::Waiting => (LobbyPhase::Waiting, None),
            Phase::Over { .. } | Phase::Closed => (LobbyPhase::Over, None),
        };
        let watching =
            self.members.iter().filter(|it| it.tag.is_none() && it.connection().is_some());
        let watchers = Vec::from_iter(watching.map(|it| Watcher {
            member_id: it.id,
            user_id: it.user_id.clone(),
            name: it.name.clone(),
            wants_seat: !it.prefers_watching,
        }));
        Lobby {
            kind: self.terms.kind,
            code: self.terms.code.clone(),
            preset: Name::new(&self.terms.preset),
            rules: self.terms.rules,
            phase,
            starts_in_ms,
            host: self.room_host().and_then(|it| it.tag),
            host_id: self.room_host().map(|it| it.id),
            players: self.lobby_players(),
            spectators: watchers.len() as u32,
            watchers,
            options: self.options,
            standings: self.members.guests.standings(),
        }
    }

    fn lobby_players(&self) -> Vec<LobbyPlayer> {
        let seated = |identity, member_id| LobbyPlayer {
            identity,
            member_id,
            user_id: String::new(),
            handicap_sec: self.members.guests.get(member_id).map_or(0, |it| it.handicap_sec),
            ready: true,
            connected: true,
            rating: None,
            matches: None,
            provisional: false,
            ping_ms: None,
        };
        let person = |member: &Member| {
            let connected = member.connection().is_some();
            Some(LobbyPlayer {
                user_id: member.user_id.clone(),
                ready: member.ready,
                connected,
                rating: member.rating.map(|it| it.rating),
                matches: member.rating.map(|it| it.matches),
                provisional: member.rating.is_some_and(|it| it.rivals_needed > 0),
                ping_ms: member.round_trip.shown_ms.filter(|_| connected),
                ..seated(member.identity()?, member.id)
            })
        };
        let ais = self.members.ais.iter().map(|ai| seated(ai.identity.clone(), ai.id));
        self.members.iter().filter_map(person).chain(ais).collect()
    }
}
