//! Who is in a match: players, spectators, and those whose place is being held.

use set3d_protocol::{
    Allowance, Identity, JoinMetadata, LobbyPlayer, Name, PlayerTag, SEAT_HOLD, ServerMessage,
    nakama::socket::Presence,
};
use set3d_rules::Match;

use super::{Departure, outbox::SeqCounter, round_trip::RoundTrip};
use crate::{Connection, MatchHost, rating::Rating};

const MAX_SPECTATORS: usize = 16;

/// One account in a match.
#[derive(Debug)]
pub(super) struct Member {
    pub user_id: String,
    pub session_id: String,
    /// `None` for a spectator.
    pub tag: Option<PlayerTag>,
    pub prefers_watching: bool,
    pub ready: bool,
    pub rating: Option<ShownRating>,
    pub round_trip: RoundTrip,
    /// The time from which their latest message counts. No later one counts from before it.
    pub last_message_at: u64,
    /// Whether they have answered no ping since the latest deal ended.
    pub may_have_missed_the_end: bool,
    pub last_seq: Option<u64>,
    pub emotes: Allowance,
    /// How the member last disconnected. It is meaningless while they are connected.
    pub departure: Departure,
    /// Whether their socket has closed since the last Tick.
    has_just_dropped: bool,
    name: Name,
    avatar: Name,
    /// Their latest socket, whose last messages may be judged after it has gone.
    socket: Connection,
    /// When a disconnected member loses their place; `None` while they are connected.
    held_until: Option<u64>,
    /// The player id in the last welcome; the outer `None` means that this socket has had no welcome.
    welcomed_as: Option<Option<PlayerTag>>,
}

/// A rating as the lobby shows it.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShownRating {
    rating: i32,
    matches: u32,
    rivals_needed: u32,
}

impl From<Rating> for ShownRating {
    fn from(it: Rating) -> Self {
        Self { rating: it.shown(), matches: it.matches, rivals_needed: it.rivals_needed }
    }
}

impl Member {
    pub fn connection(&self) -> Option<Connection> {
        self.held_until.is_none().then_some(self.socket)
    }

    pub fn disconnect(&mut self, now: u64, how: Departure) {
        let hold = if how == Departure::Dropped { SEAT_HOLD.as_secs() * 1000 } else { 0 };
        (self.held_until, self.departure) = (Some(now + hold), how);
        self.has_just_dropped = how == Departure::Dropped;
    }

    fn identity(&self) -> Option<Identity> {
        Some(Identity {
            player_id: self.tag?,
            name: self.name.clone(),
            avatar: self.avatar.clone(),
        })
    }
}

/// The members, in the order they came.
#[derive(Debug, Default)]
pub(super) struct Members(Vec<Member>);

impl Members {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.0.iter_mut()
    }

    pub fn has_room_for(&self, user_id: &str, to_watch: bool) -> bool {
        let has_place = self.len() < Match::MAX_PLAYERS + MAX_SPECTATORS
            && (!to_watch || self.has_room_to_watch());
        has_place || self.0.iter().any(|member| member.user_id == user_id)
    }

    /// Whether another spectator fits. Spectators have their own limit, so they never keep players out.
    pub fn has_room_to_watch(&self) -> bool {
        self.0.iter().filter(|member| member.prefers_watching).count() < MAX_SPECTATORS
    }

    /// Whether this user has gone on purpose, and their place is still to be given up.
    pub fn has_left(&self, user_id: &str) -> bool {
        self.0.iter().any(|it| {
            it.user_id == user_id && it.connection().is_none() && it.departure == Departure::Left
        })
    }

    pub fn may_have_missed_the_end(&self, user_id: &str) -> bool {
        self.0.iter().any(|it| it.user_id == user_id && it.may_have_missed_the_end)
    }

    pub fn by_connection(&mut self, connection: Connection) -> Option<&mut Member> {
        self.0.iter_mut().find(|member| member.socket == connection)
    }

    pub fn session_id(&self, connection: Connection) -> Option<&str> {
        let member = self.0.iter().find(|member| member.socket == connection);
        member.map(|member| &*member.session_id)
    }

    pub fn connected_players(&self) -> impl Iterator<Item = &Member> {
        self.0.iter().filter(|member| member.tag.is_some() && member.connection().is_some())
    }

    /// Adds a member, or gives one a new socket. Returns the member and any socket that was replaced.
    pub fn connect(
        &mut self,
        connection: Connection,
        Presence { user_id, session_id, username }: Presence,
        metadata: JoinMetadata,
        may_watch: bool,
    ) -> (&mut Member, Option<Connection>) {
        if let Some(index) = self.0.iter().position(|member| member.user_id == user_id) {
            let member = &mut self.0[index];
            let replaced = member.connection();
            (member.socket, member.session_id) = (connection, session_id);
            (member.held_until, member.welcomed_as) = (None, None);
            (member.round_trip, member.has_just_dropped) = (RoundTrip::default(), false);
            return (member, replaced);
        }
        let member = self.0.push_mut(Member {
            user_id,
            session_id,
            tag: None,
            prefers_watching: may_watch && metadata.spectate == "true",
            ready: false,
            rating: None,
            round_trip: RoundTrip::default(),
            last_message_at: 0,
            may_have_missed_the_end: false,
            has_just_dropped: false,
            last_seq: None,
            emotes: Allowance::default(),
            departure: Departure::Dropped,
            name: if metadata.name.is_empty() { Name::new(&username) } else { metadata.name },
            avatar: metadata.avatar,
            socket: connection,
            held_until: None,
            welcomed_as: None,
        });
        (member, None)
    }

    /// Between deals, unseats the members who want to watch and seats those who are waiting to play.
    pub fn fill_seats(&mut self) {
        for member in self.0.iter_mut().filter(|member| member.prefers_watching) {
            (member.tag, member.ready) = (None, false);
        }
        for index in 0..self.0.len() {
            let member = &self.0[index];
            if member.tag.is_none() && !member.prefers_watching && member.connection().is_some() {
                let is_free = |&tag: &PlayerTag| self.0.iter().all(|it| it.tag != Some(tag));
                self.0[index].tag = PlayerTag::all().find(is_free);
            }
        }
    }

    /// Sends a welcome to each client that has not been told its current player id.
    pub fn welcome(&mut self, host: &mut impl MatchHost, outbox: &mut SeqCounter) {
        for member in self.0.iter_mut().filter(|member| member.welcomed_as != Some(member.tag)) {
            let Some(connection) = member.connection() else { continue };
            member.welcomed_as = Some(member.tag);
            let last_seq = member.last_seq.unwrap_or(0);
            outbox.send(
                host,
                Some(connection),
                ServerMessage::Welcome { player_id: member.tag, last_seq },
            );
        }
    }

    /// The players of a new deal, each with their user id. Whoever is away sits it out.
    pub fn deal_in(&mut self) -> Vec<(Identity, String)> {
        for member in &mut self.0 {
            member.tag = member.tag.filter(|_| member.connection().is_some());
            (member.ready, member.may_have_missed_the_end) = (false, false);
        }
        let seated =
            PlayerTag::all().filter_map(|tag| self.0.iter().find(|it| it.tag == Some(tag)));
        seated.filter_map(|member| Some((member.identity()?, member.user_id.clone()))).collect()
    }

    pub fn unready_all(&mut self) {
        self.0.iter_mut().for_each(|member| member.ready = false);
    }

    /// When a disconnected member loses their place. If every player is disconnected, dropped
    /// players' seats are all held until the last one expires.
    fn expiry(&self, member: &Member) -> Option<u64> {
        let own = member.held_until?;
        let is_cut_off = member.tag.is_some() && member.departure == Departure::Dropped;
        let players = self.0.iter().filter(|it| it.tag.is_some());
        let last =
            players.map(|it| it.held_until).try_fold(own, |last, until| Some(last.max(until?)));
        Some(last.filter(|_| is_cut_off).unwrap_or(own))
    }

    pub fn next_expiry(&self) -> Option<u64> {
        self.0.iter().filter_map(|member| self.expiry(member)).min()
    }

    pub fn next_ping(&self) -> Option<u64> {
        let connected = self.0.iter().filter(|member| member.connection().is_some());
        connected.map(|member| member.round_trip.ping_at).min()
    }

    /// A user whose socket has closed since the last Tick, and whether they may have missed a result.
    pub fn take_new_drop(&mut self) -> Option<(String, bool)> {
        let member = self.0.iter_mut().find(|member| member.has_just_dropped)?;
        member.has_just_dropped = false;
        Some((member.user_id.clone(), std::mem::take(&mut member.may_have_missed_the_end)))
    }

    /// Whether a player's place has run out.
    pub fn has_expired_player(&self, now: u64) -> bool {
        self.0
            .iter()
            .any(|it| it.tag.is_some() && self.expiry(it).is_some_and(|until| until <= now))
    }

    /// Removes the member whose place ran out first, if one has.
    pub fn take_expired(&mut self, now: u64) -> Option<Member> {
        let first = self.next_expiry().filter(|&until| until <= now)?;
        Some(self.0.remove(self.0.iter().position(|member| self.expiry(member) == Some(first))?))
    }

    /// The room's host: its creator if they are playing, and otherwise the longest-present player.
    pub fn host(&self, creator: &str) -> Option<PlayerTag> {
        let players = || self.0.iter().filter(|member| member.tag.is_some());
        players().find(|member| member.user_id == creator).or(players().next())?.tag
    }

    pub fn players(&self) -> Vec<LobbyPlayer> {
        let player = |member: &Member| {
            let connected = member.connection().is_some();
            Some(LobbyPlayer {
                identity: member.identity()?,
                ready: member.ready,
                connected,
                rating: member.rating.map(|it| it.rating),
                matches: member.rating.map(|it| it.matches),
                provisional: member.rating.is_some_and(|it| it.rivals_needed > 0),
                ping_ms: member.round_trip.shown_ms.filter(|_| connected),
            })
        };
        self.0.iter().filter_map(player).collect()
    }

    pub fn spectators(&self) -> u32 {
        self.0.iter().filter(|it| it.tag.is_none() && it.connection().is_some()).count() as u32
    }
}
