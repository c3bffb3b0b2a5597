//! Tells the player about problems with files.

use bevy::prelude::*;

use crate::{
    frames::AppSystems,
    navigation::{Menu, Navigation, Screen, back},
    saving::Notices,
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<ShownNotices>().add_page(Menu::Notices, page);
    app.add_systems(OnExit(Menu::Notices), forget_shown);
    app.add_systems(
        Update,
        open_when_unread.run_if(not(in_state(Screen::Loading))).in_set(AppSystems::Input),
    );
}

/// How many of the [`Notices`] the open page shows.
#[derive(Resource, Default)]
struct ShownNotices(usize);

fn open_when_unread(
    notices: Res<Notices>,
    mut shown: ResMut<ShownNotices>,
    mut navigation: ResMut<Navigation>,
    menu: Res<State<Menu>>,
) {
    let is_settled = navigation.top() == **menu;
    if !notices.0.is_empty() && is_settled && !matches!(**menu, Menu::Notices | Menu::Unsaved) {
        shown.0 = notices.0.len();
        navigation.open(Menu::Notices);
    }
}

fn page(form: Res<Form>, notices: Res<Notices>, shown: Res<ShownNotices>) -> Widget {
    let mut body = Vec::new();
    for same in notices.0[..shown.0].chunk_by(|a, b| a.0 == b.0) {
        body.push(text(same[0].0, Style::BODY).readable(same[0].0));
        body.extend(same.iter().map(|(_, detail)| technical_detail(Words::verbatim(detail))));
    }
    dialog(*form, "notice.title", 600.0, body, [primary_button("ui.ok", back).with(AutoFocus)])
}

/// An error as the system gave it, set apart from the sentence that explains it.
pub(super) fn technical_detail(words: Words) -> Widget {
    column([text(words.clone(), Style::CAPTION.size(14.0).color(palette::GOLD))])
        .padding(GAP * 1.5, GAP * 1.5)
        .fill(palette::CONTROL, 12.0)
        .readable(words)
}

fn forget_shown(mut notices: ResMut<Notices>, mut shown: ResMut<ShownNotices>) {
    notices.0.drain(..std::mem::take(&mut shown.0));
}
