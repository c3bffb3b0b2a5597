//! What can be played on the chosen server.

use bevy::prelude::*;
use set3d_protocol::{Queue, RoomCode};
use set3d_session::online::Request;

use super::{
    codes::ask_code, connection, enter_room, leaderboard::show_ladder, problem, search,
    servers::hosting_words,
};
use crate::{
    online::{Hosting, Link, redial},
    screens::{Menu, back, open},
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Online, page).init_resource::<LastCode>();
}

/// So that one wrong letter does not mean typing all five again.
#[derive(Resource, Default)]
struct LastCode(String);

fn link_of(world: &World) -> &Link {
    connection(world).map_or(&Link::Connecting, |it| &it.link)
}

fn page(world: &World) -> Widget {
    let form = *world.resource();
    let is_down = |world: &World| matches!(link_of(world), Link::Down(_));
    let ranked = Words::new(|world, strings| match link_of(world) {
        Link::Up(greeting) if greeting.ranked_matches > 0 => {
            strings.format("online.rating", &[("rating", &greeting.rating)])
        }
        _ => strings.get("online.ranked_detail").into(),
    });
    let modes = [
        tile(form, Icon::BOLT, "online.ranked", ranked, |world| {
            search::start(world, Queue::Ranked)
        }),
        tile(form, Icon::TROPHY, "online.ladder", "online.ladder_detail", show_ladder),
        tile(form, Icon::PLUS, "online.create", "online.create_detail", |world| {
            open(world, Menu::RoomRules)
        }),
        tile(form, Icon::DOOR, "online.join", "online.join_detail", type_code),
    ];
    let height = if form == Form::Short { 64.0 } else { 76.0 };
    let modes = grid(
        2,
        modes.map(|it| {
            it.node(|node| node.min_height = px(height)).enabled_if(move |world| !is_down(world))
        }),
    );
    let buttons = [
        button("ui.back", back),
        primary_button("online.quick", |world| search::start(world, Queue::Quick))
            .with(AutoFocus)
            .shown_if(move |world| !is_down(world)),
        primary_button("online.retry", redial).marked_if(AutoFocus, is_down).shown_if(is_down),
    ];
    dialog(form, "menu.online", 520.0, [column([server_button(), modes]).gap(GAP * 1.5)], buttons)
}

/// Which server it is and how the connection stands. Pressing it chooses another.
pub fn server_button() -> Widget {
    let is_own = |world: &World| {
        let own = world.get_resource::<Hosting>().map(Hosting::own_address);
        own.is_some() && own.as_ref() == connection(world).map(|it| &it.address)
    };
    let name = Words::new(move |world, strings| match connection(world) {
        _ if is_own(world) => strings.get("servers.own").into(),
        Some(connection) => connection.address.short(),
        None => strings.get("online.no_server").into(),
    });
    let status = Words::new(move |world, strings| match link_of(world) {
        _ if connection(world).is_none() => strings.get("online.choose_one").into(),
        Link::Connecting => strings.get("online.connecting").into(),
        Link::Reconnecting => strings.get("online.reconnecting").into(),
        Link::Up(_) if is_own(world) => hosting_words().read(world),
        Link::Up(_) => strings.get("online.connected").into(),
        Link::Down(problem) => problem::words(problem).read(world),
    });
    let lamp = Widget::default().width(10.0).height(10.0).fill(Color::NONE, 5.0).bind(|world| {
        BackgroundColor(match link_of(world) {
            _ if connection(world).is_none() => palette::DISABLED_TEXT,
            Link::Up(_) => palette::HINT,
            Link::Connecting | Link::Reconnecting => palette::GOLD,
            Link::Down(_) => palette::WRONG,
        })
    });
    let lines = column([text(name, Style::LABEL.size(15.0)), text(status.clone(), Style::CAPTION)])
        .gap(0.0)
        .grow();
    let change = text("online.change", Style::LABEL.size(14.0).color(palette::GOLD).one_line());
    let content = row([lamp, lines, change]).gap(GAP * 1.5).padding(GAP * 2.0, GAP).grow();
    cell(content, Words::pair("online.change_server".into(), status), |world| {
        open(world, Menu::Servers)
    })
}

fn type_code(world: &mut World) {
    let last = world.resource::<LastCode>().0.clone();
    ask_code(world, "lobby.code", "online.code_advice", last, |world, code: RoomCode| {
        world.insert_resource(LastCode(code.to_string()));
        enter_room(world, Request::JoinRoom(code));
    });
}
