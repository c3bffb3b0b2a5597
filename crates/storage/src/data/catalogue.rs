//! `cosmetics_catalogue.json`.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{
    error::Mistake,
    json::Field,
    looks::{self, BackLook, SymbolsLook, TableLook},
    source::{Source, built_in},
};

const MAX_PRICE: u32 = 1_000_000;

/// What a cosmetic changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CosmeticKind {
    /// The table.
    TableSkin,
    /// The backs of the cards.
    CardBack,
    /// The three symbols.
    SymbolPack,
}

impl CosmeticKind {
    /// Each kind, with its name in the file.
    const NAMED: [(&str, Self); 3] = [
        ("table_skin", Self::TableSkin),
        ("card_back", Self::CardBack),
        ("symbol_pack", Self::SymbolPack),
    ];

    /// The id of the item that everyone starts with, and that stands in for an unknown one.
    pub const fn default_id(self) -> &'static str {
        ["table_felt", "cardback_default", "symbol_default"][self as usize]
    }

    fn default_asset_key(self) -> &'static str {
        ["Tables/Felt", "Backs/Default", "Symbols/Default"][self as usize]
    }
}

/// What an item costs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Price {
    /// A price in coins, which are earned by playing. Zero is a free item.
    Coins(u32),
    /// Real money. The game takes none, so such an item has to be a Campaign reward.
    Usd(f64),
}

/// An entry of the catalogue. Its `asset_key` has been checked to resolve to a look of its kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Cosmetic {
    /// Its name in the save.
    pub id: String,
    /// What it changes.
    pub kind: CosmeticKind,
    /// Its name in the Store, unless the strings have `cosmetic.<id>`.
    pub display_name: String,
    asset_key: String,
    /// What it costs.
    pub price: Price,
}

/// Every cosmetic, in the Store's order.
#[derive(Clone, Debug, PartialEq)]
pub struct Catalogue(Vec<Cosmetic>);

impl Catalogue {
    /// The items.
    pub fn all(&self) -> &[Cosmetic] {
        &self.0
    }

    /// The item with this id, in any letter case.
    pub fn get(&self, id: &str) -> Option<&Cosmetic> {
        let id = id.to_lowercase();
        self.0.iter().find(|item| item.id == id)
    }

    /// The look of a table skin; the default one for an unknown id.
    pub fn table(&self, id: &str) -> TableLook {
        self.look(CosmeticKind::TableSkin, id)
    }

    /// The look of a card back; the default one for an unknown id.
    pub fn back(&self, id: &str) -> BackLook {
        self.look(CosmeticKind::CardBack, id)
    }

    /// The look of a symbol pack; the default one for an unknown id.
    pub fn symbols(&self, id: &str) -> SymbolsLook {
        self.look(CosmeticKind::SymbolPack, id)
    }

    fn look<T: DeserializeOwned>(&self, kind: CosmeticKind, id: &str) -> T {
        let key = self
            .get(id)
            .filter(|item| item.kind == kind)
            .map_or(kind.default_asset_key(), |item| &item.asset_key);
        looks::resolve(key).ok().flatten().expect("a catalogue holds only keys that resolve")
    }

    pub(super) fn to_json(&self) -> Value {
        let to_json = |item: &Cosmetic| {
            let price = match item.price {
                Price::Coins(amount) => json!({ "currency": "soft", "amount": amount }),
                Price::Usd(amount) => json!({ "currency": "USD", "amount": amount }),
            };
            let kind = CosmeticKind::NAMED[item.kind as usize].0;
            json!({ "id": item.id, "type": kind, "displayName": item.display_name, "assetKey": item.asset_key, "price": price })
        };
        self.0.iter().map(to_json).collect()
    }
}

/// The folder's items replace the built-in ones of the same id, and the rest are added. None can be
/// taken away, since a player may own it or a level award it.
pub(super) fn load(source: &mut Source) -> Catalogue {
    let file = built_in!("cosmetics_catalogue.json");
    let own = source.load_from_folder(file.name, read).unwrap_or_default();
    let mut items = source.load_built_in(&file, read).unwrap_or_default();
    for item in own {
        match items.iter_mut().find(|it| it.id == item.id) {
            Some(built_in) => *built_in = item,
            None => items.push(item),
        }
    }
    Catalogue(items)
}

fn read(file: &Field) -> Result<Vec<Cosmetic>, Mistake> {
    let mut items: Vec<Cosmetic> = Vec::new();
    for entry in file.one_or_many()? {
        let item = read_item(&entry)?;
        if items.iter().any(|it| it.id == item.id) {
            return Err(entry.mistake(format!("has the id {:?} again", item.id)));
        }
        items.push(item);
    }
    Ok(items)
}

fn read_item(entry: &Field) -> Result<Cosmetic, Mistake> {
    let [id, kind, display_name, asset_key, price] =
        entry.fields(["id", "type", "displayName", "assetKey", "price"])?;
    let (kind, key) = (kind.choice(&CosmeticKind::NAMED)?, asset_key.name_text()?);
    let found = match kind {
        CosmeticKind::TableSkin => looks::resolve::<TableLook>(&key).map(|it| it.is_some()),
        CosmeticKind::CardBack => looks::resolve::<BackLook>(&key).map(|it| it.is_some()),
        CosmeticKind::SymbolPack => looks::resolve::<SymbolsLook>(&key).map(|it| it.is_some()),
    };
    match found {
        Ok(true) => {}
        Ok(false) => {
            return Err(asset_key
                .mistake(format!("does not resolve: there is no assets/cosmetics/{key}.json")));
        }
        Err(error) => {
            return Err(
                asset_key.mistake(format!("does not resolve to a look of its type: {error}"))
            );
        }
    }
    let [currency, amount] = price.fields(["currency", "amount"])?;
    let price = match currency.choice(&[("soft", true), ("USD", false)])? {
        true => Price::Coins(amount.whole_number(0..=MAX_PRICE)?),
        false => Price::Usd(amount.number(0.01..=MAX_PRICE.into())?),
    };
    Ok(Cosmetic {
        id: id.name_text()?.to_lowercase(),
        kind,
        display_name: display_name.name_text()?,
        asset_key: key,
        price,
    })
}
