//! Keeps the platform's [`Mirror`](crate::platform::Mirror) in step with the screen, and does what
//! the player asks through it.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    input_focus::{FocusCause, InputFocus, InputFocusVisible},
    platform::collections::HashSet,
    prelude::*,
    text::EditableText,
    ui::{CalculatedClip, InteractionDisabled},
    ui_widgets::{Activate, Button, ScrollIntoView},
};

use crate::{
    frames::{AppSystems, Frames},
    navigation::{GoBack, Navigation, Screen},
    online::{Connection, Servers},
    platform::{Element, ElementKind, MirrorRequest, MirroredScreen, Platform},
    saving::Progress,
    theme::{
        TopPage,
        prelude::{Focusable, Role},
        replace_text, visible_part,
    },
};

pub fn plugin(app: &mut App) {
    if app.world().non_send::<Platform>().mirror.is_some() {
        app.add_systems(Update, follow_requests.in_set(AppSystems::Input));
        app.add_systems(Last, show_screen.run_if(not(in_state(Screen::Loading))));
    }
}

fn id_of(node: Entity) -> String {
    format!("{:x}", node.to_bits())
}

/// A request for an element that has left the topmost page meanwhile is dropped.
fn follow_requests(
    platform: NonSend<Platform>,
    mut commands: Commands,
    mut frames: ResMut<Frames>,
    (mut focus, mut focus_visible): (ResMut<InputFocus>, ResMut<InputFocusVisible>),
    (page, stops): (TopPage, Query<(), With<Focusable>>),
) {
    let find = |id: &str| page.nodes().find(|&node| id_of(node) == id);
    for request in platform.mirror.iter().flat_map(|mirror| mirror.take_requests()) {
        frames.follow_up();
        match request {
            MirrorRequest::Back => commands.trigger(GoBack),
            MirrorRequest::Activate { id } if let Some(entity) = find(&id) => {
                // While the focus is hidden, a card takes a first press only as a wish to see it.
                focus_visible.0 = true;
                commands.trigger(Activate { entity });
            }
            MirrorRequest::Focus { id } if let Some(entity) = find(&id) => {
                if stops.contains(entity) {
                    focus.set(entity, FocusCause::Navigated);
                }
                commands.trigger(ScrollIntoView { entity });
            }
            MirrorRequest::Edit { id, text } if let Some(field) = find(&id) => {
                commands.run_system_cached_with(replace_text, (field, text));
            }
            _ => {}
        }
    }
}

#[derive(QueryData)]
struct UiNode {
    computed: &'static ComputedNode,
    place: &'static UiGlobalTransform,
    visibility: &'static InheritedVisibility,
    clip: Option<&'static CalculatedClip>,
    label: Option<&'static AccessibleLabel>,
    text: Option<&'static Text>,
    field: Option<&'static EditableText>,
    role: Option<&'static Role>,
    is_button: Has<Button>,
    is_disabled: Has<InteractionDisabled>,
}

impl UiNodeItem<'_, '_> {
    fn kind(&self) -> ElementKind {
        match (self.role, self.field) {
            (role, Some(field)) => ElementKind::Field {
                text: field.value().to_string(),
                max_chars: field.max_characters.unwrap_or_default(),
                is_prose: role == Some(&Role::ProseField),
            },
            (Some(Role::Heading), _) => ElementKind::Heading,
            (Some(Role::Status), _) => ElementKind::Status,
            (Some(&Role::Switch(is_on)), _) => ElementKind::Switch { is_on },
            (Some(&Role::Slider(percent)), _) => ElementKind::Slider { percent },
            _ if self.is_button => ElementKind::Button,
            _ if self.label.is_some() => ElementKind::Note,
            _ => ElementKind::Text,
        }
    }

    fn area(&self, scale_factor: f32) -> [i32; 4] {
        let whole = Rect::from_center_size(self.place.translation, self.computed.size());
        let seen = visible_part(whole, self.clip);
        let [corner, size] = [seen.min, seen.size()].map(|it| (it / scale_factor).round());
        [corner.x, corner.y, size.x, size.y].map(|it| it as i32)
    }
}

/// Reads the topmost page as a document.
#[derive(SystemParam)]
struct PageReader<'w, 's> {
    page: TopPage<'w, 's>,
    nodes: Query<'w, 's, UiNode>,
    focus: Res<'w, InputFocus>,
    window: Single<'w, 's, &'static Window>,
}

impl PageReader<'_, '_> {
    fn shown(&self, entity: Entity) -> Option<UiNodeItem<'_, '_>> {
        self.nodes.get(entity).ok().filter(|it| !it.computed.is_empty() && it.visibility.get())
    }

    /// A labelled node is one element, which takes in the texts inside it.
    fn elements(&self) -> Vec<Element> {
        let (mut elements, mut taken_in) = (Vec::new(), HashSet::new());
        for (entity, node) in self.page.nodes().filter_map(|it| Some((it, self.shown(it)?))) {
            let name = match (node.label, node.text) {
                (Some(label), _) => &label.0,
                (None, Some(text)) if !taken_in.contains(&entity) && !text.is_empty() => &text.0,
                _ => continue,
            };
            let inside = self.page.below(entity).inspect(|&it| _ = taken_in.insert(it));
            let unsaid = inside
                .filter_map(|it| Some(self.shown(it)?.text?.as_str()))
                .filter(|&words| words.contains(char::is_alphanumeric) && !name.contains(words));
            elements.push(Element {
                id: id_of(entity),
                kind: node.kind(),
                name: name.clone(),
                description: Vec::from_iter(unsaid).join(". "),
                area: node.area(self.window.scale_factor()),
                is_enabled: !node.is_disabled,
                is_focused: self.focus.get() == Some(entity),
            });
        }
        elements
    }
}

fn show_screen(
    mut last: Local<MirroredScreen>,
    (reader, platform): (PageReader, NonSend<Platform>),
    (navigation, progress): (Res<Navigation>, Res<Progress>),
    (servers, connection): (Res<Servers>, Option<Res<Connection>>),
) {
    let screen = MirroredScreen {
        elements: reader.elements(),
        back_steps: navigation.depth(),
        room_link: connection.and_then(|it| servers.room_link(&it)),
        has_name: progress.chosen_name().is_some(),
    };
    if *last != screen {
        platform.mirror.iter().for_each(|mirror| mirror.show(&screen));
        *last = screen;
    }
}
