//! The variants: how each is played, with an example on the table, and the player's record at it.

use bevy::prelude::*;
use set3d_rules::Variant;
use set3d_storage::save::MatchChoices;

use super::{preview::with_preview, wording};
use crate::{
    navigation::{Menu, Screen, back},
    play::StartMatch,
    saving::{Preferences, Progress},
    table::Example,
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Variants, page).insert_resource(ShownVariant(Variant::ALL[1]));
    app.add_systems(OnEnter(Menu::Variants), lay_out_example);
    app.add_systems(OnExit(Menu::Variants), |mut example: ResMut<Example>| example.0.clear());
}

#[derive(Resource)]
struct ShownVariant(Variant);

fn shown(world: &World) -> Variant {
    world.resource::<ShownVariant>().0
}

fn lay_out_example(shown: Res<ShownVariant>, mut example: ResMut<Example>) {
    example.0.clear();
    // A chain's links end one Claim and begin the next.
    for card in shown.0.example().flatten() {
        if !example.0.contains(&card) {
            example.0.push(card);
        }
    }
}

fn step(In(steps): In<isize>, mut shown: ResMut<ShownVariant>) {
    let variants = &Variant::ALL[1..];
    let place = variants.iter().position(|&it| it == shown.0).unwrap_or(0) as isize;
    shown.0 = variants[(place + steps).rem_euclid(variants.len() as isize) as usize];
}

fn page(form: Res<Form>) -> Widget {
    let form = *form;
    let tabs = Variant::ALL.into_iter().filter(|it| !it.is_standard()).map(|variant| {
        let name = about(move |_| variant, "");
        cell(
            text(
                name.clone(),
                Style::LABEL.size(if form == Form::Tall { 12.0 } else { 14.0 }).one_line(),
            ),
            name,
            (move |mut shown: ResMut<ShownVariant>| shown.0 = variant).pipe(lay_out_example),
        )
        .highlighted_if(move |world| shown(world) == variant)
    });
    let record = Words::new(|world, strings| {
        wording::variant_record(&world.resource::<Progress>().save().stats, shown(world), strings)
    });
    // A short window has no room for three rows of them.
    let tabs = if form == Form::Short {
        stepper("setup.variant", about(shown, ""), step.pipe(lay_out_example))
    } else {
        grid(3, tabs).gap(4.0)
    };
    let body = [
        tabs.node(|node| node.margin.bottom = px(GAP)),
        text(about(shown, "_rules"), Style::BODY).readable(about(shown, "_rules")),
        text(about(shown, "_example"), Style::CAPTION),
        text(record, Style::LABEL.size(13.0).color(palette::GOLD)),
    ];
    let start = |opponents: fn(usize) -> usize| {
        move |preferences: Res<Preferences>, shown: Res<ShownVariant>, mut commands: Commands| {
            let usual = preferences.match_choices.clone();
            let (variant, opponents) = (shown.0, opponents(usual.opponents));
            commands.trigger(StartMatch::Chosen(MatchChoices { variant, opponents, ..usual }));
        }
    };
    let buttons = [
        button("ui.back", back),
        button("variants.against_ai", start(|usual| usual.max(1))),
        primary_button("menu.solo", start(|_| 0)),
    ];
    // One height for every variant, so that the tabs stay under the finger.
    let sheet = sheet(form, "menu.variants", body, buttons).node(|node| node.height = px(488));
    with_preview(form, Screen::Title, sheet)
}

/// A variant's name or, with an ending to the key, something else about it.
pub fn about(
    variant: impl Fn(&World) -> Variant + Send + Sync + 'static,
    ending: &'static str,
) -> Words {
    Words::new(move |world, strings| wording::about_variant(variant(world), ending, strings))
}

/// The row of a set-up screen that chooses what is played.
pub fn variant_row<M>(
    get: impl Fn(&World) -> Variant + Copy + Send + Sync + 'static,
    set: impl IntoSystem<In<Variant>, (), M>,
) -> Widget {
    let choices = Variant::ALL.map(|variant| (variant, about(move |_| variant, "")));
    chooser("setup.variant", Some(about(get, "_note")), choices, get, set)
}
