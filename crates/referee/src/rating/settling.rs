//! Rates one match.

use set3d_protocol::RatingChange;
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use super::{Rating, ResultsPage, Season, results::RivalsChange};
use crate::{HostError, ObjectStore, Write, stored::retrying};

/// After this many recent matches between two players, another moves next to nothing.
const MOST_MEETINGS: u32 = 10;

/// One side of a Ranked match.
pub(crate) struct Contestant<'a> {
    pub user_id: &'a str,
    pub name: &'a str,
    pub is_winner: bool,
}

/// Stores both players' new ratings and their places on the ladder, in one step. Returns each
/// change that was stored.
pub(crate) fn settle(
    host: &mut impl ObjectStore,
    sides: &[Contestant; 2],
    now: u64,
) -> Result<[Option<RatingChange>; 2], HostError> {
    retrying(|| {
        let season = Season::current(host)?;
        let mut entries =
            [Rating::entry(host, sides[0].user_id)?, Rating::entry(host, sides[1].user_id)?];
        let before = entries.each_mut().map(|it| it.value.take().unwrap_or_default());
        let before = before.map(|it| it.aged(season, now));
        let mut after = rate(&before, sides, now);

        let mut writes = Vec::new();
        for (side, entry) in entries.into_iter().enumerate() {
            let (Contestant { user_id, name, .. }, rival) = (&sides[side], 1 - side);
            let result = RivalsChange::between(sides[rival].user_id, &before[rival], &after[rival]);
            writes.push(ResultsPage::add(host, user_id, &mut after[side], result)?);
            let score = after[side].place(user_id, name);
            writes.push(Write { score, ..entry.replaced_by(&after[side]) });
        }
        let is_stored = match host.write(&writes) {
            // The write fails if one player has deleted their account, so each is then stored separately.
            Err(HostError::Failed) => [&writes[..2], &writes[2..]].map(|it| host.write(it).is_ok()),
            result => result.map(|_| [true; 2])?,
        };
        let change =
            |side: usize| RatingChange { before: before[side].shown(), after: after[side].shown() };
        Ok([0, 1].map(|side| is_stored[side].then(|| change(side))))
    })
}

/// The ratings after a match. Each recent match between the same two halves its weight.
fn rate(before: &[Rating; 2], sides: &[Contestant; 2], now: u64) -> [Rating; 2] {
    let outcome = match (sides[0].is_winner, sides[1].is_winner) {
        (true, false) => Outcomes::WIN,
        (false, true) => Outcomes::LOSS,
        _ => Outcomes::DRAW,
    };
    let meetings = |side: usize| before[side].meetings_with(sides[1 - side].user_id, now);
    let meetings = meetings(0).max(meetings(1)).min(MOST_MEETINGS);
    let weight = 1.0 / f64::from(1_u32 << meetings);
    let in_full: [_; 2] =
        glicko2(&before[0].glicko(), &before[1].glicko(), &outcome, &Glicko2Config::new()).into();
    [0, 1].map(|side| {
        let (mut rating, old, new) = (before[side].clone(), before[side].glicko(), in_full[side]);
        let toward = |old: f64, new: f64| old + (new - old) * weight;
        if rating.history.is_empty() {
            rating.add_to_history();
        }
        rating.set(Glicko2Rating {
            rating: toward(old.rating, new.rating),
            deviation: toward(old.deviation, new.deviation),
            volatility: toward(old.volatility, new.volatility),
        });
        rating.meet(sides[1 - side].user_id, meetings + 1, now);
        rating.add_to_history();
        Rating { matches: rating.matches + 1, played_at: now, ..rating }
    })
}
