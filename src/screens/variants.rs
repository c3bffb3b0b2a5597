//! The variants: how each is played, with an example on the table, and the player's record at it.

use bevy::prelude::*;
use set3d_rules::{Card, Variant};
use set3d_storage::save::MatchChoices;

use super::{Menu, back, preview::with_preview, wording};
use crate::{
    play,
    saving::{Preferences, Progress},
    table::Example,
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Variants, page).insert_resource(Shown(Variant::Junior));
    app.add_systems(OnEnter(Menu::Variants), |world: &mut World| show(world, shown(world)));
    app.add_systems(OnExit(Menu::Variants), |mut example: ResMut<Example>| example.0.clear());
}

#[derive(Resource)]
struct Shown(Variant);

fn shown(world: &World) -> Variant {
    world.resource::<Shown>().0
}

fn show(world: &mut World, variant: Variant) {
    world.insert_resource(Shown(variant));
    world.insert_resource(Example(example(variant)));
}

/// The cards that the variant's how-to text speaks of.
fn example(variant: Variant) -> Vec<Card> {
    let ids: &[usize] = match variant {
        Variant::Standard | Variant::Puzzle => &[0, 40, 80],
        Variant::Junior => &[0, 39, 78],
        Variant::Chain => &[9, 63, 36, 40, 44],
        Variant::Ultra => &[0, 54, 31, 35],
    };
    ids.iter().map(|&id| Card::ALL[id]).collect()
}

fn page(world: &World) -> Widget {
    let form = *world.resource();
    let tabs = Variant::ALL.into_iter().filter(|it| !it.is_standard()).map(|variant| {
        let name = about(move |_| variant, "");
        cell(text(name.clone(), Style::LABEL.size(14.0).one_line()), name, move |world| {
            show(world, variant)
        })
        .highlighted_if(move |world| shown(world) == variant)
    });
    let tabs: Vec<_> = tabs.collect();
    let record = Words::new(|world, strings| {
        wording::variant_record(&world.resource::<Progress>().save().stats, shown(world), strings)
    });
    let body = [
        grid(tabs.len(), tabs).gap(4.0).node(|node| node.margin.bottom = px(GAP)),
        text(about(shown, "_rules"), Style::BODY).readable(about(shown, "_rules")),
        text(about(shown, "_example"), Style::CAPTION),
        text(record, Style::LABEL.size(13.0).color(palette::GOLD)),
    ];
    let start = |opponents: fn(usize) -> usize| {
        move |world: &mut World| {
            let usual = world.resource::<Preferences>().match_choices.clone();
            let (variant, opponents) = (shown(world), opponents(usual.opponents));
            play::start_chosen(world, &MatchChoices { variant, opponents, ..usual });
        }
    };
    let buttons = [
        button("ui.back", back),
        button("variants.against_ai", start(|usual| usual.max(1))),
        primary_button("menu.solo", start(|_| 0)),
    ];
    // One height for every variant, so that the tabs stay under the finger.
    let sheet = sheet(form, "menu.variants", body, buttons).node(|node| node.height = px(376));
    with_preview(world, sheet)
}

/// A variant's name or, with an ending to the key, something else about it.
pub fn about(
    variant: impl Fn(&World) -> Variant + Send + Sync + 'static,
    ending: &'static str,
) -> Words {
    Words::new(move |world, strings| wording::about_variant(variant(world), ending, strings))
}

/// The row of a set-up screen that chooses what is played.
pub fn variant_row(
    get: impl Fn(&World) -> Variant + Copy + Send + Sync + 'static,
    set: impl Fn(&mut World, Variant) + Send + Sync + 'static,
) -> Widget {
    let choices = Variant::ALL.map(|variant| (variant, about(move |_| variant, "")));
    chooser("setup.variant", Some(about(get, "_note")), choices, get, set)
}

#[cfg(test)]
mod tests {
    use set3d_rules::{ClaimedSet, Judgement, PlayerId};

    use super::*;

    #[test]
    fn every_example_scores_in_its_variant() {
        for variant in Variant::ALL {
            let (cards, mut claimed) = (example(variant), Vec::new());
            for cards in cards.windows(variant.claim_size()).step_by(2) {
                let cards = cards.try_into().unwrap();
                assert_eq!(variant.judge(cards, &claimed), Judgement::Valid, "{variant}");
                claimed.push(ClaimedSet { player: PlayerId(0), cards });
            }
        }
        assert!(
            example(Variant::Junior).iter().all(|it| Variant::Junior.deck(0).cards().contains(it))
        );
    }
}
