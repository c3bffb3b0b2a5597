//! A bar for each Board, as tall as its time and in the colour of whoever took its Set.

use bevy::prelude::*;
use set3d_session::{Review, ReviewedBoard};

use super::review;
use crate::{play::ActiveReview, theme::prelude::*};

/// The room over the bars for the dot of a wrong Claim.
const DOT: f32 = 5.0;

pub fn timeline(review: &Review, height: f32) -> Widget {
    let longest = review.boards().iter().map(|board| board.time).max().unwrap_or_default();
    let bars = review.boards().iter().enumerate().map(|(place, board)| {
        let share = board.time.as_secs_f32() / longest.as_secs_f32().max(0.1);
        let taker = board.taken.map(|set| review.end().players[set.player.index()].seat());
        let color = taker.map_or(palette::DISABLED_TEXT, palette::player);
        bar(place, board, color, (share * (height - DOT - 4.0)).max(3.0))
    });
    row(bars).gap(1.0).height(height).then(|timeline| {
        timeline.observe(scrub::<PointerPress>).observe(scrub::<PointerDrag>);
    })
}

fn bar(place: usize, board: &ReviewedBoard, color: Color, height: f32) -> Widget {
    let is_shown = move |world: &World| review(world).is_some_and(|it| it.place() == place);
    let dot = (!board.wrong.is_empty())
        .then(|| Widget::default().width(DOT).height(DOT).fill(palette::WRONG, DOT));
    let bar = Widget::default()
        .height(height)
        .fill(Color::NONE, 2.0)
        .node(|node| (node.width, node.max_width) = (percent(84), px(28)))
        .bind(move |world| BackgroundColor(if is_shown(world) { palette::GOLD } else { color }));
    column(dot.into_iter().chain([bar]).map(|it| it.with(Pickable::IGNORE)))
        .gap(2.0)
        .grow()
        .fill(Color::NONE, 3.0)
        .node(|node| {
            (node.justify_content, node.align_items) = (JustifyContent::End, AlignItems::Center);
            node.align_self = AlignSelf::Stretch;
        })
        .bind(move |world| {
            BackgroundColor(if is_shown(world) { palette::HOVERED } else { Color::NONE })
        })
        .with(Pickable::IGNORE)
}

/// Goes to the Board under the pointer.
fn scrub<E: PointerEvent>(
    event: On<E>,
    timelines: Query<(&ComputedNode, &UiGlobalTransform)>,
    window: Single<&Window>,
    mut shown: If<ResMut<ActiveReview>>,
) {
    let Ok((node, at)) = timelines.get(event.event_target()) else { return };
    let from_middle = event.pointer().position.x * window.scale_factor() - at.translation.x;
    let share = from_middle / node.size().x + 0.5;
    let place = share * shown.boards().len() as f32;
    shown.go_to(place as usize);
}
