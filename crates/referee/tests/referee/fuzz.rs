//! Match messages that have been bent out of shape, on their way to a client and to the referee.

#[path = "../../../../tests/support/mutate.rs"]
mod mutate;

use std::time::Duration;

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use serde_json::Value;
use set3d_protocol::{ClientMessage, Emote, Envelope, RoomTerms, ServerMessage};
use set3d_rules::{GameRules, Variant};
use set3d_session::{GameStateProvider, MatchOrchestrator, Review, online::Room};

use crate::{cases::cases, memory::Table, random_play::play};
use mutate::mutated;

fn sealed(message: impl serde::Serialize, seq: u64) -> Value {
    serde_json::from_slice(&Envelope { message, seq }.to_bytes()).expect("JSON")
}

#[test]
fn a_client_refuses_what_a_server_says_or_can_draw_it() {
    let stories = [2, 3, 6, 7, 11, 15].map(|seed| {
        let heard = play(seed).sockets.heard;
        let listener = heard[0].0;
        Vec::from_iter(heard.into_iter().filter(|(to, _)| *to == listener).map(|it| it.1).take(120))
    });
    let mut refusals = 0;
    for case in cases(3000) {
        let (story, mut rng) =
            (&stories[case as usize % stories.len()], Pcg32::seed_from_u64(case));
        let (mut room, bent) = (Room::default(), rng.random_range(0..story.len()));
        for (place, message) in story.iter().enumerate() {
            let read = match place == bent {
                true => ServerMessage::read(&mutated(&sealed(message, 1), &mut rng)),
                false => Ok(Some(message.clone())),
            };
            let Ok(Ok(_)) = read.map(|it| it.map(|message| room.receive(message)).transpose())
            else {
                refusals += 1;
                break;
            };
            room.advance(Duration::from_millis(300));
            if let Some(round) = room.round().filter(|_| place >= bent) {
                let snapshot = round.snapshot();
                let mut cards = Vec::from_iter(snapshot.board.iter().flatten().copied());
                cards.extend(snapshot.piled().flat_map(|(_, cards)| cards));
                cards.sort();
                assert!(cards.is_sorted_by(|a, b| a < b), "case {case}: a card is in two places");
                assert!(round.record().is_none_or(|it| Review::of(it).is_ok()), "case {case}");
                round.next_wake();
            }
        }
    }
    assert!((100..cases(3000).end).contains(&refusals));
}

#[test]
fn the_referee_plays_on_whatever_one_client_says() {
    for case in cases(200) {
        let (mut table, [ana, ben]) = Table::dealt("quick");
        let mut rng = Pcg32::seed_from_u64(case);
        let messages = [
            ClientMessage::Claim { card_ids: table.not_a_set(ana).into() },
            ClientMessage::Emote { emote: Emote::Hello },
            ClientMessage::Ready { ready: true },
            ClientMessage::Spectate { spectate: true },
            ClientMessage::Rules(RoomTerms::exactly(
                "quick",
                GameRules::default().for_variant(Variant::Chain),
            )),
        ];
        for seq in 100..120 {
            let message = messages.choose(&mut rng).unwrap();
            table.send(ana, mutated(&sealed(message, seq), &mut rng));
            table.wait(100);
        }
        let before = table.state(ben).deck_count;
        table.take_a_set(ben);
        assert!(table.state(ben).deck_count < before, "case {case}");
    }
}
