//! Bends JSON out of shape, for the tests of everything that reads it. Most changes keep it
//! well-formed, so that they get past the parser to the code behind it.

use rand::{Rng, RngExt, seq::IndexedRandom};
use serde_json::{Value, json};

/// The value with a few changes, as text.
pub fn mutated(original: &Value, rng: &mut impl Rng) -> Vec<u8> {
    let mut json = original.clone();
    for _ in 0..rng.random_range(1..=3) {
        let [place, other] = [(); 2].map(|()| any_place(&json, rng));
        let other = json.pointer(&other).cloned().unwrap_or_default();
        json.pointer_mut(&place).into_iter().for_each(|part| change(part, other.clone(), rng));
    }
    let mut bytes = json.to_string().into_bytes();
    let at = rng.random_range(0..bytes.len());
    match rng.random_range(0..40) {
        0 => bytes.truncate(at),
        1 => bytes[at] = rng.random(),
        2 => _ = bytes.splice(at..at, [b'['; 200]),
        _ => {}
    }
    bytes
}

/// A JSON pointer, most often to a leaf.
fn any_place(json: &Value, rng: &mut impl Rng) -> String {
    let names: Vec<String> = match json {
        Value::Object(members) => {
            members.keys().map(|it| it.replace('~', "~0").replace('/', "~1")).collect()
        }
        Value::Array(items) => (0..items.len()).map(|it| it.to_string()).collect(),
        _ => Vec::new(),
    };
    let step = names.choose(rng).filter(|_| rng.random_bool(0.92)).map(|name| format!("/{name}"));
    step.map(|step| step.clone() + &any_place(json.pointer(&step).unwrap_or(&Value::Null), rng))
        .unwrap_or_default()
}

fn change(part: &mut Value, other: Value, rng: &mut impl Rng) {
    let numbers = json!([
        0,
        1,
        2,
        3,
        7,
        8,
        21,
        80,
        81,
        255,
        256,
        -1,
        0.5,
        1e300,
        i32::MAX,
        i32::MIN,
        u32::MAX,
        i64::MAX,
        u64::MAX
    ]);
    let words = json!([
        "", "\u{0}", "{name}", "../x", "player_7", "junior", "puzzle", "chain", "ultra", "Race",
        "Review", "Valid", "Time", "hint", "concede"
    ]);
    let any_of = |list: &Value, rng: &mut _| {
        list.as_array().and_then(|it| it.choose(rng)).cloned().unwrap_or_default()
    };
    match (part, rng.random_range(0..10)) {
        (part, 0) => *part = other,
        (part @ Value::Number(_), _) => *part = any_of(&numbers, rng),
        (part @ Value::String(_), _) => *part = any_of(&words, rng),
        (Value::Bool(flag), _) => *flag = !*flag,
        (Value::Array(items), 1..=3) => items.truncate(rng.random_range(0..=items.len())),
        (Value::Array(items), 4..=6) => items.extend(items.clone()),
        (Value::Array(items), _) => items.insert(rng.random_range(0..=items.len()), other),
        (Value::Object(members), 1..=3) => {
            _ = members.insert("variant".into(), any_of(&words, rng))
        }
        (Value::Object(members), _) => members.retain(|_, _| rng.random_bool(0.8)),
        (part, _) => *part = other,
    }
}
