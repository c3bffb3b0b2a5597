//! The referee on a host in memory, where a test can jump an hour.

mod accounts;
mod admin;
#[path = "../../../../tests/support/cases.rs"]
mod cases;
mod claims;
mod daily;
mod fuzz;
mod hosting;
mod lobby;
mod memory;
mod pace;
mod purchases;
mod races;
mod random_play;
mod random_tournament;
mod ranked;
mod recovery;
mod seats;
mod services;
mod social;
mod tournaments;

use set3d_protocol::{ClaimResult, ClaimVerdict, Lobby, RoundEnd, RoundState, ServerMessage};
use set3d_referee::{Connection, MatchHandler};
use set3d_rules::{Card, SetValidator};

use memory::Table;

/// Reading what a connection has been sent.
impl<H: MatchHandler> Table<H> {
    fn heard(&self, by: Connection) -> impl DoubleEndedIterator<Item = &ServerMessage> {
        self.sockets.heard.iter().filter(move |(to, _)| *to == by).map(|(_, message)| message)
    }

    fn lobby(&self, of: Connection) -> &Lobby {
        let mut latest_first = self.heard(of).rev();
        latest_first
            .find_map(|it| if let ServerMessage::Lobby(it) = it { Some(it) } else { None })
            .expect("a lobby")
    }

    fn state(&self, of: Connection) -> &RoundState {
        let mut latest_first = self.heard(of).rev();
        latest_first
            .find_map(|it| if let ServerMessage::State(it) = it { Some(it) } else { None })
            .expect("a state")
    }

    fn end(&self, of: Connection) -> Option<&RoundEnd> {
        self.heard(of)
            .rev()
            .find_map(|it| if let ServerMessage::End(end) = it { Some(end) } else { None })
    }

    fn results(&self, of: Connection) -> Vec<&ClaimResult> {
        self.heard(of)
            .filter_map(|it| if let ServerMessage::ClaimResult(it) = it { Some(it) } else { None })
            .collect()
    }

    fn outcomes(&self, of: Connection) -> Vec<ClaimVerdict> {
        self.results(of).iter().map(|result| result.outcome).collect()
    }

    fn a_set(&self, seen_by: Connection) -> [Card; 3] {
        SetValidator::find_all_sets(self.state(seen_by).board.iter().flatten().copied())[0]
    }

    fn not_a_set(&self, seen_by: Connection) -> [Card; 3] {
        let set @ [a, b, _] = self.a_set(seen_by);
        [
            a,
            b,
            *self
                .state(seen_by)
                .board
                .iter()
                .flatten()
                .find(|it| !set.contains(it))
                .expect("a fourth card"),
        ]
    }

    fn get_ready(&mut self, players: &[Connection]) {
        players.iter().for_each(|&player| self.say(player, "match_ready", "{}"));
        self.wait(4100);
    }

    /// Takes a Set about every so often, as unevenly as a person does, to the end.
    fn clear(&mut self, player: Connection, every_ms: u64) {
        for percent in [60, 140, 100].into_iter().cycle() {
            if self.end(player).is_some() {
                break;
            }
            self.wait(every_ms * percent / 5000 * 50);
            self.take_a_set(player);
        }
    }

    fn take_a_set(&mut self, player: Connection) {
        self.claim(player, self.a_set(player));
        self.wait(50);
    }
}

impl Table {
    /// A room of this preset with so many players, whose cards have just landed.
    fn dealt<const N: usize>(preset: &str) -> (Self, [Connection; N]) {
        let mut table = Self::room(preset, 1);
        let players = std::array::from_fn(|index| table.join(&format!("user{index}")));
        table.get_ready(&players);
        (table, players)
    }
}
