//! Changing the card keys.

use bevy::prelude::*;
use set3d_rules::Board;
use set3d_storage::save::KeyBinding;

use crate::{
    input::Rebinding,
    navigation::{Menu, back},
    saving::Preferences,
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Keys, page);
    app.add_systems(OnExit(Menu::Keys), |mut rebinding: ResMut<Rebinding>| rebinding.0 = None);
}

fn page(form: Res<Form>) -> Widget {
    let prompt = Words::new(|world, strings| {
        strings
            .get(if world.resource::<Rebinding>().0.is_some() {
                "keys.waiting"
            } else {
                "keys.prompt"
            })
            .into()
    });
    let reset = button("keys.reset", |mut preferences: ResMut<Preferences>| {
        preferences.card_keys = KeyBinding::defaults()
    });
    let body = [
        text(prompt, Style::CAPTION.size(14.0).centered()),
        grid(Board::COLUMNS, (0..Board::MAX_SLOTS).map(key)),
    ];
    dialog(*form, "keys.title", 400.0, body, [reset, primary_button("ui.done", back)])
}

fn key(slot: usize) -> Widget {
    let waiting = move |world: &World| world.resource::<Rebinding>().0 == Some(slot);
    let label = Words::new(move |world, strings| match waiting(world) {
        true => strings.get("keys.blank").into(),
        false => world.resource::<Preferences>().card_keys[slot].label.clone(),
    });
    let printed = label.clone();
    let spoken = Words::new(move |world, strings| {
        let (row, column) = (slot / Board::COLUMNS + 1, slot % Board::COLUMNS + 1);
        strings.format(
            "keys.slot",
            &[("row", &row), ("column", &column), ("key", &printed.read(world))],
        )
    });
    cell(text(label, Style::LABEL), spoken, move |mut rebinding: ResMut<Rebinding>| {
        rebinding.0 = Some(slot)
    })
    .highlighted_if(waiting)
}
