//! What can be done with a finished match: review it, race its ghost, or share that.

use bevy::prelude::*;
use set3d_protocol::{Name, daily::Day};
use set3d_session::{NoGhost, Review, Run};
use set3d_storage::{
    ghost_code,
    save::{Lookup, StoredMatch, now_ms},
};

use super::{
    clipboard::{Clipboard, link_buttons},
    message::tell,
};
use crate::{
    frames::AppSystems,
    navigation::{Menu, Navigation, back, open_with},
    online::Servers,
    platform::Platform,
    play::{StartMatch, StartReview},
    saving::{Preferences, Progress},
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::SharedGhost, shared_ghost_page);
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
    (progress, servers, preferences): (Res<Progress>, Res<Servers>, Res<Preferences>),
) {
    let UseMatch(purpose, stored) = &*request;
    if *purpose == MatchUse::Review {
        return match Review::of(&stored.record) {
            Ok(review) => commands.trigger(StartReview(review, stored.clone())),
            Err(_) => tell(&mut commands, "review.title", "review.unplayable"),
        };
    }
    let problem = match run_in(stored) {
        Ok(run) if *purpose == MatchUse::Race => return commands.trigger(StartMatch::Race(run)),
        Ok(mut run) => {
            run.ghost.name = Name::new(&progress.chosen_name().unwrap_or_default());
            let code = ghost_code::write(&run);
            let link = servers.public_site(&preferences).map(|site| site.ghost_link(&code));
            let is_copied = clipboard.copy(link.as_ref().unwrap_or(&code));
            return open_with(
                &mut commands,
                Menu::SharedGhost,
                SharedGhost { code, link, is_copied },
            );
        }
        Err(NoGhost::TodaysDaily) => "ghosts.todays_daily",
        Err(NoGhost::NotACleanRun) => "ghosts.no_runs",
    };
    tell(&mut commands, "ghosts.title", problem);
}

/// A ghost that is being passed on: by its link, if the game knows a site, and otherwise by its code.
#[derive(Resource)]
struct SharedGhost {
    code: String,
    link: Option<String>,
    is_copied: bool,
}

fn shared_ghost_page(
    form: Res<Form>,
    ghost: Res<SharedGhost>,
    platform: NonSend<Platform>,
) -> Widget {
    let shown = ghost.link.clone().unwrap_or(ghost.code.clone());
    let key = match (ghost.is_copied, &ghost.link) {
        (false, _) => "ghosts.not_copied",
        (true, Some(_)) => "ghosts.link_copied",
        (true, None) => "ghosts.copied",
    };
    let buttons =
        link_buttons(&platform, &shown).chain([primary_button("ui.ok", back).with(AutoFocus)]);
    let picture = ghost
        .link
        .as_ref()
        .map(|link| row([qr_code(link, 171.0).labelled("invitation.qr_code")]).centered());
    let words = Words::new(move |_, strings| strings.format(key, &[("code", &shown)]));
    let about = text(words.clone(), Style::BODY.size(15.0).centered()).readable(words);
    let width = if *form == Form::Short { 760.0 } else { 420.0 };
    dialog(
        *form,
        "ghosts.title",
        width,
        [side_by_side([about].into_iter().chain(picture))],
        buttons,
    )
}
