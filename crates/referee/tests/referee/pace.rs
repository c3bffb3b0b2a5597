//! Simulated champions and scripts, before the check of human play.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use set3d_referee::pace::is_human;

use crate::cases::cases;

type Finder = fn(&mut Pcg32) -> f64;

/// The sum of so many exponential waits, with a mean of one. More of them vary less.
fn gamma(rng: &mut Pcg32, shape: u32) -> f64 {
    (0..shape).map(|_| -(1.0 - rng.random::<f64>()).ln()).sum::<f64>() / f64::from(shape)
}

/// Three kinds of champion, who each average 1.5 s a Set.
const CHAMPIONS: [Finder; 3] = [
    |rng| 300.0 + 1200.0 * gamma(rng, 1),
    // One who is unusually steady.
    |rng| 200.0 + 1300.0 * gamma(rng, 3),
    // One who has often seen the next Set already.
    |rng| {
        if rng.random_bool(0.3) {
            rng.random_range(280.0..500.0)
        } else {
            600.0 + 1375.0 * gamma(rng, 2)
        }
    },
];

/// A deal of so many Sets, each taken by whoever finds it sooner.
fn deal(rng: &mut Pcg32, sets: usize, player: Finder, rival: Option<Finder>) -> Vec<(u32, bool)> {
    let mut now = 0.0;
    let mut take = || {
        let (own, theirs) = (player(rng), rival.map_or(f64::MAX, |rival| rival(rng)));
        now += own.min(theirs);
        (now as u32, own < theirs)
    };
    (0..sets).map(|_| take()).collect()
}

#[test]
fn a_champion_is_never_caught_alone_against_another_or_in_a_deal_that_ends_early() {
    let mut rng = Pcg32::seed_from_u64(1);
    for champion in CHAMPIONS {
        let finds = Vec::from_iter((0..20_000).map(|_| champion(&mut rng)));
        let (mean, quick) =
            (finds.iter().sum::<f64>() / 20_000.0, finds.iter().filter(|&&it| it < 500.0));
        assert!((1470.0..1530.0).contains(&mean) && quick.count() > 400, "{mean}");
        for case in cases(40_000) {
            let sets = if case % 4 < 2 { 25 } else { rng.random_range(1..25) };
            let played = deal(&mut rng, sets, champion, (case % 2 == 0).then_some(champion));
            assert!(is_human(&played), "{played:?}");
        }
    }
}

#[test]
fn a_careless_script_is_always_caught() {
    let scripts: [Finder; 5] = [
        |_| 50.0,
        |rng| rng.random_range(100.0..700.0),
        |rng| rng.random_range(1075.0..1125.0),
        |rng| rng.random_range(2700.0..3300.0),
        // It hides its speed behind one long pause in a while.
        |rng| if rng.random_bool(0.05) { 30_000.0 } else { rng.random_range(30.0..200.0) },
    ];
    let mut rng = Pcg32::seed_from_u64(2);
    for (script, _) in scripts.into_iter().flat_map(|it| cases(1000).map(move |case| (it, case))) {
        let played = deal(&mut rng, 24, script, None);
        assert!(!is_human(&played), "{played:?}");
    }
}
