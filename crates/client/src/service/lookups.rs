//! What the service asks over HTTP.

use set3d_protocol::{
    LADDER, RoomCode, RoomTerms,
    daily::Day,
    nakama::http::Code,
    recovery::{HeldSeat, Recover, Recovery},
    rpc::{DailyStart, DailyStatus, FindRoom},
};
use set3d_session::online::{DailyStandings, Leaderboard, Problem};

use crate::Api;

const LADDER_LENGTH: usize = 20;
const DAILY_LENGTH: usize = 10;

pub async fn ladder(api: &Api) -> Result<Leaderboard, Problem> {
    Ok(api.leaderboard(LADDER, LADDER_LENGTH).await?)
}

pub async fn daily(api: &Api) -> Result<Box<DailyStandings>, Problem> {
    let report = api.rpc(&DailyStatus {}).await?;
    let [today, yesterday] = [report.today, report.today.before()].map(Day::board);
    let (today, yesterday) = tokio::try_join!(
        api.leaderboard(&today, DAILY_LENGTH),
        api.leaderboard(&yesterday, DAILY_LENGTH)
    )?;
    Ok(DailyStandings { report, today, yesterday }.into())
}

pub async fn recovery(api: &Api, seat: Option<HeldSeat>) -> Result<Box<Recovery>, Problem> {
    Ok(api.rpc(&Recover { seat }).await?.into())
}

/// Creates a room and returns the id of its match.
pub async fn create_room(api: &Api, terms: &RoomTerms) -> Result<String, Problem> {
    Ok(api.rpc(terms).await?.match_id)
}

pub async fn find_room(api: &Api, code: RoomCode) -> Result<String, Problem> {
    let found = api.rpc(&FindRoom { code }).await;
    Ok(found.map_err(|error| error.meaning(Code::NOT_FOUND, Problem::NoSuchRoom))?.match_id)
}

pub async fn start_daily(api: &Api, day: Day) -> Result<String, Problem> {
    let found = api.rpc(&DailyStart { day: Some(day) }).await;
    Ok(found.map_err(|error| error.meaning(Code::FAILED_PRECONDITION, Problem::RunOver))?.match_id)
}
