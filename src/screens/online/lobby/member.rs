//! What can be done about one member of a room or a tournament.

use bevy::prelude::*;
use set3d_protocol::{ClientMessage, MAX_HANDICAP_SEC, MemberId, PlayerTag, Target};

use super::is_in_play;
use crate::{
    navigation::{Menu, back, open_with},
    online::Connection,
    screens::online::{is_host, lobby, player::shows_player, room, says, says_with},
    theme::prelude::*,
};

const HANDICAPS: [u32; 9] = [0, 1, 2, 3, 5, 8, 12, 20, MAX_HANDICAP_SEC];

#[derive(Resource)]
pub struct ShownMember(MemberId);

/// An action that opens a member's page.
pub fn shows_member(id: MemberId) -> impl Fn(Commands) {
    move |mut commands| open_with(&mut commands, Menu::Member, ShownMember(id))
}

pub fn page(
    form: Res<Form>,
    shown: Res<ShownMember>,
    connection: Option<Res<Connection>>,
) -> Widget {
    let (id, room) = (shown.0, connection.as_ref().map(|it| &it.room));
    let entrant = room.and_then(|room| room.tournament()?.entrant(id));
    let lobby = room.filter(|room| room.tournament().is_none()).and_then(|room| room.lobby());
    let (person, player) = (
        lobby.and_then(|it| it.person(id)),
        lobby.and_then(|it| it.players.iter().find(|it| it.member_id == id)),
    );
    let name = entrant.map(|it| it.name.clone()).or(person.as_ref().map(|it| it.name.clone()));
    let (is_other, is_ai) = (
        room.is_some_and(|room| room.own_id() != id),
        player.is_some_and(|it| it.identity.ai.is_some()),
    );
    let person = person.filter(|it| !it.user_id.is_empty());

    let for_anyone = [
        person
            .clone()
            .map(|person| link("player.profile", Words::verbatim(""), shows_player(person))),
        person.filter(|_| is_other).map(|_| mute(id)),
    ];
    let for_host = [
        player.map(|it| handicap(it.identity.player_id)),
        (is_other && !is_ai).then(|| {
            button("member.hand_over", says(ClientMessage::HandOver(Target::Member(id))).pipe(back))
        }),
        is_other.then(|| {
            let remove = says(ClientMessage::Remove(Target::Member(id))).pipe(back);
            button(if is_ai { "member.remove_ai" } else { "member.remove" }, remove)
                .enabled_if(move |world| !is_ai || !is_in_play(world))
        }),
    ];
    let rows = for_anyone
        .into_iter()
        .flatten()
        .chain(for_host.into_iter().flatten().map(|it| it.shown_if(is_host)));
    dialog(
        *form,
        Words::verbatim(name.unwrap_or_default()),
        400.0,
        [column(rows).gap(6.0)],
        [primary_button("ui.done", back).with(AutoFocus)],
    )
}

fn mute(id: MemberId) -> Widget {
    let is_muted =
        move |world: &World| room(world).is_some_and(|room| room.chat.muted.contains(&id));
    toggle(
        "member.mute",
        None,
        is_muted,
        move |In(on): In<bool>, mut connection: If<ResMut<Connection>>| {
            let muted = &mut connection.room.chat.muted;
            _ = if on { muted.insert(id) } else { muted.remove(&id) };
        },
    )
}

fn handicap(player_id: PlayerTag) -> Widget {
    let choices = HANDICAPS.map(|seconds| match seconds {
        0 => (0, "ui.off".into()),
        _ => (
            seconds,
            Words::new(move |_, strings| {
                strings.format("member.seconds", &[("seconds", &seconds)])
            }),
        ),
    });
    let now = move |world: &World| {
        lobby(world).and_then(|it| it.player(player_id)).map_or(0, |it| it.handicap_sec)
    };
    let set = says_with(move |seconds| ClientMessage::Handicap { player_id, seconds });
    chooser("member.handicap", Some("member.handicap_note".into()), choices, now, set)
}
