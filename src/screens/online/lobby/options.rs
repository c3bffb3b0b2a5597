//! The host's page of a room's options.

use bevy::prelude::*;
use set3d_protocol::{AiLevel, ClientMessage, PlayerTag, RoomOption, RoomOptions};

use super::is_in_play;
use crate::{
    navigation::back,
    screens::online::{lobby, says, says_with},
    theme::prelude::*,
};

const TARGETS: [u8; 7] = [0, 2, 3, 4, 5, 7, 10];

fn options(world: &World) -> RoomOptions {
    lobby(world).map(|lobby| lobby.options).unwrap_or_default()
}

/// The options that change how a deal is played.
pub fn in_words(options: &RoomOptions, strings: &LocalizationService) -> Vec<String> {
    let switches = [
        (options.hints, "options.hints"),
        (options.pause, "options.pause"),
        (options.hidden_scores, "options.hidden_scores"),
    ];
    let target = (options.first_to > 0)
        .then(|| strings.format("options.first_to_wins", &[("wins", &options.first_to)]));
    switches
        .into_iter()
        .filter(|&(on, _)| on)
        .map(|(_, key)| strings.get(key).into())
        .chain(target)
        .collect()
}

pub fn option_toggle(
    [name, note]: [&'static str; 2],
    get: impl Fn(&World) -> bool + Clone + Send + Sync + 'static,
    set: fn(bool) -> RoomOption,
) -> Widget {
    toggle(name, Some(note.into()), get, says_with(move |on| ClientMessage::Option(set(on))))
}

pub fn page(form: Res<Form>) -> Widget {
    let targets =
        TARGETS.map(|wins| (wins, if wins == 0 { "ui.off".into() } else { Words::verbatim(wins) }));
    let first_to = says_with(|wins| ClientMessage::Option(RoomOption::FirstTo(wins)));
    let door = [
        option_toggle(
            ["options.listed", "options.listed_note"],
            |it| options(it).listed,
            RoomOption::Listed,
        ),
        option_toggle(
            ["options.locked", "options.locked_note"],
            |it| options(it).locked,
            RoomOption::Locked,
        ),
        option_toggle(
            ["options.chat", "options.chat_note"],
            |it| options(it).chat,
            RoomOption::Chat,
        ),
        chooser(
            "options.first_to",
            Some("options.first_to_note".into()),
            targets,
            |it| options(it).first_to,
            first_to,
        ),
    ];
    let play = [
        option_toggle(
            ["options.hints", "options.hints_note"],
            |it| options(it).hints,
            RoomOption::Hints,
        ),
        option_toggle(
            ["options.pause", "options.pause_note"],
            |it| options(it).pause,
            RoomOption::Pause,
        ),
        option_toggle(
            ["options.hidden_scores", "options.hidden_scores_note"],
            |it| options(it).hidden_scores,
            RoomOption::HiddenScores,
        ),
    ];
    let has_a_seat = |world: &World| {
        !is_in_play(world)
            && lobby(world).is_some_and(|it| it.players.len() < PlayerTag::all().count())
    };
    let ais = AiLevel::ALL.map(|level| {
        let name = Words::new(move |_, strings| strings.tier_name(level.tier()).into());
        let label = Words::pair("options.add_ai".into(), name.clone());
        cell(
            text(name, Style::LABEL.size(14.0)),
            label,
            says(ClientMessage::AddAi { level }).pipe(back),
        )
        .enabled_if(has_a_seat)
    });
    let sides = [
        section("options.room", door),
        column([section("options.mixed", play), section("options.ai", [grid(3, ais).gap(4.0)])])
            .gap(GAP * 2.0),
    ];
    let body = [side_by_side(sides), text("options.advice", Style::CAPTION.centered())];
    dialog(
        *form,
        "options.title",
        if *form == Form::Tall { 440.0 } else { 800.0 },
        body,
        [primary_button("ui.done", back)],
    )
}
