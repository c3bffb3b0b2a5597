//! What a room's host can do, and nobody else.

use set3d_protocol::{
    ClientMessage, CloseReason, MAX_HANDICAP_SEC, MemberId, RoomOption, RoomTerms, Target,
};

use super::{Departure, Phase, Referee, members::Member, messages::Refused};
use crate::MatchHost;

impl Referee {
    /// The creator or whom they have handed over to. While that user is gone, it is the player who
    /// has been here longest, or else a spectator.
    pub(super) fn room_host(&self) -> Option<&Member> {
        let chosen = self.members.of_user(self.host_user.as_ref()?);
        chosen.or_else(|| self.members.iter().min_by_key(|member| member.tag.is_none()))
    }

    pub(super) fn obey_host(
        &mut self,
        host: &mut impl MatchHost,
        sender: MemberId,
        command: ClientMessage,
    ) -> Result<(), Refused> {
        if self.room_host().is_none_or(|it| it.id != sender) {
            Err("only a room's host can do that")?;
        }
        let is_between_deals = self.phase != Phase::Playing;
        let find = |target| self.members.find(target).ok_or("there is no such member");
        let other = |target| {
            find(target).and_then(|it| (it != sender).then_some(it).ok_or("that is the host"))
        };
        match command {
            ClientMessage::Remove(target) => self.remove(host, other(target)?)?,
            ClientMessage::HandOver(target) => {
                let id = other(target)?;
                let heir = self.members.iter().find(|it| it.id == id).ok_or("an AI cannot host")?;
                self.host_user = Some(heir.user_id.clone());
            }
            ClientMessage::Option(option) => self.set_option(option)?,
            ClientMessage::Handicap { seconds, .. } if seconds > MAX_HANDICAP_SEC => {
                Err("a handicap is 30 seconds at most")?
            }
            ClientMessage::Handicap { player_id, seconds } => {
                let guest = self.members.guests.get_mut(find(Target::Player(player_id))?);
                guest.into_iter().for_each(|guest| guest.handicap_sec = seconds);
            }
            ClientMessage::ResetStandings {} => self.members.guests.reset_standings(),
            ClientMessage::Rules(wanted) if is_between_deals => self.change_rules(&wanted)?,
            ClientMessage::AddAi { level } if is_between_deals => {
                self.members.add_ai(level).ok_or("every seat is taken")?
            }
            ClientMessage::StartNow {} if is_between_deals => {
                self.has_enough_ready().then_some(()).ok_or("fewer than two players are ready")?;
                self.starts_without_unready = true;
            }
            _ => Err("that has to wait until the deal is over")?,
        }
        (self.lobby_changed, self.active_at) = (true, self.now);
        Ok(())
    }

    /// A person who is removed in a deal concedes it, as if they had left.
    fn remove(&mut self, host: &mut impl MatchHost, id: MemberId) -> Result<(), Refused> {
        let Some(member) = self.members.iter_mut().find(|it| it.id == id) else {
            (self.phase != Phase::Playing).then_some(()).ok_or("an AI plays its deal out")?;
            self.members.remove_ai(id);
            return Ok(());
        };
        if let Some(connection) = member.connection() {
            self.outbox.dismiss(host, connection, CloseReason::Removed);
        }
        member.disconnect(self.now, Departure::Left);
        self.members.guests.get_mut(id).into_iter().for_each(|guest| guest.is_removed = true);
        Ok(())
    }

    fn set_option(&mut self, option: RoomOption) -> Result<(), Refused> {
        let options = &mut self.options;
        match option {
            RoomOption::Locked(on) => options.locked = on,
            RoomOption::Listed(on) => {
                options.listed = on;
                options.chat &= !on || self.is_on_lan;
            }
            RoomOption::Chat(true) if options.listed && !self.is_on_lan => {
                Err("a listed room keeps to the phrases")?
            }
            RoomOption::Chat(on) => options.chat = on,
            RoomOption::Hints(on) => options.hints = on,
            RoomOption::Pause(on) => {
                options.pause = on;
                let now = self.now;
                if !on && let Some(round) = self.round_in_play() {
                    round.resume(now);
                }
            }
            RoomOption::HiddenScores(on) => options.hidden_scores = on,
            RoomOption::FirstTo(wins) => options.first_to = wins,
        }
        Ok(())
    }

    fn change_rules(&mut self, wanted: &RoomTerms) -> Result<(), Refused> {
        let (preset, rules) = wanted.resolve()?;
        if (preset, rules) != (&self.terms.preset, self.terms.rules) {
            (self.terms.preset, self.terms.rules) = (preset.into(), rules);
            // The players were ready for the old rules, so they have to confirm again.
            self.members.unready_all();
        }
        Ok(())
    }
}
