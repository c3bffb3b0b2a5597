//! The ways to play alone.

use bevy::prelude::*;
use set3d_session::SoloMode;
use set3d_storage::save::{MatchChoices, RunCategory};

use super::{top_ten, wording};
use crate::{
    data::Data,
    navigation::{Menu, back},
    play::{self, StartMatch},
    saving::{Preferences, Progress},
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Solo, page);
}

fn page(
    form: Res<Form>,
    preferences: Res<Preferences>,
    progress: Res<Progress>,
    data: Res<Data>,
) -> Widget {
    let (form, strings) = (*form, &data.strings);
    let choices = MatchChoices { opponents: 0, ..preferences.match_choices.clone() };
    let clear = RunCategory::Clear(
        choices.variant,
        play::preset_named(&choices.preset, &data).name.clone(),
    );
    let with_best = |about: String, category: Option<&RunCategory>| {
        let best = category.and_then(|it| {
            let best = top_ten::score(it, progress.save().stats.top_ten(it).first()?, strings);
            Some(strings.format("solo.best", &[("about", &about), ("best", &best)]))
        });
        Words::verbatim(best.unwrap_or(about))
    };
    let about_run =
        strings.format("solo.run_detail", &[("rules", &wording::chosen_rules(&choices, &data))]);
    let about_run = with_best(about_run, choices.overrides.is_none().then_some(&clear));
    let about_sprint =
        with_best(strings.get("solo.sprint_detail").into(), Some(&RunCategory::Sprint));
    let starts = |mode| triggers(StartMatch::Solo(mode));
    let modes = [
        tile(form, Icon::STOPWATCH, "solo.run", about_run, triggers(StartMatch::Chosen(choices)))
            .with(AutoFocus),
        tile(form, Icon::BOLT, "solo.sprint", about_sprint, starts(SoloMode::Sprint)),
        tile(form, Icon::LEAF, "solo.zen", "solo.zen_detail", starts(SoloMode::Zen)),
    ];
    let buttons = [button("ui.back", back), button("top_ten.title", top_ten::opens_at(clear))];
    dialog(
        form,
        "menu.solo",
        460.0,
        modes.map(|it| it.node(|node| (node.min_height, node.flex_shrink) = (px(64), 0.0))),
        buttons,
    )
}
