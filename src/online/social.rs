//! What is known of other players: listed matches, contacts, a profile, and challenges.

use std::time::Duration;

use bevy::prelude::*;
use set3d_protocol::{
    recovery::MissedDeal,
    social::{ChallengeOffer, Contacts, Directory, Profile},
};
use set3d_session::online::{Feed, Problem, Request, SocialNews, SocialRequest};

use super::{Activity, Connection, OnlineEvent, ReceiveNews};
use crate::frames::{AppSystems, Frames};

/// An offer goes a little before its match does, so that accepting it never comes too late.
const OFFER_LASTS: Duration = ChallengeOffer::LIFE.saturating_sub(Duration::from_secs(5));

pub fn plugin(app: &mut App) {
    app.add_systems(Update, let_offer_lapse.after(ReceiveNews).in_set(AppSystems::Input));
}

/// Each is `None` until the server has answered.
#[derive(Default)]
pub struct Social {
    /// The list that is being kept fresh.
    pub feed: Option<Feed>,
    pub directory: Option<Result<Directory, Problem>>,
    pub contacts: Option<Contacts>,
    /// Why the contacts could not be fetched or changed, the last time.
    pub contacts_problem: Option<Problem>,
    /// The profile that was asked for last, and its account's id.
    pub profile: Option<(String, Result<Profile, Problem>)>,
    /// A profile's deal, until it has been opened.
    pub deal: Option<Result<Box<MissedDeal>, Problem>>,
    /// What came of the latest report.
    pub report: Option<Result<(), Problem>>,
    /// A challenge that is waiting for an answer, and the real time at which it came.
    pub offer: Option<(ChallengeOffer, Duration)>,
}

impl Connection {
    pub(super) fn ask(&mut self, request: SocialRequest) {
        match request {
            SocialRequest::Profile(_) => (self.social.profile, self.social.report) = (None, None),
            SocialRequest::Follow(feed) => self.social.feed = feed,
            SocialRequest::Decline(_) => self.social.offer = None,
            _ => {}
        }
        self.request(Request::Social(request));
    }

    pub(super) fn handle_social(&mut self, news: SocialNews, now: Duration) -> Option<OnlineEvent> {
        match news {
            SocialNews::Directory(directory) => self.social.directory = Some(directory),
            SocialNews::Contacts(contacts) => {
                self.social.contacts_problem = contacts.as_ref().err().cloned();
                self.social.contacts = contacts.ok().or(self.social.contacts.take());
                self.mute_the_blocked();
            }
            SocialNews::Profile(user_id, profile) => self.social.profile = Some((user_id, profile)),
            SocialNews::Deal(deal) => self.social.deal = Some(deal),
            SocialNews::Reported(outcome) => self.social.report = Some(outcome),
            SocialNews::Challenged(offer)
                if self.activity() == Activity::Idle && self.social.offer.is_none() =>
            {
                self.social.offer = Some((offer, now));
                return Some(OnlineEvent::Challenged);
            }
            SocialNews::Challenged(offer) => {
                self.request(Request::Social(SocialRequest::Decline(offer.declined())))
            }
        }
        None
    }

    pub(super) fn mute_the_blocked(&mut self) {
        let blocked = self.social.contacts.iter().flat_map(|it| &it.blocked);
        self.room.chat.blocked = blocked.map(|it| it.user_id.clone()).collect();
    }
}

fn let_offer_lapse(
    mut connection: If<ResMut<Connection>>,
    mut frames: ResMut<Frames>,
    time: Res<Time<Real>>,
) {
    match connection
        .social
        .offer
        .as_ref()
        .map(|(_, came_at)| (*came_at + OFFER_LASTS).checked_sub(time.elapsed()))
    {
        Some(Some(left)) => frames.wake_in(left),
        Some(None) => connection.social.offer = None,
        None => {}
    }
}
