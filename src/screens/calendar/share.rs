//! A day's result as a few lines to send to friends. They say nothing of the cards.

use bevy::prelude::*;
use set3d_protocol::daily::Day;
use set3d_session::DailyGame;

use super::{calendar, revision, time_of, today};
use crate::{
    data::Data,
    online::Servers,
    platform::Platform,
    screens::clipboard::{Clipboard, was_copied},
    theme::prelude::*,
};

fn result_text(world: &World, day: Day, game: DailyGame) -> Option<String> {
    let (result, strings) = (calendar(world).result(day, game)?, &world.resource::<Data>().strings);
    let squares = result.paces.chars().map(|pace| match pace {
        '0' => '🟩',
        '1' => '🟨',
        _ => '🟥',
    });
    let key =
        if game == DailyGame::Puzzle { "calendar.share_puzzle" } else { "calendar.share_run" };
    let (time, streak) = (time_of(result, strings), calendar(world).streak(today()));
    let lines = [
        strings.format(key, &[("day", &day), ("time", &time)]),
        squares.collect(),
        strings.format("calendar.share_detail", &[("misses", &result.misses), ("streak", &streak)]),
        world
            .resource::<Servers>()
            .public_site(world.resource())
            .map(|site| site.to_string())
            .unwrap_or_default(),
    ];
    Some(Vec::from_iter(lines.into_iter().filter(|line| !line.is_empty())).join("\n"))
}

/// Hands a result to the system's Share, or copies it where there is none.
pub fn share_button(world: &World, day: Day, game: DailyGame) -> Option<Widget> {
    let (text, can_share) =
        (result_text(world, day, game)?, world.non_send::<Platform>().share.is_some());
    let shown = text.clone();
    let words = Words::new(move |world, strings| {
        let key = if can_share { "ui.share" } else { "ui.copy" };
        strings.get(if was_copied(world, &shown) { "ui.copied" } else { key }).into()
    });
    let share = move |platform: NonSend<Platform>, mut clipboard: Clipboard| match &platform.share {
        Some(system) => system.share(&text),
        None => _ = clipboard.copy(&text),
    };
    Some(button(words, share).padding(0.0, 0.0).width(80.0))
}

/// For the results of a Daily: the streak, and the button to share the day's result.
pub fn share_row(day: Day, game: DailyGame) -> Widget {
    rebuilt_on(revision, move |world| {
        let count = calendar(world).streak(today());
        let streak = Words::new(move |_, strings| {
            strings.format("calendar.streak_now", &[("count", &count)])
        });
        row([text(streak, Style::LABEL)])
            .children(share_button(world, day, game))
            .gap(GAP * 2.0)
            .centered()
    })
}
