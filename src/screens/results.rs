//! The results of a match.

use std::{cmp::Reverse, time::Duration};

use bevy::prelude::*;
use set3d_rules::{Goal, MatchEndReason, PlayerType};
use set3d_session::{MatchResult, Mode, PlayerSnapshot};

use super::{
    campaign,
    hud::portrait,
    online,
    past_match::{MatchUse, UseMatch, run_in},
    wording,
};
use crate::{
    data::Data,
    frames::{AppSystems, Frames},
    navigation::{Menu, Navigation, Screen, back, show_title},
    online::Connection,
    play::{Happened, MatchOnTable, OWNER, Rewards, Snapshot, StartMatch, has_ended},
    theme::prelude::*,
};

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
        Some(None) if *menu == Menu::None => navigation.open(Menu::Results),
        _ => {}
    }
}

fn page(
    (form, snapshot, rewards, data): (Res<Form>, Res<Snapshot>, Res<Rewards>, Res<Data>),
    (on_table, connection): (MatchOnTable, Option<Res<Connection>>),
) -> Widget {
    let (form, snapshot) = (*form, &*snapshot);
    let Some(result) = snapshot.result.clone() else { return Widget::default() };

    let players = in_order(&snapshot.players, &result);
    let tie_broken =
        matches!(&players[..], [a, b, ..] if a.score == b.score && a.penalties < b.penalties);
    let (has_figures, tally) =
        (!snapshot.is_shared() && !snapshot.is_watched(), &snapshot.player(OWNER).tally);
    let notes = [
        (tie_broken && players.iter().all(|it| !it.conceded), "results.tie_break"),
        (result.aided, "results.aided"),
        (has_figures && tally.is_guesswork() && !tally.find_times.is_empty(), "results.guesswork"),
        (snapshot.mode == Mode::Daily, "results.unranked"),
        (snapshot.mode == Mode::Race, "results.race"),
    ];
    let notes = notes
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, key)| text(key, Style::CAPTION.centered()));

    let standings = standings(&players, &result, form);
    let figures = column(
        has_figures
            .then(|| figures(snapshot.player(OWNER), snapshot.with_added_time(result.duration))),
    )
    .children(margin(snapshot, &result))
    .children(earnings(&rewards, &data))
    .children(notes)
    .children(
        connection.iter().filter(|_| snapshot.is_online()).flat_map(|it| online::rematch_lines(it)),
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
        buttons(snapshot.mode, &result, &rewards, &data),
    )
}

/// How a ghost race that was run to its end came out.
fn margin(snapshot: &Snapshot, result: &MatchResult) -> Option<Widget> {
    let pace = snapshot.pace.clone().filter(|_| result.reason == MatchEndReason::NoSetsLeft)?;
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

fn show_map(mut navigation: ResMut<Navigation>) {
    navigation.show(Screen::Title);
    navigation.open(Menu::Campaign);
}

/// The way out, a look at the missed Set if there is one, and the way on.
fn buttons(mode: Mode, result: &MatchResult, rewards: &Rewards, data: &Data) -> Vec<Widget> {
    let (leave, again) = match mode {
        Mode::Online(kind) => return online::rematch_buttons(kind),
        Mode::Campaign { level } => {
            let next = Some(level.saturating_add(1))
                .filter(|&it| rewards.stars > Some(0) && data.campaign.level(it).is_some());
            let again = match next {
                Some(next) => {
                    primary_button("results.next_level", show_map.pipe(campaign::briefs(next)))
                }
                None => primary_button("results.rematch", triggers(StartMatch::Rematch)),
            };
            (button("results.map", show_map), again)
        }
        _ => (
            button("results.menu", show_title),
            primary_button("results.rematch", triggers(StartMatch::Rematch)),
        ),
    };
    let buttons = [
        Some(leave),
        result.revealed.map(|_| button("results.table", back)),
        Some(again.with(AutoFocus)),
    ];
    buttons.into_iter().flatten().collect()
}

/// A gold line for each thing that the match earned.
fn earnings(rewards: &Rewards, data: &Data) -> impl Iterator<Item = Widget> + use<> {
    let strings = &data.strings;
    let item = rewards.unlocked.as_ref().and_then(|id| data.catalogue.get(id));
    let lines = [
        rewards.best_clear_time.then(|| strings.get("results.best_time").into()),
        rewards.best_streak.then(|| strings.get("results.best_streak").into()),
        (rewards.coins > 0).then(|| strings.format("results.coins", &[("coins", &rewards.coins)])),
        item.map(|item| {
            strings.format("results.unlocked", &[("item", &strings.cosmetic_name(item))])
        }),
    ];
    (1_u8..).zip(lines.into_iter().flatten()).map(|(turn, line)| {
        text(Words::verbatim(line), Style::LABEL.size(16.0).color(palette::GOLD).centered())
            .growing_after(0.2 * f32::from(turn))
    })
}

fn headline(snapshot: &Snapshot, result: &MatchResult) -> Words {
    match (result.reason, &result.winners[..]) {
        _ if snapshot.was_conceded() => "results.conceded".into(),
        (MatchEndReason::TimeUp, _) if snapshot.players.len() == 1 => "game.time_up".into(),
        _ if let Some(pace) = &snapshot.pace => match pace.lead_tenths {
            ..0 => "results.ghost_won".into(),
            0 => "results.draw".into(),
            1.. => "results.ghost_beaten".into(),
        },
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

fn in_order(players: &[PlayerSnapshot], result: &MatchResult) -> Vec<PlayerSnapshot> {
    let mut players = players.to_vec();
    players.sort_by_key(|it| {
        (!result.winners.contains(&it.id), it.conceded, Reverse(it.score), it.penalties)
    });
    players
}

/// A row for each player, the winner first.
pub fn standings(players: &[PlayerSnapshot], result: &MatchResult, form: Form) -> Widget {
    let padding = if form == Form::Short || players.len() > 4 { 2.0 } else { GAP };
    column(in_order(players, result).iter().map(|player| standing(player, result, padding)))
        .gap(4.0)
}

fn standing(player: &PlayerSnapshot, result: &MatchResult, padding: f32) -> Widget {
    let won = result.winners.contains(&player.id);
    let (sets, misses) = (player.tally.find_times.len(), player.tally.wrong_claims);
    let key = if player.conceded { "results.tally_conceded" } else { "results.tally" };
    let detail =
        Words::new(move |_, strings| strings.format(key, &[("sets", &sets), ("misses", &misses)]));
    let is_own = player.shown_as.is_some() && player.player_type == PlayerType::Human;
    let name =
        row([text(Words::verbatim(&player.name), Style::LABEL)]).children(is_own.then(online::you));
    row([
        portrait(player, 36.0),
        column([name, text(detail, Style::CAPTION)]).gap(0.0).grow(),
        text(
            Words::verbatim(player.score),
            Style::FIGURE.color(if won { palette::GOLD } else { palette::TEXT }),
        ),
    ])
    .gap(GAP * 1.5)
    .padding(GAP * 1.5, padding)
    .fill(palette::CONTROL, 12.0)
    .border(if won { palette::GOLD_PRESSED } else { palette::CONTROL })
    .readable(Words::pair(Words::verbatim(&player.name), Words::verbatim(player.score)))
}

fn figures(player: &PlayerSnapshot, taken: Duration) -> Widget {
    let (mean, fastest) =
        (player.tally.mean_find_time(), player.tally.find_times.iter().min().copied());
    let time = |time| Words::new(move |_, strings| wording::short_time(time, strings));
    row([
        figure(Words::verbatim(wording::clock(taken.as_secs())), "results.time"),
        figure(time(mean), "results.average"),
        figure(time(fastest), "results.fastest"),
        figure(Words::verbatim(player.tally.best_streak), "results.streak"),
    ])
    .gap(0.0)
}
