//! Answering a challenge.

use bevy::prelude::*;
use set3d_session::online::SocialRequest;

use crate::{
    frames::AppSystems,
    navigation::{Menu, Navigation, OnBack, Screen, back},
    online::{Connection, OnlineRequest},
    theme::prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_page(Menu::Challenge, page).on_back(Menu::Challenge, decline);
    app.add_systems(Update, follow_offer.in_set(AppSystems::React));
}

fn follow_offer(connection: Option<Res<Connection>>, mut navigation: ResMut<Navigation>) {
    match (
        connection.is_some_and(|it| it.social.offer.is_some()),
        navigation.is_open(Menu::Challenge),
    ) {
        (true, false) => navigation.open(Menu::Challenge),
        (false, true) => navigation.close(Menu::Challenge),
        _ => {}
    }
}

fn decline(connection: If<Res<Connection>>, mut commands: Commands) {
    if let Some((offer, _)) = connection.social.offer.clone() {
        commands.trigger(OnlineRequest::Social(SocialRequest::Decline(offer.declined())));
    }
}

fn accept(
    connection: If<Res<Connection>>,
    mut navigation: ResMut<Navigation>,
    mut commands: Commands,
) {
    if let Some((offer, _)) = connection.social.offer.clone() {
        navigation.show(Screen::Title);
        navigation.open(Menu::Online);
        commands.trigger(OnlineRequest::Accept(offer));
    }
}

fn page(form: Res<Form>) -> Widget {
    let words = Words::new(|world, strings| {
        let Some((offer, _)) = super::connection(world).and_then(|it| it.social.offer.as_ref())
        else {
            return String::new();
        };
        strings.format(
            if offer.rated { "challenge.rated" } else { "challenge.friendly" },
            &[("name", &offer.from.name)],
        )
    });
    // The focus starts on the text, so that a key that was meant for another page accepts nothing.
    let about = text(words.clone(), Style::BODY.centered()).readable(words).with(AutoFocus);
    let buttons = [button("challenge.decline", back), primary_button("challenge.accept", accept)];
    dialog(*form, "challenge.title", 400.0, [about], buttons)
}
