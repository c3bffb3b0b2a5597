//! How to play.

use bevy::prelude::*;
use set3d_rules::{Attribute, Card, SetValidator};

use super::{
    preview::with_preview,
    variants::about,
    wording::{about_variant, attribute_key},
};
use crate::{
    navigation::{Menu, Screen, back},
    platform::DeviceTraits,
    play::{Snapshot, StartTutorial},
    table::Example,
    theme::prelude::*,
};

/// CardIds: a plain Set, a near miss of it, a Set with nothing in common, and a near miss of that.
const EXAMPLES: [[usize; 3]; 4] = [[18, 45, 72], [18, 48, 72], [0, 40, 80], [0, 40, 79]];

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Rules, page);
    app.add_systems(OnEnter(Menu::Rules), |mut on_table: ResMut<Example>| {
        on_table.0 = example(0).into()
    });
    app.add_systems(OnExit(Menu::Rules), |mut example: ResMut<Example>| example.0.clear());
}

fn page(
    form: Res<Form>,
    screen: Res<State<Screen>>,
    device: Res<DeviceTraits>,
    snapshot: Option<Res<Snapshot>>,
) -> Widget {
    let topics = [
        ("rules.set_title", "rules.set"),
        ("rules.tip_title", "rules.tip"),
        ("rules.match_title", "rules.match"),
        match device.has_keyboard {
            true => ("rules.keys_title", "rules.keys"),
            false => ("rules.touch_title", "rules.touch"),
        },
    ];
    let in_match = *screen == Screen::Match;
    let variant = snapshot.filter(|_| in_match).map(|it| it.variant).filter(|it| !it.is_standard());
    let variant = variant.map(|variant| {
        let name = Words::new(move |_, strings| about_variant(variant, "", strings).to_uppercase());
        (name, about(move |_| variant, "_rules"))
    });
    let topics =
        variant.into_iter().chain(topics.map(|(title, words)| (title.into(), words.into())));
    let body = topics.map(|(title, words)| {
        section(title, [text(words.clone(), Style::BODY.size(15.0))]).readable(words)
    });
    let mut body = Vec::from_iter(body);
    let (form, back) = (*form, button("ui.back", back).with(AutoFocus));
    if in_match {
        return dialog(form, "menu.rules", 620.0, [column(body).gap(GAP * 2.0)], [back]);
    }
    body.insert(1, examples());
    let buttons = [back, primary_button("menu.tutorial", triggers(StartTutorial))];
    with_preview(form, **screen, sheet(form, "menu.rules", [column(body).gap(GAP * 2.0)], buttons))
}

fn example(number: usize) -> [Card; 3] {
    EXAMPLES[number].map(|id| Card::ALL[id])
}

fn number_of(on_table: &Example) -> usize {
    (0..EXAMPLES.len()).find(|&it| example(it) == on_table.0[..]).unwrap_or(0)
}

fn step_example(In(steps): In<isize>, mut on_table: ResMut<Example>) {
    let number =
        (number_of(&on_table) + EXAMPLES.len()).saturating_add_signed(steps) % EXAMPLES.len();
    on_table.0 = example(number).into();
}

/// Steps through the examples on the table, and takes each apart attribute by attribute.
fn examples() -> Widget {
    let verdict = Words::new(|world, strings| {
        let is_set = SetValidator::validate(example(number_of(world.resource()))).is_valid();
        let key = if is_set { "rules.is_set" } else { "rules.is_no_set" };
        strings.format(
            key,
            &[("number", &(number_of(world.resource()) + 1)), ("count", &EXAMPLES.len())],
        )
    });
    let attributes = Attribute::ALL.map(|attribute| {
        let finding = move |world: &World| match example(number_of(world.resource()))
            .map(|it| it.digit(attribute))
        {
            [a, b, c] if a == b && b == c => ("rules.same", palette::TEXT),
            [a, b, c] if a + b + c == 3 => ("rules.different", palette::TEXT),
            _ => ("rules.mixed", palette::WRONG),
        };
        let words = Words::new(move |world, strings| {
            strings
                .format(finding(world).0, &[("attribute", &strings.get(attribute_key(attribute)))])
        });
        text(words, Style::LABEL.size(13.0).centered())
            .bind(move |world| TextColor(finding(world).1))
    });
    column([stepper("rules.example", verdict, step_example), grid(2, attributes).gap(4.0)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_examples_are_sets_and_near_misses_by_turns() {
        let mixed = [0, 1, 2, 3].map(|it| SetValidator::mixed_attributes(example(it)).count());
        assert_eq!(mixed, [0, 1, 0, 1]);
    }
}
