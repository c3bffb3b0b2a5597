//! A tournament's standings, as a list on its page.

use bevy::prelude::*;
use set3d_protocol::tournament::Entrant;

use super::{is_finished, tournament};
use crate::{
    screens::online::{
        is_host,
        lobby::{shows_member, standings_row, you},
        room,
    },
    theme::prelude::*,
};

/// Where an entrant is, if that is worth saying.
pub fn whereabouts(entrant: &Entrant, world: &World) -> Option<Words> {
    match entrant.table {
        _ if is_finished(world) && entrant.competes() => None,
        _ if entrant.away => Some("tournament.away".into()),
        Some(table) => Some(Words::new(move |_, strings| {
            strings.format("tournament.table", &[("table", &table)])
        })),
        None => entrant.watching.then(|| "tournament.watching".into()),
    }
}

pub fn list() -> Widget {
    let key = |world: &World| {
        (tournament(world).map(|it| (it.entrants.clone(), it.phase)), is_host(world))
    };
    let rows = rebuilt_on(key, |world| {
        let Some(state) = tournament(world) else { return Widget::default() };
        let placed = state.standings().map(|(place, it)| ((it.deals > 0).then_some(place), it));
        let watching = state.entrants.iter().filter(|it| !it.competes()).map(|it| (None, it));
        column(placed.chain(watching).map(|(place, it)| entrant_row(place, it, world))).gap(2.0)
    });
    let title = row([text("standings.title", Style::OVERLINE)]);
    let columns = ["tournament.points", "standings.sets"].map(Words::from);
    column([standings_row(Words::verbatim(""), title, columns, Style::CAPTION.size(12.0)), rows])
        .gap(4.0)
}

fn entrant_row(place: Option<usize>, entrant: &Entrant, world: &World) -> Widget {
    let is_own = room(world).is_some_and(|room| room.own_id() == entrant.member_id);
    let name = row([text(Words::verbatim(&entrant.name), Style::LABEL.size(15.0).one_line())])
        .children(is_own.then(you))
        .children(
            whereabouts(entrant, world).map(|it| text(it, Style::CAPTION.size(12.0).one_line())),
        );
    let figures = [entrant.points, entrant.sets]
        .map(|it| Words::verbatim(if entrant.competes() { it.to_string() } else { String::new() }));
    let label = Words::pair(Words::verbatim(&entrant.name), figures[0].clone());
    let place = Words::verbatim(place.map(|it| it.to_string()).unwrap_or_default());
    let line = standings_row(place, name, figures, Style::FIGURE.size(15.0));
    match is_host(world) && !is_own {
        true => cell(line.padding(GAP - 2.0, 0.0).grow(), label, shows_member(entrant.member_id)),
        false => line
            .height(if is_host(world) { TARGET } else { 32.0 })
            .fill(palette::CONTROL, 12.0)
            .readable(label),
    }
}
