//! Leaderboards, and the Ranked ladder's page.

use bevy::prelude::*;
use set3d_protocol::{RankTier, social::Person};
use set3d_session::online::{Leaderboard, Place};

use super::{
    connection,
    player::shows_player,
    problem,
    rating::{emblem, own_rating},
};
use crate::{
    navigation::{Menu, Navigation, back},
    online::OnlineRequest,
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Ladder, page);
}

pub fn show_ladder(mut navigation: ResMut<Navigation>, mut commands: Commands) {
    commands.trigger(OnlineRequest::FetchLadder);
    navigation.open(Menu::Ladder);
}

fn page(form: Res<Form>) -> Widget {
    let is_here = |world: &World| connection(world).is_some_and(|it| it.ladder.is_some());
    let list =
        rebuilt_on(is_here, |world| match connection(world).and_then(|it| it.ladder.as_ref()) {
            None => note("online.fetching"),
            Some(Err(problem)) => note(problem::words(problem)),
            Some(Ok(ladder)) => {
                let score = |rating: i64| rating.to_string();
                column(near(ladder, score))
                    .children([top(ladder, "online.empty_ladder", score)])
                    .gap(GAP * 2.0)
            }
        });
    let greeting = |world: &World| connection(world)?.greeting().cloned();
    let own = rebuilt_on(greeting, move |world| column(greeting(world).as_ref().map(own_rating)));
    let width = if *form == Form::Tall { 440.0 } else { 800.0 };
    dialog(
        *form,
        "online.ladder",
        width,
        [side_by_side([own, list])],
        [button("ui.back", back).with(AutoFocus)],
    )
}

/// What stands in for a list.
pub fn note(words: impl Into<Words>) -> Widget {
    column([text(words, Style::BODY.size(15.0).color(palette::SECONDARY_TEXT).centered())])
        .padding(GAP, GAP * 2.0)
}

fn is_own(board: &Leaderboard, record: &Place) -> bool {
    board.own.as_ref().is_some_and(|own| own.owner_id == record.owner_id)
}

/// The top, running on to the places just after the player's own if that is among them.
pub fn top(board: &Leaderboard, if_empty: &'static str, score: fn(i64) -> String) -> Widget {
    if board.top.is_empty() {
        return note(if_empty);
    }
    let is_in_top = board.top.iter().any(|record| is_own(board, record));
    let records = board.top.iter().chain(board.around.iter().filter(|_| is_in_top));
    column(records.map(|record| place(record, is_own(board, record), score))).gap(2.0)
}

/// The places round the player's own, if the top does not reach it.
pub fn near(board: &Leaderboard, score: fn(i64) -> String) -> Option<Widget> {
    let places = board.around.iter().map(|record| place(record, is_own(board, record), score));
    let is_needed = board.around.iter().any(|record| is_own(board, record));
    is_needed.then(|| section("online.near", [column(places).gap(2.0)]))
}

fn place(record: &Place, is_own: bool, score: fn(i64) -> String) -> Widget {
    let (ink, score) =
        (if is_own { palette::GOLD } else { palette::TEXT }, Words::verbatim(score(record.score)));
    let rank =
        text(Words::verbatim(record.rank), Style::FIGURE.size(14.0).color(palette::SECONDARY_TEXT));
    let name = text(Words::verbatim(&record.name), Style::LABEL.size(15.0).color(ink).one_line());
    let tier = record.matches.map(|_| emblem(RankTier::of(record.score as i32), 18.0));
    let matches = record.matches.map(|count| {
        let words =
            Words::new(move |_, strings| strings.format("rank.matches", &[("count", &count)]));
        text(words, Style::CAPTION.size(12.0).one_line())
    });
    row([rank.node(|node| node.min_width = px(28))])
        .children(tier)
        .children([row([name]).grow().node(|node| node.overflow = Overflow::clip_x())])
        .children(matches)
        .children([text(score.clone(), Style::FIGURE.size(16.0).color(ink))])
        .padding(GAP * 1.5, 0.0)
        .height(32.0)
        .fill(palette::CONTROL, 10.0)
        .border(if is_own { palette::GOLD_PRESSED } else { palette::CONTROL })
        .readable(Words::pair(Words::verbatim(format!("{}. {}", record.rank, record.name)), score))
        .on_activate(shows_player(Person {
            user_id: record.owner_id.clone(),
            name: record.name.clone(),
        }))
}
