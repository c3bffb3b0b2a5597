//! Turns keys into edits of the text field that has the focus.
//!
//! Bevy's own handler asks which modifiers are down at the end of the frame, by when a quick Ctrl+V
//! is over. It also drops what is typed with
//! Option. So each key is read here, with the modifiers of its moment, and hidden from that handler.

use bevy::{
    input::{
        InputSystems,
        keyboard::{Key, KeyboardFocusLost, KeyboardInput, NativeKey},
    },
    input_focus::{InputFocus, InputFocusSystems},
    prelude::*,
    text::{EditableText, TextEdit},
    ui_widgets::ImeSystems,
};

use crate::platform::DeviceTraits;

const IS_MAC: bool = cfg!(any(target_os = "macos", target_os = "ios"));

pub fn plugin(app: &mut App) {
    // A phone's own keyboard would cover the keypad, and on Android it loses composed text.
    let has_keyboard = |device: Res<DeviceTraits>| device.has_keyboard;
    app.configure_sets(PreUpdate, ImeSystems::ToggleWindowIMEInput.run_if(has_keyboard));
    app.add_systems(PreUpdate, edit_field.after(InputSystems).before(InputFocusSystems::Dispatch));
}

#[derive(Clone, Copy, Default)]
struct Modifiers {
    control: bool,
    alt: bool,
    system: bool,
    shift: bool,
}

impl Modifiers {
    fn follow(&mut self, input: &KeyboardInput) {
        let held = match (&input.logical_key, input.key_code) {
            (Key::Control, _) => &mut self.control,
            (Key::Alt, _) => &mut self.alt,
            (Key::Super, _) => &mut self.system,
            (Key::Shift, _) => &mut self.shift,
            // With another modifier down, a layout can give a modifier's release another meaning.
            _ if input.state.is_pressed() => return,
            (_, KeyCode::ControlLeft | KeyCode::ControlRight) => &mut self.control,
            (_, KeyCode::AltLeft | KeyCode::AltRight) => &mut self.alt,
            (_, KeyCode::SuperLeft | KeyCode::SuperRight) => &mut self.system,
            (_, KeyCode::ShiftLeft | KeyCode::ShiftRight) => &mut self.shift,
            _ => return,
        };
        *held = input.state.is_pressed();
    }

    /// Whether a character is text. With Alt or Option, and with AltGr, which Windows reports as
    /// Ctrl and Alt, it is if the layout has made something else of the key's letter.
    fn types(self, text: &str) -> bool {
        match (self.system, self.alt) {
            (true, _) => false,
            (false, true) => !text.bytes().all(|it| it.is_ascii_alphanumeric() || it == b' '),
            (false, false) => !self.control,
        }
    }
}

fn edit_field(
    mut modifiers: Local<Modifiers>,
    mut inputs: MessageMutator<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut fields: Query<&mut EditableText>,
    focus: Res<InputFocus>,
) {
    let mut field =
        focus.get().and_then(|it| fields.get_mut(it).ok()).filter(|it| !it.is_composing());
    for input in inputs.read() {
        modifiers.follow(input);
        let Some(field) = field.as_mut().filter(|_| input.state.is_pressed()) else { continue };
        let edit = edit_of(input, *modifiers);
        if edit.is_some() || matches!(input.logical_key, Key::Character(_)) {
            (input.logical_key, input.text) = (Key::Unidentified(NativeKey::Unidentified), None);
        }
        edit.into_iter().for_each(|edit| field.queue_edit(edit));
    }
    if focus_lost.read().count() > 0 {
        *modifiers = Modifiers::default();
    }
}

fn edit_of(press: &KeyboardInput, held: Modifiers) -> Option<TextEdit> {
    let (command, by_word) =
        if IS_MAC { (held.system, held.alt) } else { (held.control, held.control) };
    Some(match &press.logical_key {
        Key::Character(label) if command && !held.alt => shortcut(label, press.key_code)?,
        Key::Character(_) | Key::Space | Key::Unidentified(_) => {
            TextEdit::Insert(press.text.clone().filter(|text| held.types(text))?)
        }
        Key::Insert if held.shift => TextEdit::Paste,
        Key::Delete if held.shift && !IS_MAC => TextEdit::Cut,
        Key::Backspace if by_word => TextEdit::BackspaceWord,
        Key::Backspace => TextEdit::Backspace,
        Key::Delete if by_word => TextEdit::DeleteWord,
        Key::Delete => TextEdit::Delete,
        Key::ArrowLeft if by_word => TextEdit::WordLeft(held.shift),
        Key::ArrowRight if by_word => TextEdit::WordRight(held.shift),
        Key::ArrowLeft if !command => TextEdit::Left(held.shift),
        Key::ArrowRight if !command => TextEdit::Right(held.shift),
        Key::ArrowLeft | Key::Home => TextEdit::TextStart(held.shift),
        Key::ArrowRight | Key::End => TextEdit::TextEnd(held.shift),
        _ => return None,
    })
}

/// A shortcut goes by its key's letter in a Latin layout, and by its place in any other.
fn shortcut(label: &str, place: KeyCode) -> Option<TextEdit> {
    let is = |letter: &str, code| {
        if label.is_ascii() { label.eq_ignore_ascii_case(letter) } else { place == code }
    };
    let shortcuts = [
        ("a", KeyCode::KeyA, TextEdit::SelectAll),
        ("c", KeyCode::KeyC, TextEdit::Copy),
        ("v", KeyCode::KeyV, TextEdit::Paste),
        ("x", KeyCode::KeyX, TextEdit::Cut),
    ];
    shortcuts.into_iter().find(|(letter, code, _)| is(letter, *code)).map(|(.., edit)| edit)
}
