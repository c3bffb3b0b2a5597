//! Ties a widget's words and looks to the state of the game, so that screens need no update systems.
//!
//! Every binding is read once a frame. That is cheap, because frames are drawn only on demand.

use std::sync::Arc;

use bevy::{ecs::component::Mutable, prelude::*, ui::InteractionDisabled};
pub use set3d_storage::data::LocalizationService;

use super::widget::{Widget, column};
use crate::{
    data::Data,
    frames::{AppSystems, Frames},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, refresh.in_set(AppSystems::Refresh));
}

/// Text for the player, worked out afresh whenever it is shown. A `&str` converts as a key.
#[derive(Clone)]
pub struct Words(Arc<dyn Fn(&World, &LocalizationService) -> String + Send + Sync>);

impl Words {
    pub fn new(
        words: impl Fn(&World, &LocalizationService) -> String + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(words))
    }

    /// Text that is not translated, such as a name or a number.
    pub fn verbatim(text: impl ToString) -> Self {
        let text = text.to_string();
        Self::new(move |_, _| text.clone())
    }

    /// "Music: 80%", or the name alone while there is no value.
    pub fn pair(name: Self, value: Self) -> Self {
        Self::new(move |world, strings| match (name.read(world), value.read(world)) {
            (name, value) if value.is_empty() => name,
            (name, value) => {
                strings.format("ui.named_value", &[("name", &name), ("value", &value)])
            }
        })
    }

    /// Names and values as one passage for a screen reader.
    pub fn list(pairs: Vec<(Self, Self)>) -> Self {
        let pairs: Vec<_> =
            pairs.into_iter().map(|(name, value)| Self::pair(name, value)).collect();
        Self::new(move |world, _| Vec::from_iter(pairs.iter().map(|it| it.read(world))).join(". "))
    }

    pub fn read(&self, world: &World) -> String {
        self.0(world, &world.resource::<Data>().strings)
    }
}

impl From<&'static str> for Words {
    fn from(key: &'static str) -> Self {
        Self::new(move |_, strings| strings.get(key).to_owned())
    }
}

type Binding = Arc<dyn Fn(&mut World, Entity) + Send + Sync>;

#[derive(Component, Default)]
pub(super) struct Bindings(Vec<Binding>);

impl Widget {
    pub(super) fn on_refresh(
        self,
        binding: impl Fn(&mut World, Entity) + Send + Sync + 'static,
    ) -> Self {
        self.then(|entity| {
            entity.entry::<Bindings>().or_default().get_mut().0.push(Arc::new(binding))
        })
    }

    /// Keeps a component equal to `value`.
    pub fn bind<C>(self, value: impl Fn(&World) -> C + Send + Sync + 'static) -> Self
    where
        C: Component<Mutability = Mutable> + PartialEq,
    {
        self.on_refresh(move |world, entity| {
            let value = value(world);
            match world.get_mut::<C>(entity) {
                Some(mut component) => _ = component.set_if_neq(value),
                None => _ = world.entity_mut(entity).insert(value),
            }
        })
    }

    /// Keeps part of the layout up to date.
    pub fn bind_node(self, change: impl Fn(&World, &mut Node) + Send + Sync + 'static) -> Self {
        self.on_refresh(move |world, entity| {
            let Some(mut node) = world.get::<Node>(entity).cloned() else { return };
            change(world, &mut node);
            world.get_mut::<Node>(entity).map(|mut old| old.set_if_neq(node));
        })
    }

    /// Takes the widget out of the layout unless `shown`.
    pub fn shown_if(self, shown: impl Fn(&World) -> bool + Send + Sync + 'static) -> Self {
        self.bind_node(move |world, node| {
            node.display = if shown(world) { Display::Flex } else { Display::None }
        })
    }

    /// Greys a control out unless `enabled`.
    pub fn enabled_if(self, enabled: impl Fn(&World) -> bool + Send + Sync + 'static) -> Self {
        self.marked_if(InteractionDisabled, move |world| !enabled(world))
    }

    /// Gives the widget a marker component for as long as `marked` holds.
    pub fn marked_if<M: Component + Clone>(
        self,
        marker: M,
        marked: impl Fn(&World) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.on_refresh(move |world, entity| {
            let marked = marked(world);
            let mut entity = world.entity_mut(entity);
            match (marked, entity.contains::<M>()) {
                (true, false) => _ = entity.insert(marker.clone()),
                (false, true) => _ = entity.remove::<M>(),
                _ => {}
            }
        })
    }

    /// Names the widget for screen readers.
    pub fn labelled(self, words: impl Into<Words>) -> Self {
        let words = words.into();
        self.on_refresh(move |world, entity| {
            let label = words.read(world);
            if world.get::<AccessibleLabel>(entity).is_none_or(|old| old.0 != label) {
                world.entity_mut(entity).insert(AccessibleLabel(label));
            }
        })
    }
}

/// A part of a page that is built again whenever `key` changes, such as a list that a server sends.
pub fn rebuilt_on<K: PartialEq + Send + Sync + 'static>(
    key: impl Fn(&World) -> K + Send + Sync + 'static,
    build: impl Fn(&World) -> Widget + Send + Sync + 'static,
) -> Widget {
    #[derive(Component)]
    struct BuiltFor<K: Send + Sync + 'static>(K);

    column([]).on_refresh(move |world, entity| {
        let key = key(world);
        if world.get::<BuiltFor<K>>(entity).is_none_or(|built| built.0 != key) {
            let content = build(world).spawn(world);
            world.entity_mut(entity).insert(BuiltFor(key)).despawn_children().add_child(content);
            let below: Vec<_> =
                world.query::<&Children>().query(world).iter_descendants(entity).collect();
            below.into_iter().for_each(|part| refresh_one(world, part));
            world.resource_mut::<Frames>().follow_up();
        }
    })
}

pub(super) fn refresh(world: &mut World, bound: &mut QueryState<Entity, With<Bindings>>) {
    Vec::from_iter(bound.iter(world)).into_iter().for_each(|entity| refresh_one(world, entity));
}

/// The entity may have gone, with the part of the page that it was in.
fn refresh_one(world: &mut World, entity: Entity) {
    let bindings = world.get::<Bindings>(entity).map(|it| it.0.clone());
    bindings.iter().flatten().for_each(|binding| binding(world, entity));
}
