//! Reads typed values out of hand-edited JSON, naming the field in every complaint.
//!
//! Derived `Deserialize` cannot serve here: names match in any letter case, `12.0` is a whole
//! number, and a name given twice has to be reported rather than silently overwritten.

use std::{collections::HashSet, fmt, ops::RangeInclusive};

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::error::Mistake;

/// A value in a file, and the path to it.
#[derive(Clone)]
pub(super) struct Field<'a> {
    pub name: String,
    path: String,
    json: &'a RawValue,
}

impl<'a> Field<'a> {
    /// Parses a file and hands its top-level value to `read`.
    pub fn read_file<T>(
        bytes: &[u8],
        read: impl Fn(&Field) -> Result<T, Mistake>,
    ) -> Result<T, Mistake> {
        let text = crate::text::decode(bytes);
        let text = text.ok_or_else(|| Mistake::new("", "is not UTF-8 text; save it as UTF-8"))?;
        // `Value` names a trailing comma as such and limits nesting; `RawValue` does neither.
        let json =
            serde_json::from_str::<serde_json::Value>(&text).and(serde_json::from_str(&text));
        let json = json.map_err(|error| Mistake::new("", format!("is not valid JSON: {error}")))?;
        read(&Field { name: String::new(), path: String::new(), json })
    }

    pub fn mistake(&self, problem: impl fmt::Display) -> Mistake {
        Mistake::new(&self.path, problem)
    }

    pub fn unknown<'k>(&self, known: impl IntoIterator<Item = &'k str>) -> Mistake {
        Mistake::unknown(&self.path, &self.name, known)
    }

    /// The members of an object whose names are the designer's to choose.
    pub fn members(&self) -> Result<Vec<Self>, Mistake> {
        let ObjectMembers(members) = self.parse("an object in { }")?;
        let mut seen = HashSet::new();
        let member = |(name, json): (String, _)| match self.child(name.trim(), json) {
            field if field.name.is_empty() => Err(self.mistake("has an entry with no name")),
            field if !seen.insert(field.name.to_lowercase()) => {
                Err(field.mistake("is given twice"))
            }
            field => Ok(field),
        };
        members.into_iter().map(member).collect()
    }

    /// The members of an object with fixed names, in the order of `names`.
    pub fn fields<const N: usize>(&self, names: [&str; N]) -> Result<[Self; N], Mistake> {
        let mut fields = names.map(|name| self.child(name, RawValue::NULL));
        for member in self.members()? {
            match names.iter().position(|name| name.eq_ignore_ascii_case(&member.name)) {
                Some(index) => fields[index] = member,
                None => return Err(member.unknown(names)),
            }
        }
        Ok(fields)
    }

    /// The entries of a list. They are named by their place, counted from 1: `levels#3`.
    pub fn list(&self) -> Result<Vec<Self>, Mistake> {
        let entries: Vec<_> = self.parse("a list in [ ]")?;
        let entry = |(place, json): (u32, _)| Self {
            name: String::new(),
            path: format!("{}#{place}", self.path),
            json,
        };
        Ok((1..).zip(entries).map(entry).collect())
    }

    /// The entries of a list, or a lone object as the only entry.
    pub fn one_or_many(&self) -> Result<Vec<Self>, Mistake> {
        if self.json.get().starts_with('{') { Ok(vec![self.clone()]) } else { self.list() }
    }

    /// Text that names something, so it is neither empty nor padded.
    pub fn name_text(&self) -> Result<String, Mistake> {
        Some(self.text()?.trim().to_owned())
            .filter(|it| !it.is_empty())
            .ok_or_else(|| self.is_not("a name"))
    }

    /// The field, unless it is left out or `null`.
    pub fn optional(&self) -> Option<&Self> {
        (self.json.get() != "null").then_some(self)
    }

    pub fn text(&self) -> Result<String, Mistake> {
        self.parse("text in quotes")
    }

    pub fn flag(&self) -> Result<bool, Mistake> {
        self.parse("true or false")
    }

    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f64, Mistake> {
        let wanted = format!("a number from {} to {}", range.start(), range.end());
        let number = self.parse(&wanted)?;
        range.contains(&number).then_some(number).ok_or_else(|| self.is_not(&wanted))
    }

    pub fn whole_number(&self, range: RangeInclusive<u32>) -> Result<u32, Mistake> {
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        let number: f64 = self.parse(&wanted)?;
        let whole = number as u32;
        let fits = f64::from(whole) == number && range.contains(&whole);
        fits.then_some(whole).ok_or_else(|| self.is_not(&wanted))
    }

    /// One of `choices`, by its name in any letter case.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, Mistake> {
        let names: Vec<_> = choices.iter().map(|(name, _)| format!("{name:?}")).collect();
        let wanted = format!("one of {}", names.join(", "));
        let text: String = self.parse(&wanted)?;
        let found =
            choices.iter().find(|(name, _)| name.to_lowercase() == text.trim().to_lowercase());
        found.map(|&(_, value)| value).ok_or_else(|| self.is_not(&wanted))
    }

    pub fn is_not(&self, wanted: &str) -> Mistake {
        let found = match self.json.get() {
            "null" => return self.mistake(format!("is missing; it must be {wanted}")),
            json if json.starts_with('{') => "an object",
            json if json.starts_with('[') => "a list",
            json if json.len() > 40 => "a long text",
            json => json,
        };
        self.mistake(format!("must be {wanted}, not {found}"))
    }

    fn parse<T: Deserialize<'a>>(&self, wanted: &str) -> Result<T, Mistake> {
        serde_json::from_str(self.json.get()).map_err(|_| self.is_not(wanted))
    }

    fn child(&self, name: &str, json: &'a RawValue) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self { name: name.into(), path: format!("{}{dot}{name}", self.path), json }
    }
}

/// An object's members in order, repeats included.
struct ObjectMembers<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for ObjectMembers<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for ObjectMembers<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

/// Puts a file's entries in a fixed order, whatever order and letter case it has them in: first
/// the `standard` ones, under their standard names, then the designer's own by name. A standard
/// entry that the file leaves out keeps its given value.
pub(super) fn merge_entries<T>(
    standard: Vec<(&str, T)>,
    mut file: Vec<(String, T)>,
) -> Vec<(String, T)> {
    let mut entries = Vec::new();
    for (name, otherwise) in standard {
        let found = file.iter().position(|(it, _)| it.eq_ignore_ascii_case(name));
        entries.push((name.to_owned(), found.map_or(otherwise, |index| file.remove(index).1)));
    }
    file.sort_by_cached_key(|(name, _)| name.to_lowercase());
    entries.extend(file);
    entries
}
