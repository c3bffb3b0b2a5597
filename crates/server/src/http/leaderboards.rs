//! Reading leaderboards. Only the referee writes them.

use std::{collections::BTreeSet, sync::Arc};

use axum::{
    Json,
    extract::{Path, State},
};
use set3d_protocol::nakama::http::{Code, RecordList};

use super::{
    Failure, Reply,
    request::{Query, Signed},
};
use crate::{
    Shared,
    database::{LeaderboardReader, RankKey},
};

const MAX_LIMIT: u32 = 1000;
const MAX_OWNERS: usize = 10;

fn read<T>(
    shared: &Shared,
    board: &str,
    read: impl FnOnce(LeaderboardReader) -> rusqlite::Result<T>,
) -> Result<T, Failure> {
    let found = shared.database.read_board(board, read)?;
    found.ok_or_else(|| Failure::new(Code::NOT_FOUND, "Leaderboard not found."))
}

fn limit(query: &Query) -> Result<Option<u32>, Failure> {
    match query.parse("limit")? {
        limit @ (None | Some(1..=MAX_LIMIT)) => Ok(limit),
        Some(_) => Err(Failure::invalid("Invalid limit - limit must be between 1 and 1000.")),
    }
}

/// As in Nakama, a request with no limit gets one record, or none if it names owners.
pub async fn list(
    State(shared): State<Arc<Shared>>,
    _: Signed,
    Path(board): Path<String>,
    query: Query,
) -> Reply<RecordList> {
    let owners: BTreeSet<_> = query.all("owner_ids").chain(query.all("ownerIds")).collect();
    if owners.len() > MAX_OWNERS {
        return Err(Failure::invalid(format!("name at most {MAX_OWNERS} owners")));
    }
    let limit = limit(&query)?.unwrap_or(owners.is_empty().into());
    let from = query.parse("cursor")?.unwrap_or(RankKey::TOP);
    read(&shared, &board, |board| {
        let (records, next) = board.page(&from, limit)?;
        let mut owner_records = Vec::new();
        for owner in owners {
            if let Some(place) = board.place_of(owner)? {
                owner_records.extend(board.page(&place, 1)?.0);
            }
        }
        let next_cursor = next.filter(|_| limit > 0).map(|it| it.to_string()).unwrap_or_default();
        Ok(Json(RecordList {
            records,
            owner_records,
            next_cursor,
            rank_count: board.size()?.into(),
        }))
    })
}

/// A page with an owner's record as near its middle as the ends of the board allow.
pub async fn around(
    State(shared): State<Arc<Shared>>,
    _: Signed,
    Path((board, owner)): Path<(String, String)>,
    query: Query,
) -> Reply<RecordList> {
    let limit = limit(&query)?.unwrap_or(1);
    read(&shared, &board, |board| {
        let Some(place) = board.place_of(&owner)? else { return Ok(Json(RecordList::default())) };
        let size = board.size()?;
        let from_here_down = size - board.count_above(&place)?;
        let first =
            board.above(place, ((limit - 1) / 2).max(limit.saturating_sub(from_here_down)))?;
        let records = board.page(&first, limit)?.0;
        Ok(Json(RecordList { records, rank_count: size.into(), ..RecordList::default() }))
    })
}

pub async fn refuse(
    State(shared): State<Arc<Shared>>,
    _: Signed,
    Path(board): Path<String>,
) -> Failure {
    let refusal = || {
        Failure::new(
            Code::PERMISSION_DENIED,
            "Leaderboard only allows authoritative score submissions.",
        )
    };
    read(&shared, &board, |_| Ok(())).err().unwrap_or_else(refusal)
}
