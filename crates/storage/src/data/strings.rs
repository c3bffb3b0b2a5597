//! `strings.json` and its translations.

use std::{collections::BTreeMap, fmt::Display};

use serde_json::{Value, json};

use super::{
    Cosmetic,
    error::Mistake,
    json::Field,
    source::{BuiltIn, Source, built_in},
};

const ENGLISH: BuiltIn = built_in!("strings.json");

/// The key under which a language gives its own name.
const LANGUAGE_NAME: &str = "language.name";

/// Keys under these prefixes name things that designers may add, so any of them is allowed.
const OPEN_PREFIXES: [&str; 5] = ["tier.", "preset.", "cosmetic.", "opponent.", "chapter."];

type StringTable = BTreeMap<String, String>;

/// The strings of one language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Language {
    /// `en`, or the middle of the file's name: `de` for `strings.de.json`.
    pub code: String,
    table: StringTable,
}

impl Language {
    /// What the language calls itself.
    pub fn name(&self) -> &str {
        self.table.get(LANGUAGE_NAME).unwrap_or(&self.code)
    }
}

/// Gives every string that a player sees, in the chosen language or else in English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LocalizationService {
    /// English first.
    languages: Vec<Language>,
    chosen: usize,
}

impl LocalizationService {
    /// The languages on offer, English first.
    pub fn languages(&self) -> &[Language] {
        &self.languages
    }

    /// Changes the language; to English if there is none with this code.
    pub fn set_language(&mut self, code: &str) {
        self.chosen = self.languages.iter().position(|it| it.code == code).unwrap_or(0);
    }

    /// Every English key.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.languages[0].table.keys().map(String::as_str)
    }

    /// The string for a key, or the key itself if no language has it.
    pub fn get<'a>(&'a self, key: &'a str) -> &'a str {
        self.find(key).unwrap_or(key)
    }

    /// The string for a key with its `{placeholders}` filled in. The values are never searched for
    /// placeholders themselves, so a player's name stays as typed.
    pub fn format(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let mut filled = String::new();
        for (text, placeholder) in pieces(self.get(key)) {
            filled.push_str(text);
            if let Some((_, value)) = values.iter().find(|(name, _)| Some(*name) == placeholder) {
                filled.push_str(&value.to_string());
            }
        }
        filled
    }

    /// What to call an AI tier.
    pub fn tier_name<'a>(&'a self, tier: &'a str) -> &'a str {
        self.named("tier", tier, tier)
    }

    /// What to call a preset.
    pub fn preset_name<'a>(&'a self, preset: &'a str) -> &'a str {
        self.named("preset", preset, preset)
    }

    /// What to call a Campaign opponent.
    pub fn opponent_name<'a>(&'a self, opponent: &'a str) -> &'a str {
        self.named("opponent", opponent, opponent)
    }

    /// What to call a chapter of the Campaign.
    pub fn chapter_name<'a>(&'a self, chapter: &'a str) -> &'a str {
        self.named("chapter", chapter, chapter)
    }

    /// What to call a cosmetic.
    pub fn cosmetic_name<'a>(&'a self, item: &'a Cosmetic) -> &'a str {
        self.named("cosmetic", &item.id, &item.display_name)
    }

    /// The string for something that a data file defines, or else the name it has there.
    fn named<'a>(&'a self, group: &str, id: &str, in_file: &'a str) -> &'a str {
        self.find(&format!("{group}.{}", id.to_lowercase())).unwrap_or(in_file)
    }

    fn find(&self, key: &str) -> Option<&str> {
        let text = [self.chosen, 0].into_iter().find_map(|it| self.languages[it].table.get(key));
        text.map(String::as_str)
    }

    pub(super) fn to_json(&self) -> Value {
        self.languages.iter().map(|language| (&language.code, json!(language.table))).collect()
    }
}

pub(super) fn load(source: &mut Source) -> LocalizationService {
    let built_in = source.load_built_in(&ENGLISH, |file| read(file, None));
    let checked = |file: &Field| read(file, built_in.as_ref());

    let mut english = built_in.clone().unwrap_or_default();
    english.extend(source.load_from_folder(ENGLISH.name, checked).unwrap_or_default());
    let mut languages = vec![Language { code: "en".into(), table: english }];
    for name in source.file_names() {
        let Some(code) = language_code(&name) else { continue };
        let Some(table) = source.load_from_folder(&name, checked) else { continue };
        match languages.iter_mut().find(|language| language.code == code) {
            Some(language) => language.table.extend(table),
            None => languages.push(Language { code: code.into(), table }),
        }
    }
    LocalizationService { languages, chosen: 0 }
}

/// `de` for `strings.de.json`, `strings_de.json` or `strings-de.json`.
fn language_code(file_name: &str) -> Option<&str> {
    let code =
        file_name.strip_suffix(".json")?.strip_prefix("strings")?.strip_prefix(['.', '_', '-'])?;
    (!code.is_empty()).then_some(code)
}

/// Reads a table, checking its keys and placeholders against the built-in English.
fn read(file: &Field, english: Option<&StringTable>) -> Result<StringTable, Mistake> {
    let entry = |field: Field| {
        let (key, text) = (field.name.to_lowercase(), field.text()?);
        let is_open = OPEN_PREFIXES.iter().any(|prefix| key.starts_with(prefix));
        if let Some(english) = english.filter(|_| !is_open) {
            let known = || field.unknown(english.keys().map(String::as_str));
            let original = english.get(&key).ok_or_else(known)?;
            if let Some(stray) =
                placeholders(&text).find(|&it| placeholders(original).all(|ok| ok != it))
            {
                return Err(field.mistake(format!(
                    "has no value for {{{stray}}}; the English is {original:?}"
                )));
            }
        }
        Ok((key, text))
    };
    file.members()?.into_iter().map(entry).collect()
}

fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    pieces(text).filter_map(|(_, placeholder)| placeholder)
}

/// Splits a string into runs of text, each with the placeholder that follows it.
fn pieces(text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    text.split_inclusive('}').map(|piece| {
        let split = piece.strip_suffix('}').and_then(|it| it.rsplit_once('{'));
        split.map_or((piece, None), |(text, placeholder)| (text, Some(placeholder)))
    })
}
