//! Seeded tournaments, whose entrants come, go and say everything that a client can.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use set3d_protocol::tournament::TournamentPhase;
use set3d_referee::{Departure, Tournament};

use crate::{
    memory::Table,
    random_play::{ODD_MESSAGES, claim},
};

/// Plays one tournament to its podium.
pub fn play(seed: u64) -> Table<Tournament> {
    let mut rng = Pcg32::seed_from_u64(seed);
    let mut table = Table::tournament(2, 2 + (seed % 3) as u8, seed);
    let users = rng.random_range(4..14);
    let host = table.join("user0");
    (1..users).for_each(|number| _ = table.join(&format!("user{number}")));
    table.say(host, "match_start_now", "{}");
    table.wait(50);
    while table.standings().phase != TournamentPhase::Finished {
        let who = table.sockets.joined.choose(&mut rng).copied().filter(|&it| it != host);
        match (rng.random_range(0..100), who) {
            (0, Some(who)) => table.leave_between_ticks(who, Departure::Left),
            (1..=2, Some(who)) => table.leave_between_ticks(who, Departure::Dropped),
            (3, Some(who)) => table.say(who, "match_concede", "{}"),
            (4..=12, Some(who)) => {
                let (kind, data) = ODD_MESSAGES[rng.random_range(0..ODD_MESSAGES.len())];
                table.say(who, kind, data);
            }
            (13..=18, _) => {
                let user = format!("user{}", rng.random_range(1..users + 2));
                table.try_join(&user, Default::default()).expect("admission");
            }
            (19..=30, _) => table.answer_pings(),
            (_, who) => claim(&mut table, who.unwrap_or(host), &mut rng),
        }
        table.wait([0, 20, 700, 2000][rng.random_range(0..4)]);
        assert!(table.now < crate::memory::START + 3_600_000, "seed {seed}: it never ends");
    }
    table
}

#[test]
fn every_client_can_follow_a_tournament_and_its_points_add_up() {
    use set3d_protocol::tournament::WINNERS_POINTS;
    use set3d_session::online::Room;

    let mut all_deals = 0;
    for seed in 0..20 {
        let table = play(seed);
        let entrants = &table.standings().entrants;
        let deals: u32 = entrants.iter().map(|it| it.deals).sum();
        assert_eq!(entrants.iter().map(|it| it.points).sum::<u32>(), deals * WINNERS_POINTS / 2);
        assert!(entrants.is_sorted_by_key(|it| std::cmp::Reverse(it.merit())));
        assert!(entrants.iter().all(|it| it.deals <= 2 && it.table.is_none()), "seed {seed}");
        all_deals += deals;
        let mut rooms = std::collections::BTreeMap::<_, Room>::new();
        for (to, message) in table.sockets.heard {
            let taken = rooms.entry(to.0).or_default().receive(message.clone());
            assert!(taken.is_ok(), "seed {seed}: {message:?}");
        }
    }
    assert!(all_deals > 250, "{all_deals}");
}
