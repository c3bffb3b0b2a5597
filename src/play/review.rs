//! Puts a finished match back on the table.

use bevy::prelude::*;
use set3d_session::{GameStateProvider, Review};
use set3d_storage::save::StoredMatch;

use super::{
    ActiveMatch, NextMatch, PlayerInput, Snapshot, add_runner, online::return_to_results, seat_next,
};
use crate::screens::{self, Menu, Screen};

pub fn plugin(app: &mut App) {
    add_runner::<ActiveReview, _>(app, run_review);
}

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
    LocalResults(Box<ActiveMatch>),
    OnlineResults,
}

impl ActiveReview {
    /// Whether the player still has their seat at an online table.
    pub(super) fn keeps_online_seat(&self) -> bool {
        matches!(self.origin, Origin::OnlineResults)
    }
}

/// Reviews a match, from its results if they are up and otherwise from the history.
pub fn start_review(world: &mut World, stored: StoredMatch) {
    if world.contains_resource::<NextMatch>() {
        return;
    }
    let Ok(review) = Review::of(&stored.record) else {
        return screens::tell(world, "review.title", "review.unplayable");
    };
    let is_from_results = *world.resource::<State<Screen>>() == Screen::Match;
    let origin = match world.remove_resource::<ActiveMatch>() {
        _ if !is_from_results => Origin::History,
        Some(active) => Origin::LocalResults(active.into()),
        None => Origin::OnlineResults,
    };
    seat_next(world, review.snapshot(), ActiveReview { review, stored, origin });
}

/// Goes back to where the review was opened.
pub fn leave_review(world: &mut World) {
    let Some(ActiveReview { origin, .. }) = world.remove_resource() else { return };
    match origin {
        Origin::History => {
            screens::show(world, Screen::Title);
            screens::open(world, Menu::Stats);
        }
        Origin::LocalResults(active) => {
            seat_next(world, active.snapshot(), *active);
            screens::open(world, Menu::Results);
        }
        Origin::OnlineResults => return_to_results(world),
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
