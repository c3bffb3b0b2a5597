//! Players' pictures. Each is a few rounded boxes, so it is sharp at any size and needs no file.

use bevy::prelude::*;
use set3d_rules::PlayerId;

use super::{
    binding::Words,
    palette::{self, hex},
    text::{Style, text},
    widget::{Widget, row},
};

/// A rounded box on a canvas 100 wide with its origin in the middle: the centre's x and y, the
/// width and height, the corner radius, the turn in degrees, and the colour. One that is off the
/// middle has a mirror image too.
struct Blob(i8, i8, u8, u8, u8, i8, u32);

const DARK: u32 = 0x24211F;
const WHITE: u32 = 0xFFFDF7;
const PINK: u32 = 0xF2909B;

/// Each picture's id, the key of its name, and its shapes from the back. The first is an initial.
const PICTURES: [(&str, &str, &[Blob]); 9] = [
    ("default", "avatar.default", &[]),
    (
        "fox",
        "avatar.fox",
        &[
            Blob(20, -17, 22, 24, 3, 18, 0xC4501B),
            Blob(0, 4, 66, 54, 27, 0, 0xEA7326),
            Blob(13, 16, 32, 22, 11, -22, WHITE),
            Blob(14, 0, 7, 7, 4, 0, DARK),
            Blob(0, 16, 11, 8, 4, 0, DARK),
        ],
    ),
    (
        "owl",
        "avatar.owl",
        &[
            Blob(21, -19, 20, 20, 3, 8, 0x6E4A30),
            Blob(0, 3, 64, 62, 29, 0, 0x8C6140),
            Blob(14, -2, 27, 27, 14, 0, WHITE),
            Blob(13, -2, 12, 12, 6, 0, DARK),
            Blob(0, 13, 10, 10, 2, 45, 0xF5B83D),
        ],
    ),
    (
        "cat",
        "avatar.cat",
        &[
            Blob(19, -16, 24, 24, 3, 12, 0x454B57),
            Blob(0, 5, 66, 54, 27, 0, 0x565E6D),
            Blob(14, 1, 13, 13, 7, 0, 0xD9F27A),
            Blob(14, 1, 4, 11, 2, 0, DARK),
            Blob(0, 14, 9, 6, 3, 0, PINK),
            Blob(24, 16, 18, 2, 1, 8, WHITE),
        ],
    ),
    (
        "bear",
        "avatar.bear",
        &[
            Blob(23, -22, 22, 22, 11, 0, 0x6B4428),
            Blob(0, 3, 66, 60, 30, 0, 0x8A5A35),
            Blob(0, 15, 28, 22, 11, 0, 0xEBCFA6),
            Blob(14, -3, 7, 7, 4, 0, DARK),
            Blob(0, 11, 12, 8, 4, 0, DARK),
        ],
    ),
    (
        "panda",
        "avatar.panda",
        &[
            Blob(23, -22, 22, 22, 11, 0, DARK),
            Blob(0, 3, 68, 60, 30, 0, WHITE),
            Blob(15, 0, 16, 21, 8, -25, DARK),
            Blob(14, -1, 6, 6, 3, 0, WHITE),
            Blob(0, 16, 11, 8, 4, 0, DARK),
        ],
    ),
    (
        "frog",
        "avatar.frog",
        &[
            Blob(18, -16, 28, 28, 14, 0, 0x3E9C4B),
            Blob(0, 7, 72, 46, 23, 0, 0x3E9C4B),
            Blob(18, -17, 17, 17, 9, 0, WHITE),
            Blob(17, -17, 8, 8, 4, 0, DARK),
            Blob(0, 11, 34, 12, 6, 0, 0x1E5226),
            Blob(0, 7, 40, 12, 6, 0, 0x3E9C4B),
        ],
    ),
    (
        "rabbit",
        "avatar.rabbit",
        &[
            Blob(13, -22, 17, 42, 9, 10, WHITE),
            Blob(13, -22, 7, 28, 4, 10, PINK),
            Blob(0, 14, 56, 48, 24, 0, WHITE),
            Blob(12, 10, 7, 7, 4, 0, DARK),
            Blob(0, 20, 9, 6, 3, 0, PINK),
        ],
    ),
    (
        "penguin",
        "avatar.penguin",
        &[
            Blob(0, 1, 68, 68, 34, 0, 0x26324A),
            Blob(11, 6, 30, 42, 15, 0, WHITE),
            Blob(12, 0, 7, 7, 4, 0, DARK),
            Blob(0, 12, 16, 10, 5, 0, 0xF59A2E),
        ],
    ),
];

/// Every picture's id, and the key of its name.
pub fn avatars() -> impl Iterator<Item = (&'static str, &'static str)> {
    PICTURES.iter().map(|&(id, key, _)| (id, key))
}

/// A picture on a disc. An id that has no picture shows the name's initial.
pub fn avatar(id: &str, name: &str, color: Color, size: f32) -> Widget {
    let blobs =
        PICTURES.iter().find(|picture| picture.0 == id).map_or(&[][..], |picture| picture.2);
    let initial: String = name.chars().take(1).flat_map(char::to_uppercase).collect();
    let initial =
        blobs.is_empty().then(|| text(Words::verbatim(initial), Style::ON_LIGHT.size(size * 0.45)));
    let sides = |blob: &'static Blob| {
        [1.0, -1.0].into_iter().take(if blob.0 == 0 { 1 } else { 2 }).map(move |side| (blob, side))
    };
    let shapes = blobs.iter().flat_map(sides).map(|(blob, side)| shape(blob, side, size / 100.0));
    row(initial)
        .children(shapes)
        .centered()
        .width(size)
        .height(size)
        .fill(color, size / 2.0)
        .with(Pickable::IGNORE)
}

/// A picture in a seat's colour, marked with the seat's number.
pub fn seat_avatar(id: &str, name: &str, seat: PlayerId, size: f32) -> Widget {
    let number =
        text(Words::verbatim(seat.0 + 1), Style::LABEL.size(12.0).color(palette::player(seat)));
    let mark =
        row([number]).centered().width(15.0).height(15.0).fill(palette::DIALOG, 8.0).node(|node| {
            (node.position_type, node.right, node.bottom) =
                (PositionType::Absolute, px(if size < 28.0 { -10 } else { -4 }), px(-3))
        });
    avatar(id, name, palette::player(seat), size).children([mark.with(Pickable::IGNORE)])
}

fn shape(&Blob(x, y, width, height, radius, turn, color): &Blob, side: f32, scale: f32) -> Widget {
    // Layout snaps to whole pixels, which would distort a small face. A transform does not.
    let transform = UiTransform {
        translation: Val2::px(f32::from(x) * side * scale, f32::from(y) * scale),
        rotation: Rot2::degrees(f32::from(turn) * side),
        scale: Vec2::splat(scale / scale.ceil()),
    };
    let units = |it: u8| f32::from(it) * scale.ceil();
    Widget::new(Node { position_type: PositionType::Absolute, ..default() })
        .width(units(width))
        .height(units(height))
        .fill(hex(color), units(radius))
        .with((transform, Pickable::IGNORE))
}
