//! Where things go on the table, and where the camera has to be to show them.
//!
//! Screens leave gaps in their interface, each marked with an [`Area`]. The table fits itself into
//! those gaps, so nothing on a screen can cover a card, whatever the window's shape.

use std::f32::consts::FRAC_PI_2;

use bevy::{platform::collections::HashMap, prelude::*};
use set3d_rules::{Board, Goal, PlayerId, Variant};
use set3d_session::Mode;
use set3d_storage::save::{CameraStyle, CardOrientation, CardSize, Settings};

use super::{
    TableSystems,
    card::CARD_SIZE,
    view::{View, above},
};
use crate::{frames::Frames, navigation::Screen, play::Snapshot, saving::Preferences};

/// How quickly the camera closes on where it should be.
const CAMERA_EASE: f32 = 11.0;

/// The most slots that a turned grid has. It is square then, and any more fit better as rows.
const TURNED_SLOTS: usize = Board::COLUMNS * Board::COLUMNS;

pub fn plugin(app: &mut App) {
    app.init_resource::<TableLayout>().add_systems(Update, frame_table.in_set(TableSystems::Frame));
    // So that the camera cuts to the next match, instead of gliding there during its deal.
    app.add_systems(OnExit(Screen::Match), |mut layout: ResMut<TableLayout>| layout.areas.clear());
}

/// Marks an empty UI node as the place for something on the table.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Area {
    Board,
    Deck,
    Pile(PlayerId),
    /// The main menu's three cards.
    Showcase,
}

/// The table as it is framed now.
#[derive(Resource, Clone, PartialEq)]
pub struct TableLayout {
    pub(super) view: View,
    /// Where the camera is going.
    pub(super) goal: View,
    grid: Grid,
    /// Each area's rectangle on screen, in logical pixels.
    areas: HashMap<Area, Rect>,
}

impl Default for TableLayout {
    fn default() -> Self {
        let view = View { viewport: Vec2::ONE, tilt: 0.0, focus: Vec2::ZERO, distance: 12.0 };
        Self {
            view,
            goal: view,
            grid: Grid::new(&default(), view.viewport, None),
            areas: default(),
        }
    }
}

impl TableLayout {
    /// Whether the camera has stopped.
    pub fn is_at_rest(&self) -> bool {
        self.view == self.goal
    }

    /// The piece of table that an area shows, once a screen has laid that area out.
    pub(super) fn spot(&self, area: Area) -> Option<Rect> {
        Some(self.view.table_under(*self.areas.get(&area)?))
    }

    /// The piece of table that the whole window shows.
    pub(super) fn visible(&self) -> Rect {
        self.view.table_inside(Rect::from_corners(Vec2::ZERO, self.view.viewport))
    }

    /// The rotation that gives a card the Board's orientation, landscape or portrait.
    pub(super) fn card_turn(&self) -> Quat {
        Quat::from_rotation_y(if self.grid.card.x > self.grid.card.y { 0.0 } else { FRAC_PI_2 })
    }

    /// Whether the Board's rows run down the screen.
    pub(super) fn is_grid_turned(&self) -> bool {
        self.grid.is_turned
    }

    /// Swaps a slot for its place in reading order on screen, or the other way round. Card keys go by that place.
    pub fn as_seen(&self, slot: usize) -> usize {
        match self.grid.is_turned && slot < TURNED_SLOTS {
            true => slot % Board::COLUMNS * Board::COLUMNS + slot / Board::COLUMNS,
            false => slot,
        }
    }

    /// The place that a card covers in a slot.
    pub(super) fn slot(&self, slot: usize) -> Rect {
        self.grid.slot(slot)
    }

    /// The place of the three small cards that stand for one of a Puzzle's Sets.
    pub(super) fn found_set(&self, set: usize) -> Rect {
        self.grid.found_set(set)
    }

    /// The slot under a pixel. The gaps between cards count to the nearest one.
    pub fn slot_at(&self, pixel: Vec2) -> Option<usize> {
        let point = self.view.to_table(pixel);
        (0..Board::MAX_SLOTS)
            .find(|&slot| self.slot(slot).inflate(self.grid.gap / 2.0).contains(point))
    }

    /// The pixels that a slot covers.
    pub fn slot_on_screen(&self, slot: usize) -> Rect {
        let place = self.slot(slot);
        let pixel = |x, y| self.to_screen(above(Vec2::new(x, y), 0.0));
        let Rect { min, max } = place;
        let middle = place.center();
        Rect::new(
            pixel(min.x, middle.y).x,
            pixel(middle.x, min.y).y,
            pixel(max.x, middle.y).x,
            pixel(middle.x, max.y).y,
        )
    }

    /// The pixel at which a point is drawn.
    pub fn to_screen(&self, point: Vec3) -> Vec2 {
        self.view.to_screen(point)
    }
}

/// The Board's slots on the table. The first is at the origin, so an Expansion moves no card.
#[derive(Clone, Copy, PartialEq)]
struct Grid {
    card: Vec2,
    gap: f32,
    /// The share of its area that the Board takes.
    fill: f32,
    variant: Variant,
    /// Whether its rows run down the screen.
    is_turned: bool,
}

impl Grid {
    fn new(settings: &Settings, viewport: Vec2, snapshot: Option<&Snapshot>) -> Self {
        let (variant, slots) = snapshot.map(|it| (it.variant, it.board.len())).unwrap_or_default();
        let portrait = match settings.card_orientation {
            // Six rows of upright cards would be narrower than a finger on a small phone.
            CardOrientation::Auto if slots > 5 * Board::COLUMNS && viewport.y < 700.0 => false,
            CardOrientation::Auto => viewport.x < viewport.y,
            orientation => orientation == CardOrientation::Portrait,
        };
        let (gap, fill) = match settings.card_size {
            CardSize::Small => (0.13, 0.82),
            CardSize::Medium => (0.13, 1.0),
            CardSize::Large => (0.08, 1.0),
        };
        Self {
            card: if portrait { CARD_SIZE.yx() } else { CARD_SIZE },
            gap,
            fill,
            variant,
            is_turned: false,
        }
    }

    /// This grid, turned if that makes a match's first twelve cards larger in a tall area.
    fn fitted(self, area: Rect, snapshot: &Snapshot) -> Self {
        // Lessons, a Puzzle and the chains are laid out in rows that their words refer to.
        let is_free = !matches!(snapshot.mode, Mode::Tutorial | Mode::Training)
            && self.variant.slots().len() == Board::MAX_SLOTS
            && self.variant.goal() == Goal::ClearTheDeck;
        let turned = Self { is_turned: true, ..self };
        let scale =
            |grid: Self| (area.size() / grid.bounds(3 * Board::COLUMNS).size()).min_element();
        let is_better = area.height() > area.width() && scale(turned) > scale(self);
        if is_free && is_better && snapshot.board.len() <= TURNED_SLOTS { turned } else { self }
    }

    fn slot(&self, slot: usize) -> Rect {
        let cell = Vec2::new((slot % Board::COLUMNS) as f32, (slot / Board::COLUMNS) as f32);
        let cell = if self.is_turned { cell.yx() } else { cell };
        Rect::from_center_size(cell * (self.card + self.gap), self.card)
    }

    /// The bounds of the rows that hold this many slots, over the columns that the variant uses.
    fn rows(&self, slots: usize) -> Rect {
        let rows = 0..slots.max(1).next_multiple_of(Board::COLUMNS);
        let in_use = rows.filter(|&slot| self.variant.slots().contains(&(slot as u8)));
        in_use.chain([slots.max(1) - 1]).fold(self.slot(0), |all, slot| all.union(self.slot(slot)))
    }

    /// The place of one of a Puzzle's Sets. They lie under the Board, in one row if it is wide or else two.
    fn found_set(&self, set: usize) -> Rect {
        let board = self.rows(self.variant.fixed_deal().unwrap_or(0));
        let across = if self.card.x > self.card.y { 6 } else { 3 };
        let gap = self.gap * 1.9;
        let width = (board.width() + gap) / across as f32 - gap;
        let size = Vec2::new(width, width / 3.16 * CARD_SIZE.x);
        let cell = Vec2::new((set % across) as f32, (set / across) as f32);
        let corner =
            Vec2::new(board.min.x, board.max.y + gap) + cell * (size + Vec2::new(gap, self.gap));
        Rect::from_corners(corner, corner + size)
    }

    /// What the camera has to show, with room for a selected card's outline.
    fn bounds(&self, slots: usize) -> Rect {
        let found = (0..self.variant.goal().sets_to_find()).map(|set| self.found_set(set));
        let bounds = found.fold(self.rows(slots), |all, it| all.union(it)).inflate(self.gap / 2.0);
        Rect::from_center_size(bounds.center(), bounds.size() / self.fill)
    }
}

fn frame_table(
    mut layout: ResMut<TableLayout>,
    mut camera: Single<&mut Transform, With<Camera3d>>,
    mut frames: ResMut<Frames>,
    areas: Query<(&Area, &ComputedNode, &UiGlobalTransform)>,
    window: Single<&Window>,
    snapshot: Option<Res<Snapshot>>,
    preferences: Res<Preferences>,
    time: Res<Time>,
) {
    let viewport = window.size();
    if viewport.min_element() < 1.0 {
        return;
    }
    let scale = window.scale_factor();
    let areas: HashMap<_, _> = areas
        .iter()
        .filter(|(_, node, _)| !node.is_empty())
        .map(|(&area, node, at)| {
            (area, Rect::from_center_size(at.translation / scale, node.size() / scale))
        })
        .collect();
    let mut grid = Grid::new(&preferences, viewport, snapshot.as_deref());
    let tilt = match preferences.camera_style {
        CameraStyle::TopDown => 0.25,
        CameraStyle::Angled => 0.66,
    };
    let mut goal = View { viewport, tilt, ..layout.goal };
    if let (Some(&area), Some(snapshot)) = (areas.get(&Area::Board), snapshot) {
        grid = grid.fitted(area, &snapshot);
        goal = goal.framing(grid.bounds(snapshot.board.len()), area);
    }

    let reframed = viewport != layout.view.viewport || !layout.areas.contains_key(&Area::Board);
    let share = if reframed || preferences.reduced_motion {
        1.0
    } else {
        1.0 - (-CAMERA_EASE * time.delta_secs()).exp()
    };
    let view = eased(layout.view, goal, share);
    if layout.set_if_neq(TableLayout { view, goal, grid, areas }) {
        **camera = view.camera();
        frames.follow_up();
    }
}

fn eased(from: View, to: View, share: f32) -> View {
    let view = View {
        viewport: to.viewport,
        tilt: from.tilt.lerp(to.tilt, share),
        focus: from.focus.lerp(to.focus, share),
        distance: from.distance.lerp(to.distance, share),
    };
    if view.camera().translation.distance(to.camera().translation) < 0.01 { to } else { view }
}
