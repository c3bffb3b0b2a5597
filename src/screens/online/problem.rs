//! Says plainly what went wrong online.

use bevy::prelude::*;
use set3d_protocol::CloseReason;
use set3d_session::online::Problem;

use crate::{
    screens::{Menu, back, open},
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Problem, page);
}

#[derive(Resource)]
struct Told(Words);

pub fn tell(world: &mut World, problem: &Problem) {
    show(world, words(problem));
}

pub fn show(world: &mut World, words: Words) {
    world.insert_resource(Told(words));
    open(world, Menu::Problem);
}

pub fn words(problem: &Problem) -> Words {
    Words::from(match problem.clone() {
        Problem::Credentials(detail) => {
            return Words::new(move |_, strings| {
                strings.format("problem.credentials", &[("detail", &detail)])
            });
        }
        Problem::Unreachable => "problem.unreachable",
        Problem::Untrusted => "problem.untrusted",
        Problem::Incompatible => "problem.incompatible",
        Problem::WrongKey => "problem.wrong_key",
        Problem::Busy => "problem.busy",
        Problem::ServerFailed => "problem.server_failed",
        Problem::NoSuchRoom => "problem.no_such_room",
        Problem::RoomFull => "problem.room_full",
        Problem::MatchGone => "problem.match_gone",
        Problem::Closed(CloseReason::NotEnoughPlayers | CloseReason::Abandoned) => "problem.left",
        Problem::Closed(CloseReason::Idle) => "problem.idle",
        Problem::Closed(CloseReason::Replaced) => "problem.replaced",
        Problem::Closed(CloseReason::ServerStopping) => "problem.stopping",
    })
}

fn page(world: &World) -> Widget {
    let words = Words::new(|world, _| world.resource::<Told>().0.read(world));
    let body = text(words.clone(), Style::BODY.centered()).readable(words);
    dialog(
        *world.resource(),
        "menu.online",
        420.0,
        [body],
        [primary_button("ui.ok", back).with(AutoFocus)],
    )
}
