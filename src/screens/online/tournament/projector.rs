//! A tournament on the whole screen, to be read from across a room: how to join, and everyone's place.

use bevy::prelude::*;
use set3d_protocol::tournament::Entrant;

use super::{is_finished, results::podium, standings::whereabouts, status, title, tournament};
use crate::{
    navigation::back,
    screens::online::{invitation::room_link, room},
    theme::prelude::*,
};

pub fn page(form: Res<Form>) -> Widget {
    let is_wide = *form == Form::Wide;
    let (side, picture) = if is_wide { (330.0, 300.0) } else { (180.0, 150.0) };
    let invitation = rebuilt_on(room_link, move |world| {
        let Some((link, code)) = room_link(world).zip(room(world).and_then(|it| it.code())) else {
            return Widget::default();
        };
        column([
            qr_code(&link, picture).labelled("invitation.qr_code"),
            text(
                Words::verbatim(code),
                Style::HEADING
                    .size(if is_wide { 44.0 } else { 26.0 })
                    .spacing(4.0)
                    .color(palette::GOLD),
            ),
        ])
        .children(
            is_wide.then(|| text(Words::verbatim(&link), Style::CAPTION.size(16.0).centered())),
        )
        .centered()
    });
    let left = column([
        text(Words::new(title), Style::HEADING.size(if is_wide { 36.0 } else { 22.0 }).centered())
            .with(Role::Heading),
        text(
            Words::new(status),
            Style::LABEL.size(if is_wide { 18.0 } else { 13.0 }).color(palette::GOLD).centered(),
        )
        .with(Role::Status),
        invitation.shown_if(|world| !is_finished(world)),
        podium(if is_wide { 1.4 } else { 0.9 }).shown_if(is_finished),
        button("ui.back", back).with(AutoFocus),
    ]);
    let everyone = rebuilt_on(
        |world| tournament(world).map(|it| (it.entrants.clone(), it.phase)),
        move |world| everyone(world, is_wide),
    );
    let left = left.width(side).node(|node| node.justify_content = JustifyContent::SpaceBetween);
    let padding = if is_wide { GAP * 3.0 } else { GAP };
    let content = row([left, everyone.grow().node(|node| node.overflow = Overflow::clip())])
        .gap(padding)
        .padding(padding, padding);
    over_all(column([content
        .grow()
        .fill(palette::DIALOG, GAP * 3.0)
        .node(|node| (node.align_items, node.min_height) = (AlignItems::Stretch, px(0)))]))
}

/// All 64 fit without scrolling, and fewer are set larger.
fn everyone(world: &World, is_wide: bool) -> Widget {
    let placed = Vec::from_iter(tournament(world).into_iter().flat_map(|it| it.standings()));
    let (rows, height, size) = match placed.len() {
        _ if !is_wide => (16, 20.0, 12.0),
        ..=10 => (10, 58.0, 26.0),
        11..=32 => (16, 36.0, 18.0),
        _ => (22, 26.0, 15.0),
    };
    let line = |&(place, entrant): &(usize, &Entrant)| {
        let place = if entrant.deals > 0 { place.to_string() } else { String::new() };
        let name = row([text(Words::verbatim(&entrant.name), Style::LABEL.size(size).one_line())]);
        row([
            text(Words::verbatim(place), Style::FIGURE.size(size).color(palette::SECONDARY_TEXT))
                .width(size * 1.3),
            name.grow().node(|node| node.overflow = Overflow::clip_x()),
        ])
        .children(
            whereabouts(entrant, world)
                .map(|it| text(it, Style::CAPTION.size((size * 0.7).max(12.0)).one_line())),
        )
        .children([text(
            Words::verbatim(entrant.points),
            Style::FIGURE.size(size).color(palette::GOLD),
        )])
        .gap(size / 2.0)
        .padding(size / 2.0, 0.0)
        .height(height)
        .fill(palette::CONTROL, 8.0)
    };
    let columns = placed.chunks(rows).map(|chunk| column(chunk.iter().map(line)).gap(2.0).grow());
    row(columns).node(|node| node.align_items = AlignItems::Start)
}
