//! The rules that a closing rival bends.

use set3d_rules::*;

use crate::start;

const ANA: PlayerId = PlayerId(0);
const RIVAL: PlayerId = PlayerId(1);

/// A match in which these players have taken a Set each, in order.
fn after(twist: Option<Twist>, takers: &[PlayerId]) -> Match {
    let mut game = start(GameRules::default(), 2, Deck::shuffled(4)).with_twist(RIVAL, twist);
    for &taker in takers {
        let set = *game.sets().iter().max_by_key(|it| it[0].differences(it[1])).expect("a Set");
        game.advance_to(game.players()[taker.index()].locked_until);
        assert!(matches!(game.claim(taker, set), ClaimOutcome::Valid(_)));
    }
    game
}

#[test]
fn each_twist_changes_the_scores_as_it_says() {
    let takers = [ANA, ANA, RIVAL, RIVAL, ANA, RIVAL, RIVAL];
    let plain = after(None, &takers);
    let is_unlike =
        |it: &&ClaimedSet| it.player == RIVAL && it.cards[0].differences(it.cards[1]) == 4;
    let unlike = plain.claimed_sets().iter().filter(is_unlike).count() as u32;
    assert!(unlike > 0);
    let expected = [[3, 6], [3, 4], [3, 4 + unlike], [3, 4], [3, 6], [2, 4]];
    for ((name, twist), scores) in Twist::NAMED.into_iter().zip(expected) {
        assert_eq!(serde_json::json!(twist), name);
        let game = after(Some(twist), &takers);
        assert_eq!(Vec::from_iter(game.players().iter().map(|it| it.score)), scores, "{name}");
    }
}

#[test]
fn only_the_rivals_sets_shuffle_or_freeze() {
    for taker in [ANA, RIVAL] {
        let is_moved =
            after(Some(Twist::Shuffle), &[taker]).board() != after(None, &[taker]).board();
        let waits = Vec::from_iter(
            after(Some(Twist::Freeze), &[taker])
                .players()
                .iter()
                .map(|it| it.locked_until.as_secs()),
        );
        assert_eq!(
            (is_moved, waits),
            (taker == RIVAL, vec![if taker == RIVAL { 4 } else { 0 }, 0])
        );
    }
}
