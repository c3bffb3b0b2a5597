//! Which screen is up, which menu is over it, and the way back.

use bevy::{
    ecs::system::SystemId, platform::collections::HashMap, prelude::*,
    state::state::StateTransitionSystems,
};

use crate::frames::Frames;

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>().init_state::<Menu>();
    app.init_resource::<Navigation>().init_resource::<BackActions>().init_resource::<WasPlaying>();
    app.add_systems(
        StateTransition,
        switch_states.before(StateTransitionSystems::DependentTransitions),
    );
    app.add_systems(Last, note_what_is_drawn).add_observer(go_back);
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
    SharedGhost,
    Unsaved,
    Transfer,
    Rejoin,
    MissedDeal,
    CutOff,
    RoomOptions,
    Member,
    Chat,
    SharedPause,
    TournamentSetup,
    Tournament,
    Projector,
    Players,
    Player,
    Challenge,
    Solo,
    TopTen,
    Calendar,
    Achievements,
    Inks,
}

/// The screen and the stack of open menus. A change shows here at once, and in the [`Screen`] and
/// [`Menu`] states before the frame is drawn.
#[derive(Resource, Default)]
pub struct Navigation {
    screen: Screen,
    /// Whether the screen has yet to be entered.
    is_screen_new: bool,
    /// The open menus, the top one last, each with where the focus was before it opened.
    menus: Vec<(Menu, Option<usize>)>,
    /// The menu of the present state.
    entered: Menu,
    pub focus: FocusPlace,
}

/// The focus as a count of stops into its page, which still means something when the page has been
/// closed and built again.
#[derive(Default)]
pub struct FocusPlace {
    pub now: usize,
    /// Where the next page starts, instead of at its usual first stop.
    pub next: Option<usize>,
}

impl Navigation {
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// The menu that is in sight.
    pub fn top(&self) -> Menu {
        self.menus.last().map_or(Menu::None, |&(menu, _)| menu)
    }

    /// Whether a menu is in sight or under others.
    pub fn is_open(&self, menu: Menu) -> bool {
        self.menus.iter().any(|&(open, _)| open == menu)
    }

    /// How many open menus and screens lie between the player and the main menu.
    pub fn depth(&self) -> usize {
        let menus = self.menus.iter().filter(|&&(menu, _)| menu != Menu::Main);
        menus.count() + usize::from(self.screen == Screen::Match)
    }

    /// Starts a screen afresh, even if it is the present one, and closes the last one's menus.
    pub fn show(&mut self, screen: Screen) {
        (self.screen, self.is_screen_new) = (screen, true);
        self.menus = Vec::from_iter((screen == Screen::Title).then_some((Menu::Main, None)));
    }

    /// Opens a menu over the present one.
    pub fn open(&mut self, menu: Menu) {
        // The menu underneath may have been opened in this same frame, and never had the focus.
        let focus = (self.entered == self.top()).then_some(self.focus.now);
        self.menus.retain(|&(open, _)| open != menu);
        self.menus.push((menu, focus));
    }

    /// Closes a menu and whatever was opened from it.
    pub fn close(&mut self, menu: Menu) {
        self.menus.truncate(self.menus.iter().take_while(|&&(open, _)| open != menu).count());
    }

    /// Closes the top menu, unless it is the main one, and puts the focus back where it was.
    pub fn pop(&mut self) {
        if let Some((_, focus)) = self.menus.pop_if(|(menu, _)| *menu != Menu::Main) {
            self.focus.next = focus;
        }
    }

    fn has_changes(&self) -> bool {
        self.is_screen_new || self.entered != self.top()
    }
}

/// An action that opens a menu.
pub fn opens(menu: Menu) -> impl Fn(ResMut<Navigation>) {
    move |mut navigation| navigation.open(menu)
}

/// An action that goes to the main menu.
pub fn show_title(mut navigation: ResMut<Navigation>) {
    navigation.show(Screen::Title);
}

/// Opens a menu whose page shows `content`.
pub fn open_with(commands: &mut Commands, menu: Menu, content: impl Resource) {
    commands.insert_resource(content);
    commands.run_system_cached_with(
        |In(menu), mut navigation: ResMut<Navigation>| navigation.open(menu),
        menu,
    );
}

/// The player has pressed Back, Escape or the like. It closes the top menu, unless that has a
/// [way back of its own](OnBack::on_back).
#[derive(Event, Clone, Copy)]
pub struct GoBack;

/// The action of a Back button.
pub fn back(mut commands: Commands) {
    commands.trigger(GoBack);
}

#[derive(Resource, Default)]
struct BackActions(HashMap<Menu, SystemId>);

pub trait OnBack {
    /// Has [`GoBack`] run `action` while `menu` is the top one, instead of closing it.
    fn on_back<M>(&mut self, menu: Menu, action: impl IntoSystem<(), (), M> + 'static)
    -> &mut Self;
}

impl OnBack for App {
    fn on_back<M>(
        &mut self,
        menu: Menu,
        action: impl IntoSystem<(), (), M> + 'static,
    ) -> &mut Self {
        let action = self.register_system(action);
        self.world_mut().resource_mut::<BackActions>().0.insert(menu, action);
        self
    }
}

fn go_back(
    _: On<GoBack>,
    actions: Res<BackActions>,
    mut navigation: ResMut<Navigation>,
    mut commands: Commands,
) {
    match actions.0.get(&navigation.top()) {
        Some(&action) => commands.run_system(action),
        None => navigation.pop(),
    }
}

fn switch_states(
    mut navigation: ResMut<Navigation>,
    mut screen: ResMut<NextState<Screen>>,
    mut menu: ResMut<NextState<Menu>>,
    mut frames: ResMut<Frames>,
) {
    if !navigation.has_changes() {
        return;
    }
    if std::mem::take(&mut navigation.is_screen_new) {
        screen.set(navigation.screen);
    }
    navigation.entered = navigation.top();
    menu.set_if_different(navigation.entered);
    frames.follow_up();
}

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
