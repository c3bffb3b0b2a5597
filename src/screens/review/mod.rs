//! The review: any Board of a finished match on the table, with what was taken, missed and left.

mod commentary;
mod timeline;

use bevy::prelude::*;
use set3d_session::{NoGhost, Review};

use super::{
    hud::area,
    past_match::{MatchUse, UseMatch, run_in},
};
use crate::{navigation::back, play::ActiveReview, table::Area, theme::prelude::*};

fn review(world: &World) -> Option<&Review> {
    world.get_resource::<ActiveReview>().map(|it| &**it)
}

fn words(say: fn(&Review, &World, &LocalizationService) -> String) -> Words {
    Words::new(move |world, strings| {
        review(world).map(|it| say(it, world, strings)).unwrap_or_default()
    })
}

/// The Board, beside or above the controls.
pub fn round_the_table(world: &World, form: Form) -> Widget {
    let Some(active) = world.get_resource::<ActiveReview>() else { return Widget::default() };
    let (chart, size, lines) = match form {
        Form::Wide => (96.0, 16.0, 5.0),
        Form::Short => (44.0, 13.0, 4.0),
        Form::Tall => (52.0, 13.0, 3.0),
    };
    let heading = row([
        Widget::default().with(Area::Deck).width(56.0).height(40.0),
        column([
            text("review.title", Style::HEADING.size(size + 4.0)),
            text(words(commentary::scores), Style::CAPTION.size(size - 1.0)),
        ])
        .gap(0.0)
        .grow(),
    ]);
    let sentence = row([text(words(commentary::sentence), Style::BODY.size(size).centered())])
        .centered()
        .height((size * 1.3 * lines).ceil())
        .readable(words(commentary::sentence));
    let controls =
        column([timeline::timeline(active, chart), steppers(form), sentence, buttons(active)]);
    let padding = if form == Form::Wide { GAP * 2.0 } else { GAP };
    let controls = panel(controls.gap(padding - 2.0).padding(padding, padding))
        .node(|node| node.flex_shrink = 0.0);
    match form {
        Form::Tall => column([heading, area(Area::Board), controls]).gap(4.0),
        _ => {
            let side = column([heading, controls])
                .gap(padding - 4.0)
                .width(if form == Form::Wide { 400.0 } else { 316.0 });
            row([area(Area::Board), side]).gap(padding * 1.5)
        }
    }
}

fn step_board(In(steps): In<isize>, mut review: If<ResMut<ActiveReview>>) {
    let place = (review.place() as isize + steps).rem_euclid(review.boards().len() as isize);
    review.go_to(place as usize);
}

fn step_spotlight(In(steps): In<isize>, mut review: If<ResMut<ActiveReview>>) {
    review.step_spotlight(steps);
}

fn steppers(form: Form) -> Widget {
    let board = stepper("review.board", words(commentary::board_place), step_board);
    let spotlight = stepper("review.showing", words(commentary::spotlight_place), step_spotlight);
    let both = [board.with(AutoFocus), spotlight];
    if form == Form::Tall { row(both.map(Widget::grow)) } else { column(both) }.gap(4.0)
}

fn buttons(active: &ActiveReview) -> Widget {
    let is_a_run = run_in(&active.stored) != Err(NoGhost::NotACleanRun);
    let ghost = [MatchUse::Race, MatchUse::Share].into_iter().filter(|_| is_a_run);
    let ghost = ghost
        .map(|purpose| button(purpose.key(), triggers(UseMatch(purpose, active.stored.clone()))));
    let all =
        ghost.chain([primary_button("ui.done", back).node(|node| node.min_height = px(TARGET))]);
    row(all.map(|it| it.grow().padding(0.0, 0.0))).gap(4.0)
}
