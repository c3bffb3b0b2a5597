//! The players whom the player follows, has played lately, or has blocked.

use bevy::prelude::*;
use set3d_protocol::{
    Name,
    social::{ContactChange, Contacts, Person},
};
use set3d_session::online::SocialRequest;

use super::{
    connection, contacts,
    directory::{blank, entry},
    player::shows_player,
    problem,
};
use crate::{
    navigation::{Menu, back},
    online::OnlineRequest,
    saving::Progress,
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Players, page);
}

pub fn change_contacts(In(change): In<ContactChange>, mut commands: Commands) {
    commands.trigger(OnlineRequest::Social(SocialRequest::Contacts(Some(change))));
}

/// Why the contacts could not be fetched or changed, for as long as that is so.
pub fn contacts_problem() -> Widget {
    let latest = |world: &World| connection(world)?.social.contacts_problem.clone();
    let words = Words::new(move |world, strings| {
        latest(world).map(|it| problem::sentence(&it, strings)).unwrap_or_default()
    });
    text(words, Style::CAPTION.color(palette::WRONG).centered())
        .shown_if(move |world| latest(world).is_some())
}

fn page(form: Res<Form>) -> Widget {
    let lists = rebuilt_on(
        |world| contacts(world).map(|it| Contacts { hidden: false, ..it.clone() }),
        |world| contacts(world).map_or_else(|| blank("online.fetching"), |it| lists(it, world)),
    );
    let is_hidden = |world: &World| contacts(world).is_some_and(|it| it.hidden);
    let set = (|In(on): In<bool>| ContactChange::Hide(on)).pipe(change_contacts);
    let hide = toggle("players.hide", Some("players.hide_note".into()), is_hidden, set);
    dialog(
        *form,
        "players.title",
        460.0,
        [contacts_problem(), lists, hide],
        [button("ui.back", back).with(AutoFocus)],
    )
}

fn lists(contacts: &Contacts, world: &World) -> Widget {
    let rows = |people: &[Person]| {
        let (online, offline): (Vec<_>, Vec<_>) =
            people.iter().partition(|it| contacts.online.contains(&it.user_id));
        let online = online.into_iter().map(|it| person_row(it, "players.online", palette::HINT));
        let offline =
            offline.into_iter().map(|it| person_row(it, "players.offline", palette::BORDER));
        column(online.chain(offline)).gap(4.0)
    };
    let or_else = |people: &[Person], key: &'static str| {
        if people.is_empty() { blank(key) } else { rows(people) }
    };
    let blocked =
        contacts.blocked.iter().map(|it| person_row(it, "players.is_blocked", palette::WRONG));
    let own = Person {
        user_id: contacts.user_id.clone(),
        name: Name::new(&world.resource::<Progress>().owner_name()),
    };
    column([
        section("players.followed", [or_else(&contacts.followed, "players.none_followed")]),
        section("players.rivals", [or_else(&contacts.rivals, "players.no_rivals")]),
    ])
    .children(
        (!contacts.blocked.is_empty())
            .then(|| section("players.blocked", [column(blocked).gap(4.0)])),
    )
    .children([link("players.own", Words::verbatim(""), shows_player(own))])
    .gap(GAP * 2.0)
}

fn person_row(person: &Person, state: &'static str, color: Color) -> Widget {
    let lamp = Widget::default().width(10.0).height(10.0).fill(color, 5.0);
    entry(Words::verbatim(&person.name), state.into(), lamp, shows_player(person.clone()))
}
