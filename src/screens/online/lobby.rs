//! Who is in a match before the deal, and a room's code and rules.

use bevy::prelude::*;
use set3d_protocol::{ClientMessage, Lobby, LobbyPlayer, MatchKind, PlayerTag, RoomTerms};
use set3d_rules::{GameRules, PlayerId};
use set3d_session::online::Room;

use super::{
    emotes::{emote_button, last_emote},
    invitation::invitation_panel,
    is_reconnecting, leave, lobby,
    rating::figure_of,
    rematch::{readiness, ready_button},
    room,
};
use crate::{
    data::Data,
    navigation::{Menu, Navigation, back},
    online::{Activity, Connection, OnlineRequest},
    play::preset_named,
    saving::Preferences,
    screens::{rule_rows::RulesOf, wording},
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Lobby, page).add_page(Menu::RoomRules, rules_page);
}

fn is_room(world: &World) -> bool {
    lobby(world).is_some_and(|lobby| lobby.kind == MatchKind::Room)
}

fn is_seated(world: &World) -> bool {
    room(world).and_then(Room::me).is_some()
}

fn page(form: Res<Form>, online: Option<Res<Connection>>) -> Widget {
    let form = *form;
    let title = Words::new(|world, strings| {
        if room(world).and_then(Room::countdown_sec).is_some() {
            return readiness(world, strings);
        }
        let key = match lobby(world).map(|lobby| lobby.kind) {
            None => "lobby.joining",
            Some(MatchKind::Room) => "lobby.title",
            Some(_) => "lobby.found",
        };
        strings.get(key).into()
    });
    let status = Words::new(|world, strings| match is_reconnecting(world) {
        true => strings.get("online.reconnecting").into(),
        false => readiness(world, strings),
    });
    let players = rebuilt_on(
        |world| {
            lobby(world)
                .map(|lobby| lobby.players.iter().map(|it| it.identity.clone()).collect::<Vec<_>>())
        },
        |world| {
            column(
                lobby(world)
                    .into_iter()
                    .flat_map(|lobby| &lobby.players)
                    .map(|it| player_row(world, it)),
            )
            .gap(4.0)
        },
    );
    let watchers = Words::new(|world, strings| {
        strings.format("lobby.watching", &[("count", &lobby(world).map_or(0, |it| it.spectators))])
    });
    let players = column([
        players,
        text(watchers, Style::CAPTION.centered())
            .shown_if(|world| lobby(world).is_some_and(|it| it.spectators > 0)),
    ]);
    let status =
        text(status, Style::LABEL.size(14.0).color(palette::GOLD).centered()).bind(|world| {
            let is_in_title = room(world).and_then(Room::countdown_sec).is_some();
            if is_in_title { Visibility::Hidden } else { Visibility::Inherited }
        });
    let (invitation, terms) = (invitation_panel(form), room_terms().shown_if(is_room));
    let sides = [invitation.shown_if(is_room), column([players, terms])];
    let body = [status.with(Role::Status), side_by_side(sides)];
    let can_say_ready = |world: &World| is_room(world) && is_seated(world);
    let buttons = [
        button("lobby.leave", leave),
        emote_button().shown_if(is_seated),
        ready_button("lobby.ready").shown_if(can_say_ready).marked_if(AutoFocus, can_say_ready),
    ];
    let is_matched =
        online.is_some_and(|it| matches!(it.activity(), Activity::Matched(_) | Activity::Rejoined));
    // A room's sheet keeps its height as friends arrive, so that Ready does not move under a finger.
    let (width, height) = match form {
        _ if is_matched => (440.0, auto()),
        Form::Tall => (440.0, px(700)),
        Form::Wide | Form::Short => (800.0, px(480)),
    };
    let sheet = sheet(form, title, body, buttons).node(|node| node.height = height);
    over_all(column([sheet.at_most_wide(width, 1.0)]).centered())
}

fn room_terms() -> Widget {
    let summary = Words::new(|world, strings| {
        lobby(world).map(|it| rules_in_words(&it.rules, strings)).unwrap_or_default()
    });
    let preset = Words::new(|world, strings| {
        lobby(world).map(|it| preset_in_words(it, strings)).unwrap_or_default()
    });
    let watch = toggle(
        "lobby.watch",
        None,
        |world| !is_seated(world),
        |In(spectate): In<bool>, mut commands: Commands| {
            commands.trigger(OnlineRequest::Say(ClientMessage::Spectate { spectate }))
        },
    );
    column([
        link("menu.rules", preset, change_rules)
            .enabled_if(|world| room(world).is_some_and(Room::is_host)),
        text(summary, Style::CAPTION.centered()),
        watch,
    ])
    .gap(6.0)
}

fn preset_in_words(lobby: &Lobby, strings: &LocalizationService) -> String {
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

/// The colour that a player will have at the table, where seats are counted from this device's.
fn color_of(world: &World, tag: PlayerTag) -> Color {
    let seated =
        PlayerTag::all().filter(|&it| lobby(world).is_some_and(|lobby| lobby.player(it).is_some()));
    let mut seats: Vec<_> = seated.collect();
    let own = room(world).and_then(Room::me).map(|me| me.identity.player_id);
    let first = seats.iter().position(|&it| Some(it) == own).unwrap_or(0);
    seats.rotate_left(first);
    palette::player(PlayerId(seats.iter().position(|&it| it == tag).unwrap_or(0) as u8))
}

fn player_row(world: &World, LobbyPlayer { identity, .. }: &LobbyPlayer) -> Widget {
    let tag = identity.player_id;
    let now = move |world: &World| lobby(world).and_then(|lobby| lobby.player(tag)).cloned();
    let role = Words::new(move |world, strings| {
        let parts = [
            room(world)
                .and_then(Room::me)
                .filter(|me| me.identity.player_id == tag)
                .map(|_| strings.get("hud.you").into()),
            lobby(world)
                .filter(|lobby| lobby.host == Some(tag))
                .map(|_| strings.get("lobby.host").into()),
            now(world).and_then(|it| Some(figure_of(it.rating?, it.provisional))),
            now(world)
                .and_then(|it| Some(strings.format("rank.matches", &[("count", &it.matches?)]))),
            now(world).and_then(|it| Some(strings.format("online.ping", &[("ms", &it.ping_ms?)]))),
            last_emote(world, tag).map(|key| strings.get(key).into()),
        ];
        parts.into_iter().flatten().collect::<Vec<String>>().join(" · ")
    });
    let state = Words::new(move |world, strings| {
        let key = match now(world) {
            Some(LobbyPlayer { connected: false, .. }) => "hud.away",
            Some(LobbyPlayer { ready: true, .. }) => "lobby.ready",
            _ => "lobby.not_ready",
        };
        strings.get(key).into()
    });
    let name = Words::verbatim(&identity.name);
    let for_shown = role.clone();
    let lines = column([
        text(name.clone(), Style::LABEL.size(15.0).one_line()),
        text(role, Style::CAPTION.size(12.0).one_line())
            .shown_if(move |world| !for_shown.read(world).is_empty()),
    ]);
    let ink = move |world: &World| {
        if now(world).is_some_and(|it| it.ready && it.connected) {
            palette::GOLD
        } else {
            palette::SECONDARY_TEXT
        }
    };
    row([
        avatar(&identity.avatar, &identity.name, color_of(world, tag), 32.0),
        lines.gap(0.0).grow().node(|node| node.overflow = Overflow::clip_x()),
        text(state.clone(), Style::LABEL.size(14.0).one_line())
            .bind(move |world| TextColor(ink(world))),
    ])
    .gap(GAP * 1.5)
    .padding(GAP * 1.5, 0.0)
    .height(TARGET)
    .fill(palette::CONTROL, 12.0)
    .readable(Words::pair(name, state))
}

/// Opens the rules' page on the rules that the room has now.
fn change_rules(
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
fn rules_page(form: Res<Form>, data: Res<Data>, navigation: Res<Navigation>) -> Widget {
    let key = if navigation.is_open(Menu::Lobby) { "ui.done" } else { "lobby.open" };
    let buttons = [button("ui.cancel", back), primary_button(key, send_rules).with(AutoFocus)];
    dialog(*form, "lobby.rules_title", 480.0, [column(RulesOf::Room.rows(&data)).gap(6.0)], buttons)
}

fn send_rules(
    (preferences, data): (Res<Preferences>, Res<Data>),
    mut navigation: ResMut<Navigation>,
    mut commands: Commands,
) {
    let preset = RulesOf::Room.preset(&preferences, &data);
    let terms = RoomTerms::exactly(&preset.name, RulesOf::Room.rules(&preferences, &data));
    navigation.pop();
    commands.trigger(match navigation.is_open(Menu::Lobby) {
        true => OnlineRequest::Say(ClientMessage::Rules(terms)),
        false => OnlineRequest::CreateRoom(terms),
    });
}
