//! Decides whether a Ranked deal counts, and rates it if it does.

use set3d_protocol::{RoundEnd, Unrated};

use super::round::Round;
use crate::{
    HostError, ObjectStore,
    rating::{self, Contestant},
    standing::Standing,
};

/// Fills in a result's `ratings`, or else its `unrated`. After an error it has neither.
pub(super) fn rate(
    host: &mut impl ObjectStore,
    round: &Round,
    end: &mut RoundEnd,
    now: u64,
) -> Result<(), HostError> {
    let Ok(players) = <[_; 2]>::try_from(Vec::from_iter(round.seats().map(|(it, _)| it))) else {
        return Ok(());
    };
    let standings =
        [Standing::of(host, &players[0].user_id)?, Standing::of(host, &players[1].user_id)?];
    end.unrated = if round.game().claimed_sets().is_empty() {
        Some(Unrated::NoSets)
    } else if players.iter().any(|it| !round.is_human(it.identity.player_id)) {
        Some(Unrated::Inhuman)
    } else {
        standings.iter().any(|it| it.is_banned).then_some(Unrated::Disallowed)
    };
    if end.unrated.is_none() {
        let sides = [0, 1].map(|side| Contestant {
            user_id: &players[side].user_id,
            name: standings[side].name.as_deref().unwrap_or(&players[side].own_name),
            is_winner: end.winners.contains(&players[side].identity.player_id),
        });
        let changes = players.iter().zip(rating::settle(host, &sides, now)?);
        end.ratings =
            changes.filter_map(|(it, change)| Some((it.identity.player_id, change?))).collect();
    }
    Ok(())
}
