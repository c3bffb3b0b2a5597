//! Against a ghost or the player's best: how far each has got, and who is ahead.

use bevy::prelude::*;
use set3d_session::{Mode, Pace};

use super::{hides_clock, hides_scores};
use crate::{
    play::{OWNER, Snapshot},
    screens::wording,
    theme::prelude::*,
};

fn pace(world: &World) -> Option<&Pace> {
    world.resource::<Snapshot>().pace.as_ref()
}

/// How far the player is ahead: in Sets in a Sprint, and otherwise in tenths of a second.
fn lead(snapshot: &Snapshot, pace: &Pace) -> i64 {
    match snapshot.mode {
        Mode::SPRINT => snapshot.claimed.len() as i64 - pace.sets as i64,
        _ => pace.lead_tenths,
    }
}

fn lead_words(world: &World, strings: &LocalizationService) -> String {
    let (snapshot, Some(pace)) = (world.resource::<Snapshot>(), pace(world)) else {
        return String::new();
    };
    let sets = lead(snapshot, pace);
    match (snapshot.mode, sets) {
        (Mode::SPRINT, ..0) => strings.format("ghosts.behind", &[("time", &-sets)]),
        (Mode::SPRINT, 0) => strings.get("ghosts.level").into(),
        (Mode::SPRINT, 1..) => strings.format("ghosts.ahead", &[("time", &sets)]),
        _ => wording::lead(pace, strings),
    }
}

fn rival_words(world: &World, strings: &LocalizationService) -> String {
    let Some(pace) = pace(world) else { return String::new() };
    let time = wording::precise_clock(pace.time.as_millis() as u64);
    let (name, time) = match world.resource::<Snapshot>().mode {
        Mode::Race => (wording::ghost_name(pace, strings), time),
        Mode::SPRINT => (strings.get("hud.best"), pace.all_sets.to_string()),
        _ => (strings.get("hud.best"), time),
    };
    strings.format("hud.ghost", &[("name", &name), ("time", &time)])
}

pub fn pace_bar(size: f32) -> Widget {
    let rival = text(Words::new(rival_words), Style::CAPTION.size(size - 5.0).one_line());
    lead_and_bars(size).children([rival]).padding(12.0, GAP)
}

/// Without the rival's name and time, for a column that must leave the Board its width.
pub fn narrow_pace_bar() -> Widget {
    lead_and_bars(13.0).padding(6.0, GAP)
}

fn lead_and_bars(size: f32) -> Widget {
    let ink = |world: &World| {
        TextColor(match pace(world).map_or(0, |it| lead(world.resource(), it)) {
            ..0 => palette::WRONG,
            0 => palette::TEXT,
            1.. => palette::HINT,
        })
    };
    panel(column([
        text(Words::new(lead_words), Style::FIGURE.size(size)).bind(ink),
        bar(palette::player(OWNER), |snapshot, _| snapshot.claimed.len()),
        bar(palette::SECONDARY_TEXT, |_, pace| pace.sets),
    ]))
    .gap(4.0)
    .node(|node| (node.overflow, node.flex_shrink) = (Overflow::clip_x(), 0.0))
    .shown_if(|world| !hides_clock(world) && !hides_scores(world))
}

fn bar(color: Color, sets: fn(&Snapshot, &Pace) -> usize) -> Widget {
    progress_bar(color, 6.0, move |world| {
        pace(world).map_or(0.0, |pace| sets(world.resource(), pace) as f32 / pace.all_sets as f32)
    })
}
