//! The player's ten best runs in each category.

use bevy::prelude::*;
use set3d_protocol::daily::Day;
use set3d_rules::Variant;
use set3d_storage::save::{RunCategory, Stats, TopRun};

use super::wording;
use crate::{
    navigation::{Menu, back, open_with},
    saving::Progress,
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::TopTen, page);
}

#[derive(Resource)]
struct ShownCategory(RunCategory);

/// An action that opens the page at a category.
pub fn opens_at(category: RunCategory) -> impl Fn(Commands) {
    move |mut commands| open_with(&mut commands, Menu::TopTen, ShownCategory(category.clone()))
}

/// Every category that has a run, the standard game's first.
pub fn categories(stats: &Stats) -> impl Iterator<Item = RunCategory> {
    let clears = Variant::ALL.into_iter().flat_map(|variant| {
        let presets = stats.clear_times(variant).into_iter().flatten();
        presets.map(move |(preset, _)| RunCategory::Clear(variant, preset.clone()))
    });
    clears.chain([RunCategory::Sprint])
}

/// What a run is ranked by: "2:41.3", or "9 Sets".
pub fn score(category: &RunCategory, run: &TopRun, strings: &LocalizationService) -> String {
    match category {
        RunCategory::Sprint => strings.format("hud.sets", &[("count", &run.sets)]),
        RunCategory::Clear(..) => wording::precise_clock(run.ms),
    }
}

/// "Average of five 2:50.1", or nothing before the fifth run.
pub fn average(category: &RunCategory, stats: &Stats) -> Words {
    let value = stats.average_of_five(category).map(|average| match category {
        RunCategory::Sprint => format!("{:.1}", average.sets),
        RunCategory::Clear(..) => wording::precise_clock(average.time.as_millis() as u64),
    });
    Words::new(move |_, strings| {
        value
            .as_ref()
            .map(|value| strings.format("top_ten.average", &[("value", value)]))
            .unwrap_or_default()
    })
}

fn shown(world: &World) -> RunCategory {
    world.resource::<ShownCategory>().0.clone()
}

fn page(form: Res<Form>, progress: Res<Progress>, first: Res<ShownCategory>) -> Widget {
    let mut all = Vec::from_iter(categories(&progress.save().stats));
    if !all.contains(&first.0) {
        all.insert(0, first.0.clone());
    }
    let name = Words::new(|world, strings| match shown(world) {
        RunCategory::Clear(variant, preset) => {
            wording::with_variant(strings.preset_name(&preset), variant, strings)
        }
        RunCategory::Sprint => strings.get("solo.sprint").into(),
    });
    let step = move |In(steps): In<isize>, mut shown: ResMut<ShownCategory>| {
        let place = all.iter().position(|it| *it == shown.0).unwrap_or(0) as isize;
        shown.0 = all[(place + steps).rem_euclid(all.len() as isize) as usize].clone();
    };
    let body = [stepper("top_ten.category", name, step), rebuilt_on(shown, table)];
    // One height for every category, so that the arrows stay under the finger.
    let sheet = sheet(*form, "top_ten.title", body, [button("ui.back", back)]);
    over_all(column([sheet.at_most_wide(520.0, 1.0).node(|node| node.height = px(600))]).centered())
}

fn table(world: &World) -> Widget {
    let (category, stats) = (shown(world), &world.resource::<Progress>().save().stats);
    let runs = stats.top_ten(&category);
    if runs.is_empty() {
        return block("top_ten.empty", column([text("top_ten.empty", Style::CAPTION)]));
    }
    let latest = stats.matches().next_back().map(|it| &it.id);
    let heads = ["top_ten.place", "results.time", "top_ten.sets", "top_ten.pace", "top_ten.date"]
        .map(Words::from);
    let rows = (1..).zip(&runs).map(|(place, run)| {
        let (pace, day) = (run.pace(), Day::of(run.ended_at));
        let if_known = |words: Words| if run.sets > 0 { words } else { "ui.no_value".into() };
        let cells = [
            Words::verbatim(place),
            Words::verbatim(wording::precise_clock(run.ms)),
            if_known(Words::verbatim(run.sets)),
            Words::new(move |_, strings| wording::short_time(pace, strings)),
            if_known(Words::new(move |_, strings| wording::date(day, strings))),
        ];
        let spoken = Words::list(heads.clone().into_iter().zip(cells.clone()).collect());
        let color = if Some(&run.id) == latest { palette::GOLD } else { palette::TEXT };
        block(spoken, line(cells, Style::FIGURE.size(13.0).color(color))).padding(GAP, 6.0)
    });
    column([line(heads.clone(), Style::CAPTION.size(12.0).one_line()).padding(GAP, 0.0)])
        .children(rows)
        .children([text(average(&category, stats), Style::LABEL.size(15.0).centered())])
        .gap(4.0)
}

fn line(cells: [Words; 5], style: Style) -> Widget {
    let shares = [1.0, 3.0, 2.0, 2.6, 4.4];
    let cell = |(words, share)| {
        row([text(words, style)])
            .grow()
            .node(|node| (node.flex_grow, node.justify_content) = (share, JustifyContent::End))
    };
    row(cells.into_iter().zip(shares).map(cell)).gap(2.0)
}
