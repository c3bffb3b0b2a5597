//! `--describe` and `?describe`: publishes what is on screen, so that a script can play with a real pointer.

use std::io::Write;

use bevy::{
    input_focus::InputFocus,
    prelude::*,
    ui::{CalculatedClip, InteractionDisabled},
};
use serde_json::{Value, json};

use crate::{
    frames::Frames,
    navigation::{Menu, Screen},
    platform::Platform,
    play::Snapshot,
    table::{BoardCards, TableLayout},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        describe
            .pipe(publish)
            .after(TransformSystems::Propagate)
            .after(bevy::ui::UiSystems::PostLayout),
    );
}

/// The screen as JSON. Places are the middles of things, in the window's physical pixels, or in
/// a page's CSS pixels.
pub fn describe(
    (screen, menu, frames): (Res<State<Screen>>, Res<State<Menu>>, Res<Frames>),
    (layout, snapshot, window): (Res<TableLayout>, Option<Res<Snapshot>>, Single<&Window>),
    board: BoardCards,
    controls: Query<(
        Entity,
        &AccessibleLabel,
        &ComputedNode,
        &UiGlobalTransform,
        Option<&CalculatedClip>,
        Has<InteractionDisabled>,
    )>,
    texts: Query<(&Text, &ComputedNode)>,
    (focus, platform): (Res<InputFocus>, NonSend<Platform>),
) -> Value {
    let pixel = if platform.mirror.is_some() { window.scale_factor() } else { 1.0 };
    let card = |slot| {
        let (card, place) = board.find(slot)?;
        let at = (layout.to_screen(place) * window.scale_factor() / pixel).as_ivec2();
        let selected = snapshot.as_ref()?.own_selection().any(|it| it == card);
        let pending = snapshot.as_ref()?.pending.contains(&card);
        let face_up = snapshot.as_ref()?.shows_face(card);
        Some(
            json!({ "id": card, "slot": slot, "x": at.x, "y": at.y, "selected": selected, "pending": pending, "faceUp": face_up }),
        )
    };
    let controls = controls.iter().filter(|(_, _, node, ..)| !node.is_empty());
    let controls = controls.map(|(entity, label, _, place, clip, disabled)| {
        let at = (place.translation / pixel).as_ivec2();
        json!({
            "label": label.0,
            "x": at.x,
            "y": at.y,
            "inSight": clip.is_none_or(|it| it.contains_point(place.translation)),
            "enabled": !disabled,
            "focused": focus.get() == Some(entity),
        })
    });
    let texts = texts.iter().filter(|(_, node)| !node.is_empty()).map(|(text, _)| text.as_str());
    json!({
        "screen": format!("{:?}", screen.get()),
        "menu": format!("{:?}", menu.get()),
        "moving": frames.is_busy(),
        "boardAtRest": board.are_at_rest() && layout.is_at_rest(),
        "cards": (0..set3d_rules::Board::MAX_SLOTS).filter_map(card).collect::<Value>(),
        "controls": controls.collect::<Value>(),
        "texts": texts.collect::<Value>(),
    })
}

fn publish(
    In(description): In<Value>,
    mut last: Local<Value>,
    mut exit: MessageWriter<AppExit>,
    platform: NonSend<Platform>,
) {
    match &platform.mirror {
        _ if *last == description => {}
        Some(mirror) => mirror.describe(&description.to_string()),
        // The script has gone.
        None if writeln!(std::io::stdout(), "{description}").is_err() => {
            exit.write(AppExit::Success);
        }
        None => {}
    }
    *last = description;
}
