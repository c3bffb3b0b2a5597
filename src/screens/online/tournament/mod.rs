//! A tournament's pages: setting one up, and following it between deals.

mod projector;
mod results;
mod standings;

use bevy::prelude::*;
use set3d_protocol::{
    ClientMessage, RoomOption,
    tournament::{CreateTournament, ENTRANTS, Schedule, TournamentPhase, TournamentState},
};
use set3d_session::online::Room;

use super::{
    invitation::invitation_panel,
    is_host, is_reconnecting, leave,
    lobby::{chosen_terms, option_toggle, rules_in_words},
    room, says, says_with,
};
use crate::{
    data::Data,
    navigation::{Menu, Navigation, back, opens},
    online::OnlineRequest,
    saving::Preferences,
    screens::rule_rows::RulesOf,
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<ChosenSchedule>();
    app.add_page(Menu::TournamentSetup, setup_page).add_page(Menu::Tournament, page);
    app.add_page(Menu::Projector, projector::page);
}

#[derive(Resource, Default)]
struct ChosenSchedule(Schedule);

fn tournament(world: &World) -> Option<&TournamentState> {
    room(world)?.tournament()
}

fn phase(world: &World) -> Option<TournamentPhase> {
    tournament(world).map(|it| it.phase)
}

fn is_finished(world: &World) -> bool {
    phase(world) == Some(TournamentPhase::Finished)
}

fn is_under_way(world: &World) -> bool {
    matches!(phase(world), Some(TournamentPhase::Playing | TournamentPhase::Break))
}

/// How many would be seated now.
fn available(world: &World) -> usize {
    tournament(world)
        .map_or(0, |it| it.entrants.iter().filter(|it| !it.away && !it.watching).count())
}

fn title(world: &World, strings: &LocalizationService) -> String {
    match tournament(world) {
        Some(it) if is_under_way(world) => strings
            .format("tournament.round", &[("round", &it.round), ("rounds", &it.schedule.rounds)]),
        _ => strings
            .get(if is_finished(world) { "tournament.over" } else { "tournament.title" })
            .into(),
    }
}

/// What the tournament is waiting for.
pub fn status(world: &World, strings: &LocalizationService) -> String {
    let Some((room, state)) = room(world).zip(tournament(world)) else {
        return strings.get("lobby.joining").into();
    };
    let (me, here) = (room.entrant(), available(world));
    let key = match state.phase {
        _ if is_reconnecting(world) => "online.reconnecting",
        _ if let Some((table, seconds)) = me.and_then(|it| it.table).zip(room.countdown_sec()) => {
            return strings
                .format("tournament.your_table", &[("table", &table), ("seconds", &seconds)]);
        }
        _ if let Some(seconds) = room.break_sec() => {
            return strings
                .format("tournament.next_in", &[("round", &state.round), ("seconds", &seconds)]);
        }
        TournamentPhase::Gathering if here < *ENTRANTS.start() => "tournament.needs_four",
        TournamentPhase::Gathering => "tournament.gathering",
        TournamentPhase::Playing
            if state.round < state.schedule.rounds
                && me.is_some_and(|it| !it.watching && it.deals == 0 && it.table.is_none()) =>
        {
            "tournament.you_play_next"
        }
        TournamentPhase::Playing => "tournament.in_play",
        TournamentPhase::Break if state.held => "tournament.held",
        TournamentPhase::Break => "lobby.waiting",
        TournamentPhase::Finished => "tournament.finished",
    };
    let tables =
        std::collections::BTreeSet::from_iter(state.entrants.iter().filter_map(|it| it.table))
            .len();
    strings.format(key, &[("here", &here), ("tables", &tables)])
}

fn own_place(world: &World, strings: &LocalizationService) -> String {
    let Some((room, state)) = room(world).zip(tournament(world)) else { return String::new() };
    let own = state.standings().find(|(_, it)| it.member_id == room.own_id() && it.deals > 0);
    let Some((place, entrant)) = own else { return String::new() };
    let count = state.entrants.iter().filter(|it| it.competes()).count();
    strings.format(
        "tournament.own_place",
        &[("place", &place), ("count", &count), ("points", &entrant.points)],
    )
}

fn setup_page(form: Res<Form>, data: Res<Data>) -> Widget {
    let number =
        |name, range: std::ops::RangeInclusive<u8>, field: fn(&mut Schedule) -> &mut u8| {
            let get = move |world: &World| *field(&mut { world.resource::<ChosenSchedule>().0 });
            let set = move |In(value): In<u8>, mut chosen: ResMut<ChosenSchedule>| {
                *field(&mut chosen.0) = value
            };
            chooser::<u8, _>(
                Words::from(name),
                None,
                range.map(|it| (it, Words::verbatim(it))),
                get,
                set,
            )
        };
    let schedule = [
        number("tournament.rounds", Schedule::ROUNDS, |it| &mut it.rounds),
        number("tournament.table_size", Schedule::TABLE_SIZES, |it| &mut it.table_size),
        text("tournament.about", Style::CAPTION),
    ];
    let body =
        side_by_side([column(schedule).gap(6.0), column(RulesOf::Room.rows(&data)).gap(6.0)]);
    let buttons =
        [button("ui.cancel", back), primary_button("tournament.open", open).with(AutoFocus)];
    dialog(
        *form,
        "tournament.new",
        if *form == Form::Tall { 440.0 } else { 840.0 },
        [body],
        buttons,
    )
}

fn open(
    (chosen, preferences, data): (Res<ChosenSchedule>, Res<Preferences>, Res<Data>),
    mut navigation: ResMut<Navigation>,
    mut commands: Commands,
) {
    navigation.pop();
    let rules = chosen_terms(&preferences, &data);
    commands
        .trigger(OnlineRequest::CreateTournament(CreateTournament { rules, schedule: chosen.0 }));
}

fn page(form: Res<Form>) -> Widget {
    let form = *form;
    let own_place = Words::new(own_place);
    let has_a_place = {
        let words = own_place.clone();
        move |world: &World| !words.read(world).is_empty()
    };
    let status = column([
        text(Words::new(status), Style::LABEL.size(14.0).color(palette::GOLD).centered())
            .with(Role::Status),
        text(own_place, Style::BODY.size(14.0).centered()).shown_if(has_a_place),
    ])
    .gap(2.0)
    .readable(Words::new(status));
    let entry = column([
        column([invitation_panel(form), terms()]).shown_if(|world| !is_finished(world)),
        column([results::podium(1.0), results::export_buttons()]).shown_if(is_finished),
    ]);
    // On a phone, whichever matters now comes first.
    let sides = side_by_side([entry, standings::list()]).bind_node(move |world, node| {
        node.flex_wrap = if form == Form::Tall && is_under_way(world) {
            FlexWrap::WrapReverse
        } else {
            FlexWrap::Wrap
        };
    });
    let is_due = |world: &World| {
        is_host(world)
            && matches!(phase(world), Some(TournamentPhase::Gathering | TournamentPhase::Break))
    };
    let has_enough =
        |world: &World| available(world) >= if is_under_way(world) { 2 } else { *ENTRANTS.start() };
    let start = primary_button("tournament.start", says(ClientMessage::StartNow {}));
    let buttons = [
        button("lobby.leave", leave),
        button("tournament.projector", opens(Menu::Projector))
            .shown_if(move |_| form != Form::Tall),
        start.shown_if(is_due).enabled_if(has_enough),
    ];
    let (width, height) = if form == Form::Tall { (440.0, 820) } else { (880.0, 660) };
    let sheet = sheet(form, Words::new(title), [status, sides], buttons)
        .node(|node| node.height = px(height));
    over_all(column([sheet.at_most_wide(width, 1.0)]).centered())
}

fn terms() -> Widget {
    let summary = Words::new(|world, strings| {
        let Some(TournamentState { rules, schedule, .. }) = tournament(world) else {
            return String::new();
        };
        let rules = rules_in_words(rules, strings);
        strings.format(
            "tournament.terms",
            &[("rounds", &schedule.rounds), ("size", &schedule.table_size), ("rules", &rules)],
        )
    });
    let is_watching =
        |world: &World| room(world).and_then(Room::entrant).is_some_and(|it| it.watching);
    let is_held = |world: &World| tournament(world).is_some_and(|it| it.held);
    let is_locked = |world: &World| tournament(world).is_some_and(|it| it.locked);
    let is_full = |world: &World| {
        let has_a_place = room(world).and_then(Room::entrant).is_some_and(|it| it.competes());
        !has_a_place
            && tournament(world).is_some_and(|it| {
                it.entrants.iter().filter(|it| it.competes()).count() >= *ENTRANTS.end()
            })
    };
    let hold = toggle(
        "tournament.hold",
        Some("tournament.hold_note".into()),
        is_held,
        says_with(|paused| ClientMessage::Pause { paused }),
    );
    column([
        text(summary, Style::CAPTION.centered()),
        toggle(
            "lobby.watch",
            None,
            is_watching,
            says_with(|spectate| ClientMessage::Spectate { spectate }),
        )
        .enabled_if(move |world| !is_full(world)),
        text("tournament.full", Style::CAPTION.centered()).shown_if(is_full),
        option_toggle(["options.locked", "options.locked_note"], is_locked, RoomOption::Locked)
            .shown_if(is_host),
        hold.shown_if(|world| is_host(world) && is_under_way(world)),
    ])
    .gap(6.0)
}
