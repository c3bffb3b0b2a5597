//! What the service asks over HTTP.

use set3d_protocol::{
    LADDER, RoomCode,
    daily::Day,
    nakama::http::Code,
    recovery::{HeldSeat, Recover, Recovery},
    rpc::{DailyStart, DailyStatus, FindRoom, RoomCreated, Rpc},
    social::{Browse, Challenge, ListContacts, ReadProfile, ReportName},
};
use set3d_session::online::{
    DailyStandings, Feed, Leaderboard, Problem, SocialNews, SocialRequest,
};

use crate::{Api, Error};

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

/// Creates a room or a tournament, and returns the id of its match.
pub async fn create(api: &Api, terms: &impl Rpc<Reply = RoomCreated>) -> Result<String, Problem> {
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

pub async fn challenge(api: &Api, challenge: &Challenge) -> Result<String, Problem> {
    let found = api.rpc(challenge).await.map_err(|error| match error.code() {
        Some(Code::FAILED_PRECONDITION) => Problem::MustWait,
        _ => error.meaning(Code::NOT_FOUND, Problem::Unavailable),
    });
    Ok(found?.match_id)
}

/// Returns what to tell the game, if anything.
pub async fn social(api: &Api, request: SocialRequest) -> Option<SocialNews> {
    let of_profile = |error: Error| error.meaning(Code::NOT_FOUND, Problem::NoSuchProfile);
    let contacts = async |change| {
        let listed = api.rpc(&ListContacts { change }).await;
        SocialNews::Contacts(
            listed.map_err(|it| it.meaning(Code::FAILED_PRECONDITION, Problem::ListFull)),
        )
    };
    Some(match request {
        SocialRequest::Follow(feed) => match feed? {
            Feed::Directory => SocialNews::Directory(api.rpc(&Browse {}).await.map_err(Into::into)),
            Feed::Contacts => contacts(None).await,
        },
        SocialRequest::Contacts(change) => contacts(change).await,
        SocialRequest::Profile(user_id) => {
            let profile = api.rpc(&ReadProfile { user_id: user_id.clone() }).await;
            SocialNews::Profile(user_id, profile.map_err(of_profile))
        }
        SocialRequest::Deal(deal) => {
            SocialNews::Deal(api.rpc(&deal).await.map(Box::new).map_err(of_profile))
        }
        SocialRequest::Report(about) => {
            SocialNews::Reported(api.rpc(&ReportName(about)).await.map(drop).map_err(Into::into))
        }
        // If this is lost, the challenge lapses.
        SocialRequest::Decline(decline) => return api.rpc(&decline).await.ok().and(None),
    })
}
