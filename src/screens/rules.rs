//! How to play.

use bevy::prelude::*;

use super::{Menu, back};
use crate::{phone::is_phone, theme::prelude::*};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Rules, page);
}

fn page(world: &World) -> Widget {
    let topics = [
        ("rules.set_title", "rules.set"),
        ("rules.tip_title", "rules.tip"),
        ("rules.match_title", "rules.match"),
        match is_phone(world) {
            true => ("rules.touch_title", "rules.touch"),
            false => ("rules.keys_title", "rules.keys"),
        },
    ];
    let body =
        topics.map(|(title, words)| section(title, [text(words, Style::BODY)]).readable(words));
    dialog(
        *world.resource(),
        "menu.rules",
        620.0,
        [column(body).gap(GAP * 2.0)],
        [primary_button("ui.back", back).with(AutoFocus)],
    )
}
