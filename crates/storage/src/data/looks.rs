//! How each cosmetic is drawn: the files under `assets/cosmetics/` that an `assetKey` names.

use include_dir::{Dir, include_dir};
use serde::{Deserialize, de::DeserializeOwned};

static LOOKS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets/cosmetics");

/// The look that a key such as `Tables/Wood` names, in any letter case. `Ok(None)` if there is none.
pub(super) fn resolve<T: DeserializeOwned>(asset_key: &str) -> serde_json::Result<Option<T>> {
    let wanted = format!("{}.json", asset_key.trim());
    let mut files = LOOKS.dirs().flat_map(Dir::files);
    let file = files.find(|file| file.path().as_os_str().eq_ignore_ascii_case(&wanted));
    file.map(|file| serde_json::from_slice(file.contents())).transpose()
}

/// A colour, written `#RRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Rgb(pub u32);

impl TryFrom<String> for Rgb {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        value.map(Self).ok_or(format!("{text:?} is not a colour like \"#1D6154\""))
    }
}

/// A table skin.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableLook {
    /// The surface in the pool of light.
    pub lit: Rgb,
    /// The surface at the edge.
    pub shaded: Rgb,
    /// The rail.
    pub rim: Rgb,
    /// The surface's texture.
    pub pattern: TablePattern,
    /// How strongly the texture shows.
    pub contrast: f32,
}

/// The textures that a table can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub enum TablePattern {
    Fibres,
    Planks,
    Quilting,
    Veins,
    Weave,
    Stars,
}

/// A card back.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BackLook {
    /// The colour behind the pattern.
    pub ground: Rgb,
    /// The colour of the pattern.
    pub line: Rgb,
    /// The pattern.
    pub pattern: BackPattern,
}

/// The patterns that a back can have, in the order that `card.wesl` numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub enum BackPattern {
    Lattice,
    Waves,
    Rays,
    Scales,
    Chevrons,
    Dots,
    Plaid,
}

/// A symbol pack.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SymbolsLook {
    /// What stands for Diamond, Squiggle and Oval.
    pub symbols: [Symbol; 3],
}

/// One symbol of a pack.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Symbol {
    /// The symbol's id. Its singular and plural are the strings `shape.<name>` and `shapes.<name>`.
    pub name: String,
    /// One closed SVG path round the origin, in hundredths of a card's width.
    pub outline: String,
}
