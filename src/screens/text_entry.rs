//! Asks for a line of text, by typing or on a keypad for gamepads and touch screens.

use std::sync::Arc;

use bevy::{
    input::keyboard::KeyboardInput,
    input_focus::FocusedInput,
    prelude::*,
    text::{EditableText, TextEdit},
};
use set3d_protocol::Name;

use super::{Menu, back, open};
use crate::{
    AppSystems, clipboard,
    theme::{can_draw, prelude::*},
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

type Action = Box<dyn FnOnce(&mut World)>;

#[derive(Resource)]
struct Request {
    prompt: Prompt,
    /// What to do with a text, if it will do.
    read: Arc<dyn Fn(&str) -> Option<Action> + Send + Sync>,
    capitals: bool,
    /// Done or Enter has been pressed, and not acted on yet.
    is_submitted: bool,
}

/// Opens the dialog. It can be finished only with a text that `parse` makes something of.
pub fn ask<T: 'static>(
    world: &mut World,
    prompt: Prompt,
    parse: fn(&str) -> Option<T>,
    accept: impl Fn(&mut World, T) + Clone + Send + Sync + 'static,
) {
    let read = move |text: &str| {
        let (value, accept) = (parse(text)?, accept.clone());
        Some(Box::new(move |world: &mut World| accept(world, value)) as Action)
    };
    world.insert_resource(Request {
        prompt,
        read: Arc::new(read),
        capitals: true,
        is_submitted: false,
    });
    open(world, Menu::TextEntry);
}

/// Asks for a name in place of `name`. `accept` gets the new one, tidied and never empty.
pub fn ask_name(
    world: &mut World,
    name: String,
    accept: impl Fn(&mut World, String) + Clone + Send + Sync + 'static,
) {
    let prompt = Prompt {
        title: "profile.name",
        advice: Words::new(|_, strings| {
            strings.format("name.limit", &[("count", &Name::MAX_CHARS)])
        }),
        text: name,
        max_chars: Name::MAX_CHARS,
        keypad: Words::from("name.keypad").read(world),
        is_prose: true,
    };
    ask(
        world,
        prompt,
        |text| Some(String::from(Name::new(text))).filter(|name| !name.is_empty()),
        accept,
    );
}

/// So that the text is still there if the page is built again, as when a phone is turned.
fn remember_text(field: Single<&EditableText>, mut request: ResMut<Request>) {
    request.prompt.text = field.value().to_string();
}

fn field(world: &World) -> Option<&EditableText> {
    world.try_query::<&EditableText>()?.single(world).ok()
}

fn action(world: &World) -> Option<Action> {
    (world.resource::<Request>().read)(&field(world)?.value().to_string())
}

fn edit(world: &mut World, edit: TextEdit) {
    if let Ok(mut field) = world.query::<&mut EditableText>().single_mut(world) {
        field.queue_edit(edit);
    }
}

fn submit(world: &mut World) {
    world.resource_mut::<Request>().is_submitted = true;
}

/// Bevy applies edits at the end of a frame, so letters typed in the same one as Enter are waited for.
fn accept(world: &mut World) {
    if field(world).is_some_and(|it| it.pending_edits.is_empty() && it.pending_paste.is_none())
        && std::mem::take(&mut world.resource_mut::<Request>().is_submitted)
        && super::is_open(world, Menu::TextEntry)
        && let Some(action) = action(world)
    {
        back(world);
        action(world);
    }
}

fn page(world: &World) -> Widget {
    let (form, prompt) = (*world.resource(), &world.resource::<Request>().prompt);
    let submit_on_enter = |key: On<FocusedInput<KeyboardInput>>, mut commands: Commands| {
        let is_enter = matches!(key.input.key_code, KeyCode::Enter | KeyCode::NumpadEnter);
        if is_enter && key.input.state.is_pressed() && !key.input.repeat {
            commands.queue(submit);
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
    let delete = cell(face("⌫"), "name.delete", |world| edit(world, TextEdit::Backspace));
    let body = [
        Some(field),
        (form != Form::Short).then(|| text(prompt.advice.clone(), Style::CAPTION.centered())),
        Some(grid(columns, keys.chain([delete])).gap(4.0)),
    ];
    let done = primary_button("ui.done", submit).enabled_if(|world| action(world).is_some());
    let buttons = [button("ui.cancel", back), button("ui.paste", paste), done];
    dialog(form, prompt.title, width, body.into_iter().flatten(), buttons)
}

/// Replaces the text with as much of the clipboard's first line as the field takes.
fn paste(world: &mut World) {
    let Some(pasted) = clipboard::paste(world) else { return };
    let (can_draw, most) = (can_draw(world), world.resource::<Request>().prompt.max_chars);
    let line = pasted.trim().lines().next().unwrap_or_default();
    let line: String = line.chars().filter(|&it| can_draw(it)).take(most).collect();
    if !line.is_empty() {
        edit(world, TextEdit::SelectAll);
        edit(world, TextEdit::Insert(line.into()));
    }
}

fn letter(letter: char) -> Widget {
    let cased = move |world: &World| match world.resource::<Request>() {
        Request { prompt: Prompt { is_prose: false, .. }, .. } => letter.to_string(),
        Request { capitals: true, .. } => letter.to_uppercase().to_string(),
        Request { capitals: false, .. } => letter.to_lowercase().to_string(),
    };
    let words = Words::new(move |world, _| cased(world));
    cell(text(words.clone(), Style::LABEL), words, move |world| {
        edit(world, TextEdit::Insert(cased(world).into()));
        world.resource_mut::<Request>().capitals = false;
    })
}

fn face(glyph: &str) -> Widget {
    text(Words::verbatim(glyph), Style::LABEL)
}

fn prose_keys() -> [Widget; 2] {
    [
        cell(face("⇧"), "name.capitals", |world| {
            world.resource_mut::<Request>().capitals ^= true
        })
        .highlighted_if(|world| world.resource::<Request>().capitals),
        cell(face("␣"), "name.space", |world| edit(world, TextEdit::Insert(" ".into()))),
    ]
}
