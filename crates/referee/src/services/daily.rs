//! The Daily Challenge's RPCs.

use set3d_protocol::{
    MatchKind, Rate,
    daily::{self, Day, Report},
    nakama::http::{Code, Refusal},
    rpc::MatchFound,
};

use super::{Caller, limit};
use crate::{Host, Terms, daily::report};

const STARTS: Rate = Rate { burst: 10, every_ms: 3000 };

pub(super) fn status(host: &mut impl Host, caller: &Caller) -> Result<Report, Refusal> {
    Ok(report(host, &caller.user_id, caller.now)?)
}

pub(super) fn start(
    host: &mut impl Host,
    caller: &Caller,
    meant: Option<Day>,
) -> Result<MatchFound, Refusal> {
    let day =
        status(host, caller)?.playable().filter(|&day| meant.is_none_or(|meant| meant == day));
    let day =
        day.ok_or_else(|| Refusal::new(Code::FAILED_PRECONDITION, "that day's run is over"))?;
    limit(host, caller, "daily", STARTS)?;
    let (rules, users) = ((daily::PRESET, daily::rules()), vec![caller.user_id.clone()]);
    let terms =
        Terms { daily: Some(day), ..Terms::new(MatchKind::Daily, rules, caller.now, users) };
    Ok(MatchFound { match_id: host.create_match(&terms)? })
}
