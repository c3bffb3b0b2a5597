//! Who plays whom in a round: neighbours in the standings, as far as they have not met.

/// Splits players, numbered from the leader down, into tables that differ in size by one at most.
/// `met[a][b]` is how often two have shared a table.
pub fn seat(met: &[Vec<u8>], table_size: usize) -> Vec<Vec<usize>> {
    let repeats = |player: usize, table: &[usize]| -> u32 {
        table.iter().map(|&other| u32::from(met[player][other])).sum()
    };
    let mut waiting = Vec::from_iter(0..met.len());
    let mut tables = Vec::<Vec<usize>>::new();
    for tables_left in (1..=met.len().div_ceil(table_size).min(met.len() / 2)).rev() {
        let (size, mut table) = (waiting.len() / tables_left, Vec::new());
        for _ in 0..size {
            let next = (0..waiting.len()).min_by_key(|&index| repeats(waiting[index], &table));
            table.extend(next.map(|index| waiting.remove(index)));
        }
        tables.push(table);
    }
    // The last tables had no choice. A repeat there is swapped with the nearest player for whom that
    // leaves fewer repeats.
    for own in (0..tables.len()).rev() {
        for place in 0..tables[own].len() {
            let player = tables[own][place];
            let here = repeats(player, &tables[own]);
            let is_better = |&(other, seat): &(usize, usize)| {
                let rival = tables[other][seat];
                let swapped = repeats(player, &tables[other]) + repeats(rival, &tables[own]);
                swapped - 2 * u32::from(met[player][rival]) < here + repeats(rival, &tables[other])
            };
            let others = (0..tables.len()).filter(|&other| other != own && here > 0);
            let seats =
                others.flat_map(|other| (0..tables[other].len()).map(move |seat| (other, seat)));
            if let Some((other, seat)) =
                seats.filter(is_better).min_by_key(|(other, _)| other.abs_diff(own))
            {
                tables[own][place] = std::mem::replace(&mut tables[other][seat], player);
            }
        }
    }
    tables
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Seats everyone for so many rounds, and returns how many pairs met again.
    fn repeats_over(rounds: usize, players: usize, table_size: usize) -> usize {
        let (mut met, mut repeats) = (vec![vec![0; players]; players], 0);
        for _ in 0..rounds {
            let tables = seat(&met, table_size);
            let mut seated = tables.concat();
            seated.sort();
            assert_eq!(seated, Vec::from_iter(0..players));
            assert!(
                tables.iter().all(|it| (2..=table_size.max(3)).contains(&it.len())),
                "{tables:?}"
            );
            for table in tables {
                for (&a, &b) in table
                    .iter()
                    .flat_map(|a| table.iter().map(move |b| (a, b)))
                    .filter(|(a, b)| a != b)
                {
                    repeats += usize::from(a < b && met[a][b] > 0);
                    met[a][b] += 1;
                }
            }
        }
        repeats
    }

    #[test]
    fn everyone_has_a_seat_and_nobody_sits_alone() {
        for players in 2..=64 {
            (2..=4).for_each(|table_size| _ = repeats_over(3, players, table_size));
        }
    }

    #[test]
    fn neighbours_in_the_standings_meet_first() {
        assert_eq!(seat(&vec![vec![0; 7]; 7], 4), [vec![0, 1, 2], vec![3, 4, 5, 6]]);
    }

    #[test]
    fn nobody_meets_twice_where_there_are_enough_others() {
        for (rounds, players, table_size) in
            [(3, 4, 2), (4, 10, 2), (4, 16, 4), (4, 27, 3), (5, 64, 4), (4, 50, 4)]
        {
            assert_eq!(
                repeats_over(rounds, players, table_size),
                0,
                "{players} at tables of {table_size}"
            );
        }
    }
}
