//! A small likeness of each cosmetic, so that a shelf can be looked over without trying each item.

use bevy::prelude::*;
use set3d_storage::data::{BackPattern, Catalogue, Cosmetic, CosmeticKind};

use crate::theme::{
    palette::{PAPER, hex},
    prelude::*,
};

pub fn swatch(item: &Cosmetic, catalogue: &Catalogue) -> Widget {
    let framed = |content: Vec<Widget>, ground: Color, frame: Color| {
        row(content)
            .gap(1.0)
            .centered()
            .width(54.0)
            .height(36.0)
            .with(Pickable::IGNORE)
            .fill(ground, 6.0)
            .border(frame)
            .node(|node| node.border = UiRect::all(px(3)))
    };
    match item.kind {
        CosmeticKind::TableSkin => {
            let table = catalogue.table(&item.id);
            framed(Vec::new(), hex(table.lit.0), hex(table.rim.0))
        }
        CosmeticKind::CardBack => {
            let back = catalogue.back(&item.id);
            framed(
                vec![icon(motif(back.pattern), 24.0, hex(back.line.0))],
                hex(back.ground.0),
                PAPER,
            )
        }
        CosmeticKind::SymbolPack => {
            let symbols = catalogue.symbols(&item.id).symbols;
            framed(
                symbols.map(|it| symbol(it.outline, 26.0, palette::DARK_TEXT)).into(),
                PAPER,
                PAPER,
            )
        }
    }
}

fn motif(pattern: BackPattern) -> Icon {
    Icon(match pattern {
        BackPattern::Lattice => "M2 7 L17 22 M7 2 L22 17 M2 17 L17 2 M7 22 L22 7",
        BackPattern::Waves => {
            "M1 6 Q6.5 1 12 6 T23 6 M1 12 Q6.5 7 12 12 T23 12 M1 18 Q6.5 13 12 18 T23 18"
        }
        BackPattern::Rays => {
            "M12 2 V8 M12 16 V22 M2 12 H8 M16 12 H22 M5 5 L9 9 M15 15 L19 19 M5 19 L9 15 M15 9 L19 5"
        }
        BackPattern::Scales => {
            "M2 5 A5 5 0 0 0 12 5 A5 5 0 0 0 22 5 M7 10 A5 5 0 0 0 17 10 M2 15 A5 5 0 0 0 12 15 A5 5 0 0 0 22 15"
        }
        BackPattern::Chevrons => "M3 3 L12 9 L21 3 M3 9 L12 15 L21 9 M3 15 L12 21 L21 15",
        BackPattern::Dots => {
            "M4 5 h1 v1 h-1 Z M19 5 h1 v1 h-1 Z M11.5 11.5 h1 v1 h-1 Z M4 18 h1 v1 h-1 Z M19 18 h1 v1 h-1 Z"
        }
        BackPattern::Plaid => "M7 2 V22 M17 2 V22 M2 7 H22 M2 17 H22",
    })
}
