//! The Store: try a cosmetic on the table, buy it with coins, and equip it.

mod swatch;

use bevy::prelude::*;
use set3d_storage::{
    data::{Catalogue, Cosmetic, CosmeticKind, Price},
    save::{Change, Save, now_ms},
};

use super::{Menu, back, preview::with_preview};
use crate::{appearance::Preview, audio::Sound, data::Data, saving::Progress, theme::prelude::*};

const SHELVES: [(CosmeticKind, &str); 3] = [
    (CosmeticKind::TableSkin, "store.tables"),
    (CosmeticKind::CardBack, "store.backs"),
    (CosmeticKind::SymbolPack, "store.symbols"),
];

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Store, page);
    app.add_systems(OnEnter(Menu::Store), |world: &mut World| {
        open_shelf(world, CosmeticKind::TableSkin)
    });
    app.add_systems(OnExit(Menu::Store), |mut preview: ResMut<Preview>| preview.0 = None);
}

fn save(world: &World) -> &Save {
    world.resource::<Progress>().save()
}

fn chosen(world: &World) -> Option<&Cosmetic> {
    world.resource::<Preview>().0.as_ref()
}

/// The item of a kind that is on the table outside the Store.
fn in_use(world: &World, kind: CosmeticKind) -> Option<&Cosmetic> {
    let catalogue = &world.resource::<Data>().catalogue;
    let equipped =
        catalogue.get(save(world).equipped_cosmetics.id(kind)).filter(|item| item.kind == kind);
    equipped.or(catalogue.get(kind.default_id()))
}

fn open_shelf(world: &mut World, kind: CosmeticKind) {
    world.resource_mut::<Preview>().0 = in_use(world, kind).cloned();
}

/// Where the player stands with an item.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Equipped,
    Owned,
    Affordable(u32),
    TooDear(u32),
    /// It is the reward of this Campaign level.
    Reward(u32),
    Unavailable,
}

fn standing(world: &World, item: &Cosmetic) -> Standing {
    let level = world.resource::<Data>().campaign.level_awarding(&item.id);
    match (item.price, save(world).can_buy(item), level) {
        _ if in_use(world, item.kind) == Some(item) => Standing::Equipped,
        _ if save(world).owns(item) => Standing::Owned,
        (_, Some(price), _) => Standing::Affordable(price),
        (Price::Coins(price), ..) => Standing::TooDear(price),
        (Price::Usd(_), _, Some(level)) => Standing::Reward(level.number),
        (Price::Usd(_), _, None) => Standing::Unavailable,
    }
}

fn page(world: &World) -> Widget {
    let on_shelf = |kind| move |world: &World| chosen(world).is_some_and(|item| item.kind == kind);
    let tabs = SHELVES.map(|(kind, key)| {
        cell(text(key, Style::LABEL.size(15.0)), key, move |world| open_shelf(world, kind))
            .highlighted_if(on_shelf(kind))
    });
    let items = world.resource::<Data>().catalogue.all().iter().map(|item| {
        shelf_row(item, &world.resource::<Data>().catalogue).shown_if(on_shelf(item.kind))
    });
    let title = Words::new(|world, strings| {
        strings.format("store.title", &[("coins", &save(world).coins())])
    });
    let body = [
        grid(3, tabs),
        column(items).gap(4.0),
        text("store.earning", Style::CAPTION.size(12.0).centered()),
    ];
    let sheet = sheet(*world.resource(), title, body, [button("ui.back", back), main_action()]);
    // One height for every shelf, so that the tabs stay under the finger.
    with_preview(world, sheet.node(|node| node.height = px(648)))
}

fn shelf_row(item: &Cosmetic, catalogue: &Catalogue) -> Widget {
    let [named, priced, tinted, shown, marked] = [(); 5].map(|()| item.clone());
    let name = Words::new(move |_, strings| strings.cosmetic_name(&named).into());
    let status = Words::new(move |world, strings| {
        let (key, number) = match standing(world, &priced) {
            Standing::Equipped => ("store.equipped", 0),
            Standing::Owned => ("store.owned", 0),
            Standing::Affordable(price) | Standing::TooDear(price) => ("store.price", price),
            Standing::Reward(level) => ("store.reward", level),
            Standing::Unavailable => ("store.unavailable", 0),
        };
        strings.format(key, &[("number", &number)])
    });
    let tint = move |world: &World| match standing(world, &tinted) {
        Standing::Affordable(_) => Ink(palette::GOLD),
        Standing::Equipped => Ink(palette::TEXT),
        _ => Ink(palette::SECONDARY_TEXT),
    };
    let content = row([
        swatch::swatch(item, catalogue),
        text(name.clone(), Style::BODY.size(15.0).one_line()).grow(),
        text(status.clone(), Style::LABEL.size(13.0).one_line()).bind(tint),
    ]);
    cell(
        content.gap(GAP * 1.5).grow().padding(GAP * 1.5, 6.0),
        Words::pair(name, status),
        move |world| world.resource_mut::<Preview>().0 = Some(shown.clone()),
    )
    .highlighted_if(move |world| chosen(world) == Some(&marked))
}

fn main_action() -> Widget {
    let of_chosen =
        |world: &World| chosen(world).map_or(Standing::Unavailable, |item| standing(world, item));
    let label = Words::new(move |world, strings| {
        let (key, number) = match of_chosen(world) {
            Standing::Equipped => ("store.equipped", 0),
            Standing::Owned => ("store.equip", 0),
            Standing::Affordable(price) => ("store.buy", price.into()),
            Standing::TooDear(price) => ("store.short", u64::from(price) - save(world).coins()),
            Standing::Reward(level) => ("store.win_level", level.into()),
            Standing::Unavailable => ("store.unavailable", 0),
        };
        strings.format(key, &[("number", &number)])
    });
    let act = move |world: &mut World| {
        let Some(item) = chosen(world).cloned() else { return };
        let change = if of_chosen(world) == Standing::Owned {
            Change::Equipped(item, now_ms())
        } else {
            world.write_message(Sound::SET);
            Change::Bought(item)
        };
        world.resource_mut::<Progress>().apply(change);
    };
    primary_button(label, act).enabled_if(move |world| {
        matches!(of_chosen(world), Standing::Owned | Standing::Affordable(_))
    })
}
