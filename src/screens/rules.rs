//! How to play.

use bevy::prelude::*;

use super::{Menu, Screen, back, variants::about, wording::about_variant};
use crate::{
    phone::is_phone,
    play::{Snapshot, start_tutorial},
    theme::prelude::*,
};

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
    let in_match = *world.resource::<State<Screen>>() == Screen::Match;
    let variant =
        in_match.then(|| world.resource::<Snapshot>().variant).filter(|it| !it.is_standard());
    let variant = variant.map(|variant| {
        let name = Words::new(move |_, strings| about_variant(variant, "", strings).to_uppercase());
        (name, about(move |_| variant, "_rules"))
    });
    let topics =
        variant.into_iter().chain(topics.map(|(title, words)| (title.into(), words.into())));
    let body = topics
        .map(|(title, words)| section(title, [text(words.clone(), Style::BODY)]).readable(words));
    let tutorial = (!in_match).then(|| button("menu.tutorial", start_tutorial));
    dialog(
        *world.resource(),
        "menu.rules",
        620.0,
        [column(body).gap(GAP * 2.0)],
        tutorial.into_iter().chain([primary_button("ui.back", back).with(AutoFocus)]),
    )
}
