//! Selects cards by mouse and by touch.

use bevy::{
    picking::pointer::{PointerAction, PointerInput},
    prelude::*,
};

use crate::{
    AppSystems,
    launch::Options,
    play::PlayerInput,
    screens::is_playing,
    table::{BoardCards, TableLayout},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Hover>();
    app.add_systems(Update, is_playing.pipe(point_at_cards).in_set(AppSystems::Input));
}

/// The slot under the mouse.
#[derive(Resource, Default, PartialEq)]
pub struct Hover(pub Option<usize>);

/// Reads raw pointer input rather than picking events. Picking looks only at where a pointer ends
/// the frame, so a press during a quick movement would land on the wrong card.
fn point_at_cards(
    In(playing): In<bool>,
    mut pointers: MessageReader<PointerInput>,
    mut inputs: MessageWriter<PlayerInput>,
    mut hover: ResMut<Hover>,
    options: Res<Options>,
    (cards, layout, window): (BoardCards, Res<TableLayout>, Single<&Window>),
) {
    for pointer in pointers.read() {
        if playing && matches!(pointer.action, PointerAction::Press(PointerButton::Primary)) {
            let card =
                layout.slot_at(pointer.location.position).and_then(|slot| cards.in_slot(slot));
            inputs.write_batch(card.map(PlayerInput::Toggle));
        }
    }
    let cursor = window.cursor_position().filter(|_| playing && !options.phone);
    hover.set_if_neq(Hover(cursor.and_then(|it| layout.slot_at(it))));
}
