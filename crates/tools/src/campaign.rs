//! Plays the Campaign as players of several speeds, to check its curve.

use std::time::Duration;

use anyhow::Result;
use rand::{Rng, RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use set3d_rules::{Card, CardGroup, PlayerId};
use set3d_session::{
    DEAL_TIME, GameCommand, GameSession, GameStateProvider, MatchOrchestrator, MatchSetup,
    REFILL_TIME, Seat,
};
use set3d_storage::data::{GameData, Level};

const PLAYER: PlayerId = PlayerId(0);

/// The seconds that each simulated player needs for a Set, on average.
const PACES: [f64; 4] = [30.0, 17.0, 8.0, 5.0];

/// A Markdown table of how often each player wins each level.
pub fn win_rates(data: &GameData, attempts: u32) -> Result<String> {
    let heads: String = PACES.iter().map(|pace| format!(" {pace} s |")).collect();
    let mut table =
        format!("| Level | Opponent | Delay |{heads}\n|---|---|---|{}", "---|".repeat(PACES.len()));
    for level in data.campaign.levels() {
        let ai = level.difficulty;
        table += &format!(
            "\n| {} | {} | {} to {} s |",
            level.number, level.opponent, ai.min_delay_sec, ai.max_delay_sec
        );
        for pace in PACES {
            table += &format!(" {:.0} % |", win_rate(data, level, pace, attempts)? * 100.0);
        }
    }
    Ok(table)
}

fn win_rate(data: &GameData, level: &Level, pace: f64, attempts: u32) -> Result<f64> {
    let mut rng = Pcg32::seed_from_u64(level.number.into());
    let mut wins = 0;
    for _ in 0..attempts {
        let setup = level.setup(rng.next_u64(), Seat::human("Simulated"), &data.tiers, false);
        wins += u32::from(wins_match(setup, pace, &mut rng)?);
    }
    Ok(f64::from(wins) / f64::from(attempts))
}

/// The player settles on a Set and needs half to one and a half times `pace` to see it. Like the
/// AI, they start again if a card of it is taken. They make no mistakes and use no help.
fn wins_match(setup: MatchSetup, pace: f64, rng: &mut Pcg32) -> Result<bool> {
    let mut session = GameSession::start_match(setup)?;
    session.advance(DEAL_TIME);
    let mut search: Option<(CardGroup, Duration)> = None;
    let (mut taken, mut board) = (0, Vec::<Option<Card>>::new());
    loop {
        let snapshot = session.snapshot();
        if let Some(result) = &snapshot.result {
            return Ok(result.winners == [PLAYER]);
        }
        if std::mem::replace(&mut taken, snapshot.claimed.len()) != taken || search.is_none() {
            let sets = snapshot.sets();
            // Where the cards change places, a search that is under way is lost too.
            let has_moved =
                (board.iter().zip(&snapshot.board)).all(|(old, new)| old != new || old.is_none());
            search.take_if(|(set, _)| has_moved || !sets.iter().any(|it| it.is_same_as(*set)));
            board.clone_from(&snapshot.board);
            search = search.or_else(|| {
                sets.choose(rng).map(|&set| {
                    (set, REFILL_TIME + Duration::from_secs_f64(pace * rng.random_range(0.5..1.5)))
                })
            });
        }
        let Some((set, left)) = &mut search else { return Ok(false) };
        // A player who has been made to wait goes on looking, and picks when they may.
        if left.is_zero() && snapshot.players[0].locked_sec == 0 {
            session.handle_command(PLAYER, GameCommand::ClearSelection);
            set.iter()
                .for_each(|&card| session.handle_command(PLAYER, GameCommand::SelectCard(card)));
            search = None;
        } else {
            let wake = session.next_wake().unwrap_or(*left);
            let step = if left.is_zero() { wake } else { wake.min(*left) };
            session.advance(step);
            *left = left.saturating_sub(step);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everyone_wins_the_early_levels_and_each_gets_further_than_a_slower_player() {
        let data = GameData::load(None).0;
        let furthest = PACES.map(|pace| {
            let levels = data.campaign.levels().iter();
            levels.take_while(|level| win_rate(&data, level, pace, 20).unwrap() >= 0.5).count()
        });
        assert!(
            furthest[0] >= 5 && furthest.is_sorted_by(|a, b| a < b) && furthest[3] >= 30,
            "{furthest:?}"
        );
    }

    #[test]
    fn a_placement_run_skips_only_levels_that_the_player_would_win() {
        let data = GameData::load(None).0;
        let starts = PACES.map(|pace| {
            let start = data.campaign.placement(Duration::from_secs_f64(pace));
            for level in &data.campaign.levels()[..start as usize - 1] {
                assert!(
                    win_rate(&data, level, pace, 10).unwrap() >= 0.8,
                    "level {} at {pace} s",
                    level.number
                );
            }
            start
        });
        assert!(starts[0] == 1 && starts.is_sorted_by(|a, b| a < b), "{starts:?}");
    }

    #[test]
    fn six_chapters_rise_from_below_beginner_to_easy_and_each_closes_with_its_own_twist() {
        let data = GameData::load(None).0;
        let (main, bonus) = data.campaign.levels().split_at(30);
        let tier = |name| data.tiers.get(name).unwrap().difficulty;
        assert!(main[0].difficulty.min_delay_sec > tier("Beginner").min_delay_sec);
        assert_eq!(main[29].difficulty, tier("Easy"));
        let chapters = Vec::from_iter(data.campaign.chapters().take(6));
        let closers = Vec::from_iter(chapters.iter().map(|levels| &levels[4]));
        assert!(
            closers.iter().map(|it| it.twist).eq(set3d_rules::Twist::NAMED.map(|it| Some(it.1)))
        );
        let step =
            |pair: &[&Level]| pair[1].difficulty.max_delay_sec / pair[0].difficulty.max_delay_sec;
        assert!(closers.windows(2).map(step).all(|step| (0.55..0.85).contains(&step)));
        assert!(
            chapters.iter().all(|levels| levels.iter().any(|it| !it.rules.variant.is_standard()))
        );

        assert_eq!(
            Vec::from_iter(bonus.iter().map(|it| it.difficulty)),
            ["Medium", "Hard", "Expert"].map(tier)
        );
        for level in bonus {
            assert!(level.is_bonus && level.head_start > 0 && level.reward.is_none());
            assert!(
                win_rate(&data, level, 1000.0, 50).unwrap() < 0.1,
                "the head start alone wins level {}",
                level.number
            );
        }
    }
}
