//! Any player's profile, and following, challenging, blocking or reporting them.

use bevy::prelude::*;
use set3d_protocol::social::{ContactChange, Contacts, PastDeal, Person, Profile, ReadDeal};
use set3d_session::online::{RemoteSession, SocialRequest};
use set3d_storage::save::{StoredMatch, now_ms};

use super::{
    connection, contacts,
    directory::{blank, entry, kind_key, verb},
    players::{change_contacts, contacts_problem},
    problem,
    rating::figure_of,
};
use crate::{
    frames::AppSystems,
    navigation::{Menu, back, open_with},
    online::{Activity, Connection, OnlineRequest},
    screens::{
        message::tell,
        past_match::{MatchUse, UseMatch},
    },
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Player, page);
    app.add_systems(Update, review_deal.in_set(AppSystems::React));
}

#[derive(Resource)]
struct ShownPlayer(Person);

/// An action that opens a player's page.
pub fn shows_player(person: Person) -> impl Fn(Commands) {
    move |mut commands| {
        commands.trigger(OnlineRequest::Social(SocialRequest::Profile(person.user_id.clone())));
        open_with(&mut commands, Menu::Player, ShownPlayer(person.clone()));
    }
}

/// A challenge or a review would take the player from where they are.
fn is_idle(world: &World) -> bool {
    connection(world).is_some_and(|it| it.activity() == Activity::Idle)
}

fn page(form: Res<Form>, shown: Res<ShownPlayer>) -> Widget {
    let (person, user_id) = (shown.0.clone(), shown.0.user_id.clone());
    let is_other = move |world: &World| contacts(world).is_some_and(|it| it.user_id != user_id);
    let fetched = |world: &World| {
        let (user_id, profile) = connection(world)?.social.profile.clone()?;
        (user_id == world.resource::<ShownPlayer>().0.user_id).then_some((user_id, profile))
    };
    let profile = rebuilt_on(fetched, move |world| match fetched(world) {
        None => blank("online.fetching"),
        Some((_, Err(problem))) => blank(problem::words(&problem)),
        Some((user_id, Ok(profile))) => profile_panel(&user_id, &profile),
    });
    let body = side_by_side([profile, dealings(&person).shown_if(is_other)]);
    let width = if *form == Form::Tall { 440.0 } else { 800.0 };
    dialog(
        *form,
        Words::verbatim(&person.name),
        width,
        [body],
        [button("ui.back", back).with(AutoFocus)],
    )
}

fn profile_panel(
    user_id: &str,
    Profile { rating, provisional, record, recent }: &Profile,
) -> Widget {
    let rating = rating.map_or("–".into(), |it| figure_of(it, *provisional));
    let figures = row([
        figure(Words::verbatim(rating), "player.rating"),
        figure(Words::verbatim(record.wins), "player.won"),
        figure(Words::verbatim(record.draws), "player.drawn"),
        figure(Words::verbatim(record.losses), "player.lost"),
    ]);
    let deals = column(recent.iter().map(|deal| deal_row(user_id, deal))).gap(4.0);
    column([
        figures.gap(0.0),
        section(
            "player.recent",
            [if recent.is_empty() { blank("player.no_matches") } else { deals }],
        ),
    ])
}

fn deal_row(user_id: &str, deal: &PastDeal) -> Widget {
    let scores = deal.scores.clone();
    let scores = Words::new(move |_, strings| {
        let each = scores
            .iter()
            .map(|(name, score)| strings.format("menu.score", &[("name", name), ("score", score)]));
        Vec::from_iter(each).join(" · ")
    });
    let won = if deal.won { "player.won".into() } else { Words::verbatim("") };
    let fetch = SocialRequest::Deal(ReadDeal { user_id: user_id.into(), deal_id: deal.deal_id });
    let detail = Words::pair(kind_key(deal.kind).into(), won);
    entry(scores, detail, verb("review.title"), triggers(OnlineRequest::Social(fetch)))
        .enabled_if(is_idle)
}

fn review_deal(
    mut connection: If<ResMut<Connection>>,
    menu: Res<State<Menu>>,
    mut commands: Commands,
) {
    let Some(deal) = connection.social.deal.take().filter(|_| *menu == Menu::Player) else {
        return;
    };
    match deal.map(|deal| RemoteSession::of_missed(*deal).ok()?.record().cloned()) {
        Ok(Some(record)) => commands.trigger(UseMatch(
            MatchUse::Review,
            StoredMatch { id: String::new(), stored_at: now_ms(), record },
        )),
        Ok(None) => tell(&mut commands, "review.title", "review.unplayable"),
        Err(problem) => tell(&mut commands, "review.title", problem::words(&problem)),
    }
}

/// What the player can do about another.
fn dealings(person: &Person) -> Widget {
    let list_toggle = |[name, note]: [&'static str; 2],
                       list: fn(&Contacts) -> &[Person],
                       add: fn(Person) -> ContactChange| {
        let (user_id, person) = (person.user_id.clone(), person.clone());
        let is_in = move |world: &World| {
            contacts(world).is_some_and(|it| list(it).iter().any(|it| it.user_id == user_id))
        };
        let change = move |In(on): In<bool>| {
            if on { add(person.clone()) } else { ContactChange::Forget(person.clone()) }
        };
        toggle(name, Some(note.into()), is_in, change.pipe(change_contacts))
    };
    let challenges =
        [("player.challenge", false), ("player.challenge_rated", true)].map(|(key, rated)| {
            button(
                key,
                triggers(OnlineRequest::Challenge { user_id: person.user_id.clone(), rated }),
            )
            .padding(0.0, 0.0)
            .grow()
        });
    let outcome = |world: &World| connection(world)?.social.report.clone();
    let told = Words::new(move |world, strings| match outcome(world) {
        Some(Err(problem)) => problem::sentence(&problem, strings),
        _ => strings.get("player.reported").into(),
    });
    let report = triggers(OnlineRequest::Social(SocialRequest::Report(person.clone())));
    column([
        row(challenges).shown_if(is_idle),
        list_toggle(
            ["player.follow", "player.follow_note"],
            |it| &it.followed,
            ContactChange::Follow,
        ),
        list_toggle(["player.block", "player.block_note"], |it| &it.blocked, ContactChange::Block),
        contacts_problem(),
        button("player.report", report).enabled_if(move |world| outcome(world) != Some(Ok(()))),
        text(told, Style::CAPTION.centered())
            .with(Role::Status)
            .shown_if(move |world| outcome(world).is_some()),
    ])
    .gap(6.0)
}
