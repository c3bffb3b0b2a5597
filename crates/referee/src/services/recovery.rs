//! What a player who was cut off can come back to.

use serde_json::value::RawValue;
use set3d_protocol::{
    MatchKind,
    recovery::{HeldSeat, Recovery},
};

use super::Caller;
use crate::{Host, HostError, daily, missed, standing::Standing};

/// The seat that a match has noted as held for a player.
pub(super) fn held_seat(host: &mut impl Host, standing: &Standing, now: u64) -> Option<HeldSeat> {
    standing.seat(now).filter(|seat| host.match_exists(&seat.match_id)).cloned()
}

pub(super) fn recover(
    host: &mut impl Host,
    Caller { user_id, now }: &Caller,
    remembered: Option<HeldSeat>,
) -> Result<Recovery<Box<RawValue>>, HostError> {
    let (standing, missed) = (Standing::of(host, user_id)?, missed::read(host, user_id)?);
    let seat = match (held_seat(host, &standing, *now), remembered) {
        (None, Some(seat)) if seat.kind == MatchKind::Daily => {
            let running = daily::report(host, user_id, *now)?.running;
            running.map(|day| HeldSeat { day: Some(day), ..seat })
        }
        (None, Some(lapsed)) if standing.was_in(&lapsed.match_id) => None,
        (None, Some(seat)) if seat.kind.outlasts_its_deals() || missed.is_none() => {
            host.match_exists(&seat.match_id).then_some(seat)
        }
        (held, _) => held,
    };
    Ok(Recovery { seat, missed })
}
