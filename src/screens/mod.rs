//! Every screen and menu. A page shows state and sends requests; it owns no connection, match or file.

mod achievements;
mod attention;
mod calendar;
mod campaign;
mod clipboard;
mod csv_file;
mod ghosts;
mod hud;
mod inks;
mod keys;
mod loading;
mod main_menu;
mod message;
mod notices;
mod online;
mod pass_and_play;
mod past_match;
mod pause;
mod preview;
mod profile;
mod quit;
mod results;
mod review;
mod rule_rows;
mod rules;
mod settings;
mod setup;
mod solo;
mod stats;
mod store;
mod text_entry;
mod top_ten;
mod training;
mod transfer;
mod tutorial;
mod variants;
mod wording;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        campaign::plugin,
        online::plugin,
        pass_and_play::plugin,
        store::plugin,
        tutorial::plugin,
        training::plugin,
        ghosts::plugin,
        variants::plugin,
        message::plugin,
        quit::plugin,
        clipboard::plugin,
        past_match::plugin,
        transfer::plugin,
    ));
    app.add_plugins((
        attention::plugin,
        loading::plugin,
        main_menu::plugin,
        notices::plugin,
        setup::plugin,
        rules::plugin,
        hud::plugin,
        pause::plugin,
        results::plugin,
        settings::plugin,
        keys::plugin,
        profile::plugin,
        text_entry::plugin,
        stats::plugin,
    ));
    app.add_plugins((
        achievements::plugin,
        calendar::plugin,
        csv_file::plugin,
        inks::plugin,
        solo::plugin,
        top_ten::plugin,
    ));
}
