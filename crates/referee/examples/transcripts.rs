//! Prints seeded matches as the native referee plays them, one line of JSON each: every input and
//! every effect. `nakama/test/parity.test.ts` holds the Nakama module to them.

#[path = "../tests/referee/memory.rs"]
#[expect(dead_code, reason = "the tests read more of it")]
mod memory;
#[path = "../tests/referee/random_play.rs"]
mod random_play;
#[path = "../tests/referee/random_tournament.rs"]
mod random_tournament;

fn main() {
    let matches = (0..40).map(|seed| random_play::play(seed).sockets);
    for sockets in matches.chain((0..2).map(|seed| random_tournament::play(seed).sockets)) {
        println!("{}", serde_json::Value::from(sockets.memory.transcript));
    }
}
