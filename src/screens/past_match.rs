//! What can be done with a finished match: review it, race its ghost, or share that.

use bevy::prelude::*;
use set3d_protocol::{Name, daily::Day};
use set3d_session::{NoGhost, Review, Run};
use set3d_storage::{
    ghost_code,
    save::{Lookup, StoredMatch, now_ms},
};

use super::{clipboard::Clipboard, message::tell};
use crate::{
    frames::AppSystems,
    navigation::{Menu, Navigation},
    play::{StartMatch, StartReview},
    saving::Progress,
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_observer(use_match).add_observer(find_match);
    app.add_systems(Update, use_found_match.in_set(AppSystems::Input));
}

#[derive(Clone, Copy, PartialEq)]
pub enum MatchUse {
    Review,
    Race,
    Share,
}

impl MatchUse {
    /// The key of its button's words.
    pub fn key(self) -> &'static str {
        match self {
            Self::Review => "review.title",
            Self::Race => "ghosts.race",
            Self::Share => "ghosts.share",
        }
    }
}

#[derive(Event, Clone)]
pub struct UseMatch(pub MatchUse, pub StoredMatch);

/// Looks the match of this id up in the background, and uses it unless the player has moved on by then.
#[derive(Event, Clone)]
pub struct FindMatch(pub MatchUse, pub String);

#[derive(Resource)]
struct PendingLookup {
    lookup: Lookup,
    purpose: MatchUse,
    asked_in: Menu,
}

/// The run in a match, as of now. A Daily run that begins before midnight can go on for an hour after.
pub fn run_in(stored: &StoredMatch) -> Result<Run, NoGhost> {
    Run::of(&stored.record, Day::of(stored.stored_at), Day::of(now_ms().saturating_sub(3_600_000)))
}

fn find_match(
    find: On<FindMatch>,
    mut commands: Commands,
    progress: Res<Progress>,
    navigation: Res<Navigation>,
) {
    let lookup = progress.find_match(find.1.clone());
    commands.insert_resource(PendingLookup { lookup, purpose: find.0, asked_in: navigation.top() });
}

fn use_found_match(
    pending: If<Res<PendingLookup>>,
    navigation: Res<Navigation>,
    mut commands: Commands,
) {
    let Some(found) = pending.lookup.get() else { return };
    commands.remove_resource::<PendingLookup>();
    match found.clone() {
        _ if pending.asked_in != navigation.top() => {}
        Some(stored) => commands.trigger(UseMatch(pending.purpose, stored)),
        None => tell(&mut commands, "notice.title", "review.no_record"),
    }
}

fn use_match(
    request: On<UseMatch>,
    mut commands: Commands,
    mut clipboard: Clipboard,
    progress: Res<Progress>,
) {
    let UseMatch(purpose, stored) = &*request;
    if *purpose == MatchUse::Review {
        return match Review::of(&stored.record) {
            Ok(review) => commands.trigger(StartReview(review, stored.clone())),
            Err(_) => tell(&mut commands, "review.title", "review.unplayable"),
        };
    }
    let words = match run_in(stored) {
        Ok(run) if *purpose == MatchUse::Race => return commands.trigger(StartMatch::Race(run)),
        Ok(mut run) => {
            run.ghost.name = Name::new(&progress.chosen_name().unwrap_or_default());
            let code = ghost_code::write(&run);
            let key = if clipboard.copy(&code) { "ghosts.copied" } else { "ghosts.not_copied" };
            Words::new(move |_, strings| strings.format(key, &[("code", &code)]))
        }
        Err(NoGhost::TodaysDaily) => "ghosts.todays_daily".into(),
        Err(NoGhost::NotACleanRun) => "ghosts.no_runs".into(),
    };
    tell(&mut commands, "ghosts.title", words);
}
