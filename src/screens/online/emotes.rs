//! The six things that players can say to each other.

use std::{collections::BTreeMap, time::Duration};

use bevy::prelude::*;
use set3d_protocol::{ClientMessage, Emote, PlayerTag};

use super::{
    chat::{ask_line, has_chat},
    says,
};
use crate::{
    frames::{AppSystems, Frames},
    navigation::{Menu, back, opens},
    online::OnlineEvent,
    theme::prelude::*,
};

/// How long the lobby shows what a player said.
const LINGER: Duration = Duration::from_secs(4);

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Emotes, page).init_resource::<RecentEmotes>();
    app.add_systems(Update, remember.in_set(AppSystems::React));
}

/// What each player said last, and when it fades.
#[derive(Resource, Default)]
struct RecentEmotes(BTreeMap<PlayerTag, (Emote, Duration)>);

pub fn emote_key(emote: Emote) -> &'static str {
    match emote {
        Emote::Hello => "emote.hello",
        Emote::GoodLuck => "emote.good_luck",
        Emote::Nice => "emote.nice",
        Emote::Oops => "emote.oops",
        Emote::Thinking => "emote.thinking",
        Emote::GoodGame => "emote.good_game",
    }
}

/// The key of what a player has just said, if anything.
pub fn last_emote(world: &World, player: PlayerTag) -> Option<&'static str> {
    world.resource::<RecentEmotes>().0.get(&player).map(|&(emote, _)| emote_key(emote))
}

pub fn emote_button() -> Widget {
    button("emote.say", opens(Menu::Emotes))
}

fn remember(
    mut events: MessageReader<OnlineEvent>,
    mut said: ResMut<RecentEmotes>,
    mut frames: ResMut<Frames>,
    time: Res<Time<Real>>,
) {
    for event in events.read() {
        if let &OnlineEvent::Emoted(player, emote) = event {
            said.0.insert(player, (emote, time.elapsed() + LINGER));
        }
    }
    said.0.retain(|_, (_, until)| *until > time.elapsed());
    said.0.values().for_each(|(_, until)| frames.wake_in(*until - time.elapsed()));
}

/// A button for each phrase, which also closes the page that it is on.
pub fn phrases() -> [Widget; 6] {
    Emote::ALL.map(|emote| {
        let say = says(ClientMessage::Emote { emote }).pipe(back);
        cell(text(emote_key(emote), Style::LABEL.size(14.0)), emote_key(emote), say)
    })
}

/// It is in a corner, so that the cards stay in sight. A press anywhere else closes it.
fn page(form: Res<Form>) -> Widget {
    let form = *form;
    let chat = cell(text("chat.type", Style::LABEL.size(14.0)), "chat.type", back.pipe(ask_line));
    let emotes = phrases().into_iter().chain([chat.shown_if(has_chat)]);
    let (columns, width) = if form == Form::Tall { (3, 344.0) } else { (1, 148.0) };
    let choices = grid(columns, emotes)
        .gap(4.0)
        .padding(GAP, GAP)
        .width(width)
        .fill(palette::DIALOG, GAP * 2.0)
        .border(palette::BORDER);
    let corner = column([choices]).node(|node| {
        (node.align_items, node.justify_content) = (AlignItems::End, JustifyContent::End)
    });
    over_all(corner.on_activate(back))
}
