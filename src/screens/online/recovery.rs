//! When a match and its player have been parted: offering the seat, telling the result, and saying
//! that the server has gone.

use std::time::Duration;

use bevy::prelude::*;
use set3d_protocol::{MatchKind, recovery::HeldSeat};

use super::{hub_of, rating::change_lines};
use crate::{
    frames::{AppSystems, Frames},
    navigation::{Menu, Navigation, OnBack, Screen, back, open_with},
    online::{Activity, Connection, MissedResult, OnlineRequest, Purpose},
    play::{OWNER, Snapshot},
    screens::{
        past_match::{MatchUse, UseMatch},
        results::standings,
    },
    theme::prelude::*,
};

/// A connection that is back sooner than this is not worth a dialog.
const CUT_OFF_AFTER: Duration = Duration::from_secs(3);

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Rejoin, rejoin_page).add_page(Menu::MissedDeal, missed_page);
    app.add_page(Menu::CutOff, cut_off_page).on_back(Menu::CutOff, || {});
    let offers = (offer_seat, tell_result).chain().run_if(in_state(Screen::Title));
    app.add_systems(Update, (offers, show_cut_off).in_set(AppSystems::React));
}

#[derive(Resource)]
struct OfferedSeat(HeldSeat);

/// A connection that was made at launch becomes an ordinary one if there is a seat, and otherwise ends.
fn offer_seat(
    mut connection: If<ResMut<Connection>>,
    mut navigation: ResMut<Navigation>,
    mut commands: Commands,
) {
    let is_from_launch = connection.purpose == Purpose::Recovery;
    if let Some(seat) = connection.held_seat.take() {
        let purpose = if seat.kind == MatchKind::Daily { Purpose::Daily } else { Purpose::Matches };
        if is_from_launch {
            connection.purpose = purpose;
            navigation.open(hub_of(purpose));
        }
        open_with(&mut commands, Menu::Rejoin, OfferedSeat(seat));
    } else if is_from_launch && !connection.is_recovering {
        commands.trigger(OnlineRequest::HangUp);
    }
}

fn rejoin(offered: Res<OfferedSeat>, mut navigation: ResMut<Navigation>, mut commands: Commands) {
    navigation.close(Menu::Rejoin);
    commands.trigger(OnlineRequest::Rejoin(offered.0.clone()));
}

fn rejoin_page(form: Res<Form>, offered: Res<OfferedSeat>) -> Widget {
    let about = match offered.0.kind {
        MatchKind::Quick => "rejoin.quick",
        MatchKind::Ranked => "rejoin.ranked",
        MatchKind::Room => "rejoin.room",
        MatchKind::Tournament => "rejoin.tournament",
        MatchKind::Daily => "daily.running",
    };
    let buttons =
        [button("rejoin.decline", back), primary_button("rejoin.accept", rejoin).with(AutoFocus)];
    dialog(
        *form,
        "rejoin.title",
        420.0,
        [text(about, Style::BODY.centered()).readable(about)],
        buttons,
    )
}

/// The result waits for a page that it interrupts nothing on.
fn tell_result(mut missed: If<ResMut<MissedResult>>, mut navigation: ResMut<Navigation>) {
    if !missed.is_told && matches!(navigation.top(), Menu::Main | Menu::Online | Menu::Daily) {
        missed.is_told = true;
        navigation.open(Menu::MissedDeal);
    }
}

fn missed_page(form: Res<Form>, missed: Res<MissedResult>) -> Widget {
    let Some(result) = &missed.snapshot.result else { return Widget::default() };
    let outcome = match result.winners[..] {
        _ if missed.snapshot.players[OWNER.index()].conceded => "missed.timed_out",
        [OWNER] if missed.snapshot.players.len() == 1 => "results.cleared",
        [OWNER] => "results.won",
        _ if result.winners.contains(&OWNER) => "results.draw",
        _ => "missed.lost",
    };
    let body = column([
        text(outcome, Style::BODY.centered()).readable(outcome),
        standings(&missed.snapshot.players, result, *form),
    ])
    .children(change_lines(missed.rating, missed.unrated));
    let review = triggers(UseMatch(MatchUse::Review, missed.stored.clone()));
    let buttons = [button("review.title", review), primary_button("ui.ok", back).with(AutoFocus)];
    dialog(*form, "missed.title", 440.0, [body], buttons)
}

/// Says, a few seconds into reconnecting, that the server has gone, and offers a way out.
fn show_cut_off(
    (connection, snapshot): (Option<Res<Connection>>, Option<Res<Snapshot>>),
    time: Res<Time<Real>>,
    mut navigation: ResMut<Navigation>,
    mut frames: ResMut<Frames>,
) {
    let is_after_the_deal =
        navigation.screen() == Screen::Match && snapshot.is_some_and(|it| it.result.is_some());
    let due_at = connection
        .filter(|it| it.is_cut_off() && it.activity() != Activity::Idle)
        .filter(|_| !is_after_the_deal)
        .map(|it| it.state_since + CUT_OFF_AFTER);
    match (due_at.map(|at| at.checked_sub(time.elapsed())), navigation.is_open(Menu::CutOff)) {
        (Some(Some(wait)), _) => frames.wake_in(wait),
        (Some(None), false) => navigation.open(Menu::CutOff),
        (None, true) => navigation.close(Menu::CutOff),
        _ => {}
    }
}

fn give_up(mut navigation: ResMut<Navigation>, mut commands: Commands) {
    commands.trigger(OnlineRequest::HangUp);
    navigation.show(Screen::Title);
}

fn cut_off_page(form: Res<Form>) -> Widget {
    let about = text("cut_off.about", Style::BODY.centered()).readable("cut_off.about");
    dialog(*form, "cut_off.title", 420.0, [about], [button("lobby.leave", give_up)])
}
