//! Bars and lines.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    binding::Words,
    icon::polyline,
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
    let ends = [top, 0.0].map(|seconds| {
        Words::new(move |_, strings| strings.format("ui.seconds", &[("seconds", &seconds)]))
    });
    beside_axis(ends, plot, height)
}

/// Two values or more as a line, between the highest and the lowest.
pub fn line_chart(values: &[i32], size: Vec2) -> Widget {
    let [top, bottom] = [values.iter().max(), values.iter().min()].map(|it| *it.unwrap_or(&0));
    let scale = size / Vec2::new(values.len() as f32 - 1.0, top.abs_diff(bottom).max(1) as f32);
    let point = |(index, &value)| Vec2::new(index as f32, top.abs_diff(value) as f32) * scale;
    let line = polyline(&Vec::from_iter(values.iter().enumerate().map(point)), size, palette::GOLD);
    beside_axis([top, bottom].map(Words::verbatim), row([line]).centered().grow(), size.y)
}

/// `ends` are the axis's labels, at its top and its bottom.
fn beside_axis(ends: [Words; 2], plot: Widget, height: f32) -> Widget {
    let axis =
        column(ends.map(|words| text(words, Style::CAPTION.size(12.0).one_line()))).node(|node| {
            (node.justify_content, node.align_items) =
                (JustifyContent::SpaceBetween, AlignItems::End)
        });
    row([axis, plot]).height(height).node(|node| node.align_items = AlignItems::Stretch)
}

/// Puts figures on a fill, as one stop that a screen reader says these words for.
pub fn block(spoken: impl Into<Words>, content: Widget) -> Widget {
    content.padding(GAP * 1.5, GAP).fill(palette::CONTROL, 12.0).readable(spoken)
}
