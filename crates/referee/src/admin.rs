//! What a server's operator can do while it runs. Any command but a season can safely be repeated.

use serde::Deserialize;
use set3d_protocol::{
    LADDER, Name,
    nakama::http::{Code, Refusal},
};

use crate::{
    HostError, ObjectStore, Score, Write, daily,
    rating::{Rating, ResultsPage, Season},
    reports::{self, Report},
    standing::Standing,
    stored::retrying,
};

/// How many of each leaderboard's places [`Command::List`] shows, and how many are searched for a name.
const LISTED: u32 = 20;
const SEARCHED: u32 = 1000;

/// What the operator's commands need beyond storage.
pub trait AdminHost: ObjectStore {
    /// Whether there is an account with this id.
    fn has_user(&mut self, user_id: &str) -> Result<bool, HostError>;

    /// A leaderboard's best scores.
    fn top_scores(&mut self, board: &str, count: u32) -> Result<Vec<Score>, HostError>;

    /// A user's score on a leaderboard.
    fn score_of(&mut self, board: &str, user_id: &str) -> Result<Option<Score>, HostError>;

    /// Takes a user off a leaderboard.
    fn delete_score(&mut self, board: &str, user_id: &str) -> Result<(), HostError>;

    /// Takes everyone off the ladder.
    fn clear_ladder(&mut self) -> Result<(), HostError>;
}

/// A `player` is an account's id, or a name that only one account has on the leaderboards.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "the variants explain their fields")]
pub enum Command {
    /// Lists the top of the ladder and of the latest Daily Challenge, with the accounts' ids.
    List {},
    /// Describes a player, with the ids of their latest rivals.
    Show { player: String },
    /// Keeps a player out of all matches, and takes them off the leaderboards.
    Ban { player: String },
    /// Lets a player back in, and back on the leaderboards.
    Unban { player: String },
    /// Shows this name in place of the player's own. An empty one lets them choose again.
    Rename { player: String, name: String },
    /// Takes back a player's rated matches of this season from their rivals, and resets their rating.
    Void { player: String },
    /// Lists the names that players have reported. A ban or a new name closes a report.
    Reports {},
    /// Closes the reports about a player.
    Dismiss { player: String },
    /// Empties the ladder, and takes each rating half way back to a newcomer's.
    Season {},
}

/// Carries a command out, and returns what to tell the operator, line by line.
pub fn run(host: &mut impl AdminHost, now: u64, command: Command) -> Result<Vec<String>, Refusal> {
    let line = match command {
        Command::List {} => return Ok(list(host)?),
        Command::Reports {} => {
            let line = |Report { about, reporters }| {
                format!("{}\t{}\t{}", reporters.len(), about.user_id, about.name)
            };
            return Ok(reports::list(host)?.into_iter().map(line).collect());
        }
        Command::Dismiss { player } => {
            // The account may have been deleted since it was reported.
            let is_reported = reports::list(host)?.iter().any(|it| it.about.user_id == player);
            let user_id = if is_reported { player } else { find(host, &player)? };
            reports::dismiss(host, &user_id)?;
            format!("{user_id} has no open reports")
        }
        Command::Show { player } => {
            let user_id = find(host, &player)?;
            return Ok(show(host, &user_id, now)?);
        }
        Command::Ban { player } => {
            let user_id = find(host, &player)?;
            ban(host, &user_id)?;
            reports::dismiss(host, &user_id)?;
            format!("{user_id} is banned")
        }
        Command::Unban { player } => {
            let user_id = find(host, &player)?;
            unban(host, &user_id)?;
            format!("{user_id} is not banned")
        }
        Command::Rename { player, name } => {
            let (user_id, name) = (find(host, &player)?, Name::new(&name));
            rename(host, &user_id, &name)?;
            reports::dismiss(host, &user_id)?;
            match name.is_empty() {
                true => format!("{user_id} chooses their own name"),
                false => format!("{user_id} is shown as {name}"),
            }
        }
        Command::Void { player } => {
            let user_id = find(host, &player)?;
            format!("{user_id} starts again; matches taken back: {}", void(host, &user_id)?)
        }
        Command::Season {} => format!("season {} has begun", start_season(host)?),
    };
    Ok(vec![line])
}

fn boards(host: &mut impl AdminHost) -> Result<Vec<String>, HostError> {
    let mut boards = daily::boards(host)?;
    boards.insert(0, LADDER.into());
    Ok(boards)
}

fn find(host: &mut impl AdminHost, player: &str) -> Result<String, Refusal> {
    let player = player.trim();
    if host.has_user(player)? {
        return Ok(player.into());
    }
    let mut found = Vec::<String>::new();
    for board in boards(host)? {
        for Score { owner, name, .. } in host.top_scores(&board, SEARCHED)? {
            if name == player && !found.contains(&owner) {
                found.push(owner);
            }
        }
    }
    match &found[..] {
        [only] => Ok(only.clone()),
        [] => Err(Refusal::new(
            Code::NOT_FOUND,
            "no account has that id, and nobody on a leaderboard has that name",
        )),
        _ => Err(Refusal::new(
            Code::INVALID_ARGUMENT,
            format!("several players have that name; give one of these ids: {}", found.join(" ")),
        )),
    }
}

fn scores_of(host: &mut impl AdminHost, user_id: &str) -> Result<Vec<Score>, HostError> {
    let mut scores = Vec::new();
    for board in boards(host)? {
        scores.extend(host.score_of(&board, user_id)?);
    }
    Ok(scores)
}

fn describe(Score { board, owner, name, score, .. }: &Score) -> String {
    format!("{board}\t{score}\t{owner}\t{name}")
}

fn list(host: &mut impl AdminHost) -> Result<Vec<String>, HostError> {
    let mut lines = Vec::new();
    for board in boards(host)?.iter().take(2) {
        lines.extend(host.top_scores(board, LISTED)?.iter().map(describe));
    }
    Ok(lines)
}

fn show(host: &mut impl AdminHost, user_id: &str, now: u64) -> Result<Vec<String>, HostError> {
    let (rating, standing) = (Rating::of(host, user_id, now)?, Standing::of(host, user_id)?);
    let state = if standing.is_banned { "banned" } else { "not banned" };
    let (shown, matches) = (rating.shown(), rating.matches);
    let mut lines = vec![format!("{user_id}: rating {shown}, rated matches {matches}, {state}")];
    lines.extend(scores_of(host, user_id)?.iter().map(describe));
    lines.extend(rating.latest_rivals().map(|rival| format!("rival\t{rival}")));
    Ok(lines)
}

/// Puts a score on its leaderboard, if its owner's standing allows it. A host posts scores only
/// along with an object, so the standing is written again.
fn post(host: &mut impl AdminHost, score: &Score) -> Result<(), HostError> {
    retrying(|| {
        let mut entry = Standing::entry(host, &score.owner)?;
        let standing = entry.value.take().unwrap_or_default();
        entry.store_with_score(host, &standing, standing.allow(score.clone()))
    })
}

fn ban(host: &mut impl AdminHost, user_id: &str) -> Result<(), HostError> {
    Standing::update(host, user_id, &|standing| standing.is_banned = true)?;
    for score in scores_of(host, user_id)? {
        Standing::update(host, user_id, &|standing| standing.hidden_scores.push(score.clone()))?;
        host.delete_score(&score.board, user_id)?;
    }
    Ok(())
}

fn unban(host: &mut impl AdminHost, user_id: &str) -> Result<(), HostError> {
    Standing::update(host, user_id, &|standing| standing.is_banned = false)?;
    let (rating, season) = (Rating::entry(host, user_id)?.value, Season::current(host)?);
    let rating = rating.filter(|it| it.season == season);
    for hidden in Standing::of(host, user_id)?.hidden_scores {
        // A void or a new season can have changed the rating meanwhile.
        let score = match hidden.board == LADDER {
            true => rating.as_ref().and_then(|it| it.place(user_id, &hidden.name)),
            false => Some(hidden),
        };
        score.iter().try_for_each(|score| post(host, score))?;
    }
    Standing::update(host, user_id, &|standing| standing.hidden_scores.clear())
}

fn rename(host: &mut impl AdminHost, user_id: &str, name: &str) -> Result<(), HostError> {
    Standing::update(host, user_id, &|it| it.name = (!name.is_empty()).then(|| name.into()))?;
    scores_of(host, user_id)?.iter().try_for_each(|score| post(host, score))
}

/// Returns how many matches were taken back.
fn void(host: &mut impl AdminHost, user_id: &str) -> Result<u32, HostError> {
    let mut taken_back = 0;
    for page in 0..ResultsPage::COUNT {
        while let Some(matches) = retrying(|| repay_a_rival(host, user_id, page))? {
            taken_back += matches;
        }
    }
    retrying(|| {
        let mut entry = Rating::entry(host, user_id)?;
        let fresh = entry.value.take().unwrap_or_default().voided();
        entry.store(host, &fresh)
    })?;
    Standing::update(host, user_id, &|standing| standing.hidden_scores.clear())?;
    for score in scores_of(host, user_id)? {
        host.delete_score(&score.board, user_id)?;
    }
    Ok(taken_back)
}

/// Takes one rival's matches off a page and out of that rival's rating, in one step. Returns how
/// many the rating held, or `None` if the page is empty.
fn repay_a_rival(
    host: &mut impl AdminHost,
    user_id: &str,
    page: u32,
) -> Result<Option<u32>, HostError> {
    let mut entry = ResultsPage::entry(host, user_id, page)?;
    let mut page = entry.value.take().unwrap_or_default();
    let Some(rival) = page.results.first().map(|it| it.rival.clone()) else { return Ok(None) };
    let (mut theirs, season) = (Rating::entry(host, &rival)?, Season::current(host)?);
    let rating = theirs.value.take();
    let (mut matches, mut change) = (0, 0);
    for result in page.results.extract_if(.., |it| it.rival == rival) {
        if rating.as_ref().is_some_and(|rating| result.is_part_of(rating, season)) {
            (matches, change) = (matches + 1, change + result.millionths);
        }
    }
    let mut writes = vec![entry.replaced_by(&page)];
    if let Some(mut rating) = rating.filter(|_| matches > 0) {
        rating.take_back(matches, change);
        let score = host.score_of(LADDER, &rival)?.and_then(|old| rating.place(&rival, &old.name));
        writes.push(Write { score, ..theirs.replaced_by(&rating) });
    }
    host.write(&writes).map(|_| Some(matches))
}

/// Returns the new season's number.
fn start_season(host: &mut impl AdminHost) -> Result<u32, HostError> {
    let mut entry = Season::entry(host)?;
    let next = Season { number: entry.value.unwrap_or_default().number + 1 };
    // In this order, no match that ends meanwhile leaves an old rating on the new ladder.
    entry.store(host, &next)?;
    host.clear_ladder().map(|()| next.number)
}
