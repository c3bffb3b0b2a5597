//! The recent matches as CSV.

use set3d_protocol::daily::Day;
use set3d_session::online::text_cell;

use super::{MatchSummary, Stats};

/// It starts with the byte order mark by which spreadsheets know UTF-8.
const HEADER: &str = "\u{feff}ended_utc,mode,variant,preset,rival,level,outcome,score,best_rival_score,\
                      sets,misses,best_streak,duration_ms,mean_find_ms,aided\r\n";

impl Stats {
    /// A row for each match of the history, oldest first. Every number is whole, so that it reads
    /// the same in every locale.
    pub fn history_csv(&self) -> String {
        String::from_iter([HEADER.into()].into_iter().chain(self.matches().map(row)))
    }
}

fn row(it: &MatchSummary) -> String {
    let second = it.ended_at / 1000 % 86_400;
    let text = |text: &Option<String>| text.as_deref().map(text_cell).unwrap_or_default();
    let number = |number: Option<u32>| number.map(|it| it.to_string()).unwrap_or_default();
    let cells = [
        format!(
            "{} {:02}:{:02}:{:02}",
            Day::of(it.ended_at),
            second / 3600,
            second / 60 % 60,
            second % 60
        ),
        mode(it).to_lowercase(),
        it.variant.to_string(),
        text(&it.preset),
        text(&it.tier),
        number(it.level.as_ref().map(|level| level.number)),
        format!("{:?}", it.outcome).to_lowercase(),
        number(it.scores.first().copied()),
        number(it.scores.iter().skip(1).max().copied()),
        it.sets.to_string(),
        it.misses.to_string(),
        it.best_streak.to_string(),
        it.duration_ms.to_string(),
        number(it.mean_find_time().map(|time| time.as_millis() as u32)),
        u8::from(it.aided).to_string(),
    ];
    cells.join(",") + "\r\n"
}

fn mode(it: &MatchSummary) -> String {
    match (it.online, it.solo) {
        _ if it.is_daily => "daily".into(),
        (Some(kind), _) => format!("{kind:?}"),
        (_, Some(mode)) => format!("{mode:?}"),
        _ if it.level.is_some() => "campaign".into(),
        _ if it.is_race => "race".into(),
        _ if it.scores.len() > 1 => "ai".into(),
        _ => "solo".into(),
    }
}
