//! Says plainly what went wrong online.

use set3d_protocol::CloseReason;
use set3d_session::online::Problem;

use crate::theme::prelude::*;

pub fn words(problem: &Problem) -> Words {
    let problem = problem.clone();
    Words::new(move |_, strings| sentence(&problem, strings))
}

pub fn sentence(problem: &Problem, strings: &LocalizationService) -> String {
    let key = match problem {
        Problem::Credentials(detail) => {
            return strings.format("problem.credentials", &[("detail", detail)]);
        }
        Problem::Unreachable => "problem.unreachable",
        Problem::Untrusted => "problem.untrusted",
        Problem::Incompatible => "problem.incompatible",
        Problem::WrongKey => "problem.wrong_key",
        Problem::Busy => "problem.busy",
        Problem::NoSuchLink => "problem.no_such_link",
        Problem::AccountGone => "problem.account_gone",
        Problem::SignInMissing => "problem.sign_in_missing",
        Problem::NewerCloudSave => "problem.newer_cloud_save",
        Problem::UnreadableCloudSave => "problem.unreadable_cloud_save",
        Problem::OversizedCloudSave => "problem.oversized_cloud_save",
        Problem::RunOver | Problem::Closed(CloseReason::Finished) => "problem.run_over",
        Problem::ServerFailed | Problem::Closed(CloseReason::ServerFailed) => {
            "problem.server_failed"
        }
        Problem::SeatHeld => "rejoin.title",
        Problem::Closed(CloseReason::Banned) => "problem.banned",
        Problem::NoSuchRoom => "problem.no_such_room",
        Problem::RoomLocked => "problem.room_locked",
        Problem::Closed(CloseReason::Removed) => "problem.removed",
        Problem::NoSuchProfile => "problem.no_such_profile",
        Problem::Unavailable => "problem.unavailable",
        Problem::Declined => "problem.declined",
        Problem::MustWait => "problem.must_wait",
        Problem::ListFull => "problem.list_full",
        Problem::RoomFull => "problem.room_full",
        Problem::MatchGone => "problem.match_gone",
        Problem::Closed(CloseReason::NotEnoughPlayers | CloseReason::Abandoned) => "problem.left",
        Problem::Closed(CloseReason::Idle) => "problem.idle",
        Problem::Closed(CloseReason::Replaced) => "problem.replaced",
        Problem::Closed(CloseReason::ServerStopping) => "problem.stopping",
    };
    strings.get(key).into()
}
