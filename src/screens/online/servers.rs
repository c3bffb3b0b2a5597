//! Choosing a server: host one, pick one from the LAN or from last time, or type an address.

use bevy::prelude::*;
use set3d_session::online::ServerAddress;

use super::{enter, invitation::ask_invitation};
use crate::{
    data::Data,
    frames::AppSystems,
    navigation::{Menu, Navigation, back},
    online::{Connection, LanRequest, OnlineEvent, Servers},
    platform::Platform,
    saving::Preferences,
    screens::{
        message::tell,
        text_entry::{Prompt, ask},
    },
    theme::prelude::*,
};

const KEYPAD: &str = "1234567890.:-/@abcdefghijklmnopqrstuvwxyz";

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Servers, page);
    app.add_systems(OnEnter(Menu::Servers), triggers(LanRequest::Browse));
    app.add_systems(OnExit(Menu::Servers), triggers(LanRequest::StopBrowsing));
    app.add_systems(Update, follow_hosting.in_set(AppSystems::Navigate));
}

fn choose(
    In(address): In<ServerAddress>,
    mut servers: ResMut<Servers>,
    mut navigation: ResMut<Navigation>,
    mut commands: Commands,
) {
    servers.given = None;
    enter(address, &mut navigation, &mut commands);
}

fn page(
    form: Res<Form>,
    servers: Res<Servers>,
    preferences: Res<Preferences>,
    platform: NonSend<Platform>,
) -> Widget {
    let known = servers
        .known(&preferences)
        .into_iter()
        .map(|address| server_row("servers.recent".into(), address, choose));
    let by_link = link("servers.link", Words::verbatim(""), ask_invitation);
    let elsewhere = section("servers.elsewhere", known.chain([address_row(choose), by_link]));
    let on_lan = platform.lan.as_ref().map(|_| {
        column([
            section("servers.here", [own_server(*form)]),
            section("servers.nearby", [nearby_servers()]),
        ])
        .gap(GAP * 2.0)
    });
    let width = if *form == Form::Short { 780.0 } else { 480.0 };
    let body = side_by_side(on_lan.into_iter().chain([elsewhere]));
    dialog(*form, "servers.title", width, [body], [button("ui.back", back)])
}

fn own_server(form: Form) -> Widget {
    let is_hosting = |world: &World| world.resource::<Servers>().hosted().is_some();
    rebuilt_on(is_hosting, move |world| match is_hosting(world) {
        false => tile(
            form,
            Icon::HOUSE,
            "servers.host",
            "servers.host_detail",
            triggers(LanRequest::Host),
        ),
        true => row([
            tile(form, Icon::HOUSE, "servers.own", hosting_words(), triggers(LanRequest::Host))
                .grow(),
            button("servers.stop", stop_hosting),
        ]),
    })
}

fn nearby_servers() -> Widget {
    let nearby = |world: &World| world.resource::<Servers>().nearby();
    rebuilt_on(nearby, move |world| {
        let rows = Vec::from_iter(nearby(world).into_iter().map(|(name, address)| {
            let name =
                Words::new(move |_, strings| strings.format("servers.game_of", &[("name", &name)]));
            server_row(name, address, choose)
        }));
        let looking = rows
            .is_empty()
            .then(|| row([text("servers.looking", Style::CAPTION.size(14.0))]).height(48.0));
        column(rows).children(looking).gap(6.0)
    })
}

/// A row that gives its server's address to `choose`.
pub fn server_row<M>(
    name: Words,
    address: ServerAddress,
    choose: impl IntoSystem<In<ServerAddress>, (), M>,
) -> Widget {
    let short = address.short();
    let shown = if short.chars().count() > 22 { format!("{short:.21}…") } else { short };
    link(name, Words::verbatim(shown), (move || address.clone()).pipe(choose))
}

/// What friends have to type to reach the server that this game runs.
pub fn hosting_words() -> Words {
    Words::new(|world, strings| {
        let addresses = world
            .resource::<Servers>()
            .hosted()
            .into_iter()
            .flat_map(|it| it.addresses().iter().take(2));
        match addresses.map(ServerAddress::short).collect::<Vec<_>>().join(" · ") {
            none if none.is_empty() => strings.get("servers.no_network").into(),
            address => strings.format("servers.hosting_at", &[("address", &address)]),
        }
    })
}

fn follow_hosting(mut events: MessageReader<OnlineEvent>, mut commands: Commands, data: Res<Data>) {
    for event in events.read() {
        match event {
            OnlineEvent::Hosting(Ok(address)) => {
                commands.run_system_cached_with(choose, address.clone())
            }
            OnlineEvent::Hosting(Err(error)) => {
                let words = data.strings.format("problem.hosting", &[("detail", error)]);
                tell(&mut commands, "menu.online", Words::verbatim(words));
            }
            _ => {}
        }
    }
}

fn stop_hosting(
    (servers, connection): (Res<Servers>, Option<Res<Connection>>),
    mut navigation: ResMut<Navigation>,
    mut commands: Commands,
) {
    commands.trigger(LanRequest::StopHosting);
    // The page underneath is about the server that is stopping.
    if connection.is_some_and(|it| servers.is_own(&it.address)) {
        navigation.close(Menu::Online);
        navigation.open(Menu::Servers);
    }
}

/// A row that asks for an address, and gives it to `accept`.
pub fn address_row<M>(
    accept: impl IntoSystem<In<ServerAddress>, (), M> + Copy + Send + Sync + 'static,
) -> Widget {
    link("servers.type", Words::verbatim(""), move |mut commands: Commands| {
        let advice = "servers.address_advice";
        let prompt =
            Prompt::new("servers.address", advice, ServerAddress::MAX_CHARS, KEYPAD.into());
        ask(&mut commands, prompt, |text| text.parse().ok(), accept);
    })
}
