//! The HUD of Pass & Play: a zone for each player, which faces them.

use bevy::{prelude::*, ui_widgets::ActivateOnPress};
use set3d_rules::{ClaimKind, PlayerId};
use set3d_session::{Claiming, GameCommand, Mode, PlayerSnapshot};

use super::{area, buttons, deck_and_clock, hides_scores, sides, toast::toast};
use crate::{
    input::zone_key,
    platform::DeviceTraits,
    play::{PlayerInput, Snapshot},
    saving::Preferences,
    screens::wording,
    table::Area,
    theme::prelude::*,
};

#[derive(Clone, Copy, PartialEq)]
enum Edge {
    Near,
    Far,
    Left,
    Right,
}

/// The Board in the middle, with each player's zone and pile along their edge.
pub fn round_the_table(form: Form, players: &[PlayerSnapshot]) -> Widget {
    use Edge::*;
    // A phone on its side has no height to spare.
    let (edges, depth) = match form {
        Form::Short => ([Left, Right, Near, Far], 48.0),
        Form::Tall | Form::Wide => ([Near, Far, Left, Right], 64.0),
    };
    let player_at =
        |edge| edges.iter().position(|&it| it == edge).and_then(|seat| players.get(seat));
    let pile = |player: &PlayerSnapshot, most: f32| {
        area(Area::Pile(player.id))
            .node(|node| (node.max_width, node.max_height) = (px(most), px(most)))
    };

    // A tall window has height to spare and no width, so there a pile is not beside its zone.
    let end = |edge| {
        player_at(edge).map(|player| match form {
            Form::Tall => row([zone(player, edge)]).grow().node(|node| node.min_height = vh(9)),
            _ => {
                let zone = zone(player, edge)
                    .node(|node| (node.flex_grow, node.max_width) = (3.5, px(480)));
                let balance = Widget::default().grow().node(|node| node.max_width = px(180));
                row([balance, zone, pile(player, 180.0)]).centered().height(depth).grow()
            }
        })
    };
    let side = |edge| {
        player_at(edge).map(|player| {
            let zone =
                zone(player, edge).node(|node| (node.flex_grow, node.max_height) = (2.4, px(340)));
            let depth = if form == Form::Tall { 50.0 } else { 68.0 };
            column([pile(player, 150.0), zone])
                .centered()
                .width(depth)
                .node(|node| node.align_self = AlignSelf::Stretch)
        })
    };
    let board = row(side(Left))
        .children([area(Area::Board)])
        .children(side(Right))
        .grow()
        .node(|node| node.min_height = px(0));
    let far_pile = player_at(Far).filter(|_| form == Form::Tall).map(|player| {
        row([pile(player, 120.0)]).centered().bind_node(|world, node| {
            // It gives way to a Board of five rows or six.
            node.height = vh(if world.resource::<Snapshot>().board.len() > 16 { 4 } else { 7 })
        })
    });
    let far = end(Far).map(|far| row([far]).node(|node| node.margin.bottom = px(4)));
    let lines = match (form, end(Near)) {
        (Form::Tall, near) => vec![
            toast(14.0).height(TARGET),
            row([
                deck_and_clock().width(128.0),
                area(Area::Pile(players[0].id)),
                buttons().width(96.0),
            ]),
            row(near),
        ],
        (_, None) => vec![row([
            deck_and_clock().width(136.0),
            toast(13.0).height(36.0).grow(),
            buttons().width(136.0),
        ])],
        (_, Some(near)) => {
            let toast = if form == Form::Wide {
                toast(16.0).height(40.0)
            } else {
                toast(13.0).height(26.0)
            };
            vec![toast, row([deck_and_clock().width(128.0), near, buttons().width(128.0)])]
        }
    };
    column(far).children(far_pile).children([board]).children(lines).gap(4.0)
}

/// The Board in the middle, with every zone upright: in a column on each side, or in a row above and below.
pub fn side_by_side(form: Form, players: &[PlayerSnapshot]) -> Widget {
    let seats = |first: usize| {
        players.iter().skip(first).step_by(2).map(move |player| {
            let zone = row([zone(player, Edge::Near)]).height(if form == Form::Wide {
                72.0
            } else {
                52.0
            });
            column([zone, area(Area::Pile(player.id)).node(|node| node.max_height = px(300))])
                .gap(4.0)
                .grow()
        })
    };
    let (deck, buttons) = (deck_and_clock().width(136.0), buttons().width(136.0));
    if form == Form::Tall {
        let end = |first| {
            row(seats(first)).height(96.0).node(|node| node.align_items = AlignItems::Stretch)
        };
        let bottom = row([deck, Widget::default().grow(), buttons]);
        return column([end(1), area(Area::Board), toast(14.0).height(TARGET), end(0), bottom])
            .gap(4.0);
    }
    let (width, words) = if form == Form::Wide { (184.0, 16.0) } else { (160.0, 13.0) };
    let foot = |widget: Widget| row([widget]).centered().node(|node| node.margin.top = auto());
    let middle = column([area(Area::Board), toast(words).height(words * 2.5)]);
    sides(
        column(seats(0)).children([foot(deck)]),
        middle,
        column(seats(1)).children([foot(buttons)]),
        width,
    )
}

/// What a zone is saying.
#[derive(Clone, Copy, PartialEq)]
enum ZoneState {
    Open,
    /// The device has been passed to this player.
    Ready,
    Picking(u64),
    Waiting(u64),
    /// Someone else has the floor, or the match is over.
    Shut,
    Out,
}

fn state(snapshot: &Snapshot, id: PlayerId) -> ZoneState {
    let player = snapshot.player(id);
    match snapshot.turn {
        _ if snapshot.result.is_some() => ZoneState::Shut,
        _ if player.is_out => ZoneState::Out,
        Some(turn) if turn.player == id && turn.seconds_left.is_none() => ZoneState::Ready,
        _ if player.locked_sec > 0 => ZoneState::Waiting(player.locked_sec),
        Some(turn) if turn.player == id => ZoneState::Picking(turn.seconds_left.unwrap_or(0)),
        Some(_) => ZoneState::Shut,
        None => ZoneState::Open,
    }
}

fn zone(player: &PlayerSnapshot, edge: Edge) -> Widget {
    let (id, color) = (player.id, palette::player(player.id));
    let lit = move |world: &World| {
        matches!(state(world.resource(), id), ZoneState::Ready | ZoneState::Picking(_))
    };
    let ink = move |world: &World| match state(world.resource(), id) {
        _ if lit(world) => TextColor(palette::DARK_TEXT),
        ZoneState::Open => TextColor(palette::TEXT),
        _ => TextColor(palette::SECONDARY_TEXT),
    };
    let [call, standing] =
        [call, standing].map(|words| Words::new(move |world, strings| words(world, id, strings)));
    let spoken = Words::pair(standing.clone(), call.clone());
    let turn = match edge {
        Edge::Near => 0.0,
        Edge::Left => 90.0,
        Edge::Far => 180.0,
        Edge::Right => -90.0,
    };
    let lines = column([
        text(call, Style::ON_LIGHT.size(18.0).one_line()).bind(ink),
        text(standing, Style::LABEL.size(15.0).one_line()).bind(ink),
    ])
    .gap(0.0)
    .centered()
    .width(240.0)
    .node(|node| node.position_type = PositionType::Absolute)
    .with((UiTransform::from_rotation(Rot2::degrees(turn)), Pickable::IGNORE));
    panel(row([lines]).centered())
        .grow()
        .node(|node| (node.align_self, node.border) = (AlignSelf::Stretch, UiRect::all(px(2))))
        .bind(move |world| BackgroundColor(if lit(world) { color } else { palette::PANEL }))
        .bind(move |world| {
            BorderColor::all(if lit(world) || state(world.resource(), id) == ZoneState::Open {
                color
            } else {
                color.with_alpha(0.12)
            })
        })
        .with((Focusable, ActivateOnPress))
        .marked_if(AutoFocus, move |world| state(world.resource(), id) == ZoneState::Ready)
        .labelled(spoken)
        .on_activate(move |snapshot: Res<Snapshot>, mut inputs: MessageWriter<PlayerInput>| {
            let ready = state(&snapshot, id) == ZoneState::Ready;
            inputs.write(if ready {
                PlayerInput::Command(GameCommand::BeginTurn)
            } else {
                PlayerInput::Zone(id)
            });
        })
}

fn has_zones(snapshot: &Snapshot) -> bool {
    snapshot.mode == Mode::PassAndPlay(Claiming::TapZone)
}

fn call(world: &World, id: PlayerId, strings: &LocalizationService) -> String {
    let snapshot = world.resource::<Snapshot>();
    let (key, seconds) = match state(world.resource(), id) {
        ZoneState::Open => ("zone.open", 0),
        ZoneState::Ready => ("zone.ready", 0),
        ZoneState::Picking(seconds) => (
            match snapshot.variant.claim_kind() {
                ClaimKind::Set => "zone.picking",
                ClaimKind::UltraSet => "zone.picking_four",
                ClaimKind::SixPack => "zone.picking_six",
            },
            seconds,
        ),
        ZoneState::Waiting(seconds) => ("hud.locked", seconds),
        ZoneState::Shut if snapshot.result.is_some() => ("zone.over", 0),
        ZoneState::Shut if has_zones(snapshot) => ("zone.locked", 0),
        ZoneState::Shut => ("zone.waiting", 0),
        ZoneState::Out => ("hud.out", 0),
    };
    strings.format(key, &[("seconds", &seconds)])
}

/// The name and score, then the player's own clock if the clocks differ, and their key.
fn standing(world: &World, id: PlayerId, strings: &LocalizationService) -> String {
    let snapshot = world.resource::<Snapshot>();
    let player = snapshot.player(id);
    let score =
        (!hides_scores(world)).then(|| wording::scores(std::slice::from_ref(player), strings));
    let mut parts = vec![score.unwrap_or_else(|| player.name.clone())];
    parts.extend(player.time_left_sec.filter(|_| snapshot.clocks_differ()).map(wording::clock));
    if has_zones(snapshot)
        && *world.resource::<Form>() == Form::Wide
        && world.resource::<DeviceTraits>().has_keyboard
    {
        let key = zone_key(&world.resource::<Preferences>().card_keys, id);
        parts.extend(key.map(|(_, label)| strings.format("zone.key", &[("key", &label)])));
    }
    parts.join(" · ")
}
