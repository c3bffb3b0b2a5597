//! What a player's matches did to their rivals' ratings, so that the operator can take it back.

use serde::{Deserialize, Serialize};

use super::{Rating, Season};
use crate::{HostError, Key, ObjectStore, Write, stored::Versioned};

const PAGE_LENGTH: u32 = 50;

/// Some of a player's latest results. When all pages are full, the oldest is written over.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct ResultsPage {
    pub results: Vec<RivalsChange>,
}

/// What one match did to the rival's rating.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct RivalsChange {
    pub rival: String,
    pub millionths: i64,
    /// The rival's [`Rating::voids`] and season at the time.
    voids: u32,
    season: u32,
}

impl RivalsChange {
    pub(super) fn between(rival: &str, before: &Rating, after: &Rating) -> Self {
        Self {
            rival: rival.into(),
            millionths: after.rating_millionths - before.rating_millionths,
            voids: after.voids,
            season: after.season.number,
        }
    }

    /// Whether the rival's rating still holds this change, which a void or a new season would end.
    pub fn is_part_of(&self, rating: &Rating, season: Season) -> bool {
        (self.voids, self.season) == (rating.voids, season.number)
    }
}

impl ResultsPage {
    pub const COUNT: u32 = 20;

    pub fn entry(
        host: &mut impl ObjectStore,
        user_id: &str,
        page: u32,
    ) -> Result<Versioned<Self>, HostError> {
        Versioned::read(host, Key::of_user("results", &page.to_string(), user_id))
    }

    /// The write that adds a result to a player's pages. Their rating counts it.
    pub(super) fn add(
        host: &mut impl ObjectStore,
        user_id: &str,
        rating: &mut Rating,
        result: RivalsChange,
    ) -> Result<Write, HostError> {
        let mut entry = Self::entry(host, user_id, rating.results / PAGE_LENGTH % Self::COUNT)?;
        let is_begun = !rating.results.is_multiple_of(PAGE_LENGTH);
        let mut page = entry.value.take().filter(|_| is_begun).unwrap_or_default();
        page.results.push(result);
        rating.results += 1;
        Ok(entry.replaced_by(&page))
    }
}
