//! The Ranked ladder.

use bevy::prelude::*;
use set3d_protocol::nakama::http::Record;
use set3d_session::online::{Leaderboard, Request};

use super::{connection, problem};
use crate::{
    online::Connection,
    screens::{Menu, back, open},
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Ladder, page);
}

pub fn show(world: &mut World) {
    if let Some(mut connection) = world.get_resource_mut::<Connection>() {
        connection.ladder = None;
        connection.request(Request::Ladder);
        open(world, Menu::Ladder);
    }
}

fn page(world: &World) -> Widget {
    let ladder = |world: &World| connection(world).and_then(|it| it.ladder.clone());
    let note = |words: Words| text(words, Style::BODY.centered()).padding(0.0, GAP * 2.0);
    let list = rebuilt_on(
        move |world| ladder(world).is_some(),
        move |world| match ladder(world) {
            None => note("online.fetching".into()),
            Some(Err(problem)) => note(problem::words(&problem)),
            Some(Ok(ladder)) if ladder.top.is_empty() => note("online.empty_ladder".into()),
            Some(Ok(ladder)) => column(places(&ladder)).gap(4.0),
        },
    );
    dialog(
        *world.resource(),
        "online.ladder",
        440.0,
        [list],
        [primary_button("ui.back", back).with(AutoFocus)],
    )
}

/// The player's own place comes first if it would be out of sight.
fn places(Leaderboard { top, own }: &Leaderboard) -> impl Iterator<Item = Widget> {
    let pinned = own
        .iter()
        .filter(|own| own.rank > 5)
        .map(|own| place(own, true).node(|node| node.margin.bottom = px(GAP)));
    pinned.chain(
        top.iter().map(|it| place(it, own.as_ref().is_some_and(|own| own.owner_id == it.owner_id))),
    )
}

fn place(record: &Record, is_own: bool) -> Widget {
    let ink = if is_own { palette::GOLD } else { palette::TEXT };
    row([
        text(Words::verbatim(record.rank), Style::FIGURE.size(15.0).color(palette::SECONDARY_TEXT))
            .node(|node| node.min_width = px(28)),
        text(Words::verbatim(&record.username), Style::LABEL.size(15.0).color(ink)).grow(),
        text(Words::verbatim(record.score), Style::FIGURE.size(17.0).color(ink)),
    ])
    .padding(GAP * 2.0, 0.0)
    .height(40.0)
    .fill(palette::CONTROL, 12.0)
    .border(if is_own { palette::GOLD_PRESSED } else { palette::CONTROL })
    .readable(Words::pair(
        Words::verbatim(format!("{}. {}", record.rank, record.username)),
        Words::verbatim(record.score),
    ))
}
