//! Reading leaderboards. Only the referee writes them.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Path, State},
};
use set3d_protocol::{
    LADDER,
    nakama::http::{Code, RecordList},
};

use super::{
    Failure, Reply,
    request::{Query, Signed},
};
use crate::Shared;

const MAX_LIMIT: u32 = 1000;
const MAX_OWNERS: usize = 100;

fn check_exists(board: &str) -> Result<(), Failure> {
    (board == LADDER)
        .then_some(())
        .ok_or_else(|| Failure::new(Code::NOT_FOUND, "Leaderboard not found."))
}

/// As in Nakama, a request with no limit gets one record, or none if it names owners.
pub async fn list(
    State(shared): State<Arc<Shared>>,
    _: Signed,
    Path(board): Path<String>,
    query: Query,
) -> Reply<RecordList> {
    check_exists(&board)?;
    let owners: Vec<_> =
        query.all("owner_ids").chain(query.all("ownerIds")).take(MAX_OWNERS).collect();
    let limit = match query.parse("limit")? {
        None => u32::from(owners.is_empty()),
        Some(limit @ 1..=MAX_LIMIT) => limit,
        Some(_) => {
            return Err(Failure::invalid("Invalid limit - limit must be between 1 and 1000."));
        }
    };
    let (database, skip) = (&shared.database, query.parse::<u32>("cursor")?.unwrap_or(0));
    let (count, end) = (database.count_records(&board)?, skip.saturating_add(limit));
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

pub async fn refuse(_: Signed, Path(board): Path<String>) -> Failure {
    let refusal = || {
        Failure::new(
            Code::PERMISSION_DENIED,
            "Leaderboard only allows authoritative score submissions.",
        )
    };
    check_exists(&board).err().unwrap_or_else(refusal)
}
