//! The Campaign: its map, its briefings, and the stars that both show.

mod briefing;
mod goals;
mod map;

use bevy::prelude::*;
use set3d_storage::data::Level;

use crate::{data::Data, navigation::Menu, saving::Progress, theme::prelude::*};
pub use briefing::briefs;
pub use goals::goals;

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Campaign, map::page).add_page(Menu::Briefing, briefing::page);
}

/// The furthest level that is open.
pub fn current_level<'a>(progress: &Progress, data: &'a Data) -> Option<&'a Level> {
    data.campaign.levels().iter().rfind(|level| is_unlocked(progress, level.number))
}

fn is_unlocked(progress: &Progress, number: u32) -> bool {
    let progress = &progress.save().campaign_progress;
    number <= progress.current_level.max(1) || progress.completed_levels.contains(&(number - 1))
}

/// The stars won on a level. One that an older save completed without stars has one.
fn stars_of(progress: &Progress, number: u32) -> u8 {
    let progress = &progress.save().campaign_progress;
    progress
        .stars
        .get(&number)
        .copied()
        .unwrap_or(progress.completed_levels.contains(&number).into())
        .min(3)
}

/// Three stars, of which so many are lit.
pub fn stars(lit: u8, size: f32) -> Widget {
    star_row(lit, size, |star, _| star)
}

/// Three stars, with the lit ones arriving one by one.
pub fn stars_just_won(lit: u8, size: f32) -> Widget {
    star_row(lit, size, |star, place| {
        if place < lit { star.growing_after(0.2 * f32::from(place + 1)) } else { star }
    })
}

fn star_row(lit: u8, size: f32, finish: impl Fn(Widget, u8) -> Widget) -> Widget {
    let star = |place| {
        text(
            Words::verbatim("★"),
            Style::LABEL.size(size).color(if place < lit {
                palette::GOLD
            } else {
                palette::BORDER
            }),
        )
    };
    row((0..3).map(|place| finish(star(place), place)))
        .gap(size / 10.0)
        .centered()
        .with(Pickable::IGNORE)
}

/// "Level 7"
pub fn level_name(number: u32) -> Words {
    Words::new(move |_, strings| strings.format("campaign.level", &[("number", &number)]))
}

/// The name of the chapter that begins with this level.
pub fn chapter_name(first: &Level, strings: &LocalizationService) -> String {
    match &first.chapter {
        Some(name) => strings.chapter_name(name).into(),
        None => strings.get(if first.is_bonus { "campaign.bonus" } else { "menu.campaign" }).into(),
    }
}
