//! The chart of which kinds of Set the player passes over, and what to do about it.

use bevy::prelude::*;
use set3d_session::{BlindSpots, Finding, SetKind};

use crate::theme::prelude::*;

/// The rate at which a bar is full.
const FULL: f64 = 1.6;

/// The keys of a kind's name, and of the advice for a player who passes it over.
pub fn keys(kind: SetKind) -> (&'static str, &'static str) {
    match kind {
        SetKind::OneDiffers => ("kind.one", "advice.one"),
        SetKind::TwoDiffer => ("kind.two", "advice.two"),
        SetKind::ThreeDiffer => ("kind.three", "advice.three"),
        SetKind::FourDiffer => ("kind.four", "advice.four"),
        SetKind::NumberDiffers => ("kind.number", "advice.number"),
        SetKind::ShapeDiffers => ("kind.shape", "advice.shape"),
        SetKind::ColorDiffers => ("kind.color", "advice.color"),
        SetKind::ShadingDiffers => ("kind.shading", "advice.shading"),
    }
}

pub fn blind_spots(spots: &BlindSpots) -> Widget {
    let (advice, blind_spot) = match spots.finding() {
        Finding::TooFewBoards { boards } => return too_few(boards),
        Finding::EvenEye => ("advice.none", None),
        Finding::BlindSpot(kind) => (keys(kind).1, Some(kind)),
    };
    let [by_count, by_attribute] = [&SetKind::ALL[..4], &SetKind::ALL[4..]].map(|kinds| {
        column(kinds.iter().map(|&kind| bar(kind, spots.rate(kind), blind_spot == Some(kind))))
            .gap(4.0)
    });
    let rates = SetKind::ALL.map(|kind| (keys(kind).0.into(), percentage(spots.rate(kind))));
    let chart =
        column([by_count, by_attribute, text("training.legend", Style::CAPTION.size(12.0))]);
    column([
        block(advice, column([text(advice, Style::LABEL.size(15.0))])),
        block(Words::list(rates.into()), chart.gap(GAP * 1.5)),
    ])
    .gap(6.0)
}

fn too_few(boards: u64) -> Widget {
    let words = Words::new(move |_, strings| {
        strings.format(
            "training.too_few",
            &[("count", &boards), ("needed", &BlindSpots::LEAST_BOARDS)],
        )
    });
    let share = boards as f32 / BlindSpots::LEAST_BOARDS as f32;
    let content = [
        text(words.clone(), Style::BODY.size(14.0)),
        progress_bar(palette::GOLD, 8.0, move |_| share),
    ];
    block(words, column(content)).padding(GAP * 1.5, GAP * 1.5)
}

fn percentage(rate: Option<f64>) -> Words {
    rate.map_or("ui.no_value".into(), |rate| {
        Words::new(move |_, strings| {
            strings.format("ui.percent", &[("percent", &(rate * 100.0).round())])
        })
    })
}

fn bar(kind: SetKind, rate: Option<f64>, is_blind_spot: bool) -> Widget {
    let (color, ink) = match is_blind_spot {
        true => (palette::GOLD, palette::GOLD),
        false => (palette::CHART, palette::TEXT),
    };
    let even = Widget::default().width(2.0).height(16.0).fill(palette::TEXT, 1.0).node(|node| {
        (node.position_type, node.left) = (PositionType::Absolute, percent(100.0 / FULL))
    });
    let track = progress_bar(color, 10.0, move |_| (rate.unwrap_or(0.0) / FULL) as f32);
    row([
        row([text(keys(kind).0, Style::BODY.size(13.0).color(ink).one_line())]).width(104.0),
        track.children([even]).grow(),
        row([text(percentage(rate), Style::FIGURE.size(13.0).color(ink))])
            .width(40.0)
            .node(|node| node.justify_content = JustifyContent::End),
    ])
}
