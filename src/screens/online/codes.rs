//! Showing, copying and typing short codes.

use bevy::prelude::*;
use set3d_protocol::ShortCode;

use crate::{
    screens::{
        clipboard::{copy, was_copied},
        text_entry::{Prompt, ask},
    },
    theme::prelude::*,
};

/// A code in large letters under its name. Pressing it copies it.
pub fn code_cell(
    name: &'static str,
    code: impl Fn(&World) -> Option<String> + Copy + Send + Sync + 'static,
) -> Widget {
    let shown = Words::new(move |world, _| code(world).unwrap_or_default());
    let overline = Words::new(move |world, strings| {
        let is_copied = code(world).is_some_and(|code| was_copied(world, &code));
        strings.get(if is_copied { "ui.copied" } else { name }).to_uppercase()
    });
    let face = column([
        text(overline, Style::OVERLINE.color(palette::SECONDARY_TEXT)),
        text(shown.clone(), Style::HEADING.size(36.0).spacing(4.0).color(palette::GOLD).one_line()),
    ]);
    let label = Words::pair("lobby.copy".into(), shown);
    cell(face.gap(0.0).centered().padding(0.0, GAP), label, code.pipe(copy))
}

pub fn ask_code<const N: usize, M>(
    commands: &mut Commands,
    title: &'static str,
    advice: &'static str,
    text: String,
    accept: impl IntoSystem<In<ShortCode<N>>, (), M>,
) {
    let keypad = ShortCode::<N>::alphabet().collect();
    // With room for the message that a pasted one is in.
    let prompt = Prompt { text, ..Prompt::new(title, advice, 200, keypad) };
    ask(commands, prompt, ShortCode::find_in, accept);
}
