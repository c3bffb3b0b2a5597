//! Tells the player about problems with files.

use bevy::prelude::*;

use super::{Menu, Screen, back, open};
use crate::{AppSystems, theme::prelude::*};

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_page(Menu::Notices, page);
    app.add_systems(OnExit(Menu::Notices), forget_shown);
    app.add_systems(
        Update,
        open_when_unread.run_if(not(in_state(Screen::Loading))).in_set(AppSystems::Input),
    );
}

/// What the player has not been told yet.
#[derive(Resource, Default)]
pub struct Notices {
    unread: Vec<(&'static str, String)>,
    /// How many of them the open page shows.
    shown: usize,
}

impl Notices {
    /// Adds a notice: the key of what it means for the player, and the technical detail, which
    /// also goes to stderr.
    pub fn push(&mut self, key: &'static str, detail: String) {
        eprintln!("{detail}");
        self.unread.push((key, detail));
    }
}

fn open_when_unread(
    mut commands: Commands,
    mut notices: ResMut<Notices>,
    menu: Res<State<Menu>>,
    next: Res<NextState<Menu>>,
) {
    if !notices.unread.is_empty()
        && !matches!(**menu, Menu::Notices | Menu::Unsaved)
        && matches!(*next, NextState::Unchanged)
    {
        notices.shown = notices.unread.len();
        commands.queue(|world: &mut World| open(world, Menu::Notices));
    }
}

fn page(world: &World) -> Widget {
    let notices = world.resource::<Notices>();
    let mut body = Vec::new();
    for same in notices.unread[..notices.shown].chunk_by(|a, b| a.0 == b.0) {
        body.push(text(same[0].0, Style::BODY).readable(same[0].0));
        body.extend(same.iter().map(|(_, detail)| technical_detail(Words::verbatim(detail))));
    }
    dialog(
        *world.resource(),
        "notice.title",
        600.0,
        body,
        [primary_button("ui.ok", back).with(AutoFocus)],
    )
}

/// An error as the system gave it, set apart from the sentence that explains it.
pub(super) fn technical_detail(words: Words) -> Widget {
    column([text(words.clone(), Style::CAPTION.size(14.0).color(palette::GOLD))])
        .padding(GAP * 1.5, GAP * 1.5)
        .fill(palette::CONTROL, 12.0)
        .readable(words)
}

fn forget_shown(mut notices: ResMut<Notices>) {
    let shown = std::mem::take(&mut notices.shown);
    notices.unread.drain(..shown);
}
