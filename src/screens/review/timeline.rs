//! A bar for each Board, as tall as its time. Its colour, fill and mark say who took its Set.

use bevy::prelude::*;
use set3d_session::{PlayerSnapshot, Review, ReviewedBoard};

use super::review;
use crate::{
    play::{ActiveReview, OWNER},
    theme::prelude::*,
};

/// The room over the bars for the dot of a wrong Claim.
const DOT: f32 = 5.0;

/// The room under the bars for the mark that begins each player's run of Sets.
const MARK: f32 = 12.0;

pub fn timeline(review: &Review, height: f32) -> Widget {
    let longest = review.boards().iter().map(|board| board.time).max().unwrap_or_default();
    let players = &review.end().players;
    let mut last_taker = None;
    let bars = review.boards().iter().enumerate().map(|(place, board)| {
        let share = board.time.as_secs_f32() / longest.as_secs_f32().max(0.1);
        let taker = board.taken.map(|set| &players[set.player.index()]);
        let is_new =
            std::mem::replace(&mut last_taker, taker.map(|it| it.id)) != taker.map(|it| it.id);
        let label =
            (players.len() > 1).then(|| taker.filter(|_| is_new).map(|it| mark(it, players)));
        let room = height - DOT - 4.0 - if label.is_some() { MARK + 2.0 } else { 0.0 };
        let label = label.map(|mark| {
            let mark =
                text(Words::verbatim(mark.unwrap_or_default()), Style::LABEL.size(MARK).one_line());
            row([mark.with(Pickable::IGNORE)])
                .centered()
                .width(0.0)
                .height(MARK)
                .with(Pickable::IGNORE)
        });
        bar(place, board, taker, (share * room).max(4.0)).children(label)
    });
    row(bars).gap(1.0).height(height).then(|timeline| {
        timeline.observe(scrub::<PointerPress>).observe(scrub::<PointerDrag>);
    })
}

/// A player's initial or, if another has it too, their seat's number.
fn mark(player: &PlayerSnapshot, all: &[PlayerSnapshot]) -> String {
    let initial = |it: &PlayerSnapshot| {
        String::from_iter(it.name.chars().take(1).flat_map(char::to_uppercase))
    };
    let is_shared =
        all.iter().any(|other| other.id != player.id && initial(other) == initial(player));
    if is_shared { (player.seat().0 + 1).to_string() } else { initial(player) }
}

fn bar(place: usize, board: &ReviewedBoard, taker: Option<&PlayerSnapshot>, height: f32) -> Widget {
    let color = taker.map_or(palette::DISABLED_TEXT, |it| palette::player(it.seat()));
    let is_hollow = taker.is_some_and(|it| it.id != OWNER);
    let is_shown = move |world: &World| review(world).is_some_and(|it| it.place() == place);
    let ink = move |world: &World| if is_shown(world) { palette::GOLD } else { color };
    let dot = (!board.wrong.is_empty())
        .then(|| Widget::default().width(DOT).height(DOT).fill(palette::WRONG, DOT));
    let bar = Widget::default()
        .height(height)
        .fill(Color::NONE, 2.0)
        .node(|node| (node.width, node.max_width) = (percent(84), px(28)))
        .node(|node| node.border = UiRect::all(px(1.5)))
        .bind(move |world| BorderColor::all(ink(world)))
        .bind(move |world| BackgroundColor(if is_hollow { Color::NONE } else { ink(world) }));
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
