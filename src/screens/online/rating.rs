//! The player's rating: its tier, the way to the next, its chart, and what a match did to it.

use bevy::prelude::*;
use set3d_protocol::{PLACEMENT_RIVALS, RankTier, RatingChange, Unrated, rpc::Greeting};

use crate::theme::prelude::*;

const CHART_SIZE: Vec2 = Vec2::new(240.0, 72.0);

pub fn tier_key(tier: RankTier) -> &'static str {
    match tier {
        RankTier::Bronze => "rank.bronze",
        RankTier::Silver => "rank.silver",
        RankTier::Gold => "rank.gold",
        RankTier::Platinum => "rank.platinum",
        RankTier::Diamond => "rank.diamond",
        RankTier::Master => "rank.master",
    }
}

/// A shield in a tier's colour, with a mark of its own.
pub fn emblem(tier: RankTier, size: f32) -> Widget {
    macro_rules! shield {
        ($mark:literal) => {
            Icon(concat!("M4 3.5 H20 V12 C20 17 16 20 12 22 C8 20 4 17 4 12 Z ", $mark))
        };
    }
    let (shape, color) = match tier {
        RankTier::Bronze => (shield!(""), 0xCD8A57),
        RankTier::Silver => (shield!("M8.5 10.5 L12 13 L15.5 10.5"), 0xC7D0D6),
        RankTier::Gold => {
            (shield!("M8.5 8.5 L12 11 L15.5 8.5 M8.5 12.5 L12 15 L15.5 12.5"), 0xF5C451)
        }
        RankTier::Platinum => (shield!("M9 12 A3 3 0 0 0 15 12 A3 3 0 0 0 9 12"), 0x7FE3D2),
        RankTier::Diamond => (shield!("M12 7 L15.5 12 L12 17 L8.5 12 Z"), 0x8FB8FF),
        RankTier::Master => (shield!("M8 15 V9 L10 11.5 L12 8 L14 11.5 L16 9 V15 Z"), 0xE39BFF),
    };
    icon(shape, size, palette::hex(color))
}

/// "1662", or "1662?" while it is provisional.
pub fn figure_of(rating: i32, is_provisional: bool) -> String {
    format!("{rating}{}", if is_provisional { "?" } else { "" })
}

/// The next goal in words, and the share of the way there that is done.
fn next_goal(greeting: &Greeting) -> (Words, f32) {
    let (rating, needed) = (greeting.rating, greeting.rivals_needed.min(PLACEMENT_RIVALS));
    let tier = RankTier::of(rating);
    match tier.next() {
        _ if needed > 0 => (
            Words::new(move |_, strings| {
                strings.format("rank.rivals_needed", &[("count", &needed)])
            }),
            1.0 - needed as f32 / PLACEMENT_RIVALS as f32,
        ),
        Some(next) => (
            Words::new(move |_, strings| {
                let points = next.floor().saturating_sub(rating);
                strings.format(
                    "rank.to_next",
                    &[("points", &points), ("tier", &strings.get(tier_key(next)))],
                )
            }),
            (rating as f32 - tier.floor() as f32) / (next.floor() - tier.floor()) as f32,
        ),
        None => ("rank.at_the_top".into(), 1.0),
    }
}

/// The card at the head of the ladder's page.
pub fn own_rating(greeting: &Greeting) -> Widget {
    let Greeting { rating, ranked_matches, deviation, season, .. } = *greeting;
    let (tier, is_provisional) = (RankTier::of(rating), greeting.rivals_needed > 0);
    let title = if is_provisional { "rank.provisional" } else { tier_key(tier) };
    let figure = Words::verbatim(figure_of(rating, is_provisional));
    let detail = Words::new(move |_, strings| match season {
        0 => strings.format("rank.matches", &[("count", &ranked_matches)]),
        _ => strings.format(
            "rank.detail",
            &[("count", &ranked_matches), ("deviation", &deviation), ("season", &season)],
        ),
    });
    let badge = match is_provisional {
        true => icon(Icon::STOPWATCH, 44.0, palette::SECONDARY_TEXT),
        false => emblem(tier, 44.0),
    };
    let head = row([
        badge,
        column([
            text(title, Style::LABEL.size(18.0)),
            text(detail.clone(), Style::CAPTION.size(12.0)),
        ])
        .gap(0.0)
        .grow(),
        text(figure.clone(), Style::FIGURE.size(28.0).color(palette::GOLD)),
    ]);
    let (goal, share) = next_goal(greeting);
    let path = row(RankTier::ALL.map(|it| {
        let is_reached = !is_provisional && it <= tier;
        let ink = if is_reached { palette::TEXT } else { palette::SECONDARY_TEXT };
        let floor = if it == RankTier::Bronze { "–".into() } else { it.floor().to_string() };
        column([
            row([emblem(it, 22.0)]).centered(),
            text(Words::verbatim(floor), Style::CAPTION.size(12.0).color(ink).centered()),
        ])
        .gap(0.0)
        .grow()
    }));
    let card = column([
        head,
        progress_bar(palette::GOLD, 8.0, move |_| share),
        text(goal.clone(), Style::CAPTION),
        path.gap(0.0),
    ]);
    let spoken = Words::list(vec![(title.into(), figure), (detail, goal)]);
    let history = greeting.history.rchunks(100).next().filter(|it| it.len() > 1);
    block(spoken, card.children(history.map(|it| line_chart(it, CHART_SIZE))))
}

/// What a Ranked deal did to the rating, or why it did nothing.
pub fn change_lines(change: Option<RatingChange>, unrated: Option<Unrated>) -> Option<Widget> {
    let Some(RatingChange { before, after }) = change else {
        let key = match unrated? {
            Unrated::NoSets => "unrated.no_sets",
            Unrated::Inhuman => "unrated.inhuman",
            Unrated::Disallowed => "unrated.disallowed",
        };
        return Some(text(key, Style::BODY.size(14.0).centered()).readable(key));
    };
    let step = format!("{:+}", i64::from(after) - i64::from(before)).replace('-', "−");
    let words = Words::new(move |_, strings| {
        strings.format("results.rating", &[("rating", &after), ("step", &step)])
    });
    Some(
        text(words.clone(), Style::LABEL.size(18.0).color(palette::GOLD).centered())
            .readable(words),
    )
}
