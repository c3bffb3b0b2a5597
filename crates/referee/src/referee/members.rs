//! Who is in a match: players, spectators, and those whose place is being held.

use set3d_protocol::{
    AiLevel, Allowance, Identity, JoinMetadata, MemberId, Name, PlayerTag, SEAT_HOLD,
    ServerMessage, Target, nakama::socket::Presence,
};
use set3d_rules::Match;

use super::{Departure, guests::Guests, outbox::SeqCounter, round::DealtIn, round_trip::RoundTrip};
use crate::{Connection, MatchHost, rating::Rating};

const MAX_SPECTATORS: usize = 16;

const AI_PICTURES: [&str; AiLevel::ALL.len()] = ["rabbit", "frog", "panda", "bear", "fox", "owl"];

/// One account in a match.
#[derive(Debug)]
pub(super) struct Member {
    pub id: MemberId,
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
    pub chat: Allowance,
    /// How the member last disconnected. It is meaningless while they are connected.
    pub departure: Departure,
    /// Whether their socket has closed since the last Tick.
    has_just_dropped: bool,
    /// The name that is shown, which tells twins apart.
    pub name: Name,
    /// The name that the player gave.
    pub own_name: Name,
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
    pub rating: i32,
    pub matches: u32,
    pub rivals_needed: u32,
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

    pub fn identity(&self) -> Option<Identity> {
        Some(Identity {
            player_id: self.tag?,
            name: self.name.clone(),
            avatar: self.avatar.clone(),
            ai: None,
        })
    }
}

/// A seat that the referee plays, until a person needs it.
#[derive(Debug)]
pub(super) struct AiMember {
    pub id: MemberId,
    pub identity: Identity,
}

#[derive(Debug, Default)]
pub(super) struct Members {
    /// In the order they came.
    people: Vec<Member>,
    pub ais: Vec<AiMember>,
    pub guests: Guests,
}

impl Members {
    /// How many are here to play.
    pub fn contestants(&self) -> usize {
        self.iter().filter(|member| !member.prefers_watching).count()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Member> {
        self.people.iter()
    }

    pub fn of_user(&self, user_id: &str) -> Option<&Member> {
        self.iter().find(|member| member.user_id == user_id)
    }

    /// The number of the person or AI that a host means.
    pub fn find(&self, target: Target) -> Option<MemberId> {
        let ais = self.ais.iter().map(|ai| (ai.id, Some(ai.identity.player_id)));
        let mut all = self.iter().map(|it| (it.id, it.tag)).chain(ais);
        let is_meant = |&(id, tag): &(MemberId, Option<PlayerTag>)| {
            target == Target::Member(id) || Some(target) == tag.map(Target::Player)
        };
        all.find(is_meant).map(|(id, _)| id)
    }

    pub fn is_empty(&self) -> bool {
        self.people.is_empty()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.people.iter_mut()
    }

    pub fn has_room_for(&self, user_id: &str, to_watch: bool) -> bool {
        let has_place = self.people.len() < Match::MAX_PLAYERS + MAX_SPECTATORS
            && (!to_watch || self.has_room_to_watch());
        has_place || self.of_user(user_id).is_some()
    }

    /// Whether another spectator fits. Spectators have their own limit, so they never keep players out.
    pub fn has_room_to_watch(&self) -> bool {
        self.people.iter().filter(|member| member.prefers_watching).count() < MAX_SPECTATORS
    }

    /// Whether this user has gone on purpose, and their place is still to be given up.
    pub fn has_left(&self, user_id: &str) -> bool {
        self.people.iter().any(|it| {
            it.user_id == user_id && it.connection().is_none() && it.departure == Departure::Left
        })
    }

    pub fn may_have_missed_the_end(&self, user_id: &str) -> bool {
        self.people.iter().any(|it| it.user_id == user_id && it.may_have_missed_the_end)
    }

    pub fn by_connection(&mut self, connection: Connection) -> Option<&mut Member> {
        self.people.iter_mut().find(|member| member.socket == connection)
    }

    pub fn session_id(&self, connection: Connection) -> Option<&str> {
        let member = self.people.iter().find(|member| member.socket == connection);
        member.map(|member| &*member.session_id)
    }

    pub fn connected_players(&self) -> impl Iterator<Item = &Member> {
        self.people.iter().filter(|member| member.tag.is_some() && member.connection().is_some())
    }

    /// Adds a member, or gives one a new socket. Returns the member and any socket that was replaced.
    pub fn connect(
        &mut self,
        connection: Connection,
        Presence { user_id, session_id, username }: Presence,
        metadata: JoinMetadata,
        may_watch: bool,
    ) -> (&mut Member, Option<Connection>) {
        if let Some(index) = self.people.iter().position(|member| member.user_id == user_id) {
            let member = &mut self.people[index];
            let replaced = member.connection();
            (member.socket, member.session_id) = (connection, session_id);
            (member.held_until, member.welcomed_as) = (None, None);
            (member.round_trip, member.has_just_dropped) = (RoundTrip::default(), false);
            return (member, replaced);
        }
        let is_to_watch = metadata.wants_to_watch();
        let own_name = if metadata.name.is_empty() { Name::new(&username) } else { metadata.name };
        let (id, name) = self.guests.arrive(&user_id, own_name.clone());
        let member = self.people.push_mut(Member {
            id,
            user_id,
            session_id,
            tag: None,
            prefers_watching: may_watch && is_to_watch,
            ready: false,
            rating: None,
            round_trip: RoundTrip::default(),
            last_message_at: 0,
            may_have_missed_the_end: false,
            has_just_dropped: false,
            last_seq: None,
            emotes: Allowance::default(),
            chat: Allowance::default(),
            departure: Departure::Dropped,
            name,
            own_name,
            avatar: metadata.avatar,
            socket: connection,
            held_until: None,
            welcomed_as: None,
        });
        (member, None)
    }

    /// Between deals, unseats the members who want to watch and seats those who are waiting to play.
    pub fn fill_seats(&mut self) {
        for member in self.people.iter_mut().filter(|member| member.prefers_watching) {
            (member.tag, member.ready) = (None, false);
        }
        for index in 0..self.people.len() {
            let member = &self.people[index];
            if member.tag.is_none() && !member.prefers_watching && member.connection().is_some() {
                if let (None, Some(last)) = (self.free_seat(), self.ais.last()) {
                    self.remove_ai(last.id);
                }
                self.people[index].tag = self.free_seat();
            }
        }
    }

    fn free_seat(&self) -> Option<PlayerTag> {
        PlayerTag::all().find(|&tag| self.find(Target::Player(tag)).is_none())
    }

    /// Seats an AI, if there is a free seat.
    pub fn add_ai(&mut self, level: AiLevel) -> Option<()> {
        let player_id = self.free_seat()?;
        let (id, name) = self.guests.arrive("", Name::new(&format!("{} AI", level.tier())));
        let identity = Identity {
            player_id,
            name,
            avatar: Name::new(AI_PICTURES[level as usize]),
            ai: Some(level),
        };
        self.ais.push(AiMember { id, identity });
        Some(())
    }

    pub fn remove_ai(&mut self, id: MemberId) {
        self.ais.retain(|ai| ai.id != id);
        self.guests.go(id);
    }

    /// Sends a welcome to each client that has not been told its current player id.
    pub fn welcome(&mut self, host: &mut impl MatchHost, outbox: &mut SeqCounter) {
        for member in self.people.iter_mut().filter(|member| member.welcomed_as != Some(member.tag))
        {
            let Some(connection) = member.connection() else { continue };
            member.welcomed_as = Some(member.tag);
            let last_seq = member.last_seq.unwrap_or(0);
            outbox.send(
                host,
                Some(connection),
                ServerMessage::Welcome { player_id: member.tag, last_seq, member_id: member.id },
            );
        }
    }

    /// The players of a new deal. Whoever is away or not ready sits it out, and goes to the back of
    /// the line for seats.
    pub fn deal_in(&mut self) -> Vec<DealtIn> {
        let sits_out =
            |it: &mut Member| it.tag.is_some() && (!it.ready || it.connection().is_none());
        let benched = Vec::from_iter(self.people.extract_if(.., sits_out));
        self.people.extend(benched.into_iter().map(|member| Member { tag: None, ..member }));
        for member in &mut self.people {
            (member.ready, member.may_have_missed_the_end) = (false, false);
        }
        let dealt_in = |tag| {
            let person = self.iter().find(|it| it.tag == Some(tag));
            let ai = || self.ais.iter().find(|it| it.identity.player_id == tag);
            let member_id = self.find(Target::Player(tag))?;
            let guest = self.guests.get(member_id)?;
            Some(DealtIn {
                identity: person
                    .and_then(Member::identity)
                    .or_else(|| Some(ai()?.identity.clone()))?,
                member_id,
                user_id: guest.user_id.clone(),
                own_name: person.map(|it| it.own_name.clone()).unwrap_or_default(),
                handicap_ms: guest.handicap_sec * 1000,
            })
        };
        PlayerTag::all().filter_map(dealt_in).collect()
    }

    pub fn unready_all(&mut self) {
        self.people.iter_mut().for_each(|member| member.ready = false);
    }

    /// When a disconnected member loses their place. If every player is disconnected, dropped
    /// players' seats are all held until the last one expires.
    fn expiry(&self, member: &Member) -> Option<u64> {
        let own = member.held_until?;
        let is_cut_off = member.tag.is_some() && member.departure == Departure::Dropped;
        let players = self.people.iter().filter(|it| it.tag.is_some());
        let last =
            players.map(|it| it.held_until).try_fold(own, |last, until| Some(last.max(until?)));
        Some(last.filter(|_| is_cut_off).unwrap_or(own))
    }

    pub fn next_expiry(&self) -> Option<u64> {
        self.people.iter().filter_map(|member| self.expiry(member)).min()
    }

    pub fn next_ping(&self) -> Option<u64> {
        let connected = self.people.iter().filter(|member| member.connection().is_some());
        connected.map(|member| member.round_trip.ping_at).min()
    }

    /// A user whose socket has closed since the last Tick, and whether they may have missed a result.
    pub fn take_new_drop(&mut self) -> Option<(String, bool)> {
        let member = self.people.iter_mut().find(|member| member.has_just_dropped)?;
        member.has_just_dropped = false;
        Some((member.user_id.clone(), std::mem::take(&mut member.may_have_missed_the_end)))
    }

    /// Whether a player's place has run out.
    pub fn has_expired_player(&self, now: u64) -> bool {
        self.people
            .iter()
            .any(|it| it.tag.is_some() && self.expiry(it).is_some_and(|until| until <= now))
    }

    /// Removes the member whose place ran out first, if one has.
    pub fn take_expired(&mut self, now: u64) -> Option<Member> {
        let first = self.next_expiry().filter(|&until| until <= now)?;
        let gone = self
            .people
            .remove(self.people.iter().position(|member| self.expiry(member) == Some(first))?);
        self.guests.go(gone.id);
        Some(gone)
    }
}
