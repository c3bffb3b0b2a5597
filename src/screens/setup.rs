//! Match set-up: opponents and rules.

use bevy::prelude::*;
use set3d_storage::save::{MatchChoices, Skill};

use super::{rule_rows::RulesOf, settings::sets};
use crate::{
    data::Data,
    launch::MAX_OPPONENTS,
    navigation::{Menu, back},
    play::{self, StartMatch},
    saving::{Preferences, Progress},
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Setup, page);
}

fn choices(world: &World) -> &MatchChoices {
    &world.resource::<Preferences>().match_choices
}

fn page(form: Res<Form>, data: Res<Data>, progress: Res<Progress>) -> Widget {
    let (form, data) = (*form, &*data);
    let groups = [
        section("setup.players", players(data, &progress)),
        section("setup.rules", RulesOf::LocalMatch.rows(data)),
    ];
    let start = primary_button("setup.start", triggers(StartMatch::Usual));
    let width = if form == Form::Tall { 480.0 } else { 860.0 };
    dialog(
        form,
        "menu.setup",
        width,
        [side_by_side(groups)],
        [button("ui.back", back), start.with(AutoFocus)],
    )
}

fn players(data: &Data, progress: &Progress) -> [Widget; 3] {
    let has_opponents = |world: &World| choices(world).opponents > 0;
    let counts = (0..=MAX_OPPONENTS)
        .map(|it| (it, if it == 0 { "setup.nobody".into() } else { Words::verbatim(it) }));
    let tiers = data.tiers.all().iter().map(|tier| {
        let name = tier.name.clone();
        (name.clone(), Words::new(move |_, strings| strings.tier_name(&name).into()))
    });
    let matching =
        Skill::of(&progress.save().stats).and_then(|it| data.tiers.matching(it.pace())).cloned();
    let pace = Words::new(move |world, strings| {
        let pace = play::tier_of(choices(world), world.resource()).difficulty;
        let note = strings.format(
            "setup.tier_note",
            &[("min", &pace.min_delay_sec), ("max", &pace.max_delay_sec)],
        );
        let Some(tier) = &matching else { return note };
        strings.format(
            "setup.tier_advice",
            &[("note", &note), ("tier", &strings.tier_name(&tier.name))],
        )
    });
    [
        chooser(
            "setup.opponents",
            None,
            counts,
            |world| choices(world).opponents,
            sets(|it| &mut it.match_choices.opponents),
        ),
        chooser(
            "setup.tier",
            Some(pace),
            tiers,
            |world| play::tier_of(choices(world), world.resource()).name.clone(),
            sets(|it| &mut it.match_choices.tier),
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
        sets(|it| &mut it.match_choices.assist),
    )
}
