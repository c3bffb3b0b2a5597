//! Asks for a line of text, by typing, in the platform's own field, or on a keypad for gamepads and
//! touch screens.

use bevy::{
    input::keyboard::KeyboardInput,
    input_focus::{FocusCause, FocusedInput, InputFocus, InputFocusVisible},
    prelude::*,
    text::{EditableText, TextEdit},
};
use set3d_protocol::Name;

use super::clipboard;
use crate::{
    data::Data,
    frames::AppSystems,
    input::HasGamepad,
    navigation::{Menu, Navigation, back, open_with},
    platform::Platform,
    theme::{Action, prelude::*, replace_text},
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::TextEntry, page);
    app.add_systems(
        Update,
        (remember_text, keep_typing, accept)
            .chain()
            .run_if(in_state(Menu::TextEntry))
            .in_set(AppSystems::React),
    );
}

/// What is asked for.
pub struct Prompt {
    pub title: &'static str,
    /// What the field is called.
    pub label: &'static str,
    /// What will do.
    pub advice: Words,
    /// What the field starts with.
    pub text: String,
    pub max_chars: usize,
    /// The characters on the keypad.
    pub keypad: String,
    /// Whether the keypad has capitals and a space too.
    pub is_prose: bool,
    /// The words of a button in place of Done, and what it does after the text has been accepted.
    pub next_step: Option<(&'static str, Action)>,
}

impl Prompt {
    /// A prompt for a code or an address, which starts empty.
    pub fn new(
        title: &'static str,
        advice: impl Into<Words>,
        max_chars: usize,
        keypad: String,
    ) -> Self {
        let (advice, text) = (advice.into(), String::new());
        Self {
            title,
            label: title,
            advice,
            text,
            max_chars,
            keypad,
            is_prose: false,
            next_step: None,
        }
    }

    /// A prompt for a name in place of `text`.
    pub fn for_name(data: &Data, text: String) -> Self {
        let advice =
            Words::new(|_, strings| strings.format("name.limit", &[("count", &Name::MAX_CHARS)]));
        let keypad = data.strings.get("name.keypad").into();
        Self { text, is_prose: true, ..Self::new("profile.name", advice, Name::MAX_CHARS, keypad) }
    }
}

/// What is to be done with a text that has been accepted.
type Answer = Box<dyn FnOnce(&mut World) + Send>;

#[derive(Resource)]
struct TextEntry {
    prompt: Prompt,
    /// `None` for a text that will not do.
    read: Box<dyn Fn(&str) -> Option<Answer> + Send + Sync>,
    capitals: bool,
    /// Done or Enter has been pressed, and not acted on yet.
    is_submitted: bool,
    /// Whether that was the button of the prompt's next step.
    takes_next_step: bool,
}

/// Opens the dialog. It can be finished only with a text that `parse` makes something of, which is
/// then the input of `accept`.
pub fn ask<T: Send + 'static, M>(
    commands: &mut Commands,
    prompt: Prompt,
    parse: fn(&str) -> Option<T>,
    accept: impl IntoSystem<In<T>, (), M>,
) {
    let accept = Action::new(accept);
    let read = Box::new(move |text: &str| {
        let (value, accept) = (parse(text)?, accept.clone());
        Some(Box::new(move |world: &mut World| accept.run(world, value)) as Answer)
    });
    open_with(
        commands,
        Menu::TextEntry,
        TextEntry { prompt, read, capitals: true, is_submitted: false, takes_next_step: false },
    );
}

/// A name, tidied and never empty.
pub fn read_name(text: &str) -> Option<String> {
    Some(String::from(Name::new(text))).filter(|name| !name.is_empty())
}

/// Asks for a name in place of `name`, and gives `accept` the new one.
pub fn ask_name<M>(
    commands: &mut Commands,
    data: &Data,
    name: String,
    accept: impl IntoSystem<In<String>, (), M>,
) {
    ask(commands, Prompt::for_name(data, name), read_name, accept);
}

/// Keeps the text for when the page is built again, as it is when a phone is turned.
fn remember_text(field: Single<&EditableText>, mut entry: ResMut<TextEntry>) {
    entry.prompt.text = field.value().to_string();
}

/// A click on the keypad or on Paste leaves the focus in the field, where Enter finishes.
fn keep_typing(
    field: Single<Entity, With<EditableText>>,
    visible: Res<InputFocusVisible>,
    mut focus: ResMut<InputFocus>,
) {
    if !visible.0 && focus.get() != Some(*field) {
        focus.set(*field, FocusCause::Navigated);
    }
}

fn is_acceptable(world: &World) -> bool {
    let entry = world.resource::<TextEntry>();
    (entry.read)(&entry.prompt.text).is_some()
}

fn edits(edit: TextEdit) -> impl Fn(Single<&mut EditableText>) {
    move |mut field| field.queue_edit(edit.clone())
}

fn submit(by_button: bool) -> impl Fn(ResMut<TextEntry>) {
    move |mut entry| (entry.is_submitted, entry.takes_next_step) = (true, by_button)
}

/// Bevy applies edits at the end of a frame, so letters typed in the same one as Enter are waited for.
fn accept(
    field: Single<&EditableText>,
    mut entry: ResMut<TextEntry>,
    mut navigation: ResMut<Navigation>,
    mut commands: Commands,
) {
    if field.pending_edits.is_empty()
        && field.pending_paste.is_none()
        && std::mem::take(&mut entry.is_submitted)
        && navigation.top() == Menu::TextEntry
        && let Some(answer) = (entry.read)(&entry.prompt.text)
    {
        navigation.pop();
        commands.queue(answer);
        if let Some((_, step)) = entry.prompt.next_step.clone().filter(|_| entry.takes_next_step) {
            commands.queue(move |world: &mut World| step.run(world, ()));
        }
    }
}

fn page(form: Res<Form>, entry: Res<TextEntry>, platform: NonSend<Platform>) -> Widget {
    let (form, prompt) = (*form, &entry.prompt);
    let is_mirrored = platform.mirror.is_some();
    let submit_on_enter = |key: On<FocusedInput<KeyboardInput>>, entry: ResMut<TextEntry>| {
        let is_enter = matches!(key.input.key_code, KeyCode::Enter | KeyCode::NumpadEnter);
        if is_enter && key.input.state.is_pressed() && !key.input.repeat {
            submit(false)(entry);
        }
    };
    let field = text_field(prompt.label, &prompt.text, prompt.max_chars)
        .with(AutoFocus)
        .then(move |field| _ = field.observe(submit_on_enter));
    let field = if prompt.is_prose { field.with(Role::ProseField) } else { field };
    let (columns, width) = match form {
        Form::Tall => (6, 400.0),
        Form::Short if prompt.keypad.chars().count() > 37 => (12, 680.0),
        _ => (10, 600.0),
    };
    let keys = prompt
        .keypad
        .chars()
        .map(letter)
        .chain(prompt.is_prose.then(prose_keys).into_iter().flatten());
    let delete = cell(face("⌫"), "name.delete", edits(TextEdit::Backspace));
    let keypad = grid(columns, keys.chain([delete])).gap(4.0);
    // The platform's own field brings up the system's keyboard, which a gamepad cannot use.
    let has_keypad = move |world: &World| !is_mirrored || world.resource::<HasGamepad>().0;
    let advice = text(prompt.advice.clone(), Style::CAPTION.centered());
    let body = [
        field,
        advice.shown_if(move |world| form != Form::Short || !has_keypad(world)),
        column([keypad]).shown_if(has_keypad),
    ];
    let done = prompt.next_step.as_ref().map_or("ui.done", |&(words, _)| words);
    let buttons = [
        Some(button("ui.cancel", back)),
        (!is_mirrored).then(|| button("ui.paste", paste)),
        Some(primary_button(done, submit(true)).enabled_if(is_acceptable)),
    ];
    dialog(form, prompt.title, width, body, buttons.into_iter().flatten())
}

/// A name is one line, but a link or a code may have been wrapped over several.
fn paste(
    (platform, entry): (NonSend<Platform>, Res<TextEntry>),
    field: Single<Entity, With<EditableText>>,
    mut focus: ResMut<InputFocus>,
    mut commands: Commands,
) {
    focus.set(*field, FocusCause::Navigated);
    let all = clipboard::paste(&platform);
    let lines = all.trim().lines().take(if entry.prompt.is_prose { 1 } else { usize::MAX });
    let pasted = Vec::from_iter(lines.flat_map(str::split_whitespace)).join(" ");
    if !pasted.is_empty() {
        commands.run_system_cached_with(replace_text, (*field, pasted));
    }
}

impl TextEntry {
    /// What a key of the keypad types.
    fn cased(&self, letter: char) -> String {
        match (self.prompt.is_prose, self.capitals) {
            (false, _) => letter.to_string(),
            (true, true) => letter.to_uppercase().to_string(),
            (true, false) => letter.to_lowercase().to_string(),
        }
    }
}

fn letter(letter: char) -> Widget {
    let words = Words::new(move |world, _| world.resource::<TextEntry>().cased(letter));
    let type_it = move |mut entry: ResMut<TextEntry>, mut field: Single<&mut EditableText>| {
        field.queue_edit(TextEdit::Insert(entry.cased(letter).into()));
        entry.capitals = false;
    };
    cell(text(words.clone(), Style::LABEL), words, type_it)
}

fn face(glyph: &str) -> Widget {
    text(Words::verbatim(glyph), Style::LABEL)
}

fn prose_keys() -> [Widget; 2] {
    [
        cell(face("⇧"), "name.capitals", |mut entry: ResMut<TextEntry>| entry.capitals ^= true)
            .highlighted_if(|world| world.resource::<TextEntry>().capitals),
        cell(face("␣"), "name.space", edits(TextEdit::Insert(" ".into()))),
    ]
}
