//! Ghost races: against one of the player's own runs, or a friend's from a code.

use bevy::prelude::*;
use set3d_protocol::{Name, daily::Day};
use set3d_session::{NoGhost, Run};
use set3d_storage::{
    ghost_code::{self, GhostCodeError},
    save::{MatchSummary, Outcome, StoredMatch, now_ms},
};

use super::{Menu, back, chosen_name, stats::match_detail, tell, wording};
use crate::{
    clipboard, play,
    saving::{Progress, with_match},
    theme::prelude::*,
};

const MOST_RUNS: usize = 12;

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Ghosts, page);
}

/// The run in a match, as of now. A Daily run that begins before midnight can go on for an hour after.
pub fn run_in(stored: &StoredMatch) -> Result<Run, NoGhost> {
    Run::of(&stored.record, Day::of(stored.stored_at), Day::of(now_ms().saturating_sub(3_600_000)))
}

/// Does something with the run in a match, or says why there is none.
fn with_run(world: &mut World, stored: &StoredMatch, act: fn(&mut World, Run)) {
    match run_in(stored) {
        Ok(run) => act(world, run),
        Err(NoGhost::TodaysDaily) => tell(world, "ghosts.title", "ghosts.todays_daily"),
        Err(NoGhost::NotACleanRun) => tell(world, "ghosts.title", "ghosts.no_runs"),
    }
}

pub fn race(world: &mut World, stored: StoredMatch) {
    with_run(world, &stored, play::start_race);
}

pub fn share(world: &mut World, stored: StoredMatch) {
    with_run(world, &stored, |world, mut run| {
        run.ghost.name = Name::new(&chosen_name(world).unwrap_or_default());
        let code = ghost_code::write(&run);
        clipboard::copy(world, code.clone());
        let key =
            if clipboard::was_copied(world, &code) { "ghosts.copied" } else { "ghosts.not_copied" };
        let words = Words::new(move |_, strings| strings.format(key, &[("code", &code)]));
        tell(world, "ghosts.title", words);
    });
}

fn paste(world: &mut World) {
    let problem = match ghost_code::read(&clipboard::paste(world).unwrap_or_default()) {
        Ok(run) => return play::start_race(world, run),
        Err(GhostCodeError::Missing) => "ghosts.missing",
        Err(GhostCodeError::TooLong) => "ghosts.too_long",
        Err(GhostCodeError::Damaged) => "ghosts.damaged",
        Err(GhostCodeError::Newer) => "ghosts.newer",
    };
    tell(world, "ghosts.title", problem);
}

fn page(world: &World) -> Widget {
    let matches = world.resource::<Progress>().save().stats.matches().rev();
    let runs =
        matches.filter(|it| it.outcome == Outcome::Cleared && it.can_set_records()).take(MOST_RUNS);
    let runs: Vec<_> = runs.map(run_row).collect();
    let none = runs.is_empty().then(|| text("ghosts.no_runs", Style::CAPTION.size(14.0)));
    let body = [
        text("ghosts.about", Style::BODY.size(15.0).centered()),
        section("ghosts.own", runs.into_iter().chain(none)),
    ];
    let buttons = [button("ui.back", back), primary_button("ghosts.paste", paste)];
    dialog(*world.resource(), "ghosts.title", 480.0, [column(body).gap(GAP * 2.0)], buttons)
}

fn run_row(summary: &MatchSummary) -> Widget {
    let (time, detail) = (wording::precise_clock(summary.duration_ms), summary.clone());
    let detail = Words::new(move |_, strings| match_detail(&detail, false, strings));
    let lines = column([
        text(Words::verbatim(&time), Style::FIGURE.size(16.0)),
        text(detail, Style::CAPTION.size(12.0)),
    ]);
    let content = row([
        lines.gap(0.0).grow(),
        text("ghosts.race", Style::LABEL.size(14.0).color(palette::GOLD).one_line()),
    ]);
    let fetch = |then| {
        let id = summary.id.clone();
        move |world: &mut World| with_match(world, id.clone(), then)
    };
    let label = |key: &'static str| Words::pair(key.into(), Words::verbatim(&time));
    row([
        cell(content.grow().padding(GAP * 1.5, 4.0), label("ghosts.race"), fetch(race)).grow(),
        cell(text("ghosts.share", Style::LABEL.size(14.0)), label("ghosts.share"), fetch(share))
            .width(72.0),
    ])
    .gap(4.0)
    .node(|node| node.align_items = AlignItems::Stretch)
}
