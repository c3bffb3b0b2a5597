//! The charts of the statistics screen.

use std::time::Duration;

use bevy::prelude::*;
use set3d_storage::save::{Stats, TierRecord};

use super::nothing_yet;
use crate::{data::Data, screens::wording, theme::prelude::*};

const MOST_BARS: usize = 30;
const CHART_HEIGHT: f32 = 88.0;

/// The mean find time of each recent match of the standard game.
pub fn find_times(stats: &Stats) -> Widget {
    let mut times: Vec<_> = stats
        .matches()
        .rev()
        .filter(|it| it.variant.is_standard())
        .filter_map(|it| it.mean_find_time())
        .take(MOST_BARS)
        .collect();
    times.reverse();
    let (Some(&best), Some(&latest)) = (times.iter().min(), times.last()) else {
        return nothing_yet("stats.no_find_times");
    };
    let count = times.len();
    let caption = Words::new(move |_, strings| {
        let time = |time: Duration| wording::short_time(Some(time), strings);
        strings.format(
            "stats.find_time_note",
            &[("count", &count), ("latest", &time(latest)), ("best", &time(best))],
        )
    });
    let chart = time_chart(&times, CHART_HEIGHT);
    block(caption.clone(), column([chart, text(caption, Style::CAPTION.size(12.0))]))
}

/// Wins, draws and losses against each tier that has been played, slowest first.
pub fn tier_records(stats: &Stats, data: &Data) -> Widget {
    let mut records: Vec<_> = stats.lifetime().tiers.into_iter().collect();
    records.sort_by_key(|(name, _)| {
        data.tiers.all().iter().position(|tier| tier.name == *name).unwrap_or(usize::MAX)
    });
    if records.is_empty() {
        return nothing_yet("stats.no_tiers");
    }
    let words = |(tier, TierRecord { won, drawn, lost }): &(String, TierRecord)| {
        let key = if *drawn == 0 { "stats.record" } else { "stats.record_with_draws" };
        let record = data.strings.format(key, &[("won", won), ("drawn", drawn), ("lost", lost)]);
        (Words::verbatim(data.strings.tier_name(tier)), Words::verbatim(record))
    };
    let rows = records.iter().map(|entry @ (_, record)| {
        let parts = [
            (record.won, palette::GOLD),
            (record.drawn, palette::SECONDARY_TEXT),
            (record.lost, palette::CHART),
        ];
        let parts = parts.into_iter().filter(|&(count, _)| count > 0).map(|(count, color)| {
            Widget::default()
                .height(10.0)
                .fill(color, 3.0)
                .node(|node| node.flex_grow = count as f32)
        });
        let (name, tally) = words(entry);
        let tally = row([text(tally, Style::CAPTION.size(12.0).one_line())])
            .width(104.0)
            .node(|node| node.justify_content = JustifyContent::End);
        row([
            row([text(name, Style::BODY.size(14.0).one_line())]).width(72.0),
            row(parts).gap(2.0).grow(),
            tally,
        ])
    });
    block(Words::list(records.iter().map(words).collect()), column(rows).gap(4.0))
}
