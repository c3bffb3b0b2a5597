//! A line of editable text.

use std::time::Duration;

use bevy::{
    prelude::*,
    text::{EditableText, EditableTextFilter, TextCursorStyle, TextEdit},
    ui_widgets::TextInput,
};

use super::{
    action::Action,
    binding::Words,
    focus::{Adjust, Focusable},
    palette,
    text::{Style, can_draw},
    widget::{GAP, Widget},
};

/// A field that opens with `text` selected, and takes only what the typeface can draw.
pub fn text_field(label: impl Into<Words>, text: &str, max_characters: usize) -> Widget {
    let mut editable = EditableText {
        max_characters: Some(max_characters),
        // A blinking caret would keep a still screen drawing.
        cursor_blink_period: Duration::from_secs(86_400),
        ..EditableText::new(text)
    };
    editable.queue_edit(TextEdit::SelectAll);
    let caret = TextCursorStyle {
        color: palette::GOLD,
        selection_color: palette::BORDER,
        unfocused_selection_color: palette::BORDER,
        ..default()
    };
    Widget::default()
        .padding(GAP * 2.0, GAP * 1.5)
        .fill(palette::PRESSED, 12.0)
        .border(palette::BORDER)
        // Left and right move the caret, so they must not move the focus.
        .with((editable, TextInput, caret, Focusable, Adjust(Action::new(|_: In<isize>| {}))))
        .then(|field| {
            let (style, can_draw) = (
                Style::LABEL.size(18.0).one_line().components(field.world()),
                can_draw(field.world()),
            );
            field.insert((style, EditableTextFilter::new(can_draw)));
        })
        .labelled(label)
}

/// Puts in a field as much of a text's first line as it takes.
pub fn replace_text(In((field, text)): In<(Entity, String)>, world: &mut World) {
    let can_draw = can_draw(world);
    let Some(mut field) = world.get_mut::<EditableText>(field) else { return };
    let line = text.lines().next().unwrap_or_default().chars().filter(|&it| can_draw(it));
    let line: String = line.take(field.max_characters.unwrap_or(usize::MAX)).collect();
    field.queue_edit(TextEdit::SelectAll);
    field.queue_edit(if line.is_empty() {
        TextEdit::Delete
    } else {
        TextEdit::Insert(line.into())
    });
}
