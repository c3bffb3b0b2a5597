//! Seeded play by clients who do everything that a client can.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use set3d_protocol::{JoinMetadata, Name, Queue, ServerMessage};
use set3d_referee::{Connection, Departure, MatchHandler};
use set3d_rules::{Card, CardGroup, GameRules, SetValidator, Variant};
use set3d_session::{GameStateProvider, online::Room};

use crate::memory::{Memory, START, Table};

const USERS: [&str; 10] = ["user0", "b", "c", "d", "e", "f", "g", "h", "i", "j"];

pub const ODD_MESSAGES: [(&str, &str); 24] = [
    ("match_claim", r#"{"cardIds":[0,1,2,3]}"#),
    ("match_claim", r#"{"cardIds":[81,0,1]}"#),
    ("match_claim", r#"{"cardIds":[1.5,-1,1e400]}"#),
    ("match_claim", r#"{"cardIds":[7,7,7]}"#),
    ("match_emote", r#"{"emote":"nice"}"#),
    ("match_emote", r#"{"emote":"\ud800"}"#),
    ("match_ready", r#"{"ready":false}"#),
    ("match_rules", r#"{"preset":"hardcore","overrides":{"timeLimitSec":20}}"#),
    ("match_rules", r#"{"preset":"classic","overrides":{"penaltyMode":"Time"}}"#),
    ("match_spectate", r#"{"spectate":false}"#),
    ("match_chat", r#"{"text":"<b>Żółć</b>\u202e \"x\""}"#),
    ("match_start_now", "{}"),
    ("match_remove", r#"{"playerId":"player_3"}"#),
    ("match_remove", r#"{"memberId":9}"#),
    ("match_hand_over", r#"{"memberId":2}"#),
    ("match_option", r#"{"listed":true}"#),
    ("match_option", r#"{"firstTo":1}"#),
    ("match_handicap", r#"{"playerId":"player_1","seconds":2}"#),
    ("match_add_ai", r#"{"level":"Medium"}"#),
    ("match_reset", "{}"),
    ("match_pause", "{}"),
    ("match_pause", r#"{"paused":false}"#),
    ("match_pause", r#"{"paused":false}"#),
    ("chat", r#""Żółć""#),
];

/// Plays one match, rematches and all, until it closes: if it runs long, because everyone drops.
pub fn play(seed: u64) -> Table {
    let mut rng = Pcg32::seed_from_u64(seed);
    let (mut table, users) = match seed % 4 {
        _ if seed % 7 == 6 => (Table::daily(Memory::new(seed), USERS[0], START).0, &USERS[..1]),
        0 => (Table::matched(Memory::new(seed), Queue::Ranked, &USERS[..2]), &USERS[..2]),
        1 => (Table::matched(Memory::new(seed), Queue::Quick, &USERS[..4]), &USERS[..5]),
        _ => (
            Table::room(GameRules::standard_presets()[seed as usize % 5].0, seed),
            &USERS[..rng.random_range(2..=10)],
        ),
    };
    let join = |table: &mut Table, user: &str, spectate: bool| {
        let name = Name::new(&format!("\"{user}\" Ω\\"));
        table
            .try_join(
                user,
                JoinMetadata { name, spectate: spectate.to_string(), ..JoinMetadata::default() },
            )
            .ok();
    };
    users.iter().for_each(|user| join(&mut table, user, false));
    if let (Some(&host), true) = (table.sockets.joined.first(), seed % 4 == 3) {
        let variant = Variant::ALL[1 + seed as usize / 4 % (Variant::ALL.len() - 1)];
        table.say(
            host,
            "match_rules",
            &format!(r#"{{"preset":"quick","overrides":{{"variant":"{variant}"}}}}"#),
        );
    }
    if let (Some(&host), true) = (table.sockets.joined.first(), seed % 8 == 2) {
        table.say(host, "match_option", r#"{"pause":true}"#);
        table.say(host, "match_add_ai", r#"{"level":"Easy"}"#);
    }
    for _ in 0..580 {
        let Some(&who) = table.sockets.joined.choose(&mut rng) else { break };
        match rng.random_range(0..200) {
            0 => table.leave_between_ticks(who, Departure::Left),
            1..=3 => table.leave_between_ticks(who, Departure::Dropped),
            4..=15 => {
                join(&mut table, users[rng.random_range(0..users.len())], rng.random_bool(0.2))
            }
            16 => table.say(who, "match_concede", "{}"),
            17 => table.say(who, "match_spectate", "{}"),
            18..=20 => table.send(
                who,
                (0..rng.random_range(0..600)).map(|_| rng.random()).collect::<Vec<u8>>(),
            ),
            21..=35 => {
                let (kind, data) = ODD_MESSAGES[rng.random_range(0..ODD_MESSAGES.len())];
                table.say(who, kind, data);
            }
            36..=60 => table
                .sockets
                .joined
                .clone()
                .into_iter()
                .for_each(|it| table.say(it, "match_ready", "{}")),
            61..=90 => table.answer_pings(),
            _ => claim(&mut table, who, &mut rng),
        }
        table.wait([0, 0, 20, 700, 2000][rng.random_range(0..5)]);
        if table.referee.next_deadline().is_none() {
            return table;
        }
    }
    for who in table.sockets.joined.clone() {
        table.leave_between_ticks(who, Departure::Dropped);
    }
    table.wait(60_000);
    assert_eq!(table.referee.next_deadline(), None, "seed {seed}: nobody is left");
    table
}

pub fn claim(table: &mut Table<impl MatchHandler>, who: Connection, rng: &mut Pcg32) {
    let mut room = Room::default();
    let heard = &table.sockets.heard;
    let deal =
        heard.iter().rposition(|(to, it)| *to == who && matches!(it, ServerMessage::Start(_)));
    for (_, message) in heard[deal.unwrap_or(0)..].iter().filter(|(to, _)| *to == who) {
        room.receive(message.clone()).ok();
    }
    let Some(seen) = room.round().map(|round| round.snapshot()) else { return };
    let board: Vec<Card> = seen.board.iter().flatten().copied().collect();
    // In a Puzzle or a chain, any Set may well be one that does not count.
    let cards = match rng.random_range(0..10) {
        0..6 => seen.sets().choose(rng).map(|set| set.to_vec()),
        6 => SetValidator::find_all_sets(board).choose(rng).map(|set| set.to_vec()),
        _ => Some(board.sample(rng, seen.variant.claim_size()).copied().collect()),
    };
    let cards = cards.and_then(|cards| CardGroup::try_from(cards).ok());
    cards.into_iter().for_each(|cards| table.claim(who, cards));
}

/// A client's model replays each finished deal from its seed, and fails if anything differs.
#[test]
fn every_client_can_follow_every_match_to_the_same_result() {
    let (mut ends, mut variants) = (0, std::collections::BTreeSet::new());
    for seed in 0..120 {
        let table = play(seed);
        assert!(table.sockets.longest_state < 1000);
        let mut rooms = std::collections::BTreeMap::<_, Room>::new();
        for (to, message) in table.sockets.heard {
            ends += usize::from(matches!(message, ServerMessage::End(_)));
            let taken = rooms.entry(to.0).or_default().receive(message.clone());
            assert!(taken.is_ok(), "seed {seed}: {message:?}");
        }
        let rounds = rooms.values().filter_map(Room::round).map(|round| round.snapshot());
        variants.extend(rounds.filter(|it| it.claimed.len() > 5).map(|it| it.variant));
    }
    assert!(ends > 300, "{ends}");
    assert_eq!(variants, Variant::ALL.into());
}
