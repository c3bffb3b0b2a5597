//! A row that sets a value from 0 to 1.

use bevy::{
    prelude::*,
    ui_widgets::{Slider, SliderThumb, SliderValue, TrackClick, ValueChange},
};

use super::{
    action::{Action, Clicked},
    binding::Words,
    button::Fills,
    controls::setting_row,
    focus::Adjust,
    palette,
    role::Role,
    text::{Style, text},
    widget::{TARGET, Widget, row},
};

const LENGTH: f32 = 132.0;
const THUMB: f32 = 20.0;

/// The value moves in twentieths.
const STEPS: f64 = 20.0;

pub fn slider<M>(
    name: impl Into<Words>,
    get: fn(&World) -> f64,
    set: impl IntoSystem<In<f64>, (), M>,
) -> Widget {
    let set = Action::new(set);
    let value = move |world: &World| get(world).clamp(0.0, 1.0);
    let set = move |world: &mut World, to: f64| {
        let to = (to.clamp(0.0, 1.0) * STEPS).round() / STEPS;
        if to != get(world) {
            set.run(world, to);
            world.write_message(Clicked);
        }
    };
    let set_by_drag = set.clone();
    let travel = move |world: &World| value(world) as f32 * (LENGTH - THUMB);
    let piece = |height: f32, color| {
        Widget::new(Node { position_type: PositionType::Absolute, ..default() })
            .height(height)
            .fill(color, height / 2.0)
            .with(Pickable::IGNORE)
    };
    let track = row([
        piece(6.0, palette::BORDER).width(LENGTH),
        piece(6.0, palette::GOLD)
            .bind_node(move |world, node| node.width = px(travel(world) + THUMB / 2.0)),
        piece(THUMB, palette::TEXT)
            .width(THUMB)
            .with(SliderThumb)
            .bind_node(move |world, node| node.left = px(travel(world))),
    ])
    .width(LENGTH)
    .height(TARGET)
    .with(Slider { track_click: TrackClick::Snap, ..default() })
    .then(move |track| {
        track.observe(move |change: On<ValueChange<f32>>, mut commands: Commands| {
            // A drag starts from the widget's own value, which the press before it has just set.
            let (to, set) = (change.value, set_by_drag.clone());
            commands.entity(change.source).insert(SliderValue(to));
            commands.queue(move |world: &mut World| set(world, to.into()));
        });
    });
    let percent = Words::new(move |world, strings| {
        strings.format("ui.percent", &[("percent", &(value(world) * 100.0).round())])
    });
    let shown = row([text(percent.clone(), Style::FIGURE.size(13.0))])
        .centered()
        .width(52.0)
        .node(|node| node.margin.right = px(6));
    let slider = setting_row(name.into(), None, percent, row([track, shown]).gap(4.0));
    slider.bind(move |world| Role::Slider((value(world) * 100.0).round() as u8)).with((
        Fills::CONTROL,
        Adjust(Action::new(move |In(steps): In<isize>, world: &mut World| {
            set(world, value(world) + steps as f64 / STEPS)
        })),
    ))
}
