//! Bars.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    binding::Words,
    palette,
    text::{Style, text},
    widget::{GAP, Widget, column, row},
};

/// A track that is filled to a share of its width.
pub fn progress_bar(
    color: Color,
    height: f32,
    share: impl Fn(&World) -> f32 + Send + Sync + 'static,
) -> Widget {
    let filled = Widget::default()
        .height(height)
        .fill(color, height / 2.0)
        .bind_node(move |world, node| node.width = percent(share(world).clamp(0.0, 1.0) * 100.0));
    row([filled]).height(height).fill(palette::BORDER, height / 2.0)
}

/// Times as bars from zero, beside an axis. The quickest is gold.
pub fn time_chart(times: &[Duration], height: f32) -> Widget {
    let top = times.iter().max().map_or(0.0, Duration::as_secs_f32).ceil().max(1.0);
    let bars = times.iter().map(|time| {
        let color = if Some(time) == times.iter().min() { palette::GOLD } else { palette::CHART };
        Widget::default()
            .height((time.as_secs_f32() / top * height).max(2.0))
            .fill(color, 2.0)
            .grow()
            .node(|node| node.max_width = px(28))
    });
    let plot = row(bars).gap(3.0).grow().node(|node| node.align_items = AlignItems::End);
    let axis = column([top, 0.0].map(|seconds| {
        let words =
            Words::new(move |_, strings| strings.format("ui.seconds", &[("seconds", &seconds)]));
        text(words, Style::CAPTION.size(12.0).one_line())
    }))
    .node(|node| {
        (node.justify_content, node.align_items) = (JustifyContent::SpaceBetween, AlignItems::End)
    });
    row([axis, plot]).height(height).node(|node| node.align_items = AlignItems::Stretch)
}

/// Puts figures on a fill, as one stop that a screen reader says these words for.
pub fn block(spoken: impl Into<Words>, content: Widget) -> Widget {
    content.padding(GAP * 1.5, GAP).fill(palette::CONTROL, 12.0).readable(spoken)
}
