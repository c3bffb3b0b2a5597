//! Selects cards by mouse and by touch, and gives the mouse its hand and its back button.

use bevy::{
    input::common_conditions::input_just_pressed,
    picking::{
        hover::Hovered,
        pointer::{PointerAction, PointerInput},
    },
    prelude::*,
    ui::InteractionDisabled,
    ui_widgets::Button,
    window::{CursorIcon, SystemCursorIcon},
};

use crate::{
    frames::AppSystems,
    navigation::{back, is_playing},
    platform::DeviceTraits,
    play::PlayerInput,
    table::{BoardCards, Hover, TableLayout},
};

pub fn plugin(app: &mut App) {
    let go_back = back.run_if(input_just_pressed(MouseButton::Back));
    app.add_systems(
        Update,
        (is_playing.pipe(point_at_cards), show_hand, go_back).chain().in_set(AppSystems::Input),
    );
}

/// Reads raw pointer input rather than picking events. Picking looks only at where a pointer ends
/// the frame, so a press during a quick movement would land on the wrong card.
fn point_at_cards(
    In(playing): In<bool>,
    mut pointers: MessageReader<PointerInput>,
    mut inputs: MessageWriter<PlayerInput>,
    mut hover: ResMut<Hover>,
    device: Res<DeviceTraits>,
    (cards, layout, window): (BoardCards, Res<TableLayout>, Single<&Window>),
) {
    for pointer in pointers.read() {
        if playing && matches!(pointer.action, PointerAction::Press(PointerButton::Primary)) {
            let card =
                layout.slot_at(pointer.location.position).and_then(|slot| cards.in_slot(slot));
            inputs.write_batch(card.map(PlayerInput::Toggle));
        }
    }
    let cursor = window.cursor_position().filter(|_| playing && device.has_hover);
    hover.set_if_neq(Hover(cursor.and_then(|it| layout.slot_at(it))));
}

fn show_hand(
    mut commands: Commands,
    buttons: Query<&Hovered, (With<Button>, Without<InteractionDisabled>)>,
    window: Single<(Entity, Option<&CursorIcon>), With<Window>>,
    (hover, cards): (Res<Hover>, BoardCards),
) {
    let can_press =
        buttons.iter().any(Hovered::get) || hover.0.and_then(|it| cards.in_slot(it)).is_some();
    let icon = CursorIcon::from(if can_press {
        SystemCursorIcon::Pointer
    } else {
        SystemCursorIcon::Default
    });
    if window.1 != Some(&icon) {
        commands.entity(window.0).insert(icon);
    }
}
