//! Training: the player's blind spots, and drills to mend them.

mod blind_spots;
mod drills;

use bevy::prelude::*;
use set3d_session::{Drill, SetKind};

use crate::{
    frames::AppSystems,
    navigation::{Menu, Navigation, OnBack, Screen, back, opens},
    play::{DrillEnded, StartDrill, StartTutorial},
    saving::Progress,
    theme::prelude::*,
};
pub use drills::coach;

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Training, page).add_page(Menu::DrillResults, drills::results);
    app.on_back(Menu::DrillResults, leave);
    let show_results = opens(Menu::DrillResults).run_if(on_message::<DrillEnded>);
    app.add_systems(Update, show_results.in_set(AppSystems::React));
}

/// The kind that the player has chosen to drill, in place of their weakest.
#[derive(Resource)]
struct ChosenKind(SetKind);

/// Until the player's own is known, the kind that most people see last.
fn kind_to_drill(world: &World) -> SetKind {
    let weakest = || world.resource::<Progress>().save().stats.blind_spots().weakest();
    world
        .get_resource::<ChosenKind>()
        .map(|it| it.0)
        .or_else(weakest)
        .unwrap_or(SetKind::FourDiffer)
}

/// From a drill, back to this page.
pub fn leave(mut navigation: ResMut<Navigation>) {
    navigation.show(Screen::Title);
    navigation.open(Menu::Training);
}

fn page(form: Res<Form>, progress: Res<Progress>) -> Widget {
    let form = *form;
    let spots = progress.save().stats.blind_spots();
    let kinds = SetKind::ALL.map(|kind| (kind, blind_spots::keys(kind).0.into()));
    let focus_row = chooser(
        "training.focus",
        None,
        kinds,
        kind_to_drill,
        |In(kind): In<SetKind>, mut commands: Commands| commands.insert_resource(ChosenKind(kind)),
    );
    let drills = rebuilt_on(kind_to_drill, |world| {
        column(Drill::ALL.map(|drill| drill_cell(world, drill))).gap(6.0)
    });
    let groups = [
        section("training.blind_spots", [blind_spots::blind_spots(&spots)]),
        section("training.drills", [focus_row, drills]),
    ];
    let buttons = [
        button("ui.back", back),
        button("menu.tutorial", triggers(StartTutorial)),
        button("training.ghosts", opens(Menu::Ghosts)),
    ];
    let width = if form == Form::Tall { 480.0 } else { 860.0 };
    dialog(form, "menu.training", width, [side_by_side(groups)], buttons)
}

fn drill_cell(world: &World, drill: Drill) -> Widget {
    let (name, kind) = (drills::drill_keys(drill).0, kind_to_drill(world));
    let heading = row([
        text(name, Style::LABEL).grow(),
        text("setup.start", Style::LABEL.size(14.0).color(palette::GOLD).one_line()),
    ]);
    let content = column([heading, drills::trend(world.resource(), drill, kind, 40.0)]).gap(6.0);
    cell(content.grow().padding(GAP * 1.5, GAP), name, triggers(StartDrill(drill, kind)))
}
