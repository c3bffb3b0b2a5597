//! A dialog that leaves part of the table in sight, with three cards on it.

use bevy::prelude::*;

use crate::{navigation::Screen, table::Area, theme::prelude::*};

/// Puts a [`sheet`] beside the showcase, so that a change to the cards' look shows as it is made.
/// In a match the table is taken, and the sheet stands alone.
pub fn with_preview(form: Form, screen: Screen, sheet: Widget) -> Widget {
    let sheet = sheet.at_most_wide(460.0, if form == Form::Tall { 1.0 } else { 0.58 });
    if screen == Screen::Match {
        return over_all(column([sheet]).centered());
    }
    let cards = Widget::default()
        .with(Area::Showcase)
        .grow()
        .node(|node| node.align_self = AlignSelf::Stretch);
    let content = match form {
        Form::Tall => column([
            cards.node(|node| (node.min_height, node.max_height) = (percent(20), percent(36))),
            sheet.node(|node| node.min_height = px(0)),
        ]),
        _ => row([sheet, cards.node(|node| node.max_width = px(620))]).gap(form.margin() * 2.0),
    };
    over_all(content.centered())
}
