//! Ghost races: against one of the player's own runs, or a friend's from a code.

use bevy::prelude::*;
use set3d_storage::{
    ghost_code::{self, GhostCodeError},
    save::{MatchSummary, Outcome},
};

use super::{
    clipboard,
    message::tell,
    past_match::{FindMatch, MatchUse},
    stats::match_detail,
    text_entry::{Prompt, ask},
    wording,
};
use crate::{
    navigation::{Menu, back},
    platform::Platform,
    play::StartMatch,
    saving::Progress,
    theme::prelude::*,
};

const MOST_RUNS: usize = 12;

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Ghosts, page);
}

/// A browser gives a page the clipboard only as the player pastes into a field.
fn paste(platform: NonSend<Platform>, mut commands: Commands) {
    if platform.mirror.is_none() {
        return commands.run_system_cached_with(race, clipboard::paste(&platform));
    }
    let prompt = Prompt::new("ghosts.paste", "ghosts.advice", ghost_code::MAX_BYTES, String::new());
    ask(&mut commands, prompt, |text| Some(text.to_owned()).filter(|it| !it.is_empty()), race);
}

fn race(In(text): In<String>, mut commands: Commands) {
    let problem = match ghost_code::read(&text) {
        Ok(run) => return commands.trigger(StartMatch::Race(run)),
        Err(GhostCodeError::Missing) => "ghosts.missing",
        Err(GhostCodeError::TooLong) => "ghosts.too_long",
        Err(GhostCodeError::Damaged) => "ghosts.damaged",
        Err(GhostCodeError::Newer) => "ghosts.newer",
    };
    tell(&mut commands, "ghosts.title", problem);
}

fn page(form: Res<Form>, progress: Res<Progress>) -> Widget {
    let matches = progress.save().stats.matches().rev();
    let runs =
        matches.filter(|it| it.outcome == Outcome::Cleared && it.can_set_records()).take(MOST_RUNS);
    let runs: Vec<_> = runs.map(run_row).collect();
    let none = runs.is_empty().then(|| text("ghosts.no_runs", Style::CAPTION.size(14.0)));
    let body = [
        text("ghosts.about", Style::BODY.size(15.0).centered()),
        section("ghosts.own", runs.into_iter().chain(none)),
    ];
    let buttons = [button("ui.back", back), primary_button("ghosts.paste", paste)];
    dialog(*form, "ghosts.title", 480.0, [column(body).gap(GAP * 2.0)], buttons)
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
    let fetch = |purpose| triggers(FindMatch(purpose, summary.id.clone()));
    let label = |key: &'static str| Words::pair(key.into(), Words::verbatim(&time));
    row([
        cell(content.grow().padding(GAP * 1.5, 4.0), label("ghosts.race"), fetch(MatchUse::Race))
            .grow(),
        cell(
            text("ghosts.share", Style::LABEL.size(14.0)),
            label("ghosts.share"),
            fetch(MatchUse::Share),
        )
        .width(72.0),
    ])
    .gap(4.0)
    .node(|node| node.align_items = AlignItems::Stretch)
}
