//! Setting up Pass & Play.

use std::num::NonZeroU32;

use bevy::prelude::*;
use set3d_session::Claiming;
use set3d_storage::save::PassChoices;

use super::{
    rule_rows::preset_choices, settings::sets, text_entry::ask_name, variants::variant_row,
};
use crate::{
    data::Data,
    navigation::{Menu, back},
    play::{self, StartMatch},
    saving::Preferences,
    theme::prelude::*,
};

const TURN_SECS: [u32; 4] = [10, 20, 30, 60];
const USUAL_TURN: NonZeroU32 = NonZeroU32::new(30).expect("not zero");

pub fn plugin(app: &mut App) {
    app.add_page(Menu::PassAndPlay, page);
}

fn choices(world: &World) -> &PassChoices {
    &world.resource::<Preferences>().pass_choices
}

fn turn_length(world: &World) -> Option<NonZeroU32> {
    match choices(world).claiming {
        Claiming::Automatic { turn_sec } => Some(turn_sec),
        Claiming::TapZone => None,
    }
}

fn page(form: Res<Form>, data: Res<Data>) -> Widget {
    let form = *form;
    let groups = [section("setup.players", players()), section("setup.rules", rules(&data))];
    let start =
        primary_button("setup.start", |preferences: Res<Preferences>, mut commands: Commands| {
            commands.trigger(StartMatch::PassAndPlay(preferences.pass_choices.clone()))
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
        sets(|it| &mut it.pass_choices.players),
    );
    let names = (0..PassChoices::MAX_PLAYERS).map(|seat| {
        let label =
            Words::new(move |_, strings| strings.format("pass.seat", &[("number", &(seat + 1))]));
        let keep = move |In(name): In<String>, mut preferences: ResMut<Preferences>| {
            preferences.pass_choices.names[seat] = name
        };
        let rename =
            move |preferences: Res<Preferences>, data: Res<Data>, mut commands: Commands| {
                ask_name(&mut commands, &data, preferences.pass_choices.names[seat].clone(), keep)
            };
        link(
            label,
            Words::new(move |world, strings| play::guest_name(choices(world), seat, strings)),
            rename,
        )
        .shown_if(move |world| seat < choices(world).players)
    });
    let reset = button("pass.new_series", |mut preferences: ResMut<Preferences>| {
        preferences.series.clear()
    });
    let series = row([series_line().grow(), reset])
        .shown_if(|world| !world.resource::<Preferences>().series.is_empty());
    [count].into_iter().chain(names).chain([series])
}

/// "Series · Ana: 2 · Ben: 1"
pub fn series_line() -> Widget {
    let words = Words::new(|world, strings| {
        let wins = world.resource::<Preferences>().series.iter();
        let wins = wins
            .map(|(name, wins)| strings.format("menu.score", &[("name", name), ("score", wins)]));
        strings.format("pass.series", &[("scores", &Vec::from_iter(wins).join(" · "))])
    });
    text(words.clone(), Style::LABEL.size(15.0).color(palette::GOLD).centered()).readable(words)
}

fn rules(data: &Data) -> [Widget; 5] {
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
        variant_row(|world| choices(world).variant, sets(|it| &mut it.pass_choices.variant)),
        chooser(
            "setup.preset",
            None,
            preset_choices(data),
            |world| play::preset_named(&choices(world).preset, world.resource()).name.clone(),
            sets(|it| &mut it.pass_choices.preset),
        ),
        chooser(
            "pass.claiming",
            None,
            [(false, "pass.zones".into()), (true, "pass.turns".into())],
            |world| turn_length(world).is_some(),
            |In(turns): In<bool>, mut preferences: ResMut<Preferences>| {
                preferences.pass_choices.claiming = if turns {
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
            |In(turn_sec): In<NonZeroU32>, mut preferences: ResMut<Preferences>| {
                preferences.pass_choices.claiming = Claiming::Automatic { turn_sec };
            },
        )
        .shown_if(|world| turn_length(world).is_some()),
        text(how, Style::CAPTION).node(|node| node.margin = UiRect::all(px(4))),
    ]
}
