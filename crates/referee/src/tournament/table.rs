//! One table of a tournament: a referee of its own, on a part of the tournament's sockets.

use set3d_protocol::{MemberId, social::Listing};

use crate::{Connection, MatchHost, Referee, referee::SeqCounter};

#[derive(Debug)]
pub(super) struct Table {
    pub referee: Referee,
    /// Who was seated at it.
    pub players: Vec<MemberId>,
    /// The sockets that it sends to.
    pub connections: Vec<Connection>,
    pub is_counted: bool,
}

/// The tournament's host as one table sees it.
pub(super) struct TableSockets<'a, H> {
    all: &'a mut H,
    connections: &'a mut Vec<Connection>,
}

impl Table {
    /// Lets the referee act.
    pub fn run<H: MatchHost>(
        &mut self,
        host: &mut H,
        outbox: &mut SeqCounter,
        work: impl FnOnce(&mut Referee, &mut TableSockets<H>),
    ) {
        let mut sockets = TableSockets { all: host, connections: &mut self.connections };
        self.referee.counting_with(outbox, |referee| work(referee, &mut sockets));
    }
}

impl<H: MatchHost> MatchHost for TableSockets<'_, H> {
    type Host = H::Host;

    fn host(&mut self) -> &mut H::Host {
        self.all.host()
    }

    fn send(&mut self, to: Option<Connection>, data: &[u8]) {
        for &connection in self.connections.iter().filter(|&&it| to.is_none_or(|to| to == it)) {
            self.all.send(Some(connection), data);
        }
    }

    /// The tournament does the kicking, when it sees that the table has let the socket go.
    fn kick(&mut self, connection: Connection) {
        self.connections.retain(|&it| it != connection);
    }

    fn publish(&mut self, _: Option<&Listing>) {}
}
