//! Rows that change a value.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    action::{Action, Clicked},
    binding::Words,
    button::Fills,
    focus::{Adjust, Focusable},
    palette,
    role::Role,
    text::{Style, text},
    widget::{GAP, TARGET, Widget, column, row},
};

const ARROW: Style = Style::FIGURE.color(palette::GOLD);

/// A control's row: its name, a line of explanation if there is one, and the control itself.
pub(super) fn setting_row(
    name: Words,
    note: Option<Words>,
    value: Words,
    control: Widget,
) -> Widget {
    let spoken = Words::pair(name.clone(), value);
    let words = column([text(name, Style::BODY.size(15.0))])
        .children(note.map(|it| text(it, Style::CAPTION.size(12.0))));
    row([words.gap(0.0).padding(0.0, 4.0).grow(), control])
        .fill(palette::CONTROL, 12.0)
        .node(|node| {
            (node.min_height, node.flex_shrink, node.padding.left) = (px(48), 0.0, px(GAP * 2.0))
        })
        .with(Focusable)
        .labelled(spoken)
}

/// A row that opens another page.
pub fn link<M>(name: impl Into<Words>, value: Words, action: impl IntoSystem<(), (), M>) -> Widget {
    let arrow = row([text(Words::verbatim("›"), ARROW)]).centered().width(TARGET);
    let control = row([text(value.clone(), Style::LABEL.size(15.0)), arrow]).gap(0.0);
    setting_row(name.into(), None, value, control).pressable(Fills::CONTROL, action)
}

/// A switch.
pub fn toggle<M>(
    name: impl Into<Words>,
    note: Option<Words>,
    get: impl Fn(&World) -> bool + Clone + Send + Sync + 'static,
    set: impl IntoSystem<In<bool>, (), M>,
) -> Widget {
    let [is_on, for_side, for_track, for_knob, for_role] = [(); 5].map(|()| get.clone());
    let knob =
        Widget::default().width(20.0).height(20.0).fill(Color::NONE, 10.0).bind(move |world| {
            BackgroundColor(if for_knob(world) {
                palette::DARK_TEXT
            } else {
                palette::SECONDARY_TEXT
            })
        });
    let track = row([knob])
        .width(48.0)
        .height(28.0)
        .padding(4.0, 0.0)
        .fill(Color::NONE, 14.0)
        .node(|node| node.margin.right = px(12))
        .bind(move |world| {
            BackgroundColor(if for_track(world) { palette::GOLD } else { palette::BORDER })
        })
        .bind_node(move |world, node| {
            node.justify_content =
                if for_side(world) { JustifyContent::End } else { JustifyContent::Start };
        });
    let value = Words::new(move |world, strings| {
        strings.get(if is_on(world) { "ui.on" } else { "ui.off" }).into()
    });
    setting_row(name.into(), note, value, track)
        .bind(move |world| Role::Switch(for_role(world)))
        .pressable(Fills::CONTROL, (move |world: &World| !get(world)).pipe(set))
}

/// One of the values that a [`chooser`] offers.
pub type Choice<T> = (T, Words);

/// Steps through a list, wrapping round at its ends.
pub fn chooser<T: PartialEq + Clone + Send + Sync + 'static, M>(
    name: impl Into<Words>,
    note: Option<Words>,
    choices: impl IntoIterator<Item = Choice<T>>,
    get: impl Fn(&World) -> T + Send + Sync + 'static,
    set: impl IntoSystem<In<T>, (), M>,
) -> Widget {
    let choices: Arc<[Choice<T>]> = choices.into_iter().collect();
    let offered = choices.clone();
    let after = Arc::new(move |world: &World, steps: isize| {
        let value = get(world);
        let index = offered.iter().position(|(it, _)| *it == value).unwrap_or(0) as isize;
        (index + steps).rem_euclid(offered.len() as isize) as usize
    });
    let value = {
        let (choices, after) = (choices.clone(), after.clone());
        Words::new(move |world, _| choices[after(world, 0)].1.read(world))
    };
    let adjust = with_click(
        (move |In(steps): In<isize>, world: &World| choices[after(world, steps)].0.clone())
            .pipe(set),
    );
    let shown =
        row([text(value.clone(), Style::LABEL.size(15.0).centered())]).centered().width(96.0);
    adjusting(setting_row(name.into(), note, value, between_arrows(shown, &adjust)), adjust)
}

/// Steps a value either way, where there is no room for its name beside it.
pub fn stepper<M>(
    name: impl Into<Words>,
    value: Words,
    step: impl IntoSystem<In<isize>, (), M>,
) -> Widget {
    let adjust = with_click(step);
    let shown = row([text(value.clone(), Style::LABEL.size(13.0).centered())]).centered().grow();
    let control = between_arrows(shown, &adjust).fill(palette::CONTROL, 12.0);
    adjusting(control.with(Focusable).labelled(Words::pair(name.into(), value)), adjust)
}

fn with_click<M>(step: impl IntoSystem<In<isize>, (), M>) -> Adjust {
    let click = |In(steps): In<isize>, mut clicks: MessageWriter<Clicked>| {
        clicks.write(Clicked);
        steps
    };
    Adjust(Action::new(click.pipe(step)))
}

fn between_arrows(shown: Widget, adjust: &Adjust) -> Widget {
    let arrow = |glyph, label, steps| {
        let adjust = adjust.clone();
        row([text(Words::verbatim(glyph), ARROW)])
            .centered()
            .width(TARGET)
            .height(TARGET)
            .fill(Color::NONE, 12.0)
            .with(Fills::CLEAR)
            .labelled(label)
            .on_activate(move |world: &mut World| adjust.0.run(world, steps))
    };
    row([arrow("‹", "ui.previous", -1), shown, arrow("›", "ui.next", 1)]).gap(0.0)
}

/// Left and right step a control either way, and a press steps it on.
fn adjusting(control: Widget, adjust: Adjust) -> Widget {
    control
        .with((Fills::CONTROL, adjust.clone()))
        .on_activate(move |world: &mut World| adjust.0.run(world, 1))
}
