//! What can be played on the chosen server.

use bevy::prelude::*;
use set3d_protocol::Queue;

use super::{
    connection, directory::directory, invitation::ask_invitation, leaderboard::show_ladder,
    problem, rating::figure_of, servers::hosting_words,
};
use crate::{
    navigation::{Menu, back, opens},
    online::{ConnectionState, OnlineRequest, Servers},
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Online, page);
}

fn state_of(world: &World) -> &ConnectionState {
    connection(world).map_or(&ConnectionState::Connecting, |it| &it.state)
}

fn page(form: Res<Form>) -> Widget {
    let form = *form;
    let is_down = |world: &World| matches!(state_of(world), ConnectionState::Down(_));
    let ranked = Words::new(|world, strings| match state_of(world) {
        ConnectionState::Up(greeting) if greeting.ranked_matches > 0 => strings.format(
            "online.rating",
            &[("rating", &figure_of(greeting.rating, greeting.rivals_needed > 0))],
        ),
        _ => strings.get("online.ranked_detail").into(),
    });
    let modes = [
        tile(
            form,
            Icon::BOLT,
            "online.ranked",
            ranked,
            triggers(OnlineRequest::Search(Queue::Ranked)),
        ),
        tile(form, Icon::TROPHY, "online.ladder", "online.ladder_detail", show_ladder),
        tile(form, Icon::PLUS, "online.create", "online.create_detail", opens(Menu::RoomRules)),
        tile(form, Icon::DOOR, "online.join", "online.join_detail", ask_invitation),
        tile(
            form,
            Icon::FLAG,
            "tournament.title",
            "online.tournament_detail",
            opens(Menu::TournamentSetup),
        ),
        tile(form, Icon::PEOPLE, "players.title", "online.players_detail", opens(Menu::Players)),
    ];
    let height = if form == Form::Wide { 76.0 } else { 60.0 };
    let modes = grid(
        2,
        modes.map(|it| {
            it.node(|node| node.min_height = px(height)).enabled_if(move |world| !is_down(world))
        }),
    );
    let buttons = [
        button("ui.back", back),
        primary_button("online.quick", triggers(OnlineRequest::Search(Queue::Quick)))
            .with(AutoFocus)
            .shown_if(move |world| !is_down(world)),
        primary_button("online.retry", triggers(OnlineRequest::Redial))
            .marked_if(AutoFocus, is_down)
            .shown_if(is_down),
    ];
    let sides =
        [column([server_button(), modes]), directory().shown_if(move |world| !is_down(world))];
    // The sheet keeps its height as rooms come and go, so that no button moves under a finger.
    let (width, height) = if form == Form::Tall { (440.0, 760) } else { (880.0, 500) };
    let sheet = sheet(form, "menu.online", [side_by_side(sides)], buttons)
        .node(|node| node.height = px(height));
    over_all(column([sheet.at_most_wide(width, 1.0)]).centered())
}

/// Which server it is and how the connection stands. Pressing it chooses another.
pub fn server_button() -> Widget {
    let is_own = |world: &World| {
        connection(world).is_some_and(|it| world.resource::<Servers>().is_own(&it.address))
    };
    let name = Words::new(move |world, strings| match connection(world) {
        _ if is_own(world) => strings.get("servers.own").into(),
        Some(connection) => connection.address.short(),
        None => strings.get("online.no_server").into(),
    });
    let status = Words::new(move |world, strings| match state_of(world) {
        _ if connection(world).is_none() => strings.get("online.choose_one").into(),
        ConnectionState::Connecting => strings.get("online.connecting").into(),
        ConnectionState::Reconnecting => strings.get("online.reconnecting").into(),
        ConnectionState::Up(_) if is_own(world) => hosting_words().read(world),
        ConnectionState::Up(greeting) if greeting.banned => strings.get("problem.banned").into(),
        ConnectionState::Up(_) => match connection(world).and_then(|it| it.census) {
            Some(census) => strings.format(
                "online.connected_with",
                &[
                    ("online", &census.online),
                    ("searching", &census.quick.saturating_add(census.ranked)),
                ],
            ),
            None => strings.get("online.connected").into(),
        },
        ConnectionState::Down(problem) => problem::words(problem).read(world),
    });
    let lamp = Widget::default().width(10.0).height(10.0).fill(Color::NONE, 5.0).bind(|world| {
        BackgroundColor(match state_of(world) {
            _ if connection(world).is_none() => palette::DISABLED_TEXT,
            ConnectionState::Up(_) => palette::HINT,
            ConnectionState::Connecting | ConnectionState::Reconnecting => palette::GOLD,
            ConnectionState::Down(_) => palette::WRONG,
        })
    });
    let lines = column([text(name, Style::LABEL.size(15.0)), text(status.clone(), Style::CAPTION)])
        .gap(0.0)
        .grow();
    let change = text("online.change", Style::LABEL.size(14.0).color(palette::GOLD).one_line());
    let content = row([lamp, lines, change]).gap(GAP * 1.5).padding(GAP * 2.0, GAP).grow();
    cell(content, Words::pair("online.change_server".into(), status), opens(Menu::Servers))
}
