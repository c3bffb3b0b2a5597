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
struct Told(&'static str, Words);

/// Opens a message under the title of this key.
pub fn show(world: &mut World, title: &'static str, words: Words) {
    world.insert_resource(Told(title, words));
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
        Problem::NoSuchLink => "problem.no_such_link",
        Problem::AccountGone => "problem.account_gone",
        Problem::NewerCloudSave => "problem.newer_cloud_save",
        Problem::UnreadableCloudSave => "problem.unreadable_cloud_save",
        Problem::RunOver | Problem::Closed(CloseReason::Finished) => "problem.run_over",
        Problem::ServerFailed | Problem::Closed(CloseReason::ServerFailed) => {
            "problem.server_failed"
        }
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
    let words = Words::new(|world, _| world.resource::<Told>().1.read(world));
    let body = text(words.clone(), Style::BODY.centered()).readable(words);
    dialog(
        *world.resource(),
        world.resource::<Told>().0,
        420.0,
        [body],
        [primary_button("ui.ok", back).with(AutoFocus)],
    )
}
