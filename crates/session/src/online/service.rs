//! The game's view of the network.

use set3d_protocol::{
    ClientMessage, CloseReason, DealId, Name, Queue, RoomCode, RoomTerms, ServerMessage,
    daily::{Day, Report},
    recovery::{HeldSeat, MissedDeal, Recovery},
    rpc::{Census, Greeting},
    social::{
        Challenge, ChallengeOffer, ContactChange, Contacts, Decline, Directory, Person, Profile,
        ReadDeal,
    },
    tournament::CreateTournament,
};

/// A connection to one server. Neither method ever waits. Dropping it leaves any match.
pub trait MultiplayerService: Send + Sync {
    /// Asks for something. While the connection is down, requests wait for it.
    fn request(&mut self, request: Request);

    /// Takes the oldest news item. News about a match or search that has been left is skipped.
    fn poll(&mut self) -> Option<News>;
}

/// What the game can ask for. Those up to `Leave` leave whatever match or search there was.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the variants explain their fields")]
pub enum Request {
    /// Looks for a match, and joins it.
    Search(Queue),
    /// Opens a room, and joins it.
    CreateRoom(RoomTerms),
    /// Opens a tournament, and joins it.
    CreateTournament(CreateTournament),
    /// Challenges a player, and waits for them in the match.
    Challenge(Challenge),
    /// Joins a listed room, or accepts a challenge, by its match's id.
    JoinMatch(String),
    /// Watches a live match.
    Watch(String),
    /// Joins the room or the tournament that has this code.
    JoinRoom(RoomCode),
    /// Begins or resumes this day's run of the Daily Challenge.
    PlayDaily(Day),
    /// Goes back to a seat that is being held.
    Rejoin(HeldSeat),
    /// Leaves the current match or search.
    Leave,
    /// Says something in the match. It arrives once, even across a lost connection.
    Say(ClientMessage),
    /// Sets how the player appears in the matches that follow.
    Introduce { name: Name, avatar: Name },
    /// Fetches the ladder.
    Ladder,
    /// Fetches the state of the Daily Challenge.
    Daily,
    /// Asks what there is to come back to, given the seat that this device remembers.
    Recover(Option<HeldSeat>),
    /// Says that a missed deal has been counted.
    SeenDeal(DealId),
    /// Asks about other players.
    Social(SocialRequest),
}

/// What the game can ask about other players.
#[derive(Clone, Debug, PartialEq)]
pub enum SocialRequest {
    /// Fetches a list now, and again every few seconds outside a match. `None` stops that.
    Follow(Option<Feed>),
    /// Fetches the contacts once, after any change to them.
    Contacts(Option<ContactChange>),
    /// Fetches the profile of the account with this id.
    Profile(String),
    /// Fetches one of a profile's deals.
    Deal(ReadDeal),
    /// Reports a name to the operator.
    Report(Person),
    /// Turns a challenge down.
    Decline(Decline),
}

/// A list that changes while it is looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feed {
    /// The open rooms and live matches.
    Directory,
    /// The contacts, and who of them is online.
    Contacts,
}

/// The answers to a [`SocialRequest`], and challenges.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "each answers the request of its name")]
pub enum SocialNews {
    Directory(Result<Directory, Problem>),
    Contacts(Result<Contacts, Problem>),
    Profile(String, Result<Profile, Problem>),
    Deal(Result<Box<MissedDeal>, Problem>),
    Reported(Result<(), Problem>),
    Challenged(ChallengeOffer),
}

impl Request {
    /// Whether it leaves the present match or search.
    pub fn moves_on(&self) -> bool {
        matches!(
            self,
            Self::Search(_)
                | Self::CreateRoom(_)
                | Self::CreateTournament(_)
                | Self::Challenge(_)
                | Self::JoinMatch(_)
                | Self::Watch(_)
                | Self::JoinRoom(_)
                | Self::PlayDaily(_)
                | Self::Rejoin(_)
                | Self::Leave
        )
    }
}

/// What the game is told.
#[derive(Clone, Debug, PartialEq)]
pub enum News {
    /// The server has answered, for the first time, on reconnecting, after a match, or with the
    /// wait that a Ranked search is sitting out.
    Connected(Greeting),
    /// The connection is lost and is being tried again.
    Reconnecting,
    /// The connection has been given up. No more news will come.
    Failed(Problem),
    /// The requested match or search was refused, or has ended.
    Refused(Problem),
    /// The match that was found closed before its first deal, and the search continues.
    SearchingAgain,
    /// The match of this id is being joined.
    Seated(String),
    /// How many are here. It comes whenever that changes, except during a match.
    Census(Census),
    /// The answer to [`Request::Recover`].
    Recovery(Result<Box<Recovery>, Problem>),
    /// A message from the match's referee.
    Match(ServerMessage),
    /// The answer to [`Request::Ladder`].
    Ladder(Result<Leaderboard, Problem>),
    /// The answer to [`Request::Daily`].
    Daily(Result<Box<DailyStandings>, Problem>),
    /// News of other players.
    Social(SocialNews),
}

/// The Daily Challenge as one player sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct DailyStandings {
    /// The player's streak, run and result.
    pub report: Report,
    /// Today's board.
    pub today: Leaderboard,
    /// Yesterday's board.
    pub yesterday: Leaderboard,
}

/// The top of a leaderboard, and the player's place on it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Leaderboard {
    /// The best, in order.
    pub top: Vec<Place>,
    /// The player's own place, if there is one.
    pub own: Option<Place>,
    /// The places around the player's own that are not in `top`, in order. It is empty near the top.
    pub around: Vec<Place>,
}

/// One line of a [`Leaderboard`].
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// From 1 for the best.
    pub rank: u64,
    /// The id of the account that holds it.
    pub owner_id: String,
    /// The name to show.
    pub name: Name,
    /// A rating, or milliseconds.
    pub score: i64,
    /// On the ladder, how many rated matches the player has played.
    pub matches: Option<u32>,
}

/// What went wrong, in the kinds that a player can tell apart.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Problem {
    #[error("the server does not answer")]
    Unreachable,
    #[error("the server's certificate is not trusted")]
    Untrusted,
    #[error("the server does not run this version of the game")]
    Incompatible,
    #[error("the server wants another server key")]
    WrongKey,
    #[error("the sign-in cannot be kept: {0}")]
    Credentials(String),
    #[error("the server is busy, or has had too many tries")]
    Busy,
    #[error("the server failed")]
    ServerFailed,
    #[error("no room has that code")]
    NoSuchRoom,
    #[error("that code is wrong, used or expired")]
    NoSuchLink,
    #[error("the account has been deleted")]
    AccountGone,
    #[error("this device's sign-in for the account is missing")]
    SignInMissing,
    #[error("the cloud save was written by a newer release")]
    NewerCloudSave,
    #[error("the cloud save cannot be read")]
    UnreadableCloudSave,
    #[error("the cloud save is larger than a server takes")]
    OversizedCloudSave,
    #[error("a seat in another match is being held")]
    SeatHeld,
    #[error("the run is over")]
    RunOver,
    #[error("the room is full")]
    RoomFull,
    #[error("the room is locked")]
    RoomLocked,
    #[error("there is no such profile")]
    NoSuchProfile,
    #[error("that player is not available")]
    Unavailable,
    #[error("the challenge was not taken up")]
    Declined,
    #[error("no match can be started yet")]
    MustWait,
    #[error("that list is full")]
    ListFull,
    #[error("the match is no longer there")]
    MatchGone,
    #[error("the match was closed: {0:?}")]
    Closed(CloseReason),
}
