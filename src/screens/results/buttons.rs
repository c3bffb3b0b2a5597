//! The ways on from the results.

use bevy::prelude::*;
use set3d_session::{Mode, SoloMode};

use super::goes_on;
use crate::{
    data::Data,
    navigation::{Menu, Navigation, Screen, back, show_title},
    play::{Rewards, Snapshot, StartMatch},
    saving::Preferences,
    screens::{campaign, online},
    theme::prelude::*,
};

/// An action that leaves the table for a menu.
fn leaves_for(menu: Menu) -> impl Fn(ResMut<Navigation>) {
    move |mut navigation| {
        navigation.show(Screen::Title);
        navigation.open(menu);
    }
}

/// The way out, a look at the missed Set if there is one, and the way on.
pub fn buttons(snapshot: &Snapshot, rewards: &Rewards, data: &Data) -> Vec<Widget> {
    let rematch = || triggers(StartMatch::Rematch);
    let mut middle =
        snapshot.result.as_ref().and_then(|it| it.revealed).map(|_| button("results.table", back));
    let (menu, map) =
        (button("results.menu", show_title), button("results.map", leaves_for(Menu::Campaign)));
    let brief = |words: Words, level| {
        primary_button(words, leaves_for(Menu::Campaign).pipe(campaign::briefs(level)))
    };
    let (leave, on) = match snapshot.mode {
        Mode::Online(kind) => return online::rematch_buttons(kind),
        Mode::Campaign { level } => {
            let next = Some(level.saturating_add(1))
                .filter(|&it| rewards.stars > Some(0) && data.campaign.level(it).is_some());
            match next {
                Some(next) => (map, brief("results.next_level".into(), next)),
                None => (map, primary_button("results.rematch", rematch())),
            }
        }
        Mode::Solo(SoloMode::Placement) if let Some(level) = rewards.placed_at => {
            (map, brief(campaign::level_name(level), level))
        }
        Mode::Daily => (menu, primary_button("calendar.calendar", leaves_for(Menu::Calendar))),
        _ if goes_on(snapshot) => {
            (menu, primary_button("results.next_deck", triggers(StartMatch::NextDeck)))
        }
        _ if snapshot.is_speed_run() => {
            (menu, primary_button("results.rematch", triggers(StartMatch::Restart)))
        }
        _ if let Some(tier) = &rewards.harder_tier => {
            middle = Some(button("results.rematch", rematch()));
            (menu, harder(tier.clone()))
        }
        _ => (menu, primary_button("results.rematch", rematch())),
    };
    [Some(leave), middle, Some(on.with(AutoFocus))].into_iter().flatten().collect()
}

/// Plays again against a faster tier, which Play keeps to from then on.
fn harder(tier: String) -> Widget {
    let name = tier.clone();
    let words = Words::new(move |_, strings| strings.tier_name(&name).into());
    primary_button(words, move |mut preferences: ResMut<Preferences>, mut commands: Commands| {
        preferences.match_choices.tier.clone_from(&tier);
        commands.trigger(StartMatch::Harder(tier.clone()));
    })
}
