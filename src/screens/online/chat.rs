//! A room's chat: its latest lines in the lobby, and the page with all of them.

use bevy::prelude::*;
use set3d_protocol::{ChatLine, ClientMessage};
use set3d_session::online::{Remark, Said};

use super::{
    emotes::{emote_key, phrases},
    lobby, room, says_with,
};
use crate::{
    data::Data,
    navigation::{Menu, back},
    online::Connection,
    screens::text_entry::{Prompt, ask},
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Chat, page);
}

pub fn has_chat(world: &World) -> bool {
    lobby(world).is_some_and(|lobby| lobby.options.chat)
}

pub fn remark_words(Remark { name, said, .. }: &Remark) -> Words {
    match said {
        Said::Text(text) => Words::pair(Words::verbatim(name), Words::verbatim(text)),
        Said::Emote(emote) => Words::pair(Words::verbatim(name), emote_key(*emote).into()),
        Said::TooFast => "chat.too_fast".into(),
    }
}

/// Up to so many of the latest remarks, the latest first.
pub fn latest_remarks(count: usize) -> Widget {
    let latest = move |world: &World| {
        let remarks = room(world).into_iter().flat_map(|room| room.chat.remarks().rev());
        Vec::from_iter(remarks.take(count).cloned())
    };
    rebuilt_on(latest, move |world| {
        let line = |(age, remark): (usize, &Remark)| {
            let ink = if age == 0 { palette::TEXT } else { palette::SECONDARY_TEXT };
            text(remark_words(remark), Style::BODY.size(14.0).color(ink))
                .readable(remark_words(remark))
        };
        column(latest(world).iter().enumerate().map(line)).gap(4.0)
    })
}

pub fn ask_line(data: Res<Data>, mut commands: Commands) {
    let advice =
        Words::new(|_, strings| strings.format("name.limit", &[("count", &ChatLine::MAX_CHARS)]));
    let keypad = format!("{}.,?!", data.strings.get("name.keypad"));
    let prompt = Prompt {
        is_prose: true,
        ..Prompt::new("chat.message", advice, ChatLine::MAX_CHARS, keypad)
    };
    let read = |typed: &str| Some(ChatLine::new(typed)).filter(|it| !it.is_empty());
    ask(&mut commands, prompt, read, says_with(|text| ClientMessage::Chat { text }));
}

fn page(form: Res<Form>) -> Widget {
    let mute = toggle(
        "chat.mute",
        None,
        |world| room(world).is_some_and(|room| room.chat.is_muted),
        |In(on): In<bool>, mut connection: If<ResMut<Connection>>| {
            connection.room.chat.is_muted = on
        },
    );
    let body = [grid(3, phrases()).gap(4.0), mute.shown_if(has_chat), latest_remarks(usize::MAX)];
    let write = primary_button("chat.type", ask_line).with(AutoFocus).shown_if(has_chat);
    dialog(*form, "emote.say", 440.0, body, [button("ui.back", back), write])
}
