//! Tells the referee which of the catalogue's items are sold for money.

use set3d_storage::data::{GameData, Price};

fn main() {
    let catalogue = GameData::load(None).0.catalogue;
    let sold = catalogue.all().iter().filter(|item| matches!(item.price, Price::Usd(_)));
    let ids: Vec<_> = sold.map(|item| &*item.id).collect();
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=SET3D_PRODUCTS={}", ids.join(" "));
}
