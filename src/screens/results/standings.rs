//! Who came where in a match, and the owner's figures.

use std::cmp::Reverse;

use bevy::prelude::*;
use set3d_rules::PlayerType;
use set3d_session::{MatchResult, Mode, PlayerSnapshot};

use crate::{
    play::{OWNER, Snapshot},
    screens::{hud::portrait, online, wording},
    theme::prelude::*,
};

pub fn in_order(players: &[PlayerSnapshot], result: &MatchResult) -> Vec<PlayerSnapshot> {
    let mut players = players.to_vec();
    players.sort_by_key(|it| {
        (!result.winners.contains(&it.id), it.conceded, Reverse(it.score), it.penalties)
    });
    players
}

/// A row for each player, the winner first.
pub fn standings(players: &[PlayerSnapshot], result: &MatchResult, form: Form) -> Widget {
    let padding = if form == Form::Short || players.len() > 4 { 2.0 } else { GAP };
    column(in_order(players, result).iter().map(|player| standing(player, result, padding)))
        .gap(4.0)
}

fn standing(player: &PlayerSnapshot, result: &MatchResult, padding: f32) -> Widget {
    let won = result.winners.contains(&player.id);
    let (sets, misses) = (player.tally.find_times.len(), player.tally.wrong_claims);
    let key = if player.conceded { "results.tally_conceded" } else { "results.tally" };
    let detail =
        Words::new(move |_, strings| strings.format(key, &[("sets", &sets), ("misses", &misses)]));
    let is_own = player.shown_as.is_some() && player.player_type == PlayerType::Human;
    let name =
        row([text(Words::verbatim(&player.name), Style::LABEL)]).children(is_own.then(online::you));
    row([
        portrait(player, 36.0),
        column([name, text(detail, Style::CAPTION)]).gap(0.0).grow(),
        text(
            Words::verbatim(player.score),
            Style::FIGURE.color(if won { palette::GOLD } else { palette::TEXT }),
        ),
    ])
    .gap(GAP * 1.5)
    .padding(GAP * 1.5, padding)
    .fill(palette::CONTROL, 12.0)
    .border(if won { palette::GOLD_PRESSED } else { palette::CONTROL })
    .readable(Words::pair(Words::verbatim(&player.name), Words::verbatim(player.score)))
}

/// The owner's time, finds and streak. Zen is not timed.
pub fn figures(snapshot: &Snapshot, result: &MatchResult) -> Widget {
    let (player, taken) = (snapshot.player(OWNER), snapshot.with_added_time(result.duration));
    let clock = Words::verbatim(wording::precise_clock(taken.as_millis() as u64));
    let (mean, fastest) =
        (player.tally.mean_find_time(), player.tally.find_times.iter().min().copied());
    let time = |time| Words::new(move |_, strings| wording::short_time(time, strings));
    row((snapshot.mode != Mode::ZEN).then(|| figure(clock, "results.time")))
        .children([
            figure(time(mean), "results.average"),
            figure(time(fastest), "results.fastest"),
            figure(Words::verbatim(player.tally.best_streak), "results.streak"),
        ])
        .gap(0.0)
}

/// The Sets of all of a Zen's Decks.
pub fn zen_total(snapshot: &Snapshot) -> Widget {
    let count = snapshot.player(OWNER).score;
    let words = Words::new(move |_, strings| strings.format("hud.sets", &[("count", &count)]));
    block(
        words.clone(),
        row([text(words, Style::FIGURE.size(36.0).color(palette::GOLD))]).centered(),
    )
}
