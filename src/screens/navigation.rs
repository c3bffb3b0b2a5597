//! Which screen is up, which menu is over it, and the way back.

use bevy::prelude::*;
use set3d_session::Mode;

use crate::{
    frames::Frames,
    play::{Snapshot, leave_review},
    theme::FocusPlace,
};

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>().init_state::<Menu>().init_resource::<Trail>();
    app.init_resource::<WasPlaying>().add_systems(Last, note_what_is_drawn);
}

/// What the table is being used for.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// Bare, while assets load and shaders compile.
    #[default]
    Loading,
    /// The backdrop of the main menu.
    Title,
    /// A match, in play or over.
    Match,
}

/// The menu that has the player's attention.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Menu {
    #[default]
    None,
    Main,
    Setup,
    Rules,
    Notices,
    Pause,
    Results,
    Settings,
    Keys,
    Profile,
    TextEntry,
    Stats,
    PassAndPlay,
    Campaign,
    Briefing,
    Store,
    Welcome,
    Graduation,
    Servers,
    Online,
    Search,
    RoomRules,
    Lobby,
    Ladder,
    Emotes,
    Message,
    Daily,
    Account,
    DeleteAccount,
    Variants,
    Training,
    DrillResults,
    Ghosts,
    Unsaved,
}

/// The open menus, the one in sight last, each with where the focus was before it opened.
#[derive(Resource, Default)]
struct Trail(Vec<(Menu, Option<usize>)>);

/// Whether the cards could be played in the frame that was drawn last.
#[derive(Resource, Default)]
pub struct WasPlaying(bool);

fn note_what_is_drawn(
    screen: Res<State<Screen>>,
    menu: Res<State<Menu>>,
    mut was: ResMut<WasPlaying>,
) {
    was.0 = *screen == Screen::Match && *menu == Menu::None;
}

/// Whether this frame's input is for the cards. The press that closes a menu is not, even if it
/// has done so already.
pub fn is_playing(
    screen: Res<State<Screen>>,
    menu: Res<State<Menu>>,
    was: Res<WasPlaying>,
) -> bool {
    was.0 && *screen == Screen::Match && *menu == Menu::None
}

/// Starts a screen afresh, even if it is the present one.
pub fn show(world: &mut World, screen: Screen) {
    world.resource_mut::<NextState<Screen>>().set(screen);
    follow(world, |trail| {
        *trail = Vec::from_iter((screen == Screen::Title).then_some((Menu::Main, None)))
    });
}

/// Opens a menu over the present one.
pub fn open(world: &mut World, menu: Menu) {
    // The menu underneath may have been opened in this same frame, and never had the focus.
    let focus = (*world.resource::<State<Menu>>() == in_sight(world))
        .then(|| world.resource::<FocusPlace>().now);
    follow(world, |trail| {
        trail.retain(|&(open, _)| open != menu);
        trail.push((menu, focus));
    });
}

/// The topmost menu, even if it was opened in this frame and the state has yet to follow.
pub fn in_sight(world: &World) -> Menu {
    world.resource::<Trail>().0.last().map_or(Menu::None, |&(menu, _)| menu)
}

/// Whether a menu is in sight or under others.
pub fn is_open(world: &World, menu: Menu) -> bool {
    world.resource::<Trail>().0.iter().any(|&(open, _)| open == menu)
}

/// Closes a menu and whatever was opened from it.
pub fn close(world: &mut World, menu: Menu) {
    follow(world, |trail| {
        trail.truncate(trail.iter().take_while(|&&(open, _)| open != menu).count())
    });
}

/// Closes the present menu. With none open it pauses, brings the results back, or leaves the
/// tutorial or a review.
pub fn back(world: &mut World) {
    let in_match = *world.resource::<State<Screen>>() == Screen::Match;
    match world.resource::<Trail>().0.last().copied() {
        Some((Menu::Main, _)) => {}
        Some((Menu::Graduation, _)) => show(world, Screen::Title),
        Some((Menu::DrillResults, _)) => super::training::leave(world),
        Some((_, focus)) => {
            world.resource_mut::<FocusPlace>().next = focus;
            follow(world, |trail| _ = trail.pop());
        }
        None if !in_match => {}
        None if world.resource::<Snapshot>().mode == Mode::Tutorial => show(world, Screen::Title),
        None if world.resource::<Snapshot>().mode == Mode::Review => leave_review(world),
        None if world.resource::<Snapshot>().result.is_some() => open(world, Menu::Results),
        None => open(world, Menu::Pause),
    }
}

fn follow(world: &mut World, change: impl FnOnce(&mut Vec<(Menu, Option<usize>)>)) {
    change(&mut world.resource_mut::<Trail>().0);
    let menu = in_sight(world);
    NextState::set_if_neq(&mut world.resource_mut(), menu);
    world.resource_mut::<Frames>().follow_up();
}
