//! The cloud save: choosing a home for it, adding a device, and deleting the account.

use bevy::prelude::*;
use set3d_protocol::LinkCode;
use set3d_session::online::{Problem, ServerAddress};

use super::{
    codes::{ask_code, code_cell},
    problem,
    servers::{address_row, server_row},
};
use crate::{
    data::Data,
    frames::AppSystems,
    navigation::{Menu, Navigation, back, open_with},
    online::{AccountEvent, AccountRequest, Cloud, Servers},
    saving::Notices,
    screens::message::tell,
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Account, page).add_page(Menu::DeleteAccount, delete_page);
    app.add_systems(Update, follow_events.in_set(AppSystems::React));
}

fn state(world: &World) -> Option<&Option<Result<(), Problem>>> {
    world.get_resource::<Cloud>().map(|cloud| &cloud.synced)
}

fn is_changing(world: &World) -> bool {
    world.get_resource::<Cloud>().is_some_and(|cloud| cloud.is_changing)
}

/// "Synced", in a word or two.
pub fn sync_state() -> Words {
    Words::new(|world, strings| {
        let key = match state(world) {
            None => "ui.off",
            _ if is_changing(world) => "account.working",
            Some(None) => "account.syncing",
            Some(Some(Ok(()))) => "account.synced",
            Some(Some(Err(_))) => "account.not_synced",
        };
        strings.get(key).into()
    })
}

/// An answer can come after the player has left the page, and must still be heard.
fn follow_events(
    mut events: MessageReader<AccountEvent>,
    mut commands: Commands,
    mut notices: ResMut<Notices>,
    (navigation, data): (Res<Navigation>, Res<Data>),
) {
    for event in events.read() {
        let words = match event {
            AccountEvent::Joined => data.strings.get("account.joined").into(),
            AccountEvent::Deleted => data.strings.get("account.deleted").into(),
            AccountEvent::Failed(problem) => problem::sentence(problem, &data.strings),
        };
        match navigation.is_open(Menu::Account) {
            true => tell(&mut commands, "account.title", Words::verbatim(words)),
            false => notices.push("account.title", words),
        }
    }
}

fn page(form: Res<Form>) -> Widget {
    let body = rebuilt_on(
        |world| state(world).is_some(),
        |world| match world.get_resource::<Cloud>() {
            Some(cloud) => with_home(&cloud.address),
            None => without_home(&world.resource::<Servers>().known(world.resource())),
        },
    );
    dialog(*form, "account.title", 480.0, [body], [button("ui.back", back).with(AutoFocus)])
}

fn choose_home(In(address): In<ServerAddress>, mut commands: Commands) {
    commands.trigger(AccountRequest::ChooseHome(address));
}

fn ask_for_link_code(mut commands: Commands) {
    let join = |In(code): In<LinkCode>, mut commands: Commands| {
        commands.trigger(AccountRequest::Join(code))
    };
    ask_code(&mut commands, "account.join", "account.join_advice", String::new(), join);
}

fn without_home(known: &[ServerAddress]) -> Widget {
    let homes = known.iter().map(|it| server_row("account.use".into(), it.clone(), choose_home));
    let played_on =
        known.iter().map(|it| server_row("account.delete_on".into(), it.clone(), confirm_deletion));
    column([
        text("account.about", Style::BODY.size(15.0)).readable("account.about"),
        section("account.home", homes.chain([address_row(choose_home)])),
    ])
    .children((!known.is_empty()).then(|| section("account.leaving", played_on)))
    .gap(GAP * 2.0)
}

fn with_home(address: &ServerAddress) -> Widget {
    let trouble = Words::new(|world, _| match state(world) {
        Some(Some(Err(problem))) => problem::words(problem).read(world),
        _ => String::new(),
    });
    let code = |world: &World| Some(world.get_resource::<Cloud>()?.link.as_ref()?.0.to_string());
    let no_value = || Words::verbatim("");
    let home = [
        link(Words::verbatim(address.short()), sync_state(), triggers(AccountRequest::SyncNow)),
        text(trouble, Style::CAPTION.color(palette::WRONG))
            .shown_if(|world| matches!(state(world), Some(Some(Err(_))))),
    ];
    let devices = [
        link("account.add", no_value(), triggers(AccountRequest::CreateLink))
            .shown_if(move |world| code(world).is_none()),
        column([
            code_cell("account.code", code),
            text("account.code_advice", Style::CAPTION.centered()),
        ])
        .shown_if(move |world| code(world).is_some()),
        link("account.join", no_value(), ask_for_link_code),
    ];
    let address = address.clone();
    let leaving = [
        link("account.stop", no_value(), triggers(AccountRequest::StopSyncing)),
        link("account.delete", no_value(), (move || address.clone()).pipe(confirm_deletion)),
    ];
    column([
        section("account.home", home),
        section("account.devices", devices),
        section("account.leaving", leaving),
    ])
    .enabled_if(|world| !is_changing(world))
    .gap(GAP * 2.0)
}

/// The server on which an account is about to be deleted.
#[derive(Resource)]
struct DeleteOn(ServerAddress);

fn confirm_deletion(In(address): In<ServerAddress>, mut commands: Commands) {
    open_with(&mut commands, Menu::DeleteAccount, DeleteOn(address));
}

fn delete(server: Res<DeleteOn>, mut navigation: ResMut<Navigation>, mut commands: Commands) {
    commands.trigger(AccountRequest::Delete(server.0.clone()));
    navigation.pop();
}

fn delete_page(form: Res<Form>, server: Res<DeleteOn>) -> Widget {
    let server = server.0.short();
    let warning = Words::new(move |_, strings| {
        strings.format("account.delete_warning", &[("server", &server)])
    });
    let warning = text(warning.clone(), Style::BODY.centered()).readable(warning);
    let buttons = [
        button("account.delete_for_good", delete),
        primary_button("ui.cancel", back).with(AutoFocus),
    ];
    dialog(*form, "account.delete", 440.0, [warning], buttons)
}
