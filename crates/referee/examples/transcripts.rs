//! Prints seeded matches as the native referee plays them, one line of JSON each: every input and
//! every effect. `nakama/test/parity.test.ts` holds the Nakama module to them.

#[path = "../tests/referee/memory.rs"]
#[expect(dead_code, reason = "the tests read more of it")]
mod memory;
#[path = "../tests/referee/random_play.rs"]
mod random_play;

fn main() {
    for seed in 0..40 {
        println!("{}", serde_json::Value::from(random_play::play(seed).sockets.memory.transcript));
    }
}
