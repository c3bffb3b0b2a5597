//! `strings.json` and the source agree.

use std::{collections::BTreeSet, fs, path::Path};

use set3d_storage::data::GameData;

/// The source of the game itself, without its tests.
fn source(dir: &Path) -> String {
    let paths = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: &Path| match path.is_dir() {
        true => source(path),
        false => fs::read_to_string(path)
            .unwrap()
            .split("#[cfg(test)]\nmod tests {")
            .next()
            .unwrap()
            .into(),
    };
    paths.filter(|path| !path.ends_with("tests")).map(|path| read(&path)).collect()
}

/// Whether a literal is written like `menu.solo_detail`.
fn looks_like_a_key(literal: &str) -> bool {
    let is_word = |word: &str| {
        !word.is_empty() && word.chars().all(|it| it.is_ascii_lowercase() || it == '_')
    };
    literal.split_once('.').is_some_and(|(group, name)| is_word(group) && is_word(name))
}

#[test]
fn no_key_is_missing_and_none_is_unused() {
    let data = GameData::load(None).0;
    let source = source("src".as_ref());
    let mut used: BTreeSet<_> =
        source.split('"').filter(|it| looks_like_a_key(it)).map(String::from).collect();
    used.extend(data.tiers.all().iter().map(|tier| format!("tier.{}", tier.name.to_lowercase())));
    used.extend(data.presets.all().iter().map(|preset| format!("preset.{}", preset.name)));
    for symbol in
        data.catalogue.all().iter().flat_map(|item| data.catalogue.symbols(&item.id).symbols)
    {
        used.extend(["shape", "shapes"].map(|group| format!("{group}.{}", symbol.name)));
    }
    for variant in set3d_rules::Variant::ALL {
        let endings = ["", "_note", "_rules", "_example"].into_iter();
        let endings = endings.take(if variant.is_standard() { 2 } else { 4 });
        used.extend(endings.map(|ending| format!("variant.{variant}{ending}")));
    }
    for achievement in set3d_storage::save::Achievement::all() {
        used.extend(["", "_note"].map(|ending| format!("achievement.{}{ending}", achievement.id)));
    }
    used.insert("language.name".into());

    let defined: BTreeSet<_> = data.strings.keys().map(String::from).collect();
    assert_eq!(Vec::from_iter(used.difference(&defined)), [""; 0], "missing from strings.json");
    assert_eq!(Vec::from_iter(defined.difference(&used)), [""; 0], "never used");
}
