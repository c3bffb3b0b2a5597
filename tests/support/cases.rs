//! How long the tests of seeded random input search.

/// How many cases a test tries: its own quick number, times `SET3D_FUZZ` for a longer search.
pub fn cases(quick: u64) -> std::ops::Range<u64> {
    0..quick * std::env::var("SET3D_FUZZ").map_or(1, |it| it.parse().expect("a whole number"))
}
