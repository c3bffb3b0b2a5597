//! The Campaign's map.

mod briefing;

use bevy::prelude::*;
use set3d_storage::data::Level;

use crate::{
    data::Data,
    navigation::{Menu, back},
    saving::Progress,
    theme::prelude::*,
};
pub use briefing::briefs;

const STOP_SIZE: f32 = 48.0;

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Campaign, page).add_page(Menu::Briefing, briefing::page);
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

fn page(form: Res<Form>, data: Res<Data>, progress: Res<Progress>) -> Widget {
    let (form, progress, levels) = (*form, &*progress, data.campaign.levels());
    let current = current_level(progress, &data).map(|level| level.number);
    let (columns, width) = if form == Form::Tall { (5, 440.0) } else { (10, 860.0) };
    let (main, bonus) = levels.split_at(levels.partition_point(|level| !level.is_bonus));
    let won: u32 = levels.iter().map(|level| u32::from(stars_of(progress, level.number))).sum();
    let most = levels.len() * 3;
    let title = Words::new(move |_, strings| {
        strings.format("campaign.title", &[("won", &won), ("most", &most)])
    });

    let bonus = (!bonus.is_empty())
        .then(|| section("campaign.bonus", [winding_path(progress, current, bonus, columns)]));
    let next = current.map(|number| {
        let label =
            Words::new(move |_, strings| strings.format("campaign.level", &[("number", &number)]));
        primary_button(label, briefs(number))
    });
    dialog(
        form,
        title,
        width,
        [
            text("campaign.legend", Style::CAPTION.size(12.0).color(palette::HINT).centered()),
            winding_path(progress, current, main, columns).node(|node| node.margin.top = px(GAP)),
        ]
        .into_iter()
        .chain(bonus),
        [button("ui.back", back)].into_iter().chain(next),
    )
}

/// Levels along a path that winds from side to side.
fn winding_path(
    progress: &Progress,
    current: Option<u32>,
    levels: &[Level],
    columns: usize,
) -> Widget {
    let stops = levels.iter().enumerate().map(|(place, level)| {
        let (row, step) = (place / columns, place % columns);
        let leftward = row % 2 == 1;
        let path = (place + 1 < levels.len()).then(|| {
            let color = if is_unlocked(progress, level.number + 1) {
                palette::GOLD_PRESSED
            } else {
                palette::BORDER
            };
            Widget::default().fill(color, 0.0).with(Pickable::IGNORE).node(|node| {
                node.position_type = PositionType::Absolute;
                if step + 1 == columns {
                    // Down to the next row, from under the stars.
                    (node.top, node.bottom, node.width) = (px(STOP_SIZE + 18.0), px(0), px(3));
                } else {
                    (node.top, node.height, node.width) =
                        (px(STOP_SIZE / 2.0 - 1.0), px(3), percent(100));
                    node.left = percent(if leftward { -50 } else { 50 });
                }
            })
        });
        let column_number = if leftward { columns - step } else { step + 1 };
        column(path)
            .children([
                stop(progress, current, level),
                stars(stars_of(progress, level.number), 13.0),
            ])
            .gap(1.0)
            .height(STOP_SIZE + 30.0)
            .node(|node| {
                node.align_items = AlignItems::Center;
                (node.grid_row, node.grid_column) = (
                    GridPlacement::start(row as i16 + 1),
                    GridPlacement::start(column_number as i16),
                );
            })
    });
    grid(columns, stops).gap(0.0)
}

fn stop(progress: &Progress, current: Option<u32>, level: &Level) -> Widget {
    let (number, stars, open) =
        (level.number, stars_of(progress, level.number), is_unlocked(progress, level.number));
    let is_current = current == Some(number);
    let face = match is_current {
        true => avatar(&level.avatar, &level.opponent, palette::GOLD, STOP_SIZE - 4.0),
        false => text(
            Words::verbatim(number),
            Style::LABEL.size(16.0).color(if open {
                palette::TEXT
            } else {
                palette::DISABLED_TEXT
            }),
        ),
    };
    let prize = (level.reward.is_some() && stars == 0).then(|| {
        text(Words::verbatim("◆"), Style::LABEL.size(15.0).color(palette::HINT)).node(|node| {
            (node.position_type, node.top, node.right) = (PositionType::Absolute, px(-6), px(-6))
        })
    });
    let key = if open { "campaign.stop" } else { "campaign.stop_locked" };
    let label = Words::new(move |_, strings| {
        strings.format(key, &[("number", &number), ("stars", &stars)])
    });
    cell(face, label, briefs(number))
        .children(prize)
        .width(STOP_SIZE)
        .height(STOP_SIZE)
        .node(|node| node.border_radius = BorderRadius::MAX)
        .highlighted_if(move |_| open)
        .marked_if(AutoFocus, move |_| is_current)
}
