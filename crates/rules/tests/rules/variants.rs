//! Each variant against its rule, written out plainly and tried on every group of cards.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use set3d_rules::*;

use crate::start;

const ANA: PlayerId = PlayerId(0);

fn is_set(cards: &[Card]) -> bool {
    Attribute::ALL.into_iter().all(|attribute| {
        let [a, b, c] = [0, 1, 2].map(|it| cards[it].digit(attribute));
        (a == b && b == c) || (a != b && b != c && a != c)
    })
}

fn is_ultra_set(cards: &[Card]) -> bool {
    [[0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2]].into_iter().any(|order| {
        let [a, b, c, d] = order.map(|it| cards[it]);
        Card::ALL.into_iter().any(|fifth| is_set(&[a, b, fifth]) && is_set(&[c, d, fifth]))
    })
}

/// Tries every way of pairing the six.
fn is_six_pack(cards: &[Card]) -> bool {
    let third = |a, b| Card::ALL.into_iter().find(|&it| is_set(&[a, b, it])).expect("a third card");
    let pairings = (1..6).flat_map(|partner| (1..4).map(move |second| (partner, second)));
    pairings.into_iter().any(|(partner, second)| {
        let mut rest = cards.to_vec();
        let thirds = [partner, second, 1].map(|at| third(rest.remove(at), rest.remove(0)));
        thirds[0] != thirds[1] && is_set(&thirds)
    })
}

fn scores(variant: Variant, cards: &[Card], claimed: &[ClaimedSet]) -> bool {
    let shared = |set: &ClaimedSet| cards.iter().filter(|card| set.cards.contains(card)).count();
    match variant {
        Variant::Standard | Variant::Junior | Variant::Shuffle | Variant::Memory => is_set(cards),
        Variant::Puzzle => is_set(cards) && claimed.iter().all(|set| shared(set) < 3),
        Variant::Chain => is_set(cards) && claimed.last().is_none_or(|set| shared(set) == 1),
        Variant::Ultra | Variant::Ultra9 => is_ultra_set(cards),
        Variant::UltraChain => {
            claimed.last().is_none_or(|set| shared(set) == 2) && is_ultra_set(cards)
        }
        Variant::SixPack => is_six_pack(cards),
    }
}

fn groups(cards: &[Card], size: usize) -> Vec<Vec<Card>> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let ending_in = |last| {
        groups(&cards[..last], size - 1)
            .into_iter()
            .map(move |it| [&it[..], &[cards[last]]].concat())
    };
    (0..cards.len()).flat_map(ending_in).collect()
}

fn sorted(groups: impl IntoIterator<Item = Vec<Card>>) -> Vec<Vec<Card>> {
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.iter_mut().for_each(|group| group.sort());
    groups.sort();
    groups
}

fn deal(variant: Variant, seed: u64) -> Match {
    let rules = GameRules {
        initial_board_size: BoardSize::ALL[usize::from(seed % 3 == 2)],
        shrink_board: seed % 2 == 1,
        variant,
        ..GameRules::default()
    };
    start(rules, 1, variant.deck(seed))
}

#[test]
fn on_every_board_exactly_what_the_rule_allows_is_listed_and_scores() {
    for variant in Variant::ALL {
        for seed in 0..if variant.claim_size() > 3 || variant.is_face_down() { 6 } else { 40 } {
            let (mut game, mut rng) = (deal(variant, seed), Pcg32::seed_from_u64(seed));
            loop {
                let (board, claimed) = (Vec::from_iter(game.board().cards()), game.claimed_sets());
                let mut all = groups(&board, variant.claim_size());
                all.retain(|cards| {
                    let judgement = variant.judge(cards[..].try_into().unwrap(), claimed);
                    assert_eq!(judgement == Judgement::Valid, scores(variant, cards, claimed));
                    let pack = SetValidator::six_pack_set(cards[..].try_into().unwrap());
                    assert_eq!(pack.is_some(), cards.len() == 6 && judgement == Judgement::Valid);
                    judgement == Judgement::Valid
                });
                let all = sorted(all);
                assert_eq!(
                    sorted(game.sets().iter().map(|it| it.to_vec())),
                    all,
                    "{variant} {seed}"
                );
                assert_eq!(
                    sorted(variant.find_all(&board, claimed).into_iter().map(Vec::from)),
                    all
                );
                let Some(&set) = game.sets().choose(&mut rng) else { break };
                let shuffled = set.sorted_by_key(|card| card.index() * 31 % 83);
                assert!(matches!(game.claim(ANA, shuffled), ClaimOutcome::Valid(_)));
            }
            assert_eq!(game.end().unwrap().reason, MatchEndReason::NoSetsLeft);
            assert_eq!(game.deck().cards_remaining(), 0);
        }
    }
}

#[test]
fn the_deck_has_the_published_number_of_ultrasets() {
    assert_eq!(Variant::Ultra.find_all(&Card::ALL, &[]).len(), 63_180);
}

#[test]
fn every_variants_deal_is_pinned() {
    let first =
        |variant: Variant| Vec::from_iter(variant.deck(1).cards()[..6].iter().map(|it| it.index()));
    assert_eq!(first(Variant::Junior), [69, 51, 30, 3, 42, 15]);
    assert_eq!(first(Variant::Puzzle), [75, 49, 31, 72, 68, 25]);
    assert!([Variant::Chain, Variant::Ultra].into_iter().all(|it| it.deck(1) == Deck::shuffled(1)));
}

#[test]
fn junior_deals_nine_of_the_27_solid_cards_in_three_columns() {
    for seed in 0..200 {
        let (deck, game) = (Variant::Junior.deck(seed), deal(Variant::Junior, seed));
        assert_eq!(deck.cards().len(), 27);
        assert!(deck.cards().iter().all(|card| card.attributes().shading == Shading::Solid));
        let needs_more = !SetValidator::any_set_exists(deck.cards()[..9].iter().copied());
        assert_eq!(game.board().cards().count(), if needs_more { 12 } else { 9 });
        assert!(game.board().slots().all(|slot| slot.card.is_some() == (slot.index % 4 < 3)));
    }
}

#[test]
fn a_puzzle_has_six_sets_that_count_once_and_no_card_leaves() {
    for seed in 0..200 {
        let mut game = deal(Variant::Puzzle, seed);
        let (board, sets) = (game.board().clone(), game.sets().to_vec());
        assert_eq!((board.cards().count(), sets.len()), (12, 6));
        for (found, set) in (1..).zip(sets) {
            game.claim(ANA, set);
            let why = if found < 6 {
                Rejection::Unplayable(Unplayable::AlreadyFound)
            } else {
                Rejection::MatchOver
            };
            assert_eq!(game.claim(ANA, set.sorted_by_key(|it| *it)), ClaimOutcome::Rejected(why));
            assert_eq!((game.board(), game.players()[0].score), (&board, found));
        }
    }
}

#[test]
fn a_chain_keeps_its_last_set_in_the_top_row_and_loses_cards_only_from_a_full_board() {
    let (mut discards, mut unlinked) = (0, 0);
    for seed in 0..600 {
        let (mut game, mut rng) = (deal(Variant::Chain, seed), Pcg32::seed_from_u64(seed));
        let mut gone = Vec::new();
        while let Some(&set) = game.sets().choose(&mut rng) {
            gone.extend(Variant::Chain.leaving(set, game.claimed_sets()));
            let before = game.board().clone();
            game.claim(ANA, set);
            let row = [0, 1, 2].map(|slot| game.board().card_in(slot).unwrap());
            assert!(set.is_same_as(row.into()) && game.board().card_in(3).is_none());

            let is_placed =
                |card: &&Card| gone.contains(card) || game.board().slot_of(**card).is_some();
            let lost: Vec<_> = game.deck().dealt().iter().filter(|it| !is_placed(it)).collect();
            assert!(lost.is_empty() || game.board().slots().count() == Board::MAX_SLOTS);
            discards += lost.len();
            let stayed =
                before.cards().filter(|card| !set.contains(card) && !game.rules().shrink_board);
            assert!(stayed.into_iter().all(|it| {
                game.board().slot_of(it).is_none_or(|now| Some(now) == before.slot_of(it))
            }));
            gone.extend(lost);

            if game.end().is_none() && rng.random_bool(0.1) {
                let refusal = ClaimOutcome::Rejected(Rejection::Unplayable(Unplayable::Unlinked));
                assert_eq!((game.claim(ANA, row), game.players()[0].penalties), (refusal, 0));
                unlinked += 1;
            }
        }
    }
    assert!(discards > 0 && unlinked > 0);
}

#[test]
fn nine_cards_need_one_expansion_at_most_for_an_ultraset_and_ten_for_a_six_pack() {
    let dealt = (0..2000).map(|seed| deal(Variant::SixPack, seed).board().cards().count());
    assert_eq!(std::collections::BTreeSet::from_iter(dealt), [10, 13].into());

    // The points (x, x * x) over the field of nine elements, no two pairs of which have the same sum.
    let parabola = (0..9).map(|x| {
        let (real, imaginary) = (x / 3, x % 3);
        Card::ALL
            [x * 9 + (real * real + 2 * imaginary * imaginary) % 3 * 3 + 2 * real * imaginary % 3]
    });
    let rules = GameRules::default().for_variant(Variant::Ultra9);
    let dealt = [Deck::shuffled(1), Deck::stacked(&Vec::from_iter(parabola))];
    assert_eq!(dealt.map(|deck| start(rules, 1, deck).board().cards().count()), [9, 12]);
}

#[test]
fn an_ultraset_chain_keeps_its_last_ultraset_in_the_top_row() {
    for seed in 0..100 {
        let mut game = deal(Variant::UltraChain, seed);
        while let Some(&set) = game.sets().first() {
            game.claim(ANA, set);
            assert!(
                set.is_same_as([0, 1, 2, 3].map(|it| game.board().card_in(it).unwrap()).into())
            );
        }
    }
}

#[test]
fn shuffle_deals_the_standard_cards_and_moves_every_one() {
    let [mut plain, mut shuffled] = [Variant::Standard, Variant::Shuffle].map(|it| deal(it, 4));
    let cards = |game: &Match| sorted([game.board().cards().collect()]);
    let first = plain.sets()[0];
    assert_eq!(plain.claim(ANA, first), shuffled.claim(ANA, first));
    assert!(plain.board().cards().zip(shuffled.board().cards()).all(|(a, b)| a != b));
    // Records and online clients replay the order, so it is pinned.
    assert_eq!(Vec::from_iter(shuffled.board().cards().take(4).map(Card::index)), [45, 61, 39, 35]);
    while let Some(&set) = plain.sets().first() {
        assert_eq!(plain.claim(ANA, set), shuffled.claim(ANA, set));
        assert_eq!(cards(&plain), cards(&shuffled));
    }
}

#[test]
fn in_memory_a_miss_shows_its_cards_and_costs_only_a_second() {
    let mut game = deal(Variant::Memory, 1);
    game.claim(ANA, game.sets()[0]);
    let board = Vec::from_iter(game.board().cards());
    let wrong = groups(&board, 3).into_iter().find(|it| !is_set(it)).unwrap();
    let outcome = game.claim(ANA, CardGroup::try_from(wrong.clone()).unwrap());
    let wait = Some(Penalty::LockOut(GameRules::LOOK_TIME));
    assert!(matches!(outcome, ClaimOutcome::Invalid { penalty, .. } if penalty == wait));
    assert_eq!((board.len(), game.seen(), game.players()[0].score), (21, &wrong[..], 1));
}

#[test]
fn a_claim_of_the_wrong_size_is_rejected_and_four_wrong_cards_are_penalised() {
    let (mut standard, mut ultra) = (deal(Variant::Standard, 1), deal(Variant::Ultra, 1));
    let four = ultra.sets()[0];
    let refusal = ClaimOutcome::Rejected(Rejection::CardCount);
    assert_eq!([standard.claim(ANA, four), ultra.claim(ANA, four.trio())], [refusal; 2]);
    let [a, b, c] = four.trio();
    assert_eq!(ultra.claim(ANA, [a, b, c, a]), ClaimOutcome::Rejected(Rejection::RepeatedCard));
    let wrong =
        ultra.board().cards().find(|&it| !four.contains(&it) && !is_ultra_set(&[a, b, c, it]));
    assert_eq!(
        ultra.claim(ANA, [a, b, c, wrong.unwrap()]),
        ClaimOutcome::Invalid { flaw: Flaw::NoPairs, penalty: Some(Penalty::Points(0)) }
    );
}

#[test]
fn every_variant_has_a_name_and_a_number_of_its_own_and_an_example_that_scores_in_it() {
    for variant in Variant::ALL {
        assert_eq!(serde_json::json!(variant), variant.name());
        assert_eq!(Variant::ALL.iter().filter(|it| it.number() == variant.number()).count(), 1);
        let mut claimed = Vec::new();
        for cards in variant.example() {
            let cards = cards.try_into().unwrap();
            assert_eq!(variant.judge(cards, &claimed), Judgement::Valid, "{variant}");
            claimed.push(ClaimedSet { player: PlayerId(0), cards });
        }
        assert!(!claimed.is_empty());
    }
    assert!(
        Variant::Junior.example().flatten().all(|it| Variant::Junior.deck(0).cards().contains(&it))
    );
}
