//! Waiting for the matchmaker.

use std::time::Duration;

use bevy::prelude::*;
use set3d_protocol::Queue;
use set3d_storage::save::MatchChoices;

use super::{connection, is_reconnecting};
use crate::{
    frames::{AppSystems, Frames},
    navigation::{Menu, back},
    online::{Activity, Connection},
    play::{self, StartMatch},
    saving::Preferences,
    screens::wording,
    theme::prelude::*,
};

/// How long a Quick Match looks for people before it offers an AI as well.
const OFFER_AI_AFTER: Duration = Duration::from_secs(20);

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Search, page);
    app.add_systems(Update, keep_time.run_if(in_state(Menu::Search)).in_set(AppSystems::Animate));
}

fn search(connection: Option<&Connection>, time: &Time<Real>) -> Option<(Queue, Duration)> {
    let Activity::Searching(search) = connection?.activity() else { return None };
    Some((search.queue, time.elapsed().saturating_sub(search.since)))
}

fn keep_time(
    mut frames: ResMut<Frames>,
    connection: Option<Res<Connection>>,
    time: Res<Time<Real>>,
) {
    if let Some((_, waited)) = search(connection.as_deref(), &time) {
        frames.wake_in(Duration::from_secs(waited.as_secs() + 1) - waited);
    }
}

fn page(form: Res<Form>, online: Option<Res<Connection>>, time: Res<Time<Real>>) -> Widget {
    let now = |world: &World| {
        search(connection(world), world.resource()).unwrap_or((Queue::Quick, Duration::ZERO))
    };
    let (title, advice) = match search(online.as_deref(), &time) {
        Some((Queue::Ranked, _)) => ("online.ranked", "search.ranked"),
        _ => ("online.quick", "search.quick"),
    };
    let wait = move |world: &World| {
        let wait = connection(world)?.wait(world.resource::<Time<Real>>().elapsed());
        (now(world).0 == Queue::Ranked && !wait.is_zero()).then_some(wait)
    };
    let advice = Words::new(move |world, strings| match wait(world) {
        _ if is_reconnecting(world) => strings.get("online.reconnecting").into(),
        Some(_) => strings.get("search.wait").into(),
        None => strings.get(advice).into(),
    });
    let clock = Words::new(move |world, _| {
        wording::clock(wait(world).map_or(now(world).1.as_secs(), |left| left.as_secs() + 1))
    });
    let census = Words::new(move |world, strings| {
        let Some(census) = connection(world).and_then(|it| it.census) else { return String::new() };
        let searching = if now(world).0 == Queue::Ranked { census.ranked } else { census.quick };
        // The census can be older than this search.
        let searching = searching.max(wait(world).is_none().into());
        strings.format("search.census", &[("online", &census.online), ("searching", &searching)])
    });
    let rival = Words::new(|world, strings| {
        let tier = play::tier_of(&world.resource::<Preferences>().match_choices, world.resource());
        strings.format("search.ai_detail", &[("tier", &strings.tier_name(&tier.name))])
    });
    let offer = tile(*form, Icon::BOLT, "search.ai", rival, play_the_ai).shown_if(
        move |world| matches!(now(world), (Queue::Quick, waited) if waited >= OFFER_AI_AFTER),
    );
    let body = [
        row([text(clock, Style::FIGURE.size(44.0).color(palette::GOLD))]).centered(),
        text(advice, Style::BODY.centered()),
        text(census, Style::CAPTION.centered()),
        offer,
    ];
    dialog(
        *form,
        title,
        400.0,
        [column(body).gap(GAP * 2.0)],
        [button("ui.cancel", back).with(AutoFocus)],
    )
}

/// A match on this device, by Quick Match's rules, against the tier that the player last chose.
fn play_the_ai(preferences: Res<Preferences>, mut commands: Commands) {
    let tier = preferences.match_choices.tier.clone();
    commands.trigger(StartMatch::Chosen(MatchChoices {
        tier,
        preset: "quick".into(),
        ..default()
    }));
}
