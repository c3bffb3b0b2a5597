//! Glicko-2 ratings and the ladder. Each match is a rating period of its own.

mod results;
mod settling;

use serde::{Deserialize, Serialize};
use set3d_protocol::{LADDER, PLACEMENT_RIVALS};
use skillratings::glicko2::Glicko2Rating;

use crate::{HostError, Key, ObjectStore, Score, stored::Versioned};
pub(crate) use results::ResultsPage;
pub(crate) use settling::{Contestant, settle};

const MILLION: f64 = 1e6;
const DAY_MS: u64 = 86_400_000;

/// Rating points in one unit of Glicko-2's own scale, on which the volatility is given.
const GLICKO_SCALE: f64 = 173.7178;

/// The least deviation with which a rating begins a new season.
const SEASON_DEVIATION: f64 = 150.0;

const HISTORY_LENGTH: usize = 40;
const RIVALS_KEPT: usize = 16;

/// A player's Glicko-2 rating. It is stored in whole millionths, which every host's JSON carries
/// exactly and which rounds away the differences between their maths libraries.
///
/// Release 841968a stored only the first four members. Such a rating is on the ladder as it is.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Rating {
    rating_millionths: i64,
    deviation_millionths: i64,
    volatility_millionths: i64,
    pub matches: u32,
    /// How many new rivals it takes until the rating is on the ladder.
    #[serde(default)]
    pub rivals_needed: u32,
    /// The latest values, the oldest first.
    #[serde(default)]
    pub history: Vec<i32>,
    /// How many times the operator has voided the player's results.
    #[serde(default)]
    pub voids: u32,
    /// The season of its latest match.
    #[serde(default)]
    pub season: Season,
    /// The wall clock's time at its latest match; zero if that is not known.
    #[serde(default)]
    played_at: u64,
    /// The latest rivals, the most recent last.
    #[serde(default)]
    rivals: Vec<Rival>,
    /// How many results have been added to the player's [`ResultsPage`]s.
    #[serde(default)]
    results: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Rival {
    user_id: String,
    /// Their recent matches together, as of the latest. One is forgotten each day.
    meetings: u32,
    met_at: u64,
}

/// The ladder's season.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Season {
    pub number: u32,
}

impl Default for Season {
    fn default() -> Self {
        Self { number: 1 }
    }
}

impl Season {
    pub fn entry(host: &mut impl ObjectStore) -> Result<Versioned<Self>, HostError> {
        Versioned::read(host, Key::of_server("ratings", "season"))
    }

    pub fn current(host: &mut impl ObjectStore) -> Result<Self, HostError> {
        Ok(Self::entry(host)?.value.unwrap_or_default())
    }
}

impl Default for Rating {
    fn default() -> Self {
        let mut rating = Self {
            rating_millionths: 0,
            deviation_millionths: 0,
            volatility_millionths: 0,
            matches: 0,
            rivals_needed: PLACEMENT_RIVALS,
            history: Vec::new(),
            voids: 0,
            season: Season::default(),
            played_at: 0,
            rivals: Vec::new(),
            results: 0,
        };
        rating.set(Glicko2Rating::new());
        rating
    }
}

impl Rating {
    pub fn entry(host: &mut impl ObjectStore, user_id: &str) -> Result<Versioned<Self>, HostError> {
        Versioned::read(host, Key::of_user("ratings", LADDER, user_id))
    }

    /// A user's rating as it stands at this time.
    pub fn of(host: &mut impl ObjectStore, user_id: &str, now: u64) -> Result<Self, HostError> {
        let stored = Self::entry(host, user_id)?.value.unwrap_or_default();
        Ok(stored.aged(Season::current(host)?, now))
    }

    /// Each new season takes a rating half way back to a newcomer's, and each day without a match
    /// makes it less certain.
    fn aged(mut self, season: Season, now: u64) -> Self {
        let (mut glicko, newcomer) = (self.glicko(), Glicko2Rating::new());
        for _ in self.season.number..season.number {
            glicko.rating = (glicko.rating + newcomer.rating) / 2.0;
            glicko.deviation = glicko.deviation.max(SEASON_DEVIATION);
        }
        let days = if self.played_at == 0 { 0 } else { days_between(self.played_at, now) };
        let daily = glicko.volatility * GLICKO_SCALE;
        let variance = glicko.deviation * glicko.deviation + f64::from(days) * daily * daily;
        glicko.deviation = variance.sqrt().min(newcomer.deviation);
        self.set(glicko);
        Self { season, ..self }
    }

    fn set(&mut self, glicko: Glicko2Rating) {
        let millionths = |value: f64| (value * MILLION).round() as i64;
        self.rating_millionths = millionths(glicko.rating);
        self.deviation_millionths = millionths(glicko.deviation);
        self.volatility_millionths = millionths(glicko.volatility);
    }

    fn glicko(&self) -> Glicko2Rating {
        Glicko2Rating {
            rating: self.rating_millionths as f64 / MILLION,
            deviation: self.deviation_millionths as f64 / MILLION,
            volatility: self.volatility_millionths as f64 / MILLION,
        }
    }

    /// The rating as players see it.
    pub fn shown(&self) -> i32 {
        self.glicko().rating.round() as i32
    }

    pub fn deviation(&self) -> u32 {
        self.glicko().deviation.round() as u32
    }

    /// Its place on the ladder, unless it is provisional.
    pub fn place(&self, user_id: &str, name: &str) -> Option<Score> {
        (self.rivals_needed == 0).then(|| Score {
            board: LADDER.into(),
            owner: user_id.into(),
            name: name.into(),
            score: self.shown().max(0).unsigned_abs(),
            matches: Some(self.matches),
        })
    }

    /// The ids of the player's latest rivals, the most recent first.
    pub fn latest_rivals(&self) -> impl Iterator<Item = &str> {
        self.rivals.iter().rev().map(|rival| &*rival.user_id)
    }

    /// Takes back matches that had changed the rating by so many millionths in all.
    pub fn take_back(&mut self, matches: u32, change_millionths: i64) {
        self.rating_millionths -= change_millionths;
        self.matches = self.matches.saturating_sub(matches);
        self.add_to_history();
    }

    /// A newcomer's rating, in place of this one.
    pub fn voided(&self) -> Self {
        Self { voids: self.voids + 1, ..Self::default() }
    }

    fn add_to_history(&mut self) {
        self.history.push(self.shown());
        if self.history.len() > HISTORY_LENGTH {
            self.history.remove(0);
        }
    }

    /// How many recent matches the player has had with this rival.
    fn meetings_with(&self, user_id: &str, now: u64) -> u32 {
        let rival = self.rivals.iter().find(|it| it.user_id == user_id);
        rival.map_or(0, |it| it.meetings.saturating_sub(days_between(it.met_at, now)))
    }

    fn meet(&mut self, user_id: &str, meetings: u32, now: u64) {
        match self.rivals.iter().position(|it| it.user_id == user_id) {
            Some(known) => _ = self.rivals.remove(known),
            None => self.rivals_needed = self.rivals_needed.saturating_sub(1),
        }
        self.rivals.push(Rival { user_id: user_id.into(), meetings, met_at: now });
        if self.rivals.len() > RIVALS_KEPT {
            self.rivals.remove(0);
        }
    }
}

fn days_between(then: u64, now: u64) -> u32 {
    (now.saturating_sub(then) / DAY_MS) as u32
}
