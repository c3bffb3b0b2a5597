//! Buttons, and how anything pressable shows hover, press and being disabled.

use bevy::{
    ecs::system::SystemParam,
    picking::{
        hover::Hovered,
        pointer::{PointerAction, PointerInput},
    },
    prelude::*,
    ui::{InteractionDisabled, Pressed},
    ui_widgets::{Activate, ActivateOnPress, Button},
};

use super::{
    action::{Action, Clicked},
    binding::{self, Words},
    focus::Focusable,
    form::Form,
    icon::{Icon, icon},
    modifiers::is_modified,
    page::panel,
    palette,
    text::{Ink, Style, text},
    widget::{GAP, TARGET, Widget, column, row},
};
use crate::{frames::AppSystems, platform::DeviceTraits};

pub fn plugin(app: &mut App) {
    app.add_observer(|pressed: On<Add<Pressed>>, mut commands: Commands| {
        _ = commands.entity(pressed.entity).try_insert(Armed)
    });
    app.add_observer(
        |done: On<Activate>,
         mut commands: Commands,
         acts_on_press: Query<(), With<ActivateOnPress>>| {
            // One that acts on the press stays armed, so that its release is still seen.
            if !acts_on_press.contains(done.entity) {
                commands.entity(done.entity).try_remove::<Armed>();
            }
        },
    );
    app.add_systems(Update, finish_taps.in_set(AppSystems::Input));
    app.add_systems(Update, show_state.after(binding::refresh).in_set(AppSystems::Refresh));
}

/// A control's fill at rest, hovered and pressed.
#[derive(Component, Clone, Copy)]
#[require(Hovered, BackgroundColor)]
pub(super) struct Fills([Color; 3]);

impl Fills {
    const GOLD: Self = Self([palette::GOLD, palette::GOLD_HOVERED, palette::GOLD_PRESSED]);
    const PANEL: Self = Self([palette::PANEL, palette::HOVERED, palette::PRESSED]);
    pub const CONTROL: Self = Self([palette::CONTROL, palette::HOVERED, palette::PRESSED]);
    pub const CLEAR: Self = Self([Color::NONE, palette::HOVERED, palette::PRESSED]);
}

impl Widget {
    /// Runs `action` on a click or tap, or on Enter, Space or a gamepad's south button in focus.
    pub fn on_activate<M>(self, action: impl IntoSystem<(), (), M>) -> Self {
        let action = Action::new(action);
        let observer = move |activate: On<Activate>,
                             mut commands: Commands,
                             keys: Res<ButtonInput<KeyCode>>,
                             disabled: Disabled| {
            let is_shortcut =
                keys.any_just_pressed([KeyCode::Enter, KeyCode::Space]) && is_modified(&keys);
            if !is_shortcut && !disabled.contains(activate.entity) {
                let action = action.clone();
                commands.queue(move |world: &mut World| action.run(world, ()));
            }
        };
        self.with(Button).then(|entity| _ = entity.observe(observer))
    }

    /// Gives the widget a gold border while it is the chosen one.
    pub fn highlighted_if(self, chosen: impl Fn(&World) -> bool + Send + Sync + 'static) -> Self {
        self.bind(move |world| {
            BorderColor::all(if chosen(world) { palette::GOLD } else { Color::NONE })
        })
    }

    /// [`Widget::on_activate`], with a fill that answers the pointer and a click to hear.
    pub(super) fn pressable<M>(self, fills: Fills, action: impl IntoSystem<(), (), M>) -> Self {
        let click = |mut clicks: MessageWriter<Clicked>| _ = clicks.write(Clicked);
        self.with(fills).on_activate(click.pipe(action))
    }
}

/// Tells whether a node is disabled, itself or as part of a larger control.
#[derive(SystemParam)]
struct Disabled<'w, 's>(
    Query<'w, 's, (), With<InteractionDisabled>>,
    Query<'w, 's, &'static ChildOf>,
);

impl Disabled<'_, '_> {
    fn contains(&self, node: Entity) -> bool {
        self.0.contains(node) || self.1.iter_ancestors(node).any(|it| self.0.contains(it))
    }
}

fn pill(words: Words, style: Style, height: f32) -> Widget {
    row([text(words.clone(), style.centered())])
        .centered()
        .padding(GAP * 2.0, 0.0)
        .node(|node| {
            (node.min_height, node.flex_shrink, node.border_radius) =
                (px(height), 0.0, BorderRadius::MAX)
        })
        .with(Focusable)
        .labelled(words)
}

/// The one gold action of a screen.
pub fn primary_button<M>(words: impl Into<Words>, action: impl IntoSystem<(), (), M>) -> Widget {
    pill(words.into(), Style::ON_LIGHT.size(18.0), 48.0).pressable(Fills::GOLD, action)
}

pub fn button<M>(words: impl Into<Words>, action: impl IntoSystem<(), (), M>) -> Widget {
    pill(words.into(), Style::LABEL, TARGET).border(palette::BORDER).pressable(Fills::PANEL, action)
}

/// A large button with an icon, and a line of detail under its name.
pub fn tile<M>(
    form: Form,
    picture: Icon,
    name: impl Into<Words>,
    detail: impl Into<Words>,
    action: impl IntoSystem<(), (), M>,
) -> Widget {
    let (size, gap, small) =
        if form == Form::Wide { (26.0, GAP * 1.5, 13.0) } else { (22.0, GAP, 12.0) };
    let name = name.into();
    let lines =
        column([text(name.clone(), Style::LABEL), text(detail, Style::CAPTION.size(small))]);
    let picture = icon(picture, size, palette::GOLD).with(Ink(palette::GOLD));
    let content = row([picture, lines.gap(2.0).grow()]).gap(gap).node(|node| {
        (node.padding, node.align_self) =
            (UiRect::new(px(gap + 2.0), px(4), px(GAP), px(GAP)), AlignSelf::Stretch)
    });
    chip_button(content, name, action)
}

/// Makes any content a button on the felt.
pub fn chip_button<M>(
    content: Widget,
    label: impl Into<Words>,
    action: impl IntoSystem<(), (), M>,
) -> Widget {
    panel(content).with(Focusable).labelled(label).pressable(Fills::PANEL, action)
}

/// One of a grid of like choices.
pub fn cell<M>(
    content: Widget,
    label: impl Into<Words>,
    action: impl IntoSystem<(), (), M>,
) -> Widget {
    row([content])
        .centered()
        .fill(palette::CONTROL, 12.0)
        .node(|node| (node.min_height, node.border) = (px(TARGET), UiRect::all(px(2))))
        .with(Focusable)
        .labelled(label)
        .pressable(Fills::CONTROL, action)
}

/// A control that has been pressed and has not acted on it yet.
#[derive(Component)]
pub(super) struct Armed;

/// Picking makes a click only of a release on the very node that was pressed, as of the frame
/// before. That loses a tap that fits in one frame, and one that slips from a button's label to its
/// arrow. Here, any release inside a pressed button counts.
pub(super) fn finish_taps(
    mut pointers: MessageReader<PointerInput>,
    mut commands: Commands,
    armed: Query<
        (Entity, &ComputedNode, &UiGlobalTransform, Has<Pressed>),
        (With<Button>, With<Armed>),
    >,
    acts_on_press: Query<(), With<ActivateOnPress>>,
    window: Single<&Window>,
) {
    let releases = pointers.read().filter(|it| matches!(it.action, PointerAction::Release(_)));
    let points: Vec<_> = releases.map(|it| it.location.position * window.scale_factor()).collect();
    for (entity, node, at, is_pressed) in &armed {
        let is_released = points.iter().any(|&point| node.contains_point(*at, point));
        if is_released || !is_pressed {
            commands.entity(entity).try_remove::<(Armed, Pressed)>();
        }
        if is_released && !acts_on_press.contains(entity) {
            commands.trigger(Activate { entity });
        }
    }
}

fn show_state(
    mut controls: Query<(Entity, &Fills, &Hovered, Has<Pressed>, &mut BackgroundColor)>,
    children: Query<&Children>,
    is_disabled: Disabled,
    mut inked: Query<(&Ink, AnyOf<(&mut TextColor, &mut ImageNode)>)>,
    device: Res<DeviceTraits>,
) {
    for (control, &Fills([rest, hovered, pressed]), hover, is_pressed, mut fill) in &mut controls {
        let disabled = is_disabled.contains(control);
        fill.set_if_neq(BackgroundColor(
            match (disabled, is_pressed, hover.get() && device.has_hover) {
                (true, ..) if rest == palette::GOLD => palette::CONTROL,
                (false, true, _) => pressed,
                (false, false, true) => hovered,
                _ => rest,
            },
        ));
        let faded =
            if rest == palette::GOLD { palette::SECONDARY_TEXT } else { palette::DISABLED_TEXT };
        let mut inked = inked.iter_many_mut(children.iter_descendants(control)).matched();
        while let Some((ink, (text, icon))) = inked.fetch_next() {
            let text = text.map(|it| it.map_unchanged(|it| &mut it.0));
            if let Some(mut color) = text.or(icon.map(|it| it.map_unchanged(|it| &mut it.color))) {
                color.set_if_neq(if disabled { faded } else { ink.0 });
            }
        }
    }
}
