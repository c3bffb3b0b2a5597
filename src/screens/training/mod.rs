//! Training: the player's blind spots, and drills to mend them.

mod blind_spots;
mod drills;

use bevy::prelude::*;
use set3d_session::{Drill, SetKind};

use super::{Menu, Screen, back, open, show};
use crate::{play, saving::Progress, theme::prelude::*};
pub use drills::coach;

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Training, page).add_page(Menu::DrillResults, drills::results);
}

/// The kind that the player has chosen to drill, in place of their weakest.
#[derive(Resource)]
struct Focus(SetKind);

/// Until the player's own is known, the kind that most people see last.
fn focus(world: &World) -> SetKind {
    let weakest = || world.resource::<Progress>().save().stats.lifetime().sightings.weakest();
    world.get_resource::<Focus>().map(|it| it.0).or_else(weakest).unwrap_or(SetKind::FourDiffer)
}

/// From a drill, back to this page.
pub fn leave(world: &mut World) {
    show(world, Screen::Title);
    open(world, Menu::Training);
}

fn page(world: &World) -> Widget {
    let form = *world.resource();
    let sightings = world.resource::<Progress>().save().stats.lifetime().sightings;
    let kinds = SetKind::ALL.map(|kind| (kind, blind_spots::keys(kind).0.into()));
    let focus_row =
        chooser("training.focus", None, kinds, focus, |world, it| world.insert_resource(Focus(it)));
    let drills = rebuilt_on(focus, |world| {
        column(Drill::ALL.map(|drill| drill_cell(world, drill))).gap(6.0)
    });
    let groups = [
        section("training.blind_spots", [blind_spots::blind_spots(&sightings)]),
        section("training.drills", [focus_row, drills]),
    ];
    let buttons = [
        button("ui.back", back),
        button("menu.tutorial", play::start_tutorial),
        button("training.ghosts", |world| open(world, Menu::Ghosts)),
    ];
    let width = if form == Form::Tall { 480.0 } else { 860.0 };
    dialog(form, "menu.training", width, [side_by_side(groups)], buttons)
}

fn drill_cell(world: &World, drill: Drill) -> Widget {
    let (name, kind) = (drills::drill_keys(drill).0, focus(world));
    let heading = row([
        text(name, Style::LABEL).grow(),
        text("setup.start", Style::LABEL.size(14.0).color(palette::GOLD).one_line()),
    ]);
    let content = column([heading, drills::trend(world, drill, kind, 40.0)]).gap(6.0);
    cell(content.grow().padding(GAP * 1.5, GAP), name, move |world| {
        play::start_training(world, drill, kind)
    })
}
