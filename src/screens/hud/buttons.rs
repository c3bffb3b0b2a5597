//! Restart, Hint, Say and Pause, as far as the match has them.

use bevy::prelude::*;
use set3d_protocol::MatchKind;
use set3d_session::{GameCommand, Mode};

use crate::{
    navigation::{Menu, back},
    play::{OWNER, PlayerInput, Snapshot, StartMatch},
    screens::online,
    theme::prelude::*,
};

pub fn buttons() -> Widget {
    unless_in_a_menu(row([restart()]).children(each().map(Widget::grow)).gap(4.0))
}

pub fn stacked_buttons() -> Widget {
    unless_in_a_menu(column([restart()]).children(each()).gap(4.0))
}

fn unless_in_a_menu(buttons: Widget) -> Widget {
    let shown = |world: &World| match **world.resource::<State<Menu>>() {
        Menu::None => Visibility::Inherited,
        _ => Visibility::Hidden,
    };
    buttons.bind(shown).node(|node| node.flex_shrink = 0.0)
}

fn restart() -> Widget {
    let content = row([icon(Icon::RESTART, 20.0, palette::TEXT)]).centered();
    chip_button(content, "hud.restart", triggers(StartMatch::Restart))
        .height(TARGET)
        .node(|node| (node.min_width, node.border_radius) = (px(TARGET), BorderRadius::MAX))
        .shown_if(|world| world.resource::<Snapshot>().is_speed_run())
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
