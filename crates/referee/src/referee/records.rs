//! What is kept of a finished deal: a room's standings, and each player's rivals and profile.

use set3d_protocol::{MatchKind, MemberId, social::Person};

use super::{Referee, round::DealtIn};
use crate::{HostError, ObjectStore, history::History, stored::retrying};

impl Referee {
    /// A failure to store anything here is only logged, which the host does.
    pub(super) fn record_deal(&mut self, host: &mut impl ObjectStore) {
        let Some((round, end)) = self.round.as_ref().and_then(|it| Some((it, it.game().end()?)))
        else {
            return;
        };
        let people =
            Vec::from_iter(round.seats().map(|(it, _)| it).filter(|it| it.identity.ai.is_none()));
        if self.terms.kind == MatchKind::Room {
            for (seat, player) in round.seats() {
                self.members.guests.count_deal(
                    seat.member_id,
                    end.winners == [player.id],
                    player.sets_found,
                );
            }
            let company: Vec<MemberId> = people.iter().map(|it| it.member_id).collect();
            if company.len() < 2
                || std::mem::replace(&mut self.last_company, company) == self.last_company
            {
                return;
            }
        } else if !self.terms.kind.is_matchmade() {
            return;
        }
        for player in &people {
            retrying(|| self.add_to_history(host, &player.user_id, &people)).ok();
        }
    }

    /// A room's deal is private, and only adds rivals.
    fn add_to_history(
        &self,
        host: &mut impl ObjectStore,
        user_id: &str,
        people: &[&DealtIn],
    ) -> Result<(), HostError> {
        let mut entry = History::entry(host, user_id)?;
        let (mut history, mut writes) = (entry.value.take().unwrap_or_default(), Vec::new());
        for rival in people.iter().filter(|it| it.user_id != user_id) {
            history
                .meet(Person { user_id: rival.user_id.clone(), name: rival.identity.name.clone() });
        }
        let round = self.round.as_ref().filter(|_| self.terms.kind.is_matchmade());
        if let Some(deal) = round.and_then(|round| round.missed_by(user_id)) {
            history.count(&deal);
            if !self.has_hidden_player {
                writes.extend(history.show(user_id, &deal));
            }
        }
        writes.push(entry.replaced_by(&history));
        host.write(&writes).map(drop)
    }
}
