//! A drill's own screens: the coach over the table, its trend, and its results.

use std::time::Duration;

use bevy::prelude::*;
use set3d_session::{Drill, SetKind, Training};

use super::{blind_spots::keys, leave};
use crate::{
    play::{ActiveTraining, Snapshot, StartDrill},
    saving::Progress,
    screens::{tutorial::steps, wording},
    theme::prelude::*,
};

const MOST_BARS: usize = 16;

/// The keys of a drill's name and of its task.
pub fn drill_keys(drill: Drill) -> (&'static str, &'static str) {
    match drill {
        Drill::FindTheSet => ("training.find", "training.find_task"),
        Drill::CompleteThePair => ("training.pair", "tutorial.pair_task"),
    }
}

/// A panel with the task, the clock, and how far there is to go.
pub fn coach(world: &World, form: Form) -> Widget {
    let Some((drill, kind)) = world.get_resource::<ActiveTraining>().map(|it| it.terms()) else {
        return Widget::default();
    };
    let (size, height) = if form == Form::Wide { (21.0, 92.0) } else { (16.0, 68.0) };
    let clock = Words::new(|world, _| wording::clock(world.resource::<Snapshot>().elapsed_sec));
    let solved =
        |world: &World| world.get_resource::<ActiveTraining>().map_or(0, |it| it.progress());
    let content = column([
        text(drill_keys(drill).1, Style::LABEL.size(size).centered()),
        row([
            text(keys(kind).0, Style::CAPTION.one_line()),
            steps(Training::LENGTH, solved),
            text(clock, Style::FIGURE.size(15.0)),
        ])
        .gap(GAP * 1.5),
    ]);
    panel(content.centered().padding(GAP, 0.0)).height(height).at_most_wide(620.0, 1.0)
}

fn times(progress: &Progress, drill: Drill, kind: SetKind) -> Vec<Duration> {
    let scores = progress.save().stats.trend(drill, kind);
    scores.map(|it| Duration::from_millis(it.mean_ms.into())).collect()
}

/// The time a Board took in each recent run of a drill, over a line that sums them up.
pub fn trend(progress: &Progress, drill: Drill, kind: SetKind, height: f32) -> Widget {
    let times = times(progress, drill, kind);
    let (Some(&first), Some(&latest)) = (times.first(), times.last()) else {
        return text("training.no_runs", Style::CAPTION.size(12.0));
    };
    let best = times.iter().min().copied();
    let key = if times.len() == 1 { "training.first_run" } else { "training.trend" };
    let caption = Words::new(move |_, strings| {
        let [first, latest, best] =
            [Some(first), Some(latest), best].map(|it| wording::short_time(it, strings));
        strings.format(key, &[("first", &first), ("latest", &latest), ("best", &best)])
    });
    let recent = &times[times.len().saturating_sub(MOST_BARS)..];
    column([time_chart(recent, height), text(caption, Style::CAPTION.size(12.0))]).gap(4.0)
}

pub fn results(
    form: Res<Form>,
    training: Option<Res<ActiveTraining>>,
    progress: Res<Progress>,
) -> Widget {
    let Some(score) = training.and_then(|it| it.score()) else {
        return Widget::default();
    };
    let (drill, kind, time) =
        (score.drill, score.kind, Duration::from_millis(score.mean_ms.into()));
    let is_best = matches!(&times(&progress, drill, kind)[..], [earlier @ .., _] if earlier.iter().min().is_some_and(|&it| time < it));
    let figures = row([
        figure(
            Words::new(move |_, strings| wording::short_time(Some(time), strings)),
            "training.per_board",
        ),
        figure(Words::verbatim(score.slips), "training.slips"),
    ]);
    let body = [figures, block(keys(kind).0, column([trend(&progress, drill, kind, 64.0)]))];
    let again = primary_button("training.again", triggers(StartDrill(drill, kind)));
    let title = if is_best { "results.best_time" } else { drill_keys(drill).0 };
    dialog(*form, title, 420.0, body, [button("ui.done", leave), again.with(AutoFocus)])
}
