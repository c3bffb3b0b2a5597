//! The Campaign's map: a path of rivals for each chapter.

use std::time::Duration;

use bevy::prelude::*;
use set3d_session::SoloMode;
use set3d_storage::data::Level;

use super::{briefs, chapter_name, current_level, is_unlocked, level_name, stars, stars_of};
use crate::{data::Data, navigation::back, play::StartMatch, saving::Progress, theme::prelude::*};

const STOP_SIZE: f32 = 48.0;

/// How many levels a row has.
const COLUMNS: usize = 5;

pub fn page(form: Res<Form>, data: Res<Data>, progress: Res<Progress>) -> Widget {
    let (form, progress, campaign) = (*form, &*progress, &data.campaign);
    let current = current_level(progress, &data).map_or(1, |level| level.number);
    let (columns, width) = match form {
        Form::Wide => (3, 1080.0),
        Form::Short => (2, 800.0),
        Form::Tall => (1, 440.0),
    };
    let tally = star_tally(progress, campaign.levels());
    let title = Words::new(move |world, strings| {
        strings.format("campaign.title", &[("stars", &tally.read(world))])
    });
    let chapters = campaign.chapters().map(|levels| chapter(progress, current, levels, &data));
    let placement = (current < campaign.placement(Duration::ZERO)).then(|| {
        let start = triggers(StartMatch::Solo(SoloMode::Placement));
        tile(form, Icon::BOLT, "campaign.placement", "campaign.placement_detail", start)
    });
    let legend = text("campaign.legend", Style::CAPTION.size(12.0).color(palette::HINT).centered());
    // A tall window shows the top of the list first, and a wide one has a gap at its end.
    let (first, last) = if form == Form::Wide { (None, placement) } else { (placement, None) };
    let body = first.into_iter().chain([grid(columns, chapters.chain(last)), legend]);
    dialog(
        form,
        title,
        width,
        body,
        [button("ui.back", back), primary_button(level_name(current), briefs(current))],
    )
}

/// "7 of 15 ★"
fn star_tally(progress: &Progress, levels: &[Level]) -> Words {
    let won: u32 = levels.iter().map(|level| u32::from(stars_of(progress, level.number))).sum();
    let most = levels.len() * 3;
    Words::new(move |_, strings| {
        strings.format("campaign.tally", &[("won", &won), ("most", &most)])
    })
}

fn chapter(progress: &Progress, current: u32, levels: &[Level], data: &Data) -> Widget {
    let color = if is_unlocked(progress, levels[0].number) {
        palette::TEXT
    } else {
        palette::SECONDARY_TEXT
    };
    let name = text(
        Words::verbatim(chapter_name(&levels[0], &data.strings)),
        Style::LABEL.size(15.0).color(color),
    );
    let heading = row([
        name.with(Role::Heading).grow(),
        text(star_tally(progress, levels), Style::CAPTION.size(12.0).one_line()),
    ]);
    let stops = levels.iter().enumerate().map(|(place, level)| {
        let path = (place + 1 < levels.len() && place % COLUMNS < COLUMNS - 1).then(|| {
            let color = if is_unlocked(progress, level.number + 1) {
                palette::GOLD_PRESSED
            } else {
                palette::BORDER
            };
            Widget::default().fill(color, 0.0).with(Pickable::IGNORE).node(|node| {
                (node.position_type, node.top, node.left) =
                    (PositionType::Absolute, px(STOP_SIZE / 2.0 - 1.0), percent(50));
                (node.width, node.height) = (percent(100), px(3));
            })
        });
        column(path)
            .children([
                stop(progress, current, level),
                stars(stars_of(progress, level.number), 13.0),
            ])
            .gap(1.0)
            .node(|node| node.align_items = AlignItems::Center)
    });
    column([heading.padding(4.0, 0.0), grid(COLUMNS, stops).gap(0.0)])
        .padding(GAP, GAP)
        .fill(Color::NONE, 12.0)
        .border(palette::BORDER)
}

/// A level's rival once it is open, and until then its number.
fn stop(progress: &Progress, current: u32, level: &Level) -> Widget {
    let (number, stars, open) =
        (level.number, stars_of(progress, level.number), is_unlocked(progress, level.number));
    let disc = if level.twist.is_some() { palette::WRONG } else { palette::SECONDARY_TEXT };
    let face = match open {
        true => avatar(
            &level.avatar,
            &level.opponent,
            if current == number { palette::GOLD } else { disc },
            STOP_SIZE - 4.0,
        ),
        false => {
            text(Words::verbatim(number), Style::LABEL.size(16.0).color(palette::DISABLED_TEXT))
        }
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
        .highlighted_if(move |_| current == number)
        .marked_if(AutoFocus, move |_| current == number)
}
