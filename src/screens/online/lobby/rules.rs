//! A room's rules: in words, and the page on which they are chosen.

use bevy::prelude::*;
use set3d_protocol::{ClientMessage, Lobby, RoomTerms};
use set3d_rules::GameRules;

use crate::{
    data::Data,
    navigation::{Menu, Navigation, back},
    online::{Connection, OnlineRequest},
    play::preset_named,
    saving::Preferences,
    screens::{rule_rows::RulesOf, wording},
    theme::prelude::*,
};

pub fn preset_in_words(lobby: &Lobby, strings: &LocalizationService) -> String {
    let is_standard = GameRules::standard_presets()
        .contains(&(&lobby.preset, lobby.rules.for_variant(default())));
    let preset =
        if is_standard { strings.preset_name(&lobby.preset) } else { strings.get("setup.custom") };
    wording::with_variant(preset, lobby.rules.variant, strings)
}

/// "12 cards · −1 point · 5:00"
pub fn rules_in_words(rules: &GameRules, strings: &LocalizationService) -> String {
    let parts = [
        (!rules.variant.is_standard())
            .then(|| wording::about_variant(rules.variant, "_note", strings)),
        Some(strings.format("lobby.cards", &[("count", &rules.first_deal())])),
        Some(wording::penalty_name(rules, strings)),
        rules.time_limit().map(|limit| wording::clock(limit.as_secs())),
        rules.shrink_board.then(|| strings.get("setup.shrink").into()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// Opens the rules' page on the rules that the room has now.
pub fn change_rules(
    connection: If<Res<Connection>>,
    mut preferences: ResMut<Preferences>,
    mut navigation: ResMut<Navigation>,
    data: Res<Data>,
) {
    let Some(Lobby { preset, rules, .. }) = connection.room.lobby() else { return };
    RulesOf::Room.choose(&mut preferences, preset_named(preset, &data), Some(*rules));
    RulesOf::Room.choose_variant(&mut preferences, rules.variant);
    navigation.open(Menu::RoomRules);
}

/// The rules of a new room or, from its lobby, of the present one.
pub fn page(form: Res<Form>, data: Res<Data>, navigation: Res<Navigation>) -> Widget {
    let key = if navigation.is_open(Menu::Lobby) { "ui.done" } else { "lobby.open" };
    let buttons = [button("ui.cancel", back), primary_button(key, send_rules).with(AutoFocus)];
    dialog(*form, "lobby.rules_title", 480.0, [column(RulesOf::Room.rows(&data)).gap(6.0)], buttons)
}

fn send_rules(
    (preferences, data): (Res<Preferences>, Res<Data>),
    mut navigation: ResMut<Navigation>,
    mut commands: Commands,
) {
    let terms = chosen_terms(&preferences, &data);
    navigation.pop();
    commands.trigger(match navigation.is_open(Menu::Lobby) {
        true => OnlineRequest::Say(ClientMessage::Rules(terms)),
        false => OnlineRequest::CreateRoom(terms),
    });
}

pub fn chosen_terms(preferences: &Preferences, data: &Data) -> RoomTerms {
    RoomTerms::exactly(
        &RulesOf::Room.preset(preferences, data).name,
        RulesOf::Room.rules(preferences, data),
    )
}
