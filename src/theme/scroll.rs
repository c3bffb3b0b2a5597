//! Lists that scroll by wheel, drag, flick, scrollbar or focus.

use std::time::Duration;

use bevy::{
    math::Affine2,
    picking::pointer::{PointerAction, PointerInput},
    prelude::*,
    ui::Pressed,
    ui_widgets::{ControlOrientation, ScrollArea, Scrollbar, ScrollbarThumb},
};

use super::{
    button::{Armed, finish_taps},
    palette,
    widget::{Widget, column},
};
use crate::frames::{AppSystems, Frames};

/// Room inside the clipped area for the focus ring.
const RING: f32 = 4.0;

/// How far a finger moves before it is scrolling rather than pressing.
const DRAG_SLOP: f32 = 8.0;

/// A finger that has rested this long before it lifts does not flick the list.
const FLICK_WITHIN: Duration = Duration::from_millis(80);

/// A coasting list loses speed at this rate, and stops below this one.
const FRICTION: f32 = 3.5;
const LEAST_SPEED: f32 = 30.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, coast.before(finish_taps).in_set(AppSystems::Input));
    app.add_systems(Update, hide_idle_scrollbars.in_set(AppSystems::Refresh));
}

/// How a list is moving under a finger, or since one flicked it.
#[derive(Component, Default)]
struct Momentum {
    /// In the interface's units a second.
    speed: f32,
    /// The real time of the finger's last movement.
    moved_at: Duration,
    is_coasting: bool,
}

/// A column that shrinks to the room there is, and then scrolls.
pub(super) fn scrolling(items: impl IntoIterator<Item = Widget>) -> Widget {
    let list = column(items.into_iter().map(|item| item.node(|node| node.flex_shrink = 0.0)))
        .padding(RING, RING)
        .node(|node| (node.overflow, node.min_height) = (Overflow::scroll_y(), px(0)))
        .with((ScrollArea, Momentum::default()))
        .then(|list| _ = list.observe(scroll_by_drag));
    column([list])
        .node(|node| {
            (node.min_height, node.flex_grow, node.margin) =
                (px(0), 1.0, UiRect::horizontal(px(-RING)))
        })
        .then(add_scrollbar)
}

fn add_scrollbar(frame: &mut EntityWorldMut) {
    let Some(&list) = frame.get::<Children>().and_then(|children| children.first()) else { return };
    let track = Node {
        position_type: PositionType::Absolute,
        right: px(-6),
        top: px(RING),
        bottom: px(RING),
        width: px(5),
        ..default()
    };
    let thumb = (
        ScrollbarThumb { border_radius: BorderRadius::MAX, ..default() },
        BackgroundColor(palette::DISABLED_TEXT),
    );
    frame.with_child((
        track,
        Visibility::Hidden,
        Scrollbar::new(list, ControlOrientation::Vertical, 24.0),
        children![thumb],
    ));
}

/// How far a list can scroll.
fn overflow(list: &ComputedNode) -> f32 {
    ((list.content_size().y - list.size().y) * list.inverse_scale_factor()).max(0.0)
}

fn scroll_by_drag(
    drag: On<PointerDrag>,
    mut lists: Query<(&ComputedNode, &mut ScrollPosition, &mut Momentum)>,
    pressed: Query<Entity, (With<Pressed>, With<bevy::ui_widgets::Button>)>,
    (scale, time): (Res<UiScale>, Res<Time<Real>>),
    mut commands: Commands,
) {
    let Ok((list, mut position, mut momentum)) = lists.get_mut(drag.entity) else { return };
    if drag.distance.y.abs() > DRAG_SLOP && overflow(list) > 0.0 {
        let step = -drag.delta.y / scale.0;
        position.y = (position.y + step).clamp(0.0, overflow(list));
        // A frame can bring several movements.
        let so_far = if momentum.moved_at == time.elapsed() { momentum.speed } else { 0.0 };
        let speed = so_far + step / time.delta_secs().max(1e-3);
        *momentum = Momentum { speed, moved_at: time.elapsed(), is_coasting: false };
        for button in &pressed {
            commands.entity(button).remove::<(Pressed, Armed)>();
        }
    }
}

/// It reads raw input, because a button keeps the end of a drag to itself.
fn coast(
    mut lists: Query<(Entity, &ComputedNode, &mut ScrollPosition, &mut Momentum)>,
    mut pointers: MessageReader<PointerInput>,
    (pressed, children, mut commands): (Query<Entity, With<Pressed>>, Query<&Children>, Commands),
    (mut frames, time, real_time): (ResMut<Frames>, Res<Time>, Res<Time<Real>>),
) {
    let actions: Vec<_> = pointers.read().map(|it| it.action).collect();
    let is_caught = actions.iter().any(|it| matches!(it, PointerAction::Press(_)));
    let is_let_go = actions.iter().any(|it| matches!(it, PointerAction::Release(_)));
    for (entity, list, mut position, mut momentum) in &mut lists {
        momentum.is_coasting |= is_let_go && real_time.elapsed() - momentum.moved_at < FLICK_WITHIN;
        if !momentum.is_coasting {
            continue;
        }
        let to = position.y + momentum.speed * time.delta_secs();
        position.y = to.clamp(0.0, overflow(list));
        momentum.speed *= (-FRICTION * time.delta_secs()).exp();
        momentum.is_coasting = !is_caught && position.y == to && momentum.speed.abs() > LEAST_SPEED;
        frames.keep_drawing();
        // The touch that stops a list is not meant for the row that happens to be under it.
        for row in
            pressed.iter_many(children.iter_descendants(entity)).matched().filter(|_| is_caught)
        {
            commands.entity(row).remove::<(Pressed, Armed)>();
        }
    }
}

fn hide_idle_scrollbars(
    mut bars: Query<(&Scrollbar, &mut Visibility)>,
    lists: Query<&ComputedNode>,
) {
    for (bar, mut visibility) in &mut bars {
        let needed = lists.get(bar.target).is_ok_and(|list| overflow(list) > 1.0);
        visibility.set_if_neq(if needed { Visibility::Inherited } else { Visibility::Hidden });
    }
}

/// What its ancestors leave in sight of a node's place, in physical pixels.
pub fn visible_part(place: Rect, clip: Option<&CalculatedClip>) -> Rect {
    let Some(clips) = clip.map_or(Some(&[][..]), CalculatedClip::rects) else {
        return Rect::from_center_size(place.center(), Vec2::ZERO);
    };
    clips.iter().fold(place, |seen, clip| {
        // An axis that is not clipped has infinite bounds, so the place is moved and not the clip.
        let moved = |rect: Rect, by: Affine2| {
            Rect::from_corners(by.transform_point2(rect.min), by.transform_point2(rect.max))
        };
        let local = moved(seen, clip.world_to_clip_local).intersect(clip.rect);
        moved(local, clip.world_to_clip_local.inverse())
    })
}
