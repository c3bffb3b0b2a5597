//! Puts a finished match back on the table.

use bevy::prelude::*;
use set3d_session::{GameStateProvider, Review};
use set3d_storage::save::StoredMatch;

use super::{
    ActiveMatch, PlayerInput, Snapshot,
    online::seat_round,
    seating::{Seating, add_runner},
};
use crate::{
    navigation::{Menu, Screen},
    online::{Connection, OnlineRequest},
};

pub fn plugin(app: &mut App) {
    add_runner::<ActiveReview, _>(app, run_review);
    app.add_observer(start_review).add_observer(leave_review);
}

/// Reviews a match, from its results if they are up, and otherwise from a profile or the history.
#[derive(Event)]
pub struct StartReview(pub Review, pub StoredMatch);

/// Goes back to where the review was opened.
#[derive(Event)]
pub struct LeaveReview;

/// The review behind the [`Snapshot`].
#[derive(Resource, Deref, DerefMut)]
pub struct ActiveReview {
    #[deref]
    review: Review,
    pub stored: StoredMatch,
    origin: Origin,
}

/// Where a review goes back to.
enum Origin {
    History,
    Profile,
    LocalResults(Box<ActiveMatch>),
    OnlineResults,
}

fn start_review(start: On<StartReview>, mut seating: Seating, local: Option<Res<ActiveMatch>>) {
    // A server's next deal comes first.
    if seating.is_taken() {
        return;
    }
    let origin = match (seating.navigation.screen(), local) {
        (Screen::Match, Some(local)) => Origin::LocalResults(Box::new(local.clone())),
        (Screen::Match, None) => Origin::OnlineResults,
        _ if seating.navigation.is_open(Menu::Player) => Origin::Profile,
        _ => Origin::History,
    };
    let StartReview(review, stored) = &*start;
    seating.seat(
        review.snapshot(),
        ActiveReview { review: review.clone(), stored: stored.clone(), origin },
    );
}

fn leave_review(
    _: On<LeaveReview>,
    review: If<Res<ActiveReview>>,
    mut seating: Seating,
    mut connection: Option<ResMut<Connection>>,
) {
    match (&review.origin, connection.as_mut().and_then(|it| it.room.round_mut())) {
        (Origin::History, _) => {
            seating.navigation.show(Screen::Title);
            seating.navigation.open(Menu::Stats);
        }
        (Origin::Profile, _) => {
            seating.navigation.show(Screen::Title);
            [Menu::Online, Menu::Player].into_iter().for_each(|menu| seating.navigation.open(menu));
        }
        (Origin::LocalResults(local), _) => {
            seating.seat(local.snapshot(), ActiveMatch::clone(local));
            seating.navigation.open(Menu::Results);
        }
        (Origin::OnlineResults, Some(round)) => {
            seat_round(&mut seating, round);
            // The next deal may have come in this very frame.
            if round.is_over() {
                // What was said during the review is stale.
                while round.poll_event().is_some() {}
                seating.navigation.open(Menu::Results);
            }
        }
        (Origin::OnlineResults, None) => {
            seating.commands.trigger(OnlineRequest::HangUp);
            seating.navigation.show(Screen::Title);
        }
    }
}

fn run_review(
    mut review: ResMut<ActiveReview>,
    mut inputs: MessageReader<PlayerInput>,
    mut snapshot: ResMut<Snapshot>,
) {
    for input in inputs.read() {
        if let &PlayerInput::Toggle(card) = input {
            review.point_at(card);
        }
    }
    if review.is_changed() {
        snapshot.set_if_neq(Snapshot(review.snapshot()));
    }
}
