//! Ghost races.

use set3d_protocol::daily::Day;

use crate::*;

const TODAY: Day = Day(20_000);

fn clear(mut session: GameSession, seconds_a_set: f64) -> GameSession {
    while session.snapshot().result.is_none() {
        session.advance(secs(seconds_a_set));
        score(&mut session, ME);
    }
    session
}

fn begin(setup: MatchSetup) -> GameSession {
    let mut session = GameSession::start_match(setup).expect("one player");
    session.advance(DEAL_TIME);
    session
}

#[test]
fn a_race_has_the_runs_cards_and_a_pace_that_follows_both_runners() {
    let first = clear(start(7, GameRules::default(), []), 5.0);
    let run = Run::of(&first.record(), TODAY, TODAY).unwrap();
    let mut race = begin(run.race(Seat::human("Ben")));
    assert_eq!(board(&race), board(&start(7, GameRules::default(), [])));
    let pace = |race: &GameSession| race.snapshot().pace.map(|it| (it.sets, it.lead_tenths));

    race.advance(secs(3.5));
    race.handle_command(ME, GameCommand::RequestHint);
    assert_eq!((pace(&race), player(&race, ME).hint.len()), (Some((0, 0)), 0));
    score(&mut race, ME);
    assert_eq!(pace(&race), Some((0, 15)));
    race.advance(secs(9.5));
    assert_eq!(pace(&race), Some((2, -30)));
    assert_eq!(pace(&GameSession::resume(&race.record()).unwrap()), pace(&race));

    let race = clear(race, 1.0);
    let sets = first.snapshot().claimed.len();
    let (theirs, mine) = (sets as i64 * 50, 130 + (sets as i64 - 1) * 10);
    assert_eq!(pace(&race).unwrap().1, theirs - mine);
}

#[test]
fn only_a_clean_solo_clear_has_a_ghost_and_todays_daily_has_none() {
    let run = |session: GameSession, ended_on| Run::of(&session.record(), ended_on, TODAY).err();
    let solo = || start(1, GameRules::default(), []);
    let mut hinted = solo();
    hinted.handle_command(ME, GameCommand::RequestHint);
    let mut conceded = solo();
    conceded.handle_command(ME, GameCommand::Concede);
    let contested = start(1, GameRules::default(), [ai_seat(flawless(99.0, 99.0))]);
    for session in [solo(), conceded, clear(hinted, 1.0), clear(contested, 1.0)] {
        assert_eq!(run(session, TODAY), Some(NoGhost::NotACleanRun));
    }

    let daily = |day| clear(begin(MatchSetup::daily(day, DailyGame::Run, Seat::human("Ana"))), 1.0);
    assert_eq!(run(daily(TODAY), TODAY), Some(NoGhost::TodaysDaily));
    assert_eq!(run(daily(TODAY.before()), TODAY.before()), None);
}
