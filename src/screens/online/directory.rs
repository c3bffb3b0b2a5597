//! The server's open rooms and live matches, and keeping the list that is in sight fresh.

use bevy::prelude::*;
use set3d_protocol::{MatchKind, social::Listing};
use set3d_session::online::{Feed, SocialRequest};

use super::{connection, problem};
use crate::{
    frames::AppSystems,
    navigation::Menu,
    online::{Connection, OnlineRequest},
    screens::wording,
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow_feed.in_set(AppSystems::React));
}

fn follow_feed(connection: If<Res<Connection>>, menu: Res<State<Menu>>, mut commands: Commands) {
    let wanted = match menu.get() {
        Menu::Online => Some(Feed::Directory),
        Menu::Players | Menu::Player => Some(Feed::Contacts),
        _ => None,
    };
    if connection.social.feed != wanted {
        commands.trigger(OnlineRequest::Social(SocialRequest::Follow(wanted)));
    }
}

/// What stands in for a list.
pub fn blank(words: impl Into<Words>) -> Widget {
    column([text(words, Style::CAPTION.size(14.0))]).padding(0.0, 4.0)
}

/// A row with a name over a detail, and on the right what pressing it does or leads to.
pub fn entry<M>(
    name: Words,
    detail: Words,
    end: Widget,
    action: impl IntoSystem<(), (), M>,
) -> Widget {
    let lines = [
        text(name.clone(), Style::LABEL.size(15.0).one_line()),
        text(detail.clone(), Style::CAPTION.size(12.0).one_line()),
    ];
    let lines = column(lines).gap(0.0).grow().node(|node| node.overflow = Overflow::clip_x());
    cell(row([lines, end]).padding(GAP * 1.5, 4.0).grow(), Words::pair(name, detail), action)
}

pub fn verb(key: &'static str) -> Widget {
    text(key, Style::LABEL.size(14.0).color(palette::GOLD).one_line())
}

pub fn kind_key(kind: MatchKind) -> &'static str {
    if kind == MatchKind::Ranked { "online.ranked" } else { "online.quick" }
}

pub fn directory() -> Widget {
    let latest = |world: &World| connection(world)?.social.directory.clone();
    rebuilt_on(latest, move |world| {
        let list = |listings: &[Listing], if_empty: &'static str| match listings {
            [] => blank(if_empty),
            _ => column(listings.iter().map(listing_row)).gap(4.0),
        };
        match latest(world) {
            None => section("directory.rooms", [blank("online.fetching")]),
            Some(Err(problem)) => section("directory.rooms", [blank(problem::words(&problem))]),
            Some(Ok(it)) => column([
                section("directory.rooms", [list(&it.rooms, "directory.no_rooms")]),
                section("directory.live", [list(&it.live, "directory.no_live")]),
            ])
            .gap(GAP * 2.0),
        }
    })
}

fn listing_row(listing: &Listing) -> Widget {
    let Listing { kind, players, variant, playing, .. } = *listing;
    let names = Vec::from_iter(listing.names.iter().map(|it| &**it)).join(" · ");
    let join = triggers(OnlineRequest::JoinListed(listing.clone()));
    if kind != MatchKind::Room {
        return entry(Words::verbatim(names), kind_key(kind).into(), verb("directory.watch"), join);
    }
    let name =
        Words::new(move |_, strings| strings.format("directory.room_of", &[("name", &names)]));
    let detail = Words::new(move |_, strings| {
        let seats = strings.format(
            if playing { "directory.playing" } else { "directory.waiting" },
            &[("count", &players)],
        );
        wording::with_variant(&seats, variant, strings)
    });
    entry(name, detail, verb("directory.join"), join)
}
