//! Choosing a server: host one, pick one from the LAN or from last time, or type an address.

use bevy::prelude::*;
use set3d_client::ServerAddress;

use super::enter;
use crate::{
    data::Data,
    launch::Options,
    online::{Connection, Hosting, LanHosts, hang_up, start_hosting},
    saving::Preferences,
    screens::{
        Menu, back, close, open, tell,
        text_entry::{Prompt, ask},
    },
    theme::prelude::*,
};

const KEYPAD: &str = "1234567890.:-/@abcdefghijklmnopqrstuvwxyz";

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Servers, page);
    app.add_systems(OnEnter(Menu::Servers), |mut commands: Commands| {
        commands.init_resource::<LanHosts>()
    });
    app.add_systems(OnExit(Menu::Servers), |mut commands: Commands| {
        commands.remove_resource::<LanHosts>()
    });
}

fn choose(world: &mut World, address: ServerAddress) {
    world.resource_mut::<Options>().server = None;
    enter(world, address);
}

fn page(world: &World) -> Widget {
    let form = *world.resource();
    let is_hosting = |world: &World| world.contains_resource::<Hosting>();
    let host = rebuilt_on(is_hosting, move |world| match is_hosting(world) {
        false => tile(form, Icon::HOUSE, "servers.host", "servers.host_detail", host),
        true => row([
            tile(form, Icon::HOUSE, "servers.own", hosting_words(), host).grow(),
            button("servers.stop", stop_hosting),
        ]),
    });
    let nearby = rebuilt_on(LanHosts::others, |world| {
        let hosts = LanHosts::others(world).into_iter().map(|found| {
            let name = Words::new(move |_, strings| {
                strings.format("servers.game_of", &[("name", &found.name)])
            });
            server_row(name, found.address.into(), |world, address| {
                choose(world, address);
                world.resource_mut::<Connection>().is_worth_keeping = false;
            })
        });
        let hosts: Vec<_> = hosts.collect();
        let looking = hosts
            .is_empty()
            .then(|| row([text("servers.looking", Style::CAPTION.size(14.0))]).height(48.0));
        column(hosts).children(looking).gap(6.0)
    });
    let known = known_servers(world)
        .into_iter()
        .map(|address| server_row("servers.recent".into(), address, choose));
    let typed = link("servers.type", Words::verbatim(""), |world| ask_address(world, choose));
    let groups = [
        column([section("servers.here", [host]), section("servers.nearby", [nearby])])
            .gap(GAP * 2.0),
        section("servers.elsewhere", known.chain([typed])),
    ];
    let width = if form == Form::Short { 780.0 } else { 480.0 };
    dialog(form, "servers.title", width, [side_by_side(groups)], [button("ui.back", back)])
}

/// The command line's server, and those that the player has chosen by address.
pub fn known_servers(world: &World) -> Vec<ServerAddress> {
    let given = world.resource::<Options>().server.clone();
    let kept = world
        .resource::<Preferences>()
        .online_choices
        .servers
        .iter()
        .filter_map(|it| it.parse().ok());
    given.clone().into_iter().chain(kept.filter(|it| Some(it) != given.as_ref())).collect()
}

pub fn server_row(
    name: Words,
    address: ServerAddress,
    choose: fn(&mut World, ServerAddress),
) -> Widget {
    let short = address.short();
    let shown = if short.chars().count() > 22 { format!("{short:.21}…") } else { short };
    link(name, Words::verbatim(shown), move |world| choose(world, address.clone()))
}

/// What friends have to type to reach the server that this game runs.
pub fn hosting_words() -> Words {
    Words::new(|world, strings| {
        let addresses =
            world.get_resource::<Hosting>().into_iter().flat_map(|it| it.addresses.iter().take(2));
        match addresses.map(ServerAddress::short).collect::<Vec<_>>().join(" · ") {
            none if none.is_empty() => strings.get("servers.no_network").into(),
            address => strings.format("servers.hosting_at", &[("address", &address)]),
        }
    })
}

fn host(world: &mut World) {
    match start_hosting(world) {
        Ok(address) => choose(world, address),
        Err(error) => {
            let words =
                world.resource::<Data>().strings.format("problem.hosting", &[("detail", &error)]);
            tell(world, "menu.online", Words::verbatim(words));
        }
    }
}

fn stop_hosting(world: &mut World) {
    let Some(hosting) = world.remove_resource::<Hosting>() else { return };
    if world.get_resource::<Connection>().is_some_and(|it| it.address == hosting.own_address()) {
        hang_up(world);
        close(world, Menu::Online);
        open(world, Menu::Servers);
    }
    // It takes a moment to tell its players.
    std::thread::spawn(move || drop(hosting));
}

pub fn ask_address(world: &mut World, accept: fn(&mut World, ServerAddress)) {
    let prompt = Prompt {
        title: "servers.address",
        advice: "servers.address_advice".into(),
        text: String::new(),
        max_chars: ServerAddress::MAX_CHARS,
        keypad: KEYPAD.into(),
        is_prose: false,
    };
    ask(world, prompt, |text| text.parse().ok(), accept);
}
