//! The HUD for five to eight players, who take both sides of the Board or two rows above it.

use bevy::prelude::*;
use set3d_session::PlayerSnapshot;

use super::{
    ChipSize, area, buttons, chip, clock, deck, deck_and_clock, seat, sides, toast::toast,
};
use crate::{table::Area, theme::prelude::*};

pub fn round_the_table(form: Form, players: &[PlayerSnapshot]) -> Widget {
    let (first, second) = players.split_at(players.len() / 2);
    let at_foot = |widget: Widget| widget.node(|node| node.margin.top = auto());
    match form {
        Form::Wide => {
            let seats = |players: &[PlayerSnapshot]| {
                column(players.iter().map(|it| seat(it, chip(it, ChipSize::Small))))
            };
            let middle = column([
                row([clock(24.0)]).centered().height(56.0),
                area(Area::Board),
                toast(16.0).height(48.0),
            ]);
            sides(
                seats(first).children([deck().height(112.0)]),
                middle,
                seats(second).children([buttons()]),
                184.0,
            )
        }
        Form::Short => {
            let seats = |players: &[PlayerSnapshot]| {
                column(
                    players.iter().map(|it| beside_pile(it).node(|node| node.max_height = px(72))),
                )
                .gap(4.0)
            };
            let middle = column([area(Area::Board), toast(13.0).height(32.0)]).gap(2.0);
            sides(
                seats(first).children([at_foot(deck_and_clock())]),
                middle,
                seats(second).children([at_foot(buttons())]),
                148.0,
            )
        }
        Form::Tall => {
            let seats = |players: &[PlayerSnapshot]| {
                let seats =
                    row(players.iter().map(|it| seat(it, chip(it, ChipSize::Tiny)))).gap(4.0);
                seats.node(|node| {
                    (node.height, node.min_height, node.max_height) =
                        (percent(11), px(68), px(110));
                    (node.align_items, node.flex_shrink) = (AlignItems::Stretch, 0.0);
                })
            };
            let bottom = row([deck_and_clock().grow(), buttons().width(176.0)]);
            column([
                seats(first),
                seats(second),
                area(Area::Board),
                toast(14.0).height(44.0),
                bottom,
            ])
            .gap(4.0)
            .padding(0.0, 4.0)
        }
    }
}

fn beside_pile(player: &PlayerSnapshot) -> Widget {
    row([chip(player, ChipSize::Tiny).width(82.0), area(Area::Pile(player.id))]).gap(4.0).grow()
}
