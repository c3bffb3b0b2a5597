//! Match set-up: opponents and rules.

use bevy::prelude::*;
use set3d_storage::save::MatchChoices;

use super::{Menu, back, rule_rows::RulesOf};
use crate::{
    data::Data,
    play::{self, MAX_OPPONENTS},
    saving::Preferences,
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Setup, page);
}

fn choices(world: &World) -> &MatchChoices {
    &world.resource::<Preferences>().match_choices
}

fn choices_mut(world: &mut World) -> &mut MatchChoices {
    &mut world.resource_mut::<Preferences>().into_inner().match_choices
}

fn page(world: &World) -> Widget {
    let (form, data) = (*world.resource(), world.resource::<Data>());
    let groups = [
        section("setup.players", players(data)),
        section("setup.rules", RulesOf::LocalMatch.rows(data)),
    ];
    let start = primary_button("setup.start", play::start_usual);
    let width = if form == Form::Tall { 480.0 } else { 860.0 };
    dialog(
        form,
        "menu.setup",
        width,
        [side_by_side(groups)],
        [button("ui.back", back), start.with(AutoFocus)],
    )
}

fn players(data: &Data) -> [Widget; 3] {
    let has_opponents = |world: &World| choices(world).opponents > 0;
    let counts = (0..=MAX_OPPONENTS)
        .map(|it| (it, if it == 0 { "setup.nobody".into() } else { Words::verbatim(it) }));
    let tiers = data.tiers.all().iter().map(|tier| {
        let name = tier.name.clone();
        (name.clone(), Words::new(move |_, strings| strings.tier_name(&name).into()))
    });
    let pace = Words::new(|world, strings| {
        let pace = play::tier_of(choices(world), world.resource()).difficulty;
        strings.format(
            "setup.tier_note",
            &[("min", &pace.min_delay_sec), ("max", &pace.max_delay_sec)],
        )
    });
    [
        chooser(
            "setup.opponents",
            None,
            counts,
            |world| choices(world).opponents,
            |world, it| choices_mut(world).opponents = it,
        ),
        chooser(
            "setup.tier",
            Some(pace),
            tiers,
            |world| play::tier_of(choices(world), world.resource()).name.clone(),
            |world, it| choices_mut(world).tier = it,
        )
        .enabled_if(has_opponents),
        assist_toggle().enabled_if(has_opponents),
    ]
}

pub fn assist_toggle() -> Widget {
    toggle(
        "setup.assist",
        Some("setup.assist_note".into()),
        |world| choices(world).assist,
        |world, it| choices_mut(world).assist = it,
    )
}
