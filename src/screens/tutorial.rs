//! The tutorial's screens: the offer on a first run, the coach over the table, and the send-off.

use std::cmp::Ordering;

use bevy::prelude::*;
use set3d_rules::Attribute;
use set3d_session::{Lesson, Tutorial};

use super::{main_menu::logo, preview::with_preview, wording::Naming};
use crate::{
    frames::AppSystems,
    navigation::{Menu, OnBack, Screen, back, is_playing, opens, show_title},
    play::{ActiveTutorial, StartMatch, StartTutorial},
    saving::Preferences,
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Welcome, welcome).add_page(Menu::Graduation, graduation);
    app.on_back(Menu::Graduation, show_title);
    app.add_systems(OnExit(Menu::Welcome), |mut preferences: ResMut<Preferences>| {
        preferences.welcomed = true
    });
    let finished =
        |tutorial: Option<Res<ActiveTutorial>>| tutorial.is_some_and(|it| it.lesson().is_none());
    let graduate = opens(Menu::Graduation).run_if(is_playing.and_then(finished));
    app.add_systems(Update, graduate.in_set(AppSystems::React));
}

fn welcome(form: Res<Form>) -> Widget {
    let buttons = [
        button("tutorial.not_now", back),
        primary_button("tutorial.start", triggers(StartTutorial)).with(AutoFocus),
    ];
    let offer = [text("tutorial.offer", Style::BODY.centered())];
    let form = *form;
    let size = match form {
        Form::Wide => 104.0,
        Form::Tall => 72.0,
        Form::Short => 56.0,
    };
    with_preview(
        form,
        Screen::Title,
        column([logo(size), sheet(form, "tutorial.welcome", offer, buttons)]).gap(size / 4.0),
    )
}

fn graduation(form: Res<Form>) -> Widget {
    let buttons = [
        button("results.menu", show_title),
        primary_button("ui.play", triggers(StartMatch::Usual)).with(AutoFocus),
    ];
    dialog(
        *form,
        "tutorial.done",
        420.0,
        [text("tutorial.done_text", Style::BODY.centered())],
        buttons,
    )
}

/// A panel that says what to do, over a row of dots that shows how far there is to go.
pub fn coach(form: Form) -> Widget {
    let lesson = |world: &World| world.get_resource::<ActiveTutorial>().and_then(|it| it.lesson());
    let words = |part: usize| {
        Words::new(move |world, strings| {
            let Some(lesson) = lesson(world) else { return String::new() };
            let value = match lesson {
                Lesson::Spot(attribute, card) => Naming::of(world).value(attribute, card, strings),
                _ => String::new(),
            };
            strings.format(lines(lesson)[part], &[("value", &value)])
        })
    };
    let done = |world: &World| world.get_resource::<ActiveTutorial>().map_or(0, |it| it.progress());
    let (size, height) = match form {
        Form::Wide => (18.0, 108.0),
        Form::Short => (14.0, 72.0),
        Form::Tall => (15.0, 144.0),
    };
    let content = column([
        text(words(0), Style::BODY.size(size - 1.0).color(palette::SECONDARY_TEXT).centered())
            .with(Role::Status),
        text(words(1), Style::LABEL.size(size + 3.0).centered()).with(Role::Status),
        steps(Tutorial::LENGTH, done),
    ]);
    panel(content.gap(size / 2.5).centered().padding(GAP * 2.0, 0.0))
        .height(height)
        .at_most_wide(820.0, 1.0)
        .bind(
            move |world| {
                if lesson(world).is_some() { Visibility::Inherited } else { Visibility::Hidden }
            },
        )
}

/// A row of dashes, of which so many are gold and the next is white.
pub fn steps(count: usize, done: fn(&World) -> usize) -> Widget {
    let dash = |step| {
        Widget::default().width(20.0).height(6.0).fill(Color::NONE, 3.0).bind(move |world| {
            BackgroundColor(match done(world).cmp(&step) {
                Ordering::Greater => palette::GOLD,
                Ordering::Equal => palette::TEXT,
                Ordering::Less => palette::DISABLED_TEXT,
            })
        })
    };
    row((0..count).map(dash)).gap(4.0)
}

/// What a lesson teaches, and what it asks for.
fn lines(lesson: Lesson) -> [&'static str; 2] {
    match lesson {
        Lesson::Spot(Attribute::Number, _) => ["tutorial.number", "tutorial.number_task"],
        Lesson::Spot(Attribute::Shape, _) => ["tutorial.shape", "tutorial.shape_task"],
        Lesson::Spot(Attribute::Color, _) => ["tutorial.color", "tutorial.spot_task"],
        Lesson::Spot(Attribute::Shading, _) => ["tutorial.shading", "tutorial.spot_task"],
        Lesson::CompleteEasyPair => ["tutorial.easy_pair", "tutorial.pair_task"],
        Lesson::CompleteHardPair => ["tutorial.hard_pair", "tutorial.pair_task"],
        Lesson::TryNearSet => ["tutorial.near_set", "tutorial.near_set_task"],
        Lesson::FixNearSet => ["tutorial.fix", "tutorial.fix_task"],
        Lesson::ClearBoard => ["tutorial.board", "tutorial.board_task"],
    }
}
