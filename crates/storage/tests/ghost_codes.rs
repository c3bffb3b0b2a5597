//! Ghost codes, as friends really send them.

#[path = "../../../tests/support/cases.rs"]
mod cases;
#[path = "../../../tests/support/released.rs"]
#[expect(dead_code, reason = "other tests use the rest")]
mod released;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use set3d_protocol::Name;
use set3d_rules::{Deck, GameRules, PenaltyMode, Variant};
use set3d_session::{GameSession, GameStateProvider, Ghost, MatchOrchestrator, Run, Seat};
use set3d_storage::ghost_code::{GhostCodeError::*, MAX_BYTES, read, write};

fn run() -> Run {
    let ghost = Ghost { name: Name::new("Zoë"), set_tenths: (1..=25).map(|it| it * 97).collect() };
    Run { seed: 0x1234_5678_9abc_def0, dealt: Vec::new(), rules: GameRules::default(), ghost }
}

/// A code with a right checksum, whatever is in it.
fn sealed(mut bytes: Vec<u8>) -> String {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    format!("SET-{}", bs58::encode(bytes).into_string())
}

#[test]
fn the_format_is_pinned_and_short() {
    assert_eq!(
        write(&run()),
        "SET-EvdjXnVjoPm5nBBMmsnPEru6whvGpvjoXiaXcYbHvNPtVQYDtRmhovoAcUtTKAZiBNFcWW"
    );
}

#[test]
fn the_codes_of_release_841968a_are_read_whole() {
    let codes = std::fs::read_to_string(released::path("ghost_codes.txt")).unwrap();
    let [classic, .., hardcore, _] = GameRules::standard_presets().map(|(_, rules)| rules);
    let expected = [(7, classic, 25, 91), (3, hardcore.for_variant(Variant::Junior), 7, 23)];
    assert_eq!(codes.lines().count(), expected.len());
    for (code, expected) in codes.lines().zip(expected) {
        let run = read(code).unwrap();
        let times = &run.ghost.set_tenths;
        assert_eq!((run.seed, run.rules, times.len(), times[times.len() - 1]), expected);
        assert_eq!((&*run.ghost.name, &*write(&run)), ("Zo", code));
    }
}

#[test]
fn variants_and_penalties_have_fixed_numbers_and_an_unknown_one_is_from_a_newer_release() {
    let bytes_of = |rules| bs58::decode(&write(&Run { rules, ..run() })[4..]).into_vec().unwrap();
    let variants =
        ["standard", "junior", "puzzle", "chain", "ultra"].map(|name| name.parse().unwrap());
    assert_eq!(
        variants.map(|it| bytes_of(GameRules::default().for_variant(it))[1]),
        [0, 1, 2, 3, 4]
    );
    let penalties = [PenaltyMode::None, PenaltyMode::Time, PenaltyMode::Point];
    assert_eq!(
        penalties.map(|penalty_mode| bytes_of(GameRules { penalty_mode, ..run().rules })[3]),
        [0, 1, 2]
    );
    for place in [1, 3] {
        let mut bytes = bytes_of(run().rules);
        bytes.truncate(bytes.len() - 4);
        bytes[place] = 99;
        assert_eq!(read(&sealed(bytes)), Err(Newer));
    }
}

#[test]
fn every_kind_of_run_comes_back_and_the_longest_fits() {
    let longest = Run {
        seed: u64::MAX,
        dealt: Deck::shuffled(1).cards().into(),
        ghost: Ghost {
            name: Name::new(&"𝒵".repeat(16)),
            set_tenths: (1..=40).map(|it| it * 100_000_000).collect(),
        },
        ..run()
    };
    let others = Variant::ALL.into_iter().zip(GameRules::standard_presets());
    for run in others
        .map(|(variant, (_, rules))| Run { rules: rules.for_variant(variant), ..run() })
        .chain([longest])
    {
        assert!(write(&run).len() < 550);
        assert_eq!(read(&write(&run)), Ok(run));
    }
}

#[test]
fn a_code_is_found_in_a_message_however_it_was_wrapped() {
    let code = write(&run());
    let (head, tail) = code.split_at(40);
    for text in [
        format!("\u{feff}  {code}\r\n"),
        format!("Beat my SET-up time: “{code}”, if you can."),
        format!("> {head}\r\n> {tail} good luck"),
        format!("`{head}\u{200b}{tail}`"),
    ] {
        assert_eq!(read(&text), Ok(run()), "{text}");
    }
}

#[test]
fn any_cut_or_changed_character_is_called_damage() {
    let code = write(&run());
    for place in 4..code.len() {
        let (head, tail) = code.split_at(place);
        let other = if tail.starts_with('x') { 'y' } else { 'x' };
        for text in
            [head.into(), format!("{head}{other}{}", &tail[1..]), format!("{head}{}", &tail[1..])]
        {
            assert_eq!(read(&text), Err(Damaged), "{text}");
        }
    }
}

#[test]
fn other_texts_get_their_own_reasons() {
    assert_eq!(["", "hello", "K7QXM"].map(read), [const { Err(Missing) }; 3]);
    assert_eq!(read(&format!("SET-{}", "z".repeat(MAX_BYTES))), Err(TooLong));
    assert_eq!(read(&sealed(vec![2, 9, 9, 9])), Err(Newer));
    assert_eq!(["SET-", "SET-1111", "SET-ü"].map(read), [const { Err(Damaged) }; 3]);
}

#[test]
fn a_forged_code_is_refused_or_can_be_raced() {
    let honest = bs58::decode(&write(&run())[4..]).into_vec().unwrap();
    let (mut rng, mut raced) = (Pcg32::seed_from_u64(0), 0);
    for _ in cases::cases(20_000) {
        let mut bytes = honest[..honest.len() - 4].to_vec();
        for _ in 0..rng.random_range(1..4) {
            let place = rng.random_range(1..bytes.len());
            match rng.random_range(0..3) {
                0 => bytes[place] = rng.random(),
                1 => bytes[place] = rng.random_range(0..6),
                _ => bytes.insert(place, 0xFF),
            }
        }
        if let Ok(run) = read(&sealed(bytes)) {
            let mut race = GameSession::start_match(run.race(Seat::human("Ana"))).unwrap();
            race.advance(std::time::Duration::from_secs(30));
            assert!(race.snapshot().pace.is_some_and(|pace| pace.all_sets > 0));
            raced += 1;
        }
    }
    assert!(raced > 100);
}
