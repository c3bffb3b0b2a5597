//! Gives the referee what it needs of the built-in data files: which items are sold for money, and
//! how each level of AI plays.

use std::{env, fs, path::Path};

use set3d_protocol::AiLevel;
use set3d_storage::data::{GameData, Price};

fn main() {
    let data = GameData::load(None).0;
    let sold = data.catalogue.all().iter().filter(|item| matches!(item.price, Price::Usd(_)));
    let ids: Vec<_> = sold.map(|item| &*item.id).collect();
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=SET3D_PRODUCTS={}", ids.join(" "));

    let levels =
        AiLevel::ALL.map(|it| data.tiers.get(it.tier()).expect("a built-in tier").difficulty);
    let folder = env::var_os("OUT_DIR").expect("Cargo sets it");
    fs::write(Path::new(&folder).join("ai_levels.rs"), format!("{levels:?}"))
        .expect("a folder to write in");
}
