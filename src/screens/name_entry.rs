//! Asks for a name, by typing or on a keypad for gamepads and touch screens.

use std::sync::Arc;

use bevy::{
    input::keyboard::KeyboardInput,
    input_focus::FocusedInput,
    prelude::*,
    text::{EditableText, TextEdit},
};
use set3d_protocol::Name;

use super::{Menu, back, open};
use crate::{AppSystems, theme::prelude::*};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::NameEntry, page);
    app.add_systems(
        Update,
        remember_text.run_if(in_state(Menu::NameEntry)).in_set(AppSystems::React),
    );
}

#[derive(Resource)]
struct Request {
    name: String,
    accept: Arc<dyn Fn(&mut World, String) + Send + Sync>,
    capitals: bool,
}

/// Opens the dialog on `name`. `accept` gets the new one, tidied and never empty.
pub fn ask_name(
    world: &mut World,
    name: String,
    accept: impl Fn(&mut World, String) + Send + Sync + 'static,
) {
    world.insert_resource(Request { name, accept: Arc::new(accept), capitals: true });
    open(world, Menu::NameEntry);
}

/// So that the text is still there if the page is built again, as when a phone is turned.
fn remember_text(field: Single<&EditableText>, mut request: ResMut<Request>) {
    request.name = field.value().to_string();
}

fn typed(world: &World) -> String {
    let mut fields = world.try_query::<&EditableText>();
    let field = fields.as_mut().and_then(|fields| fields.single(world).ok());
    String::from(Name::new(&field.map(|it| it.value().to_string()).unwrap_or_default()))
}

fn edit(world: &mut World, edit: TextEdit) {
    if let Ok(mut field) = world.query::<&mut EditableText>().single_mut(world) {
        field.queue_edit(edit);
    }
}

fn accept(world: &mut World) {
    let (name, accept) = (typed(world), world.resource::<Request>().accept.clone());
    if !name.is_empty() {
        accept(world, name);
        back(world);
    }
}

fn page(world: &World) -> Widget {
    let form = *world.resource();
    let accept_on_enter = |key: On<FocusedInput<KeyboardInput>>, mut commands: Commands| {
        if key.input.key_code == KeyCode::Enter && key.input.state.is_pressed() && !key.input.repeat
        {
            commands.queue(accept);
        }
    };
    let field = text_field("profile.name", &world.resource::<Request>().name, Name::MAX_CHARS)
        .with(AutoFocus)
        .then(move |field| _ = field.observe(accept_on_enter));
    let limit =
        Words::new(|_, strings| strings.format("name.limit", &[("count", &Name::MAX_CHARS)]));
    let (columns, width) = if form == Form::Tall { (6, 400.0) } else { (10, 600.0) };
    let letters: Vec<_> = Words::from("name.keypad").read(world).chars().map(letter).collect();
    let keypad = grid(columns, letters.into_iter().chain(editing_keys())).gap(4.0);
    let body = [
        Some(field),
        (form != Form::Short).then(|| text(limit, Style::CAPTION.centered())),
        Some(keypad),
    ];
    let done = primary_button("ui.done", accept).enabled_if(|world| !typed(world).is_empty());
    dialog(
        form,
        "profile.name",
        width,
        body.into_iter().flatten(),
        [button("ui.cancel", back), done],
    )
}

fn letter(letter: char) -> Widget {
    let cased = move |world: &World| match world.resource::<Request>().capitals {
        true => letter.to_uppercase().to_string(),
        false => letter.to_lowercase().to_string(),
    };
    let words = Words::new(move |world, _| cased(world));
    cell(text(words.clone(), Style::LABEL), words, move |world| {
        edit(world, TextEdit::Insert(cased(world).into()));
        world.resource_mut::<Request>().capitals = false;
    })
}

fn editing_keys() -> [Widget; 3] {
    let face = |glyph| text(Words::verbatim(glyph), Style::LABEL);
    [
        cell(face("⇧"), "name.capitals", |world| {
            world.resource_mut::<Request>().capitals ^= true
        })
        .highlighted_if(|world| world.resource::<Request>().capitals),
        cell(face("␣"), "name.space", |world| edit(world, TextEdit::Insert(" ".into()))),
        cell(face("⌫"), "name.delete", |world| edit(world, TextEdit::Backspace)),
    ]
}
