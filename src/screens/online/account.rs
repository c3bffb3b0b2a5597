//! The cloud save: choosing a home for it, adding a device, and deleting the account.

use bevy::prelude::*;
use set3d_client::{ServerAddress, home::HomeRequest};
use set3d_session::online::Problem;

use super::{
    codes::{ask_code, code_cell},
    problem,
    servers::{ask_address, known_servers, server_row},
};
use crate::{
    AppSystems,
    online::{AccountEvent, Cloud, choose_home, delete_account, join_account, stop_syncing},
    screens::{Menu, Notices, back, is_open, open, tell},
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

fn request(world: &mut World, request: HomeRequest) {
    if let Some(mut cloud) = world.get_resource_mut::<Cloud>() {
        cloud.request(request);
    }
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
fn follow_events(mut events: MessageReader<AccountEvent>, mut commands: Commands) {
    for event in events.read().cloned() {
        commands.queue(move |world: &mut World| {
            let words = match event {
                AccountEvent::Joined => "account.joined".into(),
                AccountEvent::Deleted => "account.deleted".into(),
                AccountEvent::Failed(problem) => problem::words(&problem),
            };
            if is_open(world, Menu::Account) {
                tell(world, "account.title", words);
            } else {
                let words = words.read(world);
                world.resource_mut::<Notices>().push("account.title", words);
            }
        });
    }
}

fn page(world: &World) -> Widget {
    let body = rebuilt_on(
        |world| state(world).is_some(),
        |world| match world.get_resource::<Cloud>() {
            Some(cloud) => at_home(&cloud.address),
            None => homeless(world),
        },
    );
    dialog(
        *world.resource(),
        "account.title",
        480.0,
        [body],
        [button("ui.back", back).with(AutoFocus)],
    )
}

fn homeless(world: &World) -> Widget {
    let known = known_servers(world)
        .into_iter()
        .map(|address| server_row("account.use".into(), address, choose_home));
    let played_on = known_servers(world)
        .into_iter()
        .map(|address| server_row("account.delete_on".into(), address, confirm_deletion));
    let played_on: Vec<_> = played_on.collect();
    let typed = link("servers.type", Words::verbatim(""), |world| ask_address(world, choose_home));
    column([
        text("account.about", Style::BODY.size(15.0)).readable("account.about"),
        section("account.home", known.chain([typed])),
    ])
    .children((!played_on.is_empty()).then(|| section("account.leaving", played_on)))
    .gap(GAP * 2.0)
}

fn at_home(address: &ServerAddress) -> Widget {
    let sync_now =
        |world: &mut World| _ = world.get_resource_mut::<Cloud>().map(|mut cloud| cloud.sync_now());
    let trouble = Words::new(|world, _| match state(world) {
        Some(Some(Err(problem))) => problem::words(problem).read(world),
        _ => String::new(),
    });
    let code = |world: &World| Some(world.get_resource::<Cloud>()?.link.as_ref()?.0.to_string());
    let join = |world: &mut World| {
        ask_code(world, "account.join", "account.join_advice", String::new(), join_account);
    };
    let plain = |key, action: fn(&mut World)| link(key, Words::verbatim(""), action);
    let home = [
        link(Words::verbatim(address.short()), sync_state(), sync_now),
        text(trouble, Style::CAPTION.color(palette::WRONG))
            .shown_if(|world| matches!(state(world), Some(Some(Err(_))))),
    ];
    let devices = [
        plain("account.add", |world| request(world, HomeRequest::CreateLink))
            .shown_if(move |world| code(world).is_none()),
        column([
            code_cell("account.code", code),
            text("account.code_advice", Style::CAPTION.centered()),
        ])
        .shown_if(move |world| code(world).is_some()),
        plain("account.join", join),
    ];
    let leaving = [
        plain("account.stop", stop_syncing),
        plain("account.delete", |world| {
            if let Some(address) = world.get_resource::<Cloud>().map(|cloud| cloud.address.clone())
            {
                confirm_deletion(world, address);
            }
        }),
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
struct Doomed(ServerAddress);

fn confirm_deletion(world: &mut World, address: ServerAddress) {
    world.insert_resource(Doomed(address));
    open(world, Menu::DeleteAccount);
}

fn delete_page(world: &World) -> Widget {
    let delete = |world: &mut World| {
        delete_account(world, world.resource::<Doomed>().0.clone());
        back(world);
    };
    let server = world.resource::<Doomed>().0.short();
    let warning = Words::new(move |_, strings| {
        strings.format("account.delete_warning", &[("server", &server)])
    });
    let warning = text(warning.clone(), Style::BODY.centered()).readable(warning);
    let buttons = [
        button("account.delete_for_good", delete),
        primary_button("ui.cancel", back).with(AutoFocus),
    ];
    dialog(*world.resource(), "account.delete", 440.0, [warning], buttons)
}
