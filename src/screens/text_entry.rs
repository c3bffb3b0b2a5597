//! Asks for a line of text, by typing or on a keypad for gamepads and touch screens.

use bevy::{
    input::keyboard::KeyboardInput,
    input_focus::FocusedInput,
    prelude::*,
    text::{EditableText, TextEdit},
};
use set3d_protocol::Name;

use super::clipboard;
use crate::{
    data::Data,
    frames::AppSystems,
    navigation::{Menu, Navigation, back, open_with},
    platform::Platform,
    theme::{Action, can_draw, prelude::*},
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::TextEntry, page);
    app.add_systems(
        Update,
        (remember_text, accept).chain().run_if(in_state(Menu::TextEntry)).in_set(AppSystems::React),
    );
}

/// What is asked for.
pub struct Prompt {
    pub title: &'static str,
    /// What will do.
    pub advice: Words,
    /// What the field starts with.
    pub text: String,
    pub max_chars: usize,
    /// The characters on the keypad.
    pub keypad: String,
    /// Whether the keypad has capitals and a space too.
    pub is_prose: bool,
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
        TextEntry { prompt, read, capitals: true, is_submitted: false },
    );
}

/// Asks for a name in place of `name`. `accept` gets the new one, tidied and never empty.
pub fn ask_name<M>(
    commands: &mut Commands,
    data: &Data,
    name: String,
    accept: impl IntoSystem<In<String>, (), M>,
) {
    let prompt = Prompt {
        title: "profile.name",
        advice: Words::new(|_, strings| {
            strings.format("name.limit", &[("count", &Name::MAX_CHARS)])
        }),
        text: name,
        max_chars: Name::MAX_CHARS,
        keypad: data.strings.get("name.keypad").into(),
        is_prose: true,
    };
    ask(
        commands,
        prompt,
        |text| Some(String::from(Name::new(text))).filter(|name| !name.is_empty()),
        accept,
    );
}

/// Keeps the text for when the page is built again, as it is when a phone is turned.
fn remember_text(field: Single<&EditableText>, mut entry: ResMut<TextEntry>) {
    entry.prompt.text = field.value().to_string();
}

fn is_acceptable(world: &World) -> bool {
    let entry = world.resource::<TextEntry>();
    (entry.read)(&entry.prompt.text).is_some()
}

fn edits(edit: TextEdit) -> impl Fn(Single<&mut EditableText>) {
    move |mut field| field.queue_edit(edit.clone())
}

fn submit(mut entry: ResMut<TextEntry>) {
    entry.is_submitted = true;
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
    }
}

fn page(form: Res<Form>, entry: Res<TextEntry>) -> Widget {
    let (form, prompt) = (*form, &entry.prompt);
    let submit_on_enter = |key: On<FocusedInput<KeyboardInput>>, entry: ResMut<TextEntry>| {
        let is_enter = matches!(key.input.key_code, KeyCode::Enter | KeyCode::NumpadEnter);
        if is_enter && key.input.state.is_pressed() && !key.input.repeat {
            submit(entry);
        }
    };
    let field = text_field(prompt.title, &prompt.text, prompt.max_chars)
        .with(AutoFocus)
        .then(move |field| _ = field.observe(submit_on_enter));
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
    let body = [
        Some(field),
        (form != Form::Short).then(|| text(prompt.advice.clone(), Style::CAPTION.centered())),
        Some(grid(columns, keys.chain([delete])).gap(4.0)),
    ];
    let done = primary_button("ui.done", submit).enabled_if(is_acceptable);
    let buttons =
        [button("ui.cancel", back), button("ui.paste", pasted_line.pipe(replace_text)), done];
    dialog(form, prompt.title, width, body.into_iter().flatten(), buttons)
}

/// As much of the clipboard's first line as the field takes.
fn pasted_line(world: &World, platform: NonSend<Platform>, entry: Res<TextEntry>) -> String {
    let (pasted, can_draw) = (clipboard::paste(&platform), can_draw(world));
    let line = pasted.trim().lines().next().unwrap_or_default();
    line.chars().filter(|&it| can_draw(it)).take(entry.prompt.max_chars).collect()
}

fn replace_text(In(text): In<String>, mut field: Single<&mut EditableText>) {
    if !text.is_empty() {
        field.queue_edit(TextEdit::SelectAll);
        field.queue_edit(TextEdit::Insert(text.into()));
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
