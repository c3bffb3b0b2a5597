//! A referee as one table of a tournament.

use std::cmp::Reverse;

use super::{Phase, Referee, SeqCounter};

/// How one player did at a table.
#[derive(Debug)]
pub(crate) struct Placing {
    pub user_id: String,
    /// What the players are ranked by. It is `None`, the lowest, for one who conceded.
    pub merit: Option<(u32, Reverse<u32>)>,
    pub sets: u32,
}

impl Referee {
    /// Gives its deal this number.
    pub(crate) fn numbered(self, deal: u32) -> Self {
        Self { deals_before: deal - 1, ..self }
    }

    /// Runs `work` with the tournament's count of messages, which its tables share.
    pub(crate) fn counting_with(&mut self, outbox: &mut SeqCounter, work: impl FnOnce(&mut Self)) {
        std::mem::swap(&mut self.outbox, outbox);
        work(self);
        std::mem::swap(&mut self.outbox, outbox);
    }

    /// How the table has ended, once it has. If it never dealt, whoever stayed has won. It is empty
    /// if everyone was cut off.
    pub(crate) fn placings(&self) -> Option<Vec<Placing>> {
        if let Some(round) = self.round.as_ref().filter(|it| it.game().end().is_some()) {
            return Some(Vec::from_iter(round.seats().map(|(seat, player)| Placing {
                user_id: seat.user_id.clone(),
                merit: (!player.conceded).then_some((player.score, Reverse(player.penalties))),
                sets: player.sets_found,
            })));
        }
        let stayed = self.members.connected_players().filter(|_| self.round.is_none());
        let walkovers = stayed.map(|it| Placing {
            user_id: it.user_id.clone(),
            merit: Some((0, Reverse(0))),
            sets: 0,
        });
        (self.phase == Phase::Closed).then(|| walkovers.collect())
    }
}
