//! The lobby's rows of players and spectators.

use bevy::prelude::*;
use set3d_protocol::{LobbyPlayer, MemberId, Watcher};
use set3d_rules::PlayerId;

use super::{is_in_play, member::shows_member};
use crate::{
    screens::online::{emotes::last_emote, lobby, rating::figure_of, room},
    theme::prelude::*,
};

/// The mark beside this device's own name.
pub fn you() -> Widget {
    row([text("hud.you", Style::ON_LIGHT.size(12.0).one_line())])
        .padding(6.0, 1.0)
        .fill(palette::GOLD, GAP)
        .node(|node| node.flex_shrink = 0.0)
}

pub fn people() -> Widget {
    let who = |world: &World| {
        lobby(world).map(|lobby| {
            let players = lobby.players.iter().map(|it| (it.identity.clone(), it.member_id));
            (Vec::from_iter(players), lobby.watchers.clone())
        })
    };
    rebuilt_on(who, |world| {
        let Some(lobby) = lobby(world) else { return Widget::default() };
        let watchers = (!lobby.watchers.is_empty()).then(|| {
            section("lobby.watchers", [grid(2, lobby.watchers.iter().map(watcher_cell)).gap(4.0)])
        });
        column([column(lobby.players.iter().map(player_row)).gap(4.0)]).children(watchers)
    })
}

/// "You" and "Host", as far as a member is either.
fn roles(id: MemberId, world: &World, strings: &LocalizationService) -> [Option<String>; 2] {
    let is_own = room(world).is_some_and(|room| room.own_id() == id);
    let is_host = lobby(world).is_some_and(|lobby| lobby.host_id == Some(id));
    [(is_own, "hud.you"), (is_host, "lobby.host")]
        .map(|(holds, key)| holds.then(|| strings.get(key).into()))
}

fn two_lines(name: Words, detail: Words) -> Widget {
    let for_shown = detail.clone();
    let detail = text(detail, Style::CAPTION.size(12.0).one_line())
        .shown_if(move |world| !for_shown.read(world).is_empty());
    column([text(name, Style::LABEL.size(15.0).one_line()), detail])
        .gap(0.0)
        .grow()
        .node(|node| node.overflow = Overflow::clip_x())
}

fn watcher_cell(watcher: &Watcher) -> Widget {
    let (id, wants_seat, name) =
        (watcher.member_id, watcher.wants_seat, Words::verbatim(&watcher.name));
    let detail = Words::new(move |world, strings| {
        let parts = roles(id, world, strings)
            .into_iter()
            .chain([wants_seat.then(|| strings.get("lobby.in_line").into())]);
        Vec::from_iter(parts.flatten()).join(" · ")
    });
    cell(
        two_lines(name.clone(), detail.clone()).padding(GAP, 0.0),
        Words::pair(name, detail),
        shows_member(id),
    )
}

fn player_row(LobbyPlayer { identity, member_id, .. }: &LobbyPlayer) -> Widget {
    let (tag, id) = (identity.player_id, *member_id);
    let now = move |world: &World| lobby(world).and_then(|lobby| lobby.player(tag)).cloned();
    let detail = Words::new(move |world, strings| {
        let Some(player) = now(world) else { return String::new() };
        // The first release's servers give no numbers, and name a host by their seat.
        let is_own =
            room(world).and_then(|room| room.me()).is_some_and(|me| me.identity.player_id == tag);
        let is_host = lobby(world).is_some_and(|lobby| lobby.host == Some(tag));
        let parts = [
            is_own.then(|| strings.get("hud.you").into()),
            is_host.then(|| strings.get("lobby.host").into()),
            player.rating.map(|it| figure_of(it, player.provisional)),
            player.matches.map(|count| strings.format("rank.matches", &[("count", &count)])),
            (player.handicap_sec > 0)
                .then(|| strings.format("lobby.waits", &[("seconds", &player.handicap_sec)])),
            player.ping_ms.map(|ms| strings.format("online.ping", &[("ms", &ms)])),
            last_emote(world, tag).map(|key| strings.get(key).into()),
        ];
        Vec::<String>::from_iter(parts.into_iter().flatten()).join(" · ")
    });
    let state = Words::new(move |world, strings| {
        let key = match now(world) {
            Some(LobbyPlayer { connected: false, .. }) => "hud.away",
            _ if is_in_play(world) => "lobby.playing",
            Some(LobbyPlayer { ready: true, .. }) => "lobby.ready",
            _ => "lobby.not_ready",
        };
        strings.get(key).into()
    });
    let ink = move |world: &World| match now(world).is_some_and(|it| it.ready && it.connected) {
        true => palette::GOLD,
        false => palette::SECONDARY_TEXT,
    };
    let name = Words::verbatim(&identity.name);
    let content = row([
        seat_avatar(&identity.avatar, &identity.name, PlayerId(tag.seat()), 32.0),
        two_lines(name.clone(), detail),
        text(state.clone(), Style::LABEL.size(14.0).one_line())
            .bind(move |world| TextColor(ink(world))),
    ]);
    cell(
        content.gap(GAP * 1.5).padding(GAP + 2.0, 0.0).grow(),
        Words::pair(name, state),
        shows_member(id),
    )
}
