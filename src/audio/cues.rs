//! What each event of a match sounds like.

use bevy::prelude::*;
use set3d_rules::MatchEndReason;
use set3d_session::{MatchEvent, Mode};

use super::{Sound, voice::Callout};
use crate::{
    frames::AppSystems,
    navigation::Screen,
    play::{DrillEnded, Happened, Snapshot},
};

/// The clock ticks aloud for this many last seconds.
const COUNTDOWN_FROM: u64 = 10;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (sound_events, count_down).run_if(in_state(Screen::Match)).in_set(AppSystems::React),
    );
    let fanfare = |mut sounds: MessageWriter<Sound>| _ = sounds.write(Sound::WIN);
    app.add_systems(Update, fanfare.run_if(on_message::<DrillEnded>).in_set(AppSystems::React));
}

fn cue(event: MatchEvent, snapshot: &Snapshot) -> Option<Sound> {
    let here = |player| snapshot.is_here(player);
    Some(match event {
        MatchEvent::CardSelected { player, count } if here(player) => {
            Sound::SELECT.raised([0, 2, 3, 4, 5, 7][count - 1])
        }
        MatchEvent::CardDeselected { player } if here(player) => Sound::DESELECT,
        MatchEvent::SetClaimed { player, streak, .. } if here(player) => {
            Sound::SET.raised(streak as usize - 1)
        }
        MatchEvent::SetClaimed { .. } => Sound::RIVAL_SET,
        MatchEvent::InvalidClaim { player, .. } if snapshot.is_own_mistake(player) => Sound::WRONG,
        MatchEvent::InvalidClaim { .. }
        | MatchEvent::UnplayableClaim { .. }
        | MatchEvent::ClaimRejected => Sound::DESELECT,
        MatchEvent::Emoted { .. } => Sound::HINT.raised(3),
        MatchEvent::TimedOut { .. } | MatchEvent::WrongCard { .. } => Sound::WRONG,
        MatchEvent::SetCalled { .. } | MatchEvent::TurnBegan { .. } => Sound::HINT,
        MatchEvent::HintShown { cards, .. } => Sound::HINT.raised(cards - 1),
        MatchEvent::MatchEnded => {
            let result = snapshot.result.as_ref()?;
            let won = !snapshot.was_conceded()
                && result.winners.iter().copied().any(here)
                && snapshot
                    .pace
                    .as_ref()
                    .is_none_or(|pace| snapshot.mode != Mode::Race || pace.lead_tenths >= 0);
            if won || snapshot.is_watched() { Sound::WIN } else { Sound::LOSE }
        }
        _ => return None,
    })
}

fn callout(event: MatchEvent, snapshot: &Snapshot) -> Option<Callout> {
    let here = |player| snapshot.is_here(player);
    Some(match event {
        MatchEvent::SetClaimed { player, streak: 3, .. } if here(player) => Callout::THREE_IN_A_ROW,
        MatchEvent::SetClaimed { player, streak: 5, .. } if here(player) => Callout::FIVE_IN_A_ROW,
        MatchEvent::SetClaimed { .. } | MatchEvent::SetCalled { .. } => Callout::SET,
        MatchEvent::InvalidClaim { player, .. } if snapshot.is_own_mistake(player) => {
            Callout::NOT_A_SET
        }
        MatchEvent::BoardExpanded { .. } => Callout::MORE_CARDS,
        MatchEvent::MatchEnded => {
            let result = snapshot.result.as_ref()?;
            match (result.reason, snapshot.players.len(), &result.winners[..]) {
                _ if snapshot.was_conceded() => return None,
                (MatchEndReason::TimeUp, 1, _) => Callout::TIME_UP,
                (_, 1, _) => Callout::CLEARED,
                (.., &[winner]) if here(winner) => Callout::YOU_WIN,
                (.., [_]) => Callout::GOOD_GAME,
                _ => Callout::DRAW,
            }
        }
        _ => return None,
    })
}

fn sound_events(
    mut happened: MessageReader<Happened>,
    mut sounds: MessageWriter<Sound>,
    mut callouts: MessageWriter<Callout>,
    snapshot: Res<Snapshot>,
) {
    for &Happened(event) in happened.read() {
        sounds.write_batch(cue(event, &snapshot));
        callouts.write_batch(callout(event, &snapshot));
    }
}

fn count_down(
    mut last: Local<Option<u64>>,
    mut sounds: MessageWriter<Sound>,
    mut callouts: MessageWriter<Callout>,
    snapshot: Res<Snapshot>,
) {
    let left = snapshot
        .time_left_sec()
        .filter(|_| snapshot.result.is_none() && snapshot.mode != Mode::Review);
    if std::mem::replace(&mut *last, left) != left
        && left.is_some_and(|it| (1..=COUNTDOWN_FROM).contains(&it))
    {
        sounds.write(Sound::TICK);
        callouts.write_batch((left == Some(COUNTDOWN_FROM)).then_some(Callout::TEN_SECONDS));
    }
}
