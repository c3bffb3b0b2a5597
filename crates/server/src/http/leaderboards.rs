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
use crate::Shared;

const MAX_LIMIT: u32 = 1000;
/// Ranking an owner takes time in proportion to the board.
const MAX_OWNERS: usize = 10;

/// How many records a board has.
fn size(shared: &Shared, board: &str) -> Result<u32, Failure> {
    shared
        .database
        .count_records(board)?
        .ok_or_else(|| Failure::new(Code::NOT_FOUND, "Leaderboard not found."))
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
    let count = size(&shared, &board)?;
    let owners: BTreeSet<_> = query.all("owner_ids").chain(query.all("ownerIds")).collect();
    if owners.len() > MAX_OWNERS {
        return Err(Failure::invalid(format!("name at most {MAX_OWNERS} owners")));
    }
    let limit = limit(&query)?.unwrap_or(owners.is_empty().into());
    let (database, skip) = (&shared.database, query.parse::<u32>("cursor")?.unwrap_or(0));
    let end = skip.saturating_add(limit);
    let mut list = RecordList {
        records: database.records(&board, skip, limit)?,
        next_cursor: if limit > 0 && end < count { end.to_string() } else { String::new() },
        rank_count: count.into(),
        owner_records: Vec::new(),
    };
    for owner in owners {
        if let Some(above) = database.records_above(&board, owner)? {
            list.owner_records.extend(
                database.records(&board, above, 1)?.into_iter().filter(|it| it.owner_id == owner),
            );
        }
    }
    Ok(Json(list))
}

/// A page with an owner's record as near its middle as the ends of the board allow.
pub async fn around(
    State(shared): State<Arc<Shared>>,
    _: Signed,
    Path((board, owner)): Path<(String, String)>,
    query: Query,
) -> Reply<RecordList> {
    let (count, limit) = (size(&shared, &board)?, limit(&query)?.unwrap_or(1));
    let Some(above) = shared.database.records_above(&board, &owner)? else {
        return Ok(Json(RecordList::default()));
    };
    let skip = above.saturating_sub((limit - 1) / 2).min(count.saturating_sub(limit));
    Ok(Json(RecordList {
        records: shared.database.records(&board, skip, limit)?,
        rank_count: count.into(),
        ..RecordList::default()
    }))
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
    size(&shared, &board).err().unwrap_or_else(refusal)
}
