//! The cards in the Board's slots: dealing them, and showing what is selected, hinted or wrong.

use std::f32::consts::PI;

use bevy::{
    ecs::system::SystemParam,
    input_focus::{InputFocus, InputFocusVisible},
    prelude::*,
};
use set3d_rules::Card;
use set3d_session::{MatchEvent, REFILL_TIME, Spotlight};

use super::{
    Area, Hover, TableLayout, TableSystems,
    card::{CARD_THICKNESS, CardKit, CardLook, CardView, Halo},
    deck::top_of_deck,
    flight::{Flight, RestPose},
    view::above,
};
use crate::{
    frames::Frames,
    navigation::Screen,
    play::{Happened, Snapshot},
    saving::Preferences,
    theme::palette,
};

const SHAKE_SECS: f32 = 0.45;
const FLASH_SECS: f32 = 1.2;
const TURN_OVER_SECS: f32 = 0.2;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (follow_snapshot, mark_claims, remove_swept).in_set(TableSystems::Arrange),
            pose_cards.in_set(TableSystems::Pose),
        )
            .run_if(in_state(Screen::Match)),
    );
}

/// A card in a slot.
#[derive(Component, Default)]
pub struct OnBoard {
    slot: usize,
    /// How far the card is raised: 0 at rest, 1 when selected.
    lift: f32,
    /// How far the card is turned over: 0 face up, 1 face down.
    turned: f32,
    /// Seconds of shaking left.
    shake: f32,
    /// For a card that stays on the Board after scoring: the scorer's outline, and its seconds left.
    flash: Option<(Halo, f32)>,
}

/// Marks the UI node that takes the focus for a slot. The card itself then draws the ring, in perspective.
#[derive(Component)]
pub struct SlotStop(pub usize);

/// A card that left the Board without being claimed, as between the tutorial's lessons.
#[derive(Component)]
struct SweptAway;

/// The cards that the player can see on the Board.
#[derive(SystemParam)]
pub struct BoardCards<'w, 's>(
    Query<
        'w,
        's,
        (&'static CardView, &'static OnBoard, &'static Transform, Option<&'static Flight>),
    >,
);

impl BoardCards<'_, '_> {
    /// Whether every card has reached its slot.
    pub fn are_at_rest(&self) -> bool {
        self.0.iter().all(|(.., flight)| flight.is_none())
    }

    /// The card in a slot, unless it has only just left the Deck: a second tap on the last card of
    /// a Set must not select the unseen one that replaces it.
    pub fn in_slot(&self, slot: usize) -> Option<Card> {
        Some(self.find(slot)?.0)
    }

    /// The card in a slot and its current position, once its face can be read.
    pub fn find(&self, slot: usize) -> Option<(Card, Vec3)> {
        let mut cards = self.0.iter();
        let (view, _, place, _) = cards
            .find(|(_, it, _, flight)| it.slot == slot && flight.is_none_or(Flight::is_readable))?;
        Some((view.0, place.translation))
    }
}

fn follow_snapshot(
    mut commands: Commands,
    mut cards: Query<(Entity, &CardView, &mut OnBoard, &Transform)>,
    mut last_turns: Local<(Quat, bool)>,
    (kit, layout, snapshot): (Res<CardKit>, Res<TableLayout>, Res<Snapshot>),
) {
    let (Some(_), Some(deck)) =
        (layout.spot(Area::Board), top_of_deck(&layout, snapshot.deck_count))
    else {
        return;
    };
    let is_gone = |card| {
        !snapshot.board.contains(&Some(card))
            && !snapshot.piled().any(|(_, cards)| cards.contains(&card))
    };
    for (entity, .., &from) in cards.iter().filter(|(_, view, ..)| is_gone(view.0)) {
        let off_the_table =
            from.with_translation(from.translation.with_x(layout.visible().max.x + 2.0));
        commands.entity(entity).remove::<OnBoard>().insert((
            SweptAway,
            RestPose(off_the_table),
            Flight::new(from, 0.4, 0.3),
        ));
    }

    let turns = (layout.card_turn(), layout.is_grid_turned());
    let have_turned = std::mem::replace(&mut *last_turns, turns) != turns;
    let mut new_cards = Vec::new();
    for (slot, card) in
        snapshot.board.iter().enumerate().filter_map(|(slot, card)| Some((slot, (*card)?)))
    {
        match cards.iter_mut().find(|(_, view, ..)| view.0 == card) {
            None => new_cards.push((slot, card)),
            Some((entity, _, mut on_board, &from)) if on_board.slot != slot || have_turned => {
                on_board.slot = slot;
                commands.entity(entity).insert(Flight::new(from, REFILL_TIME.as_secs_f32(), 0.25));
            }
            Some(_) => {}
        }
    }

    // However many cards there are, the last lands just as the session starts the clock.
    let total = if cards.is_empty() { snapshot.deal_time } else { REFILL_TIME };
    let each = if total > REFILL_TIME { 0.42 } else { 0.3 };
    let stagger = (total.as_secs_f32() - each) / new_cards.len() as f32;
    for (turn, (slot, card)) in new_cards.into_iter().enumerate() {
        let turned = if snapshot.shows_face(card) { 0.0 } else { 1.0 };
        commands.spawn((
            kit.card(card),
            OnBoard { slot, turned, ..default() },
            Flight::deal(deck, each).after(turn as f32 * stagger),
            DespawnOnExit(Screen::Match),
        ));
    }
}

fn mark_claims(
    mut happened: MessageReader<Happened>,
    snapshot: Res<Snapshot>,
    mut cards: Query<(&CardView, &mut OnBoard)>,
) {
    for event in happened.read() {
        let wrong = match &event.0 {
            // In Memory a miss is the usual way to look at cards, and they have to be read.
            MatchEvent::InvalidClaim { .. } if snapshot.variant.is_face_down() => continue,
            MatchEvent::InvalidClaim { cards, .. } => &cards[..],
            MatchEvent::WrongCard { card } => std::slice::from_ref(card),
            MatchEvent::SetClaimed { player, cards: set, .. } => {
                for (_, mut on_board) in cards.iter_mut().filter(|(view, _)| set.contains(&view.0))
                {
                    on_board.flash = Some((Halo::of_player(*player, &snapshot), FLASH_SECS));
                }
                continue;
            }
            _ => continue,
        };
        for (_, mut on_board) in cards.iter_mut().filter(|(view, _)| wrong.contains(&view.0)) {
            on_board.shake = SHAKE_SECS;
        }
    }
}

fn remove_swept(mut commands: Commands, cards: Query<Entity, (With<SweptAway>, Without<Flight>)>) {
    cards.iter().for_each(|card| commands.entity(card).despawn());
}

/// How a card is picked out, if it is: its outline, and how far it rises.
fn emphasis(card: Card, on_board: &OnBoard, snapshot: &Snapshot) -> Option<(Halo, f32)> {
    if let Some(result) = &snapshot.result {
        return result.revealed?.contains(&card).then_some((Halo::solid(palette::GOLD), 1.6));
    }
    if let Some(spotlight) = snapshot.spotlight {
        let halo = match spotlight {
            Spotlight::Taken { player, .. } => Halo::of_player(player, snapshot),
            Spotlight::Untaken { .. } => Halo::dashed(palette::HINT),
            Spotlight::Wrong { .. } => Halo::solid(palette::WRONG),
        };
        return spotlight.cards().contains(&card).then_some((halo, 1.0));
    }
    let holder = snapshot.players.iter().find(|player| player.selection.contains(&card));
    match holder {
        _ if snapshot.hides_faces() => None,
        _ if snapshot.own_selection().any(|it| it == card) => {
            Some((Halo::solid(palette::GOLD), 1.0))
        }
        _ if snapshot.pending.contains(&card) => Some((Halo::dashed(palette::GOLD), 1.4)),
        _ if on_board.shake > 0.0 => Some((Halo::solid(palette::WRONG), 0.0)),
        Some(rival) => Some((Halo::of_player(rival.id, snapshot), 0.5)),
        None if snapshot.players.iter().any(|it| it.hint.contains(&card)) => {
            Some((Halo::dashed(palette::HINT), 0.3))
        }
        None if let Some((halo, _)) = on_board.flash => Some((halo, 0.5)),
        None => snapshot.is_link(on_board.slot).then_some((Halo::solid(palette::LINK), 0.0)),
    }
}

fn pose_cards(
    mut cards: Query<(&CardView, &mut OnBoard, &mut RestPose, &mut CardLook)>,
    mut frames: ResMut<Frames>,
    (layout, snapshot, hover): (Res<TableLayout>, Res<Snapshot>, Res<Hover>),
    (preferences, time): (Res<Preferences>, Res<Time>),
    (focus, focus_visible, stops): (Res<InputFocus>, Res<InputFocusVisible>, Query<&SlotStop>),
) {
    let step = time.delta_secs();
    let focused = focus
        .get()
        .and_then(|it| stops.get(it).ok())
        .filter(|_| focus_visible.0)
        .map(|stop| stop.0);
    let moves = !preferences.reduced_motion;
    let revealed = snapshot.spotlight.is_some()
        || snapshot.result.as_ref().is_some_and(|result| result.revealed.is_some());
    for (view, mut card, mut rest, mut look) in &mut cards {
        let emphasis = emphasis(view.0, &card, &snapshot);
        let hovered = hover.0 == Some(card.slot) && moves;
        let lift = emphasis.map_or(0.0, |(_, lift)| lift).max(if hovered { 0.3 } else { 0.0 });
        let turned = if snapshot.shows_face(view.0) { 0.0 } else { 1.0 };

        let toward = |from: f32, to: f32, most: f32| {
            if moves { from + (to - from).clamp(-most, most) } else { to }
        };
        card.lift = toward(card.lift, lift, step * (3.0 + 16.0 * (lift - card.lift).abs()));
        card.turned = toward(card.turned, turned, step / TURN_OVER_SECS);
        card.shake = (card.shake - step).max(0.0);
        card.flash = card.flash.map(|(halo, left)| (halo, left - step)).filter(|it| it.1 > 0.0);
        if (card.lift - lift).abs() > 1e-4
            || (card.turned - turned).abs() > 1e-4
            || card.shake > 0.0
            || card.flash.is_some()
        {
            frames.keep_drawing();
        }

        let shake = if moves { (card.shake * 46.0).sin() * card.shake * 0.16 } else { 0.0 };
        let height = CARD_THICKNESS * 0.55 + card.lift * 0.2 + (card.turned * PI).sin() * 0.55;
        // It rises straight toward the eye, so that it stays within its own slot on screen.
        let camera = layout.view.camera().translation;
        let center = layout.slot(card.slot).center().lerp(camera.xz(), height / camera.y);
        rest.set_if_neq(RestPose(Transform {
            translation: above(center + Vec2::X * shake, height),
            rotation: layout.card_turn() * Quat::from_rotation_x(card.turned * PI),
            scale: Vec3::splat(1.0 + card.lift * 0.006),
        }));
        let halo = emphasis.map(|(halo, _)| halo);
        look.set_if_neq(CardLook {
            halo,
            focused: focused == Some(card.slot),
            dimmed: revealed && halo.is_none(),
            ..*look
        });
    }
}
