//! Agreeing to the next deal, in the lobby and on the results.

use bevy::prelude::*;
use set3d_protocol::{ClientMessage, LobbyPhase, MatchKind, Queue};
use set3d_session::online::Room;

use super::{
    connection, daily, leave, lobby,
    lobby::{champion, rules_in_words, start_now_button},
    rating::change_lines,
    room, tournament,
};
use crate::{
    navigation::{Menu, opens, show_title},
    online::{Activity, Connection, OnlineRequest},
    theme::prelude::*,
};

fn is_ready(room: &Room) -> bool {
    room.me().is_some_and(|me| me.ready)
}

fn toggle_ready(connection: If<Res<Connection>>, mut commands: Commands) {
    commands
        .trigger(OnlineRequest::Say(ClientMessage::Ready { ready: !is_ready(&connection.room) }));
}

fn is_in_match(world: &World) -> bool {
    connection(world).is_some_and(|it| it.activity() != Activity::Idle)
}

/// Whether there can be another deal.
fn can_deal_again(world: &World) -> bool {
    is_in_match(world) && lobby(world).is_some_and(|lobby| lobby.phase != LobbyPhase::Over)
}

/// Says that the player is ready, or takes that back.
pub fn ready_button(key: &'static str) -> Widget {
    let words = Words::new(move |world, strings| {
        strings.get(if room(world).is_some_and(is_ready) { "ui.cancel" } else { key }).into()
    });
    primary_button(words, toggle_ready).with(AutoFocus)
}

/// What the next deal is waiting for.
pub fn readiness(world: &World, strings: &LocalizationService) -> String {
    let Some((room, lobby)) = room(world).zip(lobby(world)) else { return String::new() };
    let here = || lobby.players.iter().filter(|player| player.connected);
    let (ready, count) = (here().filter(|player| player.ready).count(), here().count());
    match room.countdown_sec() {
        Some(seconds) => strings.format("lobby.countdown", &[("seconds", &seconds)]),
        None if lobby.phase == LobbyPhase::Playing => strings.get("lobby.in_play").into(),
        None if count < 2 || ready == count => strings.get("lobby.waiting").into(),
        None => {
            let key =
                if room.round().is_some() { "lobby.rematch_count" } else { "lobby.ready_count" };
            strings.format(key, &[("ready", &ready), ("count", &count)])
        }
    }
}

/// The results' lines about the rating and the rematch.
pub fn rematch_lines(connection: &Connection) -> impl Iterator<Item = Widget> + use<> {
    let unrated = connection.room.round().and_then(|round| round.unrated());
    let rating = change_lines(connection.rating(), unrated);
    let is_lost = connection.room.round().is_some_and(|round| round.is_rating_lost());
    let lost =
        || text("results.rating_lost", Style::BODY.size(14.0).color(palette::WRONG).centered());
    let rating = rating.or_else(|| is_lost.then(lost));
    let status = Words::new(|world, strings| {
        if let Some(run) = room(world).and_then(Room::round).and_then(|round| round.run()) {
            daily::verdict(run, strings)
        } else if is_in_match(world) && room(world).is_some_and(|it| it.tournament().is_some()) {
            tournament::status(world, strings)
        } else if can_deal_again(world) {
            readiness(world, strings)
        } else {
            strings.get("results.no_rematch").into()
        }
    });
    let played = connection.room.round().map(|round| round.setup().rules);
    let changed =
        move |world: &World| lobby(world).map(|it| it.rules).filter(|&it| Some(it) != played);
    let new_rules = Words::new(move |world, strings| {
        let rules = changed(world).map(|it| rules_in_words(&it, strings)).unwrap_or_default();
        strings.format("results.new_rules", &[("rules", &rules)])
    });
    let new_rules = text(new_rules, Style::BODY.size(14.0).centered())
        .shown_if(move |world| changed(world).is_some());
    rating.into_iter().chain([
        champion(),
        new_rules,
        text(status, Style::CAPTION.size(14.0).centered()),
        start_now_button(),
    ])
}

/// The way out, and a rematch for as long as there is anyone to have it with.
pub fn rematch_buttons(kind: MatchKind) -> Vec<Widget> {
    let onward = match kind {
        MatchKind::Daily => return vec![primary_button("daily.board", leave).with(AutoFocus)],
        MatchKind::Tournament => {
            let standings = primary_button("tournament.standings", show_title).with(AutoFocus);
            return vec![
                button("lobby.leave", leave).shown_if(|world| !is_in_match(world)),
                standings.shown_if(is_in_match),
            ];
        }
        MatchKind::Room => button("results.lobby", opens(Menu::Lobby)).shown_if(can_deal_again),
        MatchKind::Quick | MatchKind::Ranked => {
            let queue = if kind == MatchKind::Quick { Queue::Quick } else { Queue::Ranked };
            button("results.search", leave.pipe(triggers(OnlineRequest::Search(queue))))
                .shown_if(|world| connection(world).is_some_and(|it| it.failure().is_none()))
        }
    };
    let rematch = ready_button("results.rematch")
        .shown_if(|world| can_deal_again(world) && room(world).and_then(Room::me).is_some());
    vec![button("lobby.leave", leave), onward, rematch]
}
