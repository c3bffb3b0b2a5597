//! The evening's standings.

use bevy::prelude::*;
use set3d_protocol::{ClientMessage, EveningStanding};

use super::you;
use crate::{
    screens::{
        clipboard::copy_button,
        online::{directory::blank, is_host, lobby, room, says},
    },
    theme::prelude::*,
};

fn lines(world: &World) -> &[EveningStanding] {
    lobby(world).map_or(&[], |lobby| &lobby.standings)
}

/// Who has won the evening, once someone has.
pub fn champion() -> Widget {
    let words = Words::new(|world, strings| {
        let name = lobby(world).and_then(|it| it.champion()).map(|it| &it.name);
        name.map(|name| strings.format("standings.champion", &[("name", name)])).unwrap_or_default()
    });
    text(words, Style::LABEL.color(palette::GOLD).centered())
        .shown_if(|world| lobby(world).is_some_and(|it| it.champion().is_some()))
}

/// A place, a name that takes the spare room, and figures in columns.
pub fn standings_row(
    place: Words,
    name: Widget,
    figures: impl IntoIterator<Item = Words>,
    style: Style,
) -> Widget {
    let figure = |words| {
        row([text(words, style.one_line())])
            .width(44.0)
            .node(|node| node.justify_content = JustifyContent::End)
    };
    row([
        text(place, style.color(palette::SECONDARY_TEXT).one_line()).width(22.0),
        name.grow().node(|node| node.overflow = Overflow::clip_x()),
    ])
    .children(figures.into_iter().map(figure))
    .gap(4.0)
    .padding(GAP, 0.0)
}

fn line_in_words(place: usize, it: &EveningStanding, strings: &LocalizationService) -> String {
    strings.format(
        "standings.line",
        &[
            ("place", &place),
            ("name", &it.name),
            ("wins", &it.wins),
            ("sets", &it.sets),
            ("deals", &it.deals),
        ],
    )
}

pub fn standings() -> Widget {
    let table = rebuilt_on(
        |world| lines(world).to_vec(),
        |world| {
            let own = room(world).map(|room| room.own_id());
            let rows = (1..).zip(lines(world)).map(|(place, it)| {
                let name =
                    row([text(Words::verbatim(&it.name), Style::LABEL.size(15.0).one_line())]);
                let name = name.children((own == Some(it.member_id)).then(you));
                let (figures, spoken) =
                    ([it.wins, it.sets, it.deals].map(Words::verbatim), it.clone());
                standings_row(Words::verbatim(place), name, figures, Style::FIGURE.size(15.0))
                    .height(30.0)
                    .fill(palette::CONTROL, 10.0)
                    .readable(Words::new(move |_, strings| line_in_words(place, &spoken, strings)))
            });
            column(rows).gap(2.0)
        },
    );
    let title = text("standings.title", Style::OVERLINE);
    let columns = ["standings.wins", "standings.sets", "standings.deals"].map(Words::from);
    let as_text = Words::new(|world, strings| {
        Vec::from_iter((1..).zip(lines(world)).map(|(place, it)| line_in_words(place, it, strings)))
            .join("\n")
    });
    let buttons = [
        copy_button("standings.copy", as_text),
        button("standings.reset", says(ClientMessage::ResetStandings {})).shown_if(is_host),
    ];
    column([
        champion(),
        standings_row(Words::verbatim(""), row([title]), columns, Style::CAPTION.size(12.0)),
        table,
        row(buttons.map(Widget::grow)),
    ])
    .gap(4.0)
    .shown_if(|world| !lines(world).is_empty())
}

/// What stands where the standings will be.
pub fn placeholder() -> Widget {
    section("standings.title", [blank("standings.none")]).shown_if(|world| lines(world).is_empty())
}
