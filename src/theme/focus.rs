//! Moves the focus about the topmost page, for keyboards and gamepads alike.

use bevy::{
    ecs::system::SystemParam,
    input_focus::{
        FocusCause, InputFocus, InputFocusVisible,
        directional_navigation::{AutoNavigationConfig, FocusableArea},
        navigator::find_best_candidate,
    },
    math::CompassOctant,
    prelude::*,
    ui::{InteractionDisabled, UiSystems},
    ui_widgets::{Activate, ScrollArea, ScrollIntoView},
};

use super::{action::Action, binding::Words, page::TopPage, palette, widget::Widget};
use crate::{
    frames::{AppSystems, Frames},
    navigation::Navigation,
};

pub fn plugin(app: &mut App) {
    app.add_message::<Navigate>().add_observer(focus_on_press);
    app.add_systems(Update, navigate.in_set(AppSystems::React));
    app.add_systems(
        PostUpdate,
        (keep_focus_on_top_page, show_focus).chain().after(UiSystems::PostLayout),
    );
}

/// A stop for the focus.
#[derive(Component, Clone, Copy)]
#[require(Outline::new(px(2), px(2), Color::NONE))]
pub struct Focusable;

/// A stop whose focus is shown some other way than by the usual outline.
#[derive(Component, Clone)]
pub struct OwnFocusRing;

/// Where the focus starts when a page opens, and where it goes when a stop gains this.
#[derive(Component, Clone)]
pub struct AutoFocus;

/// What left and right do to a control, instead of moving the focus off it.
#[derive(Component, Clone)]
pub struct Adjust(pub(super) Action<In<isize>>);

/// A request from a keyboard or gamepad.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Navigate {
    Toward(CompassOctant),
    /// In reading order: 1 for the next stop, -1 for the one before.
    Tab(isize),
    Activate,
}

impl Widget {
    /// Makes something that cannot be pressed a stop, so that keys can scroll to it and have it read out.
    pub fn readable(self, words: impl Into<Words>) -> Self {
        self.with(Focusable).labelled(words)
    }
}

/// The stops of the topmost page.
#[derive(SystemParam)]
struct Stops<'w, 's> {
    page: TopPage<'w, 's>,
    stops: Query<
        'w,
        's,
        (&'static ComputedNode, &'static UiGlobalTransform),
        (With<Focusable>, Without<InteractionDisabled>),
    >,
    first: Query<'w, 's, (), With<AutoFocus>>,
    parents: Query<'w, 's, &'static ChildOf>,
    lists: Query<'w, 's, (), With<ScrollArea>>,
}

impl Stops<'_, '_> {
    fn in_reading_order(&self) -> Vec<FocusableArea> {
        let area = |entity| {
            let (node, place) = self.stops.get(entity).ok().filter(|(node, _)| !node.is_empty())?;
            Some(FocusableArea { entity, position: place.translation, size: node.size() })
        };
        self.page.nodes().filter_map(area).collect()
    }

    /// The nearest stop in line, or failing that the nearest that is in that direction at all. A
    /// list's own stops come first, even those scrolled to behind the buttons under it.
    fn neighbour(
        &self,
        from: &FocusableArea,
        side: CompassOctant,
        stops: &[FocusableArea],
    ) -> Option<Entity> {
        let list = |stop: &FocusableArea| {
            self.parents.iter_ancestors(stop.entity).find(|&it| self.lists.contains(it))
        };
        let (alike, others): (Vec<_>, Vec<_>) =
            stops.iter().partition(|&stop| list(stop) == list(from));
        let search = |among: &[FocusableArea], min_alignment_factor| {
            find_best_candidate(
                from,
                side,
                among,
                &AutoNavigationConfig { min_alignment_factor, ..default() },
            )
        };
        let beyond = || match (side, list(from)) {
            (CompassOctant::South, Some(_)) => self.start(&others),
            (CompassOctant::North, None) => others.last().map(|stop| stop.entity),
            _ => None,
        };
        let vertical = matches!(side, CompassOctant::North | CompassOctant::South);
        let past = |stop: &FocusableArea| {
            !vertical || (stop.position.y - from.position.y).abs() > from.size.y / 2.0
        };
        let alike: Vec<_> = alike.into_iter().filter(past).collect();
        search(&alike, 0.1).or_else(|| search(&alike, 0.0)).or_else(beyond)
    }

    fn start(&self, stops: &[FocusableArea]) -> Option<Entity> {
        let entities = || stops.iter().map(|stop| stop.entity);
        entities().find(|&it| self.first.contains(it)).or(entities().next())
    }
}

fn navigate(
    mut requests: MessageReader<Navigate>,
    mut focus: ResMut<InputFocus>,
    visible: Res<InputFocusVisible>,
    mut commands: Commands,
    mut frames: ResMut<Frames>,
    page: Stops,
    adjustable: Query<&Adjust>,
) {
    for &request in requests.read() {
        frames.follow_up();
        let stops = page.in_reading_order();
        let Some(index) = stops.iter().position(|stop| Some(stop.entity) == focus.get()) else {
            continue;
        };
        let (here, was_visible) = (stops[index].entity, visible.0);
        let beside = |side| {
            let other =
                stops.get(index.checked_add_signed(if side == CompassOctant::South {
                    1
                } else {
                    -1
                })?)?;
            (other.position.y == stops[index].position.y && adjustable.contains(other.entity))
                .then_some(other.entity)
        };
        let next = match (request, adjustable.get(here)) {
            (Navigate::Activate, _) => {
                commands.trigger(Activate { entity: here });
                None
            }
            // The first press only shows where the focus is.
            _ if !was_visible => None,
            (Navigate::Toward(side @ (CompassOctant::East | CompassOctant::West)), Ok(adjust)) => {
                let (adjust, steps) =
                    (adjust.clone(), if side == CompassOctant::East { 1 } else { -1 });
                commands.queue(move |world: &mut World| adjust.0.run(world, steps));
                None
            }
            // Left and right are taken, so up and down also lead to another such control beside it.
            (Navigate::Toward(side), Ok(_)) if let Some(beside) = beside(side) => Some(beside),
            (Navigate::Toward(side), _) => page.neighbour(&stops[index], side, &stops),
            (Navigate::Tab(steps), _) => Some(
                stops[(index as isize + steps).rem_euclid(stops.len() as isize) as usize].entity,
            ),
        };
        if let Some(entity) = next {
            focus.set(entity, FocusCause::Navigated);
        }
        commands.trigger(ScrollIntoView { entity: next.unwrap_or(here) });
        // After any activation, which may want to know that the focus could not be seen.
        commands.insert_resource(InputFocusVisible(true));
    }
}

fn focus_on_press(
    press: On<PointerPress>,
    stops: Query<(), With<Focusable>>,
    parents: Query<&ChildOf>,
    mut focus: ResMut<InputFocus>,
    mut visible: ResMut<InputFocusVisible>,
) {
    visible.0 = false;
    let mut lineage = [press.entity].into_iter().chain(parents.iter_ancestors(press.entity));
    if let Some(stop) = lineage.find(|&it| stops.contains(it)) {
        focus.set(stop, FocusCause::Pressed);
    }
}

fn keep_focus_on_top_page(
    mut last: Local<Option<(Entity, Option<Entity>)>>,
    newly_first: Query<(), Added<AutoFocus>>,
    stops: Stops,
    mut focus: ResMut<InputFocus>,
    mut navigation: ResMut<Navigation>,
    mut commands: Commands,
) {
    let place = &mut navigation.focus;
    let (in_order, page) = (stops.in_reading_order(), stops.page.nodes().next());
    let asks_for_it = in_order.iter().any(|stop| newly_first.contains(stop.entity));
    if let Some(index) =
        in_order.iter().position(|stop| Some(stop.entity) == focus.get()).filter(|_| !asks_for_it)
    {
        place.now = index;
        *last = Some((in_order[index].entity, page));
        return;
    }
    // A list that is built again, as live standings are, keeps the focus's place and its scrolling.
    let was_rebuilt =
        last.take().is_some_and(|(stop, on)| on == page && !stops.parents.contains(stop));
    if let Some(stop) = in_order.get(place.now).filter(|_| was_rebuilt && !asks_for_it) {
        focus.set(stop.entity, FocusCause::Navigated);
        *last = Some((stop.entity, page));
        return;
    }
    let returning = place.next.take().and_then(|index| in_order.get(index));
    match returning.map(|stop| stop.entity).or(stops.start(&in_order)) {
        Some(entity) => {
            focus.set(entity, FocusCause::Navigated);
            commands.trigger(ScrollIntoView { entity });
        }
        None if focus.get().is_some() => focus.clear(),
        None => {}
    }
}

fn show_focus(
    focus: Res<InputFocus>,
    visible: Res<InputFocusVisible>,
    mut stops: Query<(Entity, &mut Outline, Has<OwnFocusRing>), With<Focusable>>,
) {
    for (stop, mut outline, has_own) in &mut stops {
        let color = if visible.0 && !has_own && focus.get() == Some(stop) {
            palette::FOCUS
        } else {
            Color::NONE
        };
        outline.reborrow().map_unchanged(|it| &mut it.color).set_if_neq(color);
    }
}
