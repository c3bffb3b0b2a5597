//! What the review says about the cards in its spotlight.

use bevy::prelude::*;
use set3d_rules::{Attribute, CardGroup, SetValidator};
use set3d_session::{Review, Spotlight};

use crate::{
    screens::wording::{self, Naming},
    theme::prelude::*,
};

/// "Ana 12 · Mira 11"
pub fn scores(review: &Review, _: &World, strings: &LocalizationService) -> String {
    match &review.end().players[..] {
        [_] => strings.format("hud.sets", &[("count", &review.end().claimed.len())]),
        players => wording::scores(players, strings),
    }
}

/// "Board 3 of 24"
pub fn board_place(review: &Review, _: &World, strings: &LocalizationService) -> String {
    strings.format(
        "review.board_place",
        &[("number", &(review.place() + 1)), ("count", &review.boards().len())],
    )
}

/// "View 1 of 3, Taken"
pub fn spotlight_place(review: &Review, _: &World, strings: &LocalizationService) -> String {
    let key = match review.spotlight() {
        Some(Spotlight::Taken { .. }) => "review.taken_place",
        Some(Spotlight::Wrong { .. }) => "review.wrong_place",
        _ => "review.untaken_place",
    };
    let (number, count) = (review.spotlight_place() + 1, review.board().spotlights().count());
    strings.format(key, &[("number", &number), ("count", &count)])
}

pub fn sentence(review: &Review, world: &World, strings: &LocalizationService) -> String {
    let (board, naming) = (review.board(), Naming::of(world));
    let (key, player, why) = match review.spotlight() {
        Some(Spotlight::Taken { player, cards }) => {
            let key = if board.was_hinted { "review.taken_hinted" } else { "review.taken" };
            (key, Some(player), why_it_scores(cards, &naming, strings))
        }
        Some(Spotlight::Untaken { cards }) => {
            let key = if board.taken.is_some() { "review.untaken" } else { "review.left" };
            (key, None, why_it_scores(cards, &naming, strings))
        }
        Some(Spotlight::Wrong { player, cards, flaw }) => {
            ("review.wrong", Some(player), naming.why_wrong(cards, flaw, strings))
        }
        None => return String::new(),
    };
    let name = player.map_or("", |it| &review.end().players[it.index()].name);
    let time = wording::short_time(Some(board.time), strings);
    strings.format(key, &[("name", &name), ("time", &time), ("why", &why)])
}

fn why_it_scores(cards: CardGroup, naming: &Naming, strings: &LocalizationService) -> String {
    if let Some([[a, b], _]) = SetValidator::ultra_pairs(cards) {
        let fifth = naming.card(SetValidator::third_card(a, b), strings);
        return strings.format("review.fifth_card", &[("card", &fifth)]);
    }
    if let Some(set) = SetValidator::six_pack_set(cards) {
        let [a, b, c] = set.map(|card| naming.card(card, strings));
        return strings.format("review.three_thirds", &[("a", &a), ("b", &b), ("c", &c)]);
    }
    let differing =
        Attribute::ALL.into_iter().filter(|&it| cards[0].digit(it) != cards[1].digit(it));
    match Vec::from_iter(differing.map(|it| strings.get(wording::attribute_key(it))))[..] {
        [a] => strings.format("review.one_differs", &[("a", &a)]),
        [a, b] => strings.format("review.two_differ", &[("a", &a), ("b", &b)]),
        [a, b, c] => strings.format("review.three_differ", &[("a", &a), ("b", &b), ("c", &c)]),
        _ => strings.get("review.four_differ").into(),
    }
}
