//! Setting up Pass & Play.

use std::num::NonZeroU32;

use bevy::prelude::*;
use set3d_session::Claiming;
use set3d_storage::save::PassChoices;

use super::{Menu, back, rule_rows::preset_choices, text_entry::ask_name, variants::variant_row};
use crate::{play, saving::Preferences, theme::prelude::*};

const TURN_SECS: [u32; 4] = [10, 20, 30, 60];
const USUAL_TURN: NonZeroU32 = NonZeroU32::new(30).expect("not zero");

pub fn plugin(app: &mut App) {
    app.add_page(Menu::PassAndPlay, page);
}

fn choices(world: &World) -> &PassChoices {
    &world.resource::<Preferences>().pass_choices
}

fn choices_mut(world: &mut World) -> &mut PassChoices {
    &mut world.resource_mut::<Preferences>().into_inner().pass_choices
}

fn turn_length(world: &World) -> Option<NonZeroU32> {
    match choices(world).claiming {
        Claiming::Automatic { turn_sec } => Some(turn_sec),
        Claiming::TapZone => None,
    }
}

fn page(world: &World) -> Widget {
    let form = *world.resource();
    let groups = [section("setup.players", players()), section("setup.rules", rules(world))];
    let start = primary_button("setup.start", |world| {
        play::start_pass_and_play(world, &choices(world).clone())
    });
    let width = if form == Form::Tall { 480.0 } else { 860.0 };
    dialog(
        form,
        "menu.pass",
        width,
        [side_by_side(groups)],
        [button("ui.back", back), start.with(AutoFocus)],
    )
}

fn players() -> impl Iterator<Item = Widget> {
    let counts = (2..=PassChoices::MAX_PLAYERS).map(|count| (count, Words::verbatim(count)));
    let count = chooser(
        "pass.players",
        None,
        counts,
        |world| choices(world).players,
        |world, it| choices_mut(world).players = it,
    );
    let names = (0..PassChoices::MAX_PLAYERS).map(|seat| {
        let label =
            Words::new(move |_, strings| strings.format("pass.seat", &[("number", &(seat + 1))]));
        let rename = move |world: &mut World| {
            ask_name(world, choices(world).names[seat].clone(), move |world, name| {
                choices_mut(world).names[seat] = name
            });
        };
        link(
            label,
            Words::new(move |world, _| play::guest_name(world, choices(world), seat)),
            rename,
        )
        .shown_if(move |world| seat < choices(world).players)
    });
    [count].into_iter().chain(names)
}

fn rules(world: &World) -> [Widget; 5] {
    let seconds = TURN_SECS.into_iter().filter_map(NonZeroU32::new);
    let seconds = seconds.map(|it| {
        (it, Words::new(move |_, strings| strings.format("ui.seconds", &[("seconds", &it)])))
    });
    let how = Words::new(|world, strings| {
        strings
            .get(if turn_length(world).is_some() { "pass.turns_note" } else { "pass.zones_note" })
            .into()
    });
    [
        variant_row(|world| choices(world).variant, |world, it| choices_mut(world).variant = it),
        chooser(
            "setup.preset",
            None,
            preset_choices(world.resource()),
            |world| play::preset_named(&choices(world).preset, world.resource()).name.clone(),
            |world, it| choices_mut(world).preset = it,
        ),
        chooser(
            "pass.claiming",
            None,
            [(false, "pass.zones".into()), (true, "pass.turns".into())],
            |world| turn_length(world).is_some(),
            |world, turns| {
                choices_mut(world).claiming = if turns {
                    Claiming::Automatic { turn_sec: USUAL_TURN }
                } else {
                    Claiming::TapZone
                }
            },
        ),
        chooser(
            "pass.turn_length",
            None,
            seconds,
            |world| turn_length(world).unwrap_or(USUAL_TURN),
            |world, turn_sec| {
                choices_mut(world).claiming = Claiming::Automatic { turn_sec };
            },
        )
        .shown_if(|world| turn_length(world).is_some()),
        text(how, Style::CAPTION).node(|node| node.margin = UiRect::all(px(4))),
    ]
}
