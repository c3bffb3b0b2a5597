//! Pages: the interface of one state, built when it is entered and again when the window turns.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    binding::{self, Words},
    form::{Canvas, Form},
    palette,
    role::Role,
    scroll::scrolling,
    text::{Style, text},
    widget::{GAP, Widget, column, row},
};
use crate::frames::{AppSystems, Frames};

pub fn plugin(app: &mut App) {
    app.configure_sets(Update, BuildPages.before(binding::refresh).in_set(AppSystems::Refresh));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct BuildPages;

/// The root of a page, and the form it was built for. The page with the highest `GlobalZIndex` has
/// the focus.
#[derive(Component)]
struct Page(Form);

/// Finds the page that has the focus.
#[derive(SystemParam)]
pub struct TopPage<'w, 's> {
    pages: Query<'w, 's, (Entity, &'static GlobalZIndex), With<Page>>,
    children: Query<'w, 's, &'static Children>,
}

impl TopPage<'_, '_> {
    /// Its nodes, in reading order.
    pub fn nodes(&self) -> impl Iterator<Item = Entity> {
        let top = self.pages.iter().max_by_key(|(_, z)| z.0);
        top.into_iter().flat_map(|(page, _)| self.below(page))
    }

    /// The nodes inside a node, in reading order.
    pub fn below(&self, node: Entity) -> impl Iterator<Item = Entity> {
        self.children.iter_descendants_depth_first(node)
    }
}

/// Registers pages with an app.
pub trait AddPage {
    /// Shows what the system `build` returns for as long as `state` lasts.
    fn add_page<S: States, M>(
        &mut self,
        state: S,
        build: impl IntoSystem<(), Widget, M> + 'static,
    ) -> &mut Self;
}

impl AddPage for App {
    fn add_page<S: States, M>(
        &mut self,
        state: S,
        build: impl IntoSystem<(), Widget, M> + 'static,
    ) -> &mut Self {
        let (condition, build) = (in_state(state.clone()), self.register_system(build));
        let keep_built = move |world: &mut World, mut root: Local<Option<Entity>>| -> Result {
            let form = *world.resource::<Form>();
            if let Some(old) = root.and_then(|it| world.get_entity_mut(it).ok()) {
                if old.get::<Page>().is_some_and(|page| page.0 == form) {
                    return Ok(());
                }
                old.despawn();
            }
            let marks = (Name::new(format!("{state:?}")), Page(form), DespawnOnExit(state.clone()));
            *root = Some(world.run_system(build)?.with(marks).spawn(world));
            world.resource_mut::<Frames>().follow_up();
            Ok(())
        };
        self.add_systems(Update, keep_built.run_if(condition).in_set(BuildPages))
    }
}

/// Makes `content` fill the window, inside its margins and clear of any notch.
pub fn screen(content: Widget) -> Widget {
    let content = content.with(GlobalZIndex(0)).node(|node| {
        node.position_type = PositionType::Absolute;
        (node.width, node.height) = (percent(100), percent(100));
    });
    content.bind_node(|world, node| {
        let BorderRect { min_inset: min, max_inset: max } = world.resource::<Canvas>().margins;
        node.padding = UiRect::new(px(min.x), px(max.x), px(min.y), px(max.y));
    })
}

/// Puts `content` on a translucent panel.
pub fn panel(content: Widget) -> Widget {
    content.fill(palette::PANEL, GAP * 2.0).border(palette::BORDER)
}

/// A [`screen`] that lies over the HUD and takes its input.
pub fn over_all(content: Widget) -> Widget {
    screen(content).with(GlobalZIndex(1))
}

/// A [`sheet`] in the middle of the window.
pub fn dialog(
    form: Form,
    title: impl Into<Words>,
    width: f32,
    body: impl IntoIterator<Item = Widget>,
    buttons: impl IntoIterator<Item = Widget>,
) -> Widget {
    over_all(column([sheet(form, title, body, buttons).at_most_wide(width, 1.0)]).centered())
}

/// A title, a body that scrolls if it has to, and a row of buttons that stays in sight.
pub fn sheet(
    form: Form,
    title: impl Into<Words>,
    body: impl IntoIterator<Item = Widget>,
    buttons: impl IntoIterator<Item = Widget>,
) -> Widget {
    let (padding, heading) = match form {
        Form::Wide => (GAP * 3.0, Style::HEADING),
        Form::Tall => (GAP * 2.0, Style::HEADING),
        Form::Short => (GAP * 1.5, Style::HEADING.size(18.0)),
    };
    let buttons: Vec<_> = buttons.into_iter().map(|it| it.grow().padding(GAP, 0.0)).collect();
    let buttons = (!buttons.is_empty()).then(|| row(buttons).node(|node| node.flex_shrink = 0.0));
    let title = text(title, heading.centered()).with(Role::Heading);
    column([title.node(|node| node.flex_shrink = 0.0), scrolling(body)])
        .children(buttons)
        .gap(padding - GAP)
        .padding(padding, padding)
        .fill(palette::DIALOG, GAP * 3.0)
        .border(palette::BORDER)
        .node(|node| node.max_height = percent(100))
        .rising()
}

impl Widget {
    /// This wide, or this share of the room between the window's margins if that is less. With
    /// `max_width` instead, the layout would work out its height from text wrapped at the wrong width.
    pub fn at_most_wide(self, width: f32, share: f32) -> Self {
        self.bind_node(move |world, node| {
            node.width = px(width.min(world.resource::<Canvas>().width * share).floor());
        })
    }
}

/// A titled group of rows.
pub fn section(title: impl Into<Words>, rows: impl IntoIterator<Item = Widget>) -> Widget {
    column([text(title, Style::OVERLINE)]).children(rows).gap(6.0)
}

/// Groups in columns where there is room, and one under another where there is not.
pub fn side_by_side(groups: impl IntoIterator<Item = Widget>) -> Widget {
    let groups =
        groups.into_iter().map(|group| group.grow().node(|node| node.flex_basis = px(340)));
    row(groups)
        .gap(GAP * 2.0)
        .node(|node| (node.flex_wrap, node.align_items) = (FlexWrap::Wrap, AlignItems::Start))
}

/// A number over its caption.
pub fn figure(value: impl Into<Words>, caption: impl Into<Words>) -> Widget {
    let caption = text(caption, Style::CAPTION.size(12.0).centered());
    column([text(value, Style::FIGURE.size(18.0)), caption])
        .gap(2.0)
        .padding(4.0, GAP)
        .node(|node| node.align_self = AlignSelf::Start)
        .centered()
        .grow()
}
