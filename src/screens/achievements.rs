//! The achievements, earned and not.

use bevy::prelude::*;
use set3d_storage::save::Achievement;

use crate::{
    data::Data,
    navigation::{Menu, back},
    saving::Progress,
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Achievements, page);
}

/// An achievement's name or, with an ending to the key, something else about it.
pub fn about(achievement: &Achievement, ending: &str, strings: &LocalizationService) -> String {
    strings.get(&format!("achievement.{}{ending}", achievement.id)).into()
}

fn is_earned(achievement: &Achievement, progress: &Progress) -> bool {
    progress.save().achievements.contains_key(achievement.id)
}

/// "7 of 32"
pub fn count() -> Words {
    Words::new(|world, strings| {
        let earned = Achievement::all().iter().filter(|it| is_earned(it, world.resource())).count();
        strings.format(
            "achievements.count",
            &[("earned", &earned), ("count", &Achievement::all().len())],
        )
    })
}

fn page(form: Res<Form>, progress: Res<Progress>, data: Res<Data>) -> Widget {
    let columns = match *form {
        Form::Wide => 3,
        Form::Short => 2,
        Form::Tall => 1,
    };
    let entries = Achievement::all().iter().map(|it| entry(it, is_earned(it, &progress), &data));
    let body =
        [text("achievements.about", Style::CAPTION.centered()), grid(columns, entries).gap(6.0)];
    let title = Words::pair("achievements.title".into(), count());
    dialog(*form, title, 1000.0, body, [button("ui.back", back)])
}

fn entry(achievement: &Achievement, is_earned: bool, data: &Data) -> Widget {
    let strings = &data.strings;
    let [name, note] = ["", "_note"].map(|ending| about(achievement, ending, strings));
    let item = achievement.reward.and_then(|id| data.catalogue.get(id));
    let coins = strings.format("store.price", &[("number", &achievement.coins)]);
    let prize = match item {
        _ if is_earned => strings.get("achievements.earned").into(),
        Some(item) => format!("{coins} · {}", strings.cosmetic_name(item)),
        None => coins,
    };
    let spoken = Words::verbatim(format!("{name}. {note} {prize}"));
    let (mark, ink) = if is_earned {
        (palette::GOLD, palette::GOLD)
    } else {
        (palette::DISABLED_TEXT, palette::HINT)
    };
    let lines = column([
        text(Words::verbatim(name), Style::LABEL.size(15.0)),
        text(Words::verbatim(note), Style::CAPTION.size(12.0)),
        text(Words::verbatim(prize), Style::LABEL.size(12.0).color(ink)),
    ]);
    block(spoken, row([icon(Icon::TROPHY, 26.0, mark), lines.gap(1.0).grow()]).gap(GAP * 1.5))
        .border(if is_earned { palette::GOLD_PRESSED } else { palette::CONTROL })
}
