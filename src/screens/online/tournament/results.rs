//! A tournament's podium, and its results as a file.

use bevy::prelude::*;
use set3d_protocol::tournament::Entrant;
use set3d_session::online::results_csv;

use super::tournament;
use crate::{screens::csv_file, theme::prelude::*};

const FILE_NAME: &str = "set3d_tournament.csv";

/// Gold, silver and bronze, and the heights of their steps.
const STEPS: [(u32, f32); 3] = [(0xF5C451, 76.0), (0xC7D0D6, 56.0), (0xCD8A57, 40.0)];

/// The first three, the winner in the middle, at so many times the usual size.
pub fn podium(scale: f32) -> Widget {
    let first_three = |world: &World| {
        let placed = tournament(world).into_iter().flat_map(|it| it.standings());
        // Someone's leaving must not build the podium again.
        Vec::from_iter(
            placed.take(3).map(|(place, it)| (place, Entrant { away: false, ..it.clone() })),
        )
    };
    rebuilt_on(first_three, move |world| {
        let placed = first_three(world);
        let steps = [1, 0, 2]
            .into_iter()
            .filter_map(|index| placed.get(index))
            .map(|(place, it)| step(*place, it, scale));
        row(steps).gap(4.0).node(|node| node.align_items = AlignItems::End)
    })
}

fn step(place: usize, entrant: &Entrant, scale: f32) -> Widget {
    let (color, height) = STEPS[place.clamp(1, STEPS.len()) - 1];
    let (color, points) = (palette::hex(color), entrant.points);
    let points = Words::new(move |_, strings| {
        strings.format("tournament.point_count", &[("points", &points)])
    });
    let block = row([text(Words::verbatim(place), Style::ON_LIGHT.size(22.0 * scale))])
        .centered()
        .height(height * scale)
        .fill(color, 10.0);
    let person = column([
        avatar(&entrant.avatar, &entrant.name, color, 48.0 * scale),
        text(Words::verbatim(&entrant.name), Style::LABEL.size(15.0 * scale).centered()),
        text(points.clone(), Style::CAPTION.size(13.0 * scale)),
    ]);
    column([person.gap(2.0).centered().growing_after(0.3 * (4 - place.min(3)) as f32), block])
        .gap(6.0)
        .grow()
        .readable(Words::pair(Words::verbatim(format!("{place}. {}", entrant.name)), points))
}

pub fn export_buttons() -> Widget {
    csv_file::export_buttons(FILE_NAME, |world| {
        tournament(world).map(results_csv).unwrap_or_default()
    })
}
