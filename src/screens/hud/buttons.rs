//! Hint, Say and Pause, as far as the match has them.

use bevy::prelude::*;
use set3d_protocol::MatchKind;
use set3d_session::{GameCommand, Mode};

use crate::{
    navigation::{Menu, back},
    play::{OWNER, PlayerInput, Snapshot},
    screens::online,
    theme::prelude::*,
};

pub fn buttons() -> Widget {
    unless_in_a_menu(row(each().map(Widget::grow)))
}

pub fn stacked_buttons() -> Widget {
    unless_in_a_menu(column(each()).gap(4.0))
}

fn unless_in_a_menu(buttons: Widget) -> Widget {
    let shown = |world: &World| match **world.resource::<State<Menu>>() {
        Menu::None => Visibility::Inherited,
        _ => Visibility::Hidden,
    };
    buttons.bind(shown).node(|node| node.flex_shrink = 0.0)
}

fn each() -> [Widget; 3] {
    let over = |world: &World| world.resource::<Snapshot>().result.is_some();
    let mode = |world: &World| world.resource::<Snapshot>().mode;
    let hint = button("hud.hint", |mut inputs: MessageWriter<PlayerInput>| {
        _ = inputs.write(PlayerInput::Command(GameCommand::RequestHint))
    })
    .enabled_if(|world| world.resource::<Snapshot>().player(OWNER).can_hint)
    .shown_if(move |world| !over(world) && world.resource::<Snapshot>().has_hints);
    let emote = online::emote_button().shown_if(|world| {
        let snapshot = world.resource::<Snapshot>();
        let may_speak = !snapshot.is_watched() || snapshot.mode == Mode::Online(MatchKind::Room);
        snapshot.is_online() && may_speak && !snapshot.mode.is_daily()
    });
    let pause = Words::new(move |world, strings| {
        let key = match mode(world) {
            Mode::Tutorial => "tutorial.skip",
            _ if over(world) => "hud.results",
            Mode::Online(_) => "results.menu",
            _ => "hud.pause",
        };
        strings.get(key).into()
    });
    [hint, emote, button(pause, back).marked_if(AutoFocus, over)].map(|it| it.padding(0.0, 0.0))
}
