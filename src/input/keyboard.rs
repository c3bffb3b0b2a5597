//! The keyboard. Keys go by their place, so the card keys are the same block in every layout.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    math::CompassOctant,
    prelude::*,
};
use set3d_rules::PlayerId;
use set3d_session::GameCommand;
use set3d_storage::save::PassChoices;

use super::{
    bindings::{Rebinding, binding_of, rebind, slot_of, zone_key},
    restart::Restart,
};
use crate::{
    frames::AppSystems,
    navigation::{GoBack, Menu, Navigation, is_playing},
    platform::Platform,
    play::{PlayerInput, StartMatch},
    saving::Preferences,
    table::{BoardCards, TableLayout},
    theme::{Navigate, is_modified, was_held},
};

const SHIFTS: [KeyCode; 2] = [KeyCode::ShiftLeft, KeyCode::ShiftRight];

pub(super) const HINT_KEY: KeyCode = KeyCode::KeyH;

/// It gives way to a card key that has been moved onto it.
const RESTART_KEY: KeyCode = KeyCode::KeyN;

pub fn plugin(app: &mut App) {
    app.init_resource::<Rebinding>();
    app.add_systems(Update, is_playing.pipe(read_keys).in_set(AppSystems::Input));
}

fn read_keys(
    In(playing): In<bool>,
    mut presses: MessageReader<KeyboardInput>,
    mut inputs: MessageWriter<PlayerInput>,
    mut moves: MessageWriter<Navigate>,
    mut commands: Commands,
    (mut preferences, mut rebinding): (ResMut<Preferences>, ResMut<Rebinding>),
    (buttons, cards, layout, restart): (
        Res<ButtonInput<KeyCode>>,
        BoardCards,
        Res<TableLayout>,
        Restart,
    ),
) {
    let can_restart = restart.is_offered();
    for press in presses.read().filter(|it| it.state.is_pressed() && !is_modified(&buttons)) {
        if let Some((slot, binding)) = rebinding.0.zip(binding_of(press)) {
            rebind(&mut preferences.card_keys, slot, binding);
            rebinding.0 = None;
            continue;
        }
        let slot = slot_of(&preferences.card_keys, press.key_code);
        // The layout cannot be asked what is printed on a key, so each press corrects its label.
        if let Some((slot, binding)) = slot.zip(binding_of(press))
            && preferences.card_keys[slot] != binding
            && playing
            && !was_held(&buttons, SHIFTS)
        {
            preferences.card_keys[slot] = binding;
        }
        let mut command = |command| _ = inputs.write(PlayerInput::Command(command));
        match (press.key_code, slot) {
            (KeyCode::ArrowUp, _) => _ = moves.write(Navigate::Toward(CompassOctant::North)),
            (KeyCode::ArrowDown, _) => _ = moves.write(Navigate::Toward(CompassOctant::South)),
            (KeyCode::ArrowLeft, _) => _ = moves.write(Navigate::Toward(CompassOctant::West)),
            (KeyCode::ArrowRight, _) => _ = moves.write(Navigate::Toward(CompassOctant::East)),
            (KeyCode::Tab, _) => {
                let backward = was_held(&buttons, SHIFTS);
                moves.write(Navigate::Tab(if backward { -1 } else { 1 }));
            }
            _ if press.repeat => {}
            _ if press.logical_key == Key::BrowserBack => {
                commands.run_system_cached(press_back_button)
            }
            (KeyCode::F11, _) => preferences.fullscreen ^= true,
            (KeyCode::Escape, _) if rebinding.0.is_some() => rebinding.0 = None,
            (KeyCode::Escape, _) => commands.trigger(GoBack),
            (RESTART_KEY, None) if can_restart => commands.trigger(StartMatch::Restart),
            _ if !playing => {}
            (_, Some(slot)) => {
                _ = inputs.write_batch(cards.in_slot(layout.as_seen(slot)).map(PlayerInput::Toggle))
            }
            (HINT_KEY, _) => command(GameCommand::RequestHint),
            (KeyCode::Backspace, _) => command(GameCommand::ClearSelection),
            (key, _) => {
                let mut seats = (0..PassChoices::MAX_PLAYERS as u8).map(PlayerId);
                let player = seats.find(|&it| {
                    zone_key(&preferences.card_keys, it).is_some_and(|(own, _)| own == key)
                });
                inputs.write_batch(player.map(PlayerInput::Zone));
            }
        }
    }
}

/// Android's back button is Escape, except that it leaves the main menu too.
fn press_back_button(
    platform: NonSend<Platform>,
    navigation: Res<Navigation>,
    mut commands: Commands,
) {
    match &platform.attention {
        Some(system) if navigation.top() == Menu::Main => system.go_to_background(),
        _ => commands.trigger(GoBack),
    }
}
