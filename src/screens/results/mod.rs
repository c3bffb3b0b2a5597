//! The results of a match.

mod buttons;
mod earnings;
mod run;
mod standings;

use std::time::Duration;

use bevy::prelude::*;
use set3d_rules::{Goal, MatchEndReason};
use set3d_session::{DailyGame, MatchResult, Mode, SoloMode};

use super::{
    calendar, campaign, online, pass_and_play,
    past_match::{MatchUse, UseMatch, run_in},
    wording,
};
use crate::{
    data::Data,
    frames::{AppSystems, Frames},
    navigation::{Menu, Navigation, Screen},
    online::Connection,
    play::{Happened, MatchOnTable, OWNER, Rewards, Snapshot, StartMatch, has_ended},
    saving::Progress,
    theme::prelude::*,
};
pub use standings::standings;

/// How long the results wait: for the cascade, or for a missed Set and then the cascade.
const WAIT: Duration = Duration::from_millis(2600);
const WAIT_AFTER_REVEAL: Duration = Duration::from_millis(3400);

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Results, page).init_resource::<DueAt>();
    let cancel = |mut due_at: ResMut<DueAt>| due_at.0 = None;
    app.add_systems(OnEnter(Menu::Results), cancel).add_systems(OnExit(Screen::Match), cancel);
    app.add_systems(
        Update,
        open_when_due.run_if(in_state(Screen::Match)).in_set(AppSystems::React),
    );
}

#[derive(Resource, Default)]
struct DueAt(Option<Duration>);

fn open_when_due(
    mut navigation: ResMut<Navigation>,
    happened: MessageReader<Happened>,
    mut due_at: ResMut<DueAt>,
    mut frames: ResMut<Frames>,
    mut commands: Commands,
    (snapshot, time, menu): (Res<Snapshot>, Res<Time<Real>>, Res<State<Menu>>),
) {
    // The results can be asked for in the very frame in which another match takes the table.
    if snapshot.result.is_none() && *menu == Menu::Results {
        navigation.close(Menu::Results);
    }
    if has_ended(happened) {
        let revealed = snapshot.result.as_ref().is_some_and(|result| result.revealed.is_some());
        // An online match can end under a menu, which would hide that.
        [Menu::Pause, Menu::Emotes].into_iter().for_each(|menu| navigation.close(menu));
        due_at.0 = Some(time.elapsed() + if revealed { WAIT_AFTER_REVEAL } else { WAIT });
    }
    match due_at.0.map(|at| at.checked_sub(time.elapsed())) {
        Some(Some(wait)) => frames.wake_in(wait),
        // A notice about the save has to be read first.
        Some(None) if *menu == Menu::None && goes_on(&snapshot) => {
            commands.trigger(StartMatch::NextDeck)
        }
        Some(None) if *menu == Menu::None => navigation.open(Menu::Results),
        _ => {}
    }
}

/// Whether a Deck of Zen has been played out, which another follows.
fn goes_on(snapshot: &Snapshot) -> bool {
    snapshot.mode == Mode::ZEN
        && snapshot.result.as_ref().is_some_and(|it| it.reason == MatchEndReason::NoSetsLeft)
}

fn page(
    (form, snapshot, rewards, data): (Res<Form>, Res<Snapshot>, Res<Rewards>, Res<Data>),
    (on_table, connection, progress): (MatchOnTable, Option<Res<Connection>>, Res<Progress>),
) -> Widget {
    let (form, snapshot) = (*form, &*snapshot);
    let Some(result) = snapshot.result.clone() else { return Widget::default() };

    let players = standings::in_order(&snapshot.players, &result);
    let tie_broken =
        matches!(&players[..], [a, b, ..] if a.score == b.score && a.penalties < b.penalties);
    let (has_figures, tally) =
        (!snapshot.is_shared() && !snapshot.is_watched(), &snapshot.player(OWNER).tally);
    let notes = [
        (tie_broken && players.iter().all(|it| !it.conceded), "results.tie_break"),
        (result.aided, "results.aided"),
        (
            has_figures && tally.is_guesswork(snapshot.variant) && !tally.find_times.is_empty(),
            "results.guesswork",
        ),
        (snapshot.mode == Mode::Daily && snapshot.variant.is_standard(), "results.unranked"),
        (rewards.is_repeat, "results.repeat"),
        (snapshot.mode == Mode::Race, "results.race"),
    ];
    let notes = notes
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, key)| text(key, Style::CAPTION.centered()));

    let standings = match &rewards.run {
        Some(report) => run::comparison(report, tally.wrong_claims, &progress.save().stats),
        None if snapshot.mode == Mode::ZEN => standings::zen_total(snapshot),
        None => standings(&players, &result, form),
    };
    let level = if let Mode::Campaign { level } = snapshot.mode {
        data.campaign.level(level)
    } else {
        None
    };
    let goals = level.map(|level| {
        row([campaign::goals(level, Some((rewards.stars > Some(0), level.goals_met(snapshot))))])
            .centered()
    });
    let shared = rewards.day.map(|day| calendar::share_row(day, DailyGame::of(snapshot.variant)));
    let figures = column(has_figures.then(|| standings::figures(snapshot, &result)))
        .children(goals)
        .children(snapshot.is_shared().then(pass_and_play::series_line))
        .children(margin(snapshot, &result))
        .children(earnings::lines(&rewards, &data))
        .children(shared)
        .children(notes)
        .children(
            connection
                .iter()
                .filter(|_| snapshot.is_online())
                .flat_map(|it| online::rematch_lines(it)),
        )
        .gap(4.0);
    let standings =
        column(rewards.stars.map(|lit| {
            campaign::stars_just_won(lit, if form == Form::Short { 22.0 } else { 40.0 })
        }))
        .children([standings]);
    let (body, width) = match form {
        Form::Short if has_figures => {
            (row([standings.children(review_buttons(&on_table)).grow(), figures.grow()]), 720.0)
        }
        _ => (column([standings, figures]).children(review_buttons(&on_table)), 460.0),
    };
    dialog(
        form,
        headline(snapshot, &result),
        width,
        [body],
        buttons::buttons(snapshot, &rewards, &data),
    )
}

/// How a ghost race that was run to its end came out.
fn margin(snapshot: &Snapshot, result: &MatchResult) -> Option<Widget> {
    let pace = snapshot
        .pace
        .clone()
        .filter(|_| snapshot.mode == Mode::Race && result.reason == MatchEndReason::NoSetsLeft)?;
    let words = Words::new(move |_, strings| wording::lead(&pace, strings));
    Some(text(words, Style::LABEL.size(18.0).color(palette::GOLD).centered()))
}

/// Review and, for a clean solo run, racing and sharing its ghost.
fn review_buttons(on_table: &MatchOnTable) -> Option<Widget> {
    let stored = on_table.to_review()?;
    let count = if run_in(&stored).is_ok() { 3 } else { 1 };
    let buttons = [MatchUse::Review, MatchUse::Race, MatchUse::Share].into_iter().take(count).map(
        |purpose| {
            let action = triggers(UseMatch(purpose, stored.clone()));
            cell(text(purpose.key(), Style::LABEL.size(15.0)), purpose.key(), action).grow()
        },
    );
    Some(row(buttons).gap(4.0))
}

fn headline(snapshot: &Snapshot, result: &MatchResult) -> Words {
    match (result.reason, &result.winners[..]) {
        _ if snapshot.mode == Mode::ZEN => "solo.zen".into(),
        _ if snapshot.was_conceded() => "results.conceded".into(),
        _ if snapshot.mode == Mode::Solo(SoloMode::Placement) => "campaign.placement".into(),
        (MatchEndReason::TimeUp, _) if snapshot.players.len() == 1 => "game.time_up".into(),
        _ if let (Mode::Race, Some(pace)) = (snapshot.mode, &snapshot.pace) => {
            match pace.lead_tenths {
                ..0 => "results.ghost_won".into(),
                0 => "results.draw".into(),
                1.. => "results.ghost_beaten".into(),
            }
        }
        _ if snapshot.players.len() == 1
            && matches!(snapshot.variant.goal(), Goal::FindAll { .. }) =>
        {
            "results.solved".into()
        }
        _ if snapshot.players.len() == 1 => "results.cleared".into(),
        (_, &[OWNER]) if !snapshot.is_shared() && !snapshot.is_watched() => "results.won".into(),
        (_, &[winner]) => {
            let name = snapshot.player(winner).name.clone();
            Words::new(move |_, strings| strings.format("results.winner", &[("name", &name)]))
        }
        _ => "results.draw".into(),
    }
}
