//! How a card is drawn: five small meshes, each sharing one material with every other card's.
//!
//! What differs from card to card travels in each mesh's `MeshTag`, so a table is a handful of
//! draw calls and no material changes during a match.

mod material;
mod meshes;
mod symbols;

use bevy::{camera::visibility::NoFrustumCulling, mesh::MeshTag, prelude::*};
use set3d_rules::{Card, PlayerId};

use super::{TableSystems, flight::RestPose};
use crate::{play::Snapshot, theme::palette};
pub use material::{CardMaterial, shader_color};
pub use meshes::{MeshBuilder, rounded_outline};

/// A card's length and width. Its width is the table's unit. `card.wesl` has the same figures.
pub const CARD_SIZE: Vec2 = Vec2::new(1.5, 1.0);
pub const CARD_THICKNESS: f32 = 0.05;

pub fn plugin(app: &mut App) {
    app.add_plugins(material::plugin).init_resource::<CardKit>().add_observer(warm_up);
    app.add_systems(Update, show_looks.in_set(TableSystems::Draw));
}

/// The card that an entity shows.
#[derive(Component)]
#[require(RestPose)]
pub struct CardView(pub Card);

/// One of a card's meshes.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CardPart {
    /// The opaque middle of the front.
    Face,
    /// The opaque middle of the back.
    Back,
    /// The border and the side, blended so that the outline is smooth without multisampling.
    Edge,
    /// The soft shadow under it.
    Shadow,
    /// The outline that picks it out.
    Halo,
}

impl CardPart {
    const ALL: [Self; 5] = [Self::Face, Self::Back, Self::Edge, Self::Shadow, Self::Halo];
}

/// The state of a card's appearance. A new card is unseen until something places it.
#[derive(Component, Clone, Copy, Default, PartialEq)]
pub struct CardLook {
    pub opacity: f32,
    pub halo: Option<Halo>,
    /// Whether the keyboard's or gamepad's focus is on it.
    pub focused: bool,
    /// Whether it recedes so that other cards stand out.
    pub dimmed: bool,
    /// Whether it lies on other cards, so that its shadow falls on them instead of the felt.
    pub stacked: bool,
    /// If set, only this part is drawn, such as the edge of a card that others cover.
    pub only: Option<CardPart>,
}

/// An outline round a card.
#[derive(Clone, Copy, PartialEq)]
pub struct Halo {
    color: Color,
    line: Line,
}

/// The shape of an outline, which tells what it means without its colour. `card.wesl` has these numbers.
#[derive(Clone, Copy, PartialEq)]
enum Line {
    Solid = 0,
    Dashed = 1,
    Corners = 2,
}

impl Halo {
    pub fn solid(color: Color) -> Self {
        Self { color, line: Line::Solid }
    }

    pub fn dashed(color: Color) -> Self {
        Self { color, line: Line::Dashed }
    }

    /// The outline of a player's cards. A selection is solid gold, so a rival's has only corners.
    pub fn of_player(player: PlayerId, snapshot: &Snapshot) -> Self {
        match snapshot.is_here(player) && !snapshot.is_shared() {
            true => Self::solid(palette::player(snapshot.seat(player))),
            false => Self { color: palette::player(snapshot.seat(player)), line: Line::Corners },
        }
    }
}

/// The mesh and material of each [`CardPart`].
#[derive(Resource)]
pub struct CardKit([(CardPart, Handle<Mesh>, Handle<CardMaterial>); 5]);

impl FromWorld for CardKit {
    fn from_world(world: &mut World) -> Self {
        Self(CardPart::ALL.map(|part| {
            (part, world.add_asset(meshes::of(part)), world.add_asset(CardMaterial::new(part)))
        }))
    }
}

impl CardKit {
    pub fn card(&self, card: Card) -> impl Bundle {
        (self.blank(), CardView(card))
    }

    /// A card whose face is never seen.
    pub fn blank(&self) -> impl Bundle {
        let parts = self.0.clone().map(|(part, mesh, material)| {
            (
                part,
                Mesh3d(mesh),
                MeshMaterial3d(material),
                MeshTag::new(0),
                Visibility::Hidden,
                NoFrustumCulling,
            )
        });
        let parts = Children::spawn(SpawnIter(parts.into_iter()));
        (Name::new("Card"), CardLook::default(), Transform::default(), Visibility::default(), parts)
    }
}

/// Draws every part of a card, too small to see, so that its shaders compile before they are needed.
#[derive(Component)]
pub struct CardWarmUp;

fn warm_up(added: On<Add<CardWarmUp>>, kit: Res<CardKit>, mut commands: Commands) {
    let look = CardLook { opacity: 1.0, halo: Some(Halo::solid(Color::WHITE)), ..default() };
    let speck = RestPose(Transform::from_xyz(0.0, 0.1, 0.0).with_scale(Vec3::splat(0.004)));
    commands.entity(added.entity).insert(kit.card(Card::ALL[0])).insert((look, speck));
}

/// Packs a look for the shader: a byte of opacity, and three that depend on the part.
fn tag(part: CardPart, look: &CardLook, card: Option<Card>) -> Option<u32> {
    let (opacity, dimmed) = ((look.opacity * 255.0) as u8, look.dimmed.into());
    let bytes = match part {
        _ if opacity == 0 || look.only.is_some_and(|only| only != part) => return None,
        CardPart::Face => [opacity, card?.index() as u8, 0, dimmed],
        CardPart::Back | CardPart::Edge => [opacity, 0, 0, dimmed],
        CardPart::Shadow => [opacity, look.stacked.into(), 0, 0],
        CardPart::Halo => {
            // Black stands for no outline, round a card that has only the focus ring.
            let Halo { color, line } =
                look.halo.or(look.focused.then_some(Halo::solid(Color::BLACK)))?;
            let [red, green, blue, _] =
                (shader_color(color) * 255.0).to_array().map(|it| it.round() as u8);
            [opacity & !7 | line as u8 | u8::from(look.focused) << 2, red, green, blue]
        }
    };
    Some(u32::from_le_bytes(bytes))
}

fn show_looks(
    cards: Query<(&CardLook, Option<&CardView>, &Children), Changed<CardLook>>,
    mut parts: Query<(&CardPart, &mut MeshTag, &mut Visibility)>,
) {
    for (look, view, children) in &cards {
        let mut parts = parts.iter_many_mut(children).matched();
        while let Some((&part, mut mesh_tag, mut visibility)) = parts.fetch_next() {
            let tag = tag(part, look, view.map(|view| view.0));
            visibility.set_if_neq(if tag.is_some() {
                Visibility::Inherited
            } else {
                Visibility::Hidden
            });
            mesh_tag.set_if_neq(MeshTag::new(tag.unwrap_or(0)));
        }
    }
}
