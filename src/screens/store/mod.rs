//! The Store: try a cosmetic on the table, buy it with coins, and equip it.

mod swatch;

use bevy::prelude::*;
use set3d_storage::{
    data::{Catalogue, Cosmetic, CosmeticKind, Price},
    save::{Change, Save, now_ms},
};

use super::preview::with_preview;
use crate::{
    appearance::Preview,
    audio::Sound,
    data::Data,
    navigation::{Menu, Screen, back},
    saving::Progress,
    theme::prelude::*,
};

const SHELVES: [(CosmeticKind, &str); 3] = [
    (CosmeticKind::TableSkin, "store.tables"),
    (CosmeticKind::CardBack, "store.backs"),
    (CosmeticKind::SymbolPack, "store.symbols"),
];

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Store, page);
    app.add_systems(OnEnter(Menu::Store), opens_shelf(CosmeticKind::TableSkin));
    app.add_systems(OnExit(Menu::Store), |mut preview: ResMut<Preview>| preview.0 = None);
}

fn save(world: &World) -> &Save {
    world.resource::<Progress>().save()
}

fn chosen(world: &World) -> Option<&Cosmetic> {
    world.resource::<Preview>().0.as_ref()
}

/// The item of a kind that is on the table outside the Store.
fn in_use<'a>(kind: CosmeticKind, save: &Save, data: &'a Data) -> Option<&'a Cosmetic> {
    let equipped =
        data.catalogue.get(save.equipped_cosmetics.id(kind)).filter(|item| item.kind == kind);
    equipped.or(data.catalogue.get(kind.default_id()))
}

fn opens_shelf(kind: CosmeticKind) -> impl Fn(ResMut<Preview>, Res<Progress>, Res<Data>) {
    move |mut preview, progress, data| preview.0 = in_use(kind, progress.save(), &data).cloned()
}

fn equip_or_buy(
    preview: Res<Preview>,
    mut progress: ResMut<Progress>,
    mut sounds: MessageWriter<Sound>,
) {
    let Some(item) = preview.0.clone() else { return };
    if progress.save().owns(&item) {
        progress.apply(Change::Equipped(item, now_ms()));
    } else {
        progress.apply(Change::Bought(item));
        sounds.write(Sound::SET);
    }
}

/// Whether the player has an item, or how they could get it.
#[derive(Clone, Copy, PartialEq)]
enum Ownership {
    Equipped,
    Owned,
    Affordable(u32),
    TooExpensive(u32),
    /// It is the reward of this Campaign level.
    Reward(u32),
    Unavailable,
}

fn ownership(world: &World, item: &Cosmetic) -> Ownership {
    let level = world.resource::<Data>().campaign.level_awarding(&item.id);
    match (item.price, save(world).can_buy(item), level) {
        _ if in_use(item.kind, save(world), world.resource()) == Some(item) => Ownership::Equipped,
        _ if save(world).owns(item) => Ownership::Owned,
        (_, Some(price), _) => Ownership::Affordable(price),
        (Price::Coins(price), ..) => Ownership::TooExpensive(price),
        (Price::Usd(_), _, Some(level)) => Ownership::Reward(level.number),
        (Price::Usd(_), _, None) => Ownership::Unavailable,
    }
}

fn page(form: Res<Form>, data: Res<Data>) -> Widget {
    let on_shelf = |kind| move |world: &World| chosen(world).is_some_and(|item| item.kind == kind);
    let tabs = SHELVES.map(|(kind, key)| {
        cell(text(key, Style::LABEL.size(15.0)), key, opens_shelf(kind))
            .highlighted_if(on_shelf(kind))
    });
    let items = data
        .catalogue
        .all()
        .iter()
        .map(|item| shelf_row(item, &data.catalogue).shown_if(on_shelf(item.kind)));
    let title = Words::new(|world, strings| {
        strings.format("store.title", &[("coins", &save(world).coins())])
    });
    let body = [
        grid(3, tabs),
        column(items).gap(4.0),
        text("store.earning", Style::CAPTION.size(12.0).centered()),
    ];
    let sheet = sheet(*form, title, body, [button("ui.back", back), main_action()]);
    // One height for every shelf, so that the tabs stay under the finger.
    with_preview(*form, Screen::Title, sheet.node(|node| node.height = px(648)))
}

fn shelf_row(item: &Cosmetic, catalogue: &Catalogue) -> Widget {
    let [named, priced, tinted, shown, marked] = [(); 5].map(|()| item.clone());
    let name = Words::new(move |_, strings| strings.cosmetic_name(&named).into());
    let status = Words::new(move |world, strings| {
        let (key, number) = match ownership(world, &priced) {
            Ownership::Equipped => ("store.equipped", 0),
            Ownership::Owned => ("store.owned", 0),
            Ownership::Affordable(price) | Ownership::TooExpensive(price) => ("store.price", price),
            Ownership::Reward(level) => ("store.reward", level),
            Ownership::Unavailable => ("store.unavailable", 0),
        };
        strings.format(key, &[("number", &number)])
    });
    let tint = move |world: &World| match ownership(world, &tinted) {
        Ownership::Affordable(_) => Ink(palette::GOLD),
        Ownership::Equipped => Ink(palette::TEXT),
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
        move |mut preview: ResMut<Preview>| preview.0 = Some(shown.clone()),
    )
    .highlighted_if(move |world| chosen(world) == Some(&marked))
}

fn main_action() -> Widget {
    let of_chosen =
        |world: &World| chosen(world).map_or(Ownership::Unavailable, |item| ownership(world, item));
    let label = Words::new(move |world, strings| {
        let (key, number) = match of_chosen(world) {
            Ownership::Equipped => ("store.equipped", 0),
            Ownership::Owned => ("store.equip", 0),
            Ownership::Affordable(price) => ("store.buy", price.into()),
            Ownership::TooExpensive(price) => {
                ("store.short", u64::from(price) - save(world).coins())
            }
            Ownership::Reward(level) => ("store.win_level", level.into()),
            Ownership::Unavailable => ("store.unavailable", 0),
        };
        strings.format(key, &[("number", &number)])
    });
    primary_button(label, equip_or_buy).enabled_if(move |world| {
        matches!(of_chosen(world), Ownership::Owned | Ownership::Affordable(_))
    })
}
