//! The screen as a document, for a platform whose screen readers and keyboards cannot reach into
//! the game's own drawing. `web/page/mirror.ts` has the same types.

use serde::{Deserialize, Serialize};

/// A document that the game keeps in step with its screen.
pub trait Mirror {
    /// Replaces what the document shows.
    fn show(&self, screen: &MirroredScreen);

    /// What the player has done in the document since the last call.
    fn take_requests(&self) -> Vec<MirrorRequest>;

    /// Publishes the JSON that `--describe` would print.
    fn describe(&self, json: &str);
}

/// What a [`Mirror`] shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MirroredScreen {
    /// The topmost page, in reading order.
    pub elements: Vec<Element>,
    /// How many times Back leads somewhere before the main menu.
    pub back_steps: usize,
    /// The link to the room that the player is in.
    pub room_link: Option<String>,
    /// Whether the player has chosen a name.
    pub has_name: bool,
}

/// A control or a piece of text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Element {
    /// It stays the same for as long as the element is on screen.
    pub id: String,
    /// What it is.
    #[serde(flatten)]
    pub kind: ElementKind,
    /// A control's accessible name, or a text's words.
    pub name: String,
    /// A control's words that are not in its name.
    pub description: String,
    /// The left, top, width and height of the part that is in sight, in logical pixels.
    pub area: [i32; 4],
    /// Whether it can be used.
    pub is_enabled: bool,
    /// Whether it has the game's focus.
    pub is_focused: bool,
}

/// What an [`Element`] is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[allow(missing_docs, reason = "the variants explain their fields")]
pub enum ElementKind {
    /// Words.
    Text,
    /// A page's title.
    Heading,
    /// Words that are read out whenever they change.
    Status,
    /// Something that cannot be pressed, but that the focus stops on.
    Note,
    /// Something to press, a card included.
    Button,
    /// A switch.
    Switch { is_on: bool },
    /// A slider.
    Slider { percent: u8 },
    /// A line of editable text. Prose starts with a capital, unlike a code or an address.
    Field { text: String, max_chars: usize, is_prose: bool },
}

/// Something that the player has done in a [`Mirror`], to the element of this id.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[allow(missing_docs, reason = "the variants explain their fields")]
pub enum MirrorRequest {
    /// Pressed it.
    Activate { id: String },
    /// Moved the focus to it.
    Focus { id: String },
    /// Changed its text.
    Edit { id: String, text: String },
    /// Pressed the browser's Back.
    Back,
}
