//! In a ghost race: how far the player and the ghost have got, and who is ahead.

use bevy::prelude::*;
use set3d_session::Pace;

use crate::{
    play::{OWNER, Snapshot},
    screens::wording,
    theme::prelude::*,
};

fn pace(world: &World) -> Option<&Pace> {
    world.resource::<Snapshot>().pace.as_ref()
}

pub fn pace_bar(size: f32) -> Widget {
    let name = Words::new(|world, strings| {
        let Some(pace) = pace(world) else { return String::new() };
        let time = wording::precise_clock(pace.time.as_millis() as u64);
        strings
            .format("hud.ghost", &[("name", &wording::ghost_name(pace, strings)), ("time", &time)])
    });
    let lead = Words::new(|world, strings| {
        pace(world).map(|it| wording::lead(it, strings)).unwrap_or_default()
    });
    let ink = |world: &World| {
        TextColor(match pace(world).map_or(0, |it| it.lead_tenths) {
            ..0 => palette::WRONG,
            0 => palette::TEXT,
            1.. => palette::HINT,
        })
    };
    panel(column([
        text(lead, Style::FIGURE.size(size)).bind(ink),
        bar(palette::player(OWNER), |snapshot, _| snapshot.claimed.len()),
        bar(palette::SECONDARY_TEXT, |_, pace| pace.sets),
        text(name, Style::CAPTION.size(size - 5.0).one_line()),
    ]))
    .gap(4.0)
    .padding(12.0, GAP)
    .node(|node| (node.overflow, node.flex_shrink) = (Overflow::clip_x(), 0.0))
}

fn bar(color: Color, sets: fn(&Snapshot, &Pace) -> usize) -> Widget {
    progress_bar(color, 6.0, move |world| {
        pace(world).map_or(0.0, |pace| sets(world.resource(), pace) as f32 / pace.all_sets as f32)
    })
}
