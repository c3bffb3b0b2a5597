//! Races between players at different distances, on a simulated network.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use set3d_protocol::{ClaimResult, ClaimVerdict, ServerMessage, daily::Verdict};
use set3d_referee::{Connection, Departure};
use set3d_rules::Card;

use crate::{
    claims::tag,
    memory::{Memory, START, Table},
};

#[derive(Clone, Copy, Default)]
struct Line {
    round_trip_ms: u64,
    /// Up to so much is added on each way.
    jitter_ms: u64,
    /// How much longer than it needs the client takes to answer a ping; `None` if it never does.
    pong_delay_ms: Option<u64>,
}

fn honest(round_trip_ms: u64, jitter_ms: u64) -> Line {
    Line { round_trip_ms, jitter_ms, pong_delay_ms: Some(0) }
}

enum Packet {
    Pong(u32),
    Claim([Card; 3]),
}

struct Network {
    table: Table,
    players: Vec<(Connection, Line)>,
    on_the_way: Vec<(u64, Connection, Packet)>,
    rng: Pcg32,
}

impl Network {
    fn new(table: Table, players: Vec<(Connection, Line)>) -> Self {
        Self { table, players, on_the_way: Vec::new(), rng: Pcg32::seed_from_u64(1) }
    }

    /// A room whose cards have landed.
    fn room(preset: &str, lines: &[Line]) -> Self {
        let mut table = Table::room(preset, 1);
        let join = |(index, &line)| (table.join(&format!("user{index}")), line);
        let players = lines.iter().enumerate().map(join).collect();
        let mut network = Self::new(table, players);
        network.deal();
        network
    }

    fn deal(&mut self) {
        self.players.iter().for_each(|&(player, _)| self.table.say(player, "match_ready", "{}"));
        self.wait(4100);
    }

    /// Sends the answer to something that the referee has just sent, after so long a think.
    fn answer(&mut self, player: usize, after_ms: u64, packet: Packet) {
        let (connection, line) = self.players[player];
        let jitter: u64 = (0..2).map(|_| self.rng.random_range(0..=line.jitter_ms)).sum();
        let at = self.table.now + line.round_trip_ms + jitter + after_ms;
        self.on_the_way.push((at, connection, packet));
    }

    fn wait(&mut self, ms: u64) {
        for _ in 0..ms {
            for (connection, nonce) in std::mem::take(&mut self.table.sockets.pings) {
                let player = self.players.iter().position(|it| it.0 == connection).expect("one");
                if let Some(delay) = self.players[player].1.pong_delay_ms {
                    self.answer(player, delay, Packet::Pong(nonce));
                }
            }
            let now = self.table.now;
            for (_, from, packet) in self.on_the_way.extract_if(.., |it| it.0 <= now) {
                match packet {
                    Packet::Pong(nonce) => self.table.pong(from, nonce),
                    Packet::Claim(cards) => self.table.claim(from, cards),
                }
            }
            self.table.wait(1);
        }
    }

    /// Each player claims one Set, so long after the Board reaches them. Returns every verdict that
    /// the first player is told, with the time since the race began.
    fn race(&mut self, reactions_ms: &[u64]) -> Vec<(ClaimResult, u64)> {
        let (first, began) = (self.players[0].0, self.table.now);
        let (set, mut read) = (self.table.a_set(first), self.table.sockets.heard.len());
        (0..)
            .zip(reactions_ms)
            .for_each(|(player, &ms)| self.answer(player, ms, Packet::Claim(set)));
        let mut verdicts = Vec::new();
        while verdicts.len() < reactions_ms.len() {
            assert!(self.table.now < began + 10_000, "a Claim has no answer");
            self.wait(1);
            let heard = &self.table.sockets.heard;
            for (to, message) in &heard[std::mem::replace(&mut read, heard.len())..] {
                if let (true, ServerMessage::ClaimResult(result)) = (*to == first, message) {
                    verdicts.push((result.clone(), self.table.now - began));
                }
            }
        }
        verdicts
    }

    fn winner(&mut self, reactions_ms: &[u64]) -> usize {
        let (result, _) = self.race(reactions_ms).swap_remove(0);
        assert_eq!(result.outcome, ClaimVerdict::Valid);
        (0..8).position(|index| Some(tag(index)) == result.player_id).expect("a player")
    }

    fn is_over(&self) -> bool {
        let mut latest_first = self.table.heard(self.players[0].0).rev();
        let last =
            latest_first.find(|it| matches!(it, ServerMessage::Start(_) | ServerMessage::End(_)));
        matches!(last, Some(ServerMessage::End(_)))
    }
}

#[test]
fn whoever_reacts_50_ms_sooner_wins_at_any_distance_and_all_see_one_order() {
    for round_trips in [&[0, 160][..], &[160, 160], &[0, 10, 40, 70, 100, 130, 160, 160]] {
        let lines = Vec::from_iter(round_trips.iter().map(|&ms| honest(ms, 20)));
        let (mut network, mut wins) = (Network::room("classic", &lines), vec![0; lines.len()]);
        for quickest in (0..lines.len()).cycle().take(40 * lines.len()) {
            if network.is_over() {
                network.deal();
            }
            let reactions =
                Vec::from_iter((0..lines.len()).map(|it| if it == quickest { 300 } else { 350 }));
            wins[quickest] += usize::from(network.winner(&reactions) == quickest);
        }
        assert!(wins.iter().all(|&of_40| of_40 >= 38), "{round_trips:?}: {wins:?}");
        let told = |&(player, _): &(Connection, Line)| network.table.results(player);
        assert!(network.players.iter().all(|it| told(it) == told(&network.players[0])));
    }
}

#[test]
fn the_loser_is_told_by_how_much_and_everyone_each_ping() {
    let mut network = Network::room("classic", &[honest(10, 0), honest(180, 0)]);
    let (late, _) = network.race(&[573, 500]).swap_remove(1);
    assert_eq!((late.player_id, late.lost_by_ms), (Some(tag(0)), Some(73)));
    let lobby = network.table.lobby(network.players[0].0);
    assert_eq!(Vec::from_iter(lobby.players.iter().map(|it| it.ping_ms)), [Some(10), Some(180)]);
}

#[test]
fn a_claim_waits_only_for_a_farther_rival_and_never_past_the_cap() {
    for (own, rival, wait) in
        [(150, 150, 0), (150, 160, 0), (150, 0, 0), (0, 120, 120), (0, 900, 200)]
    {
        let mut network = Network::room("classic", &[honest(own, 0), honest(rival, 0)]);
        let held = network.race(&[500])[0].1 - 500 - own;
        assert!((wait..=wait + 50).contains(&held), "{own} against {rival}: {held}");
    }
}

#[test]
fn late_answers_gain_the_cap_at_most_and_forged_ones_or_none_gain_nothing() {
    let slow_to_answer = Line { pong_delay_ms: Some(900), ..Line::default() };
    let mut network = Network::room("classic", &[honest(0, 0), slow_to_answer]);
    assert_eq!([699, 701].map(|ms| network.winner(&[500, ms])), [1, 0]);

    let mut network = Network::room("classic", &[honest(0, 0), Line::default()]);
    let forger = network.players[1].0;
    (0..20).for_each(|nonce| network.table.pong(forger, nonce));
    assert_eq!([499, 501].map(|ms| network.winner(&[500, ms])), [1, 0]);
}

#[test]
fn a_client_that_stops_answering_loses_its_compensation() {
    let mut network = Network::room("classic", &[honest(0, 0), honest(200, 0)]);
    network.players[1].1 = Line::default();
    network.wait(61_000);
    assert_eq!(network.winner(&[500, 501]), 0);
}

#[test]
fn a_connection_that_changes_is_measured_afresh() {
    let mut network = Network::room("classic", &[honest(0, 0), honest(10, 0)]);
    network.players[1].1 = honest(180, 0);
    network.wait(30_000);
    assert_eq!([499, 501].map(|ms| network.winner(&[500, ms])), [1, 0]);
    assert_eq!(network.table.lobby(network.players[0].0).players[1].ping_ms, Some(180));
}

#[test]
fn no_other_message_hurries_a_claim_and_no_leaving_overtakes_one() {
    let mut network = Network::room("classic", &[honest(0, 0), honest(200, 0)]);
    let [near, far] = [0, 1].map(|index| network.players[index].0);
    network.table.claim(near, network.table.a_set(near));
    network.table.say(near, "match_emote", r#"{"emote":"nice"}"#);
    network.wait(150);
    assert!(network.table.results(near).is_empty());
    network.table.leave(far, Departure::Left);
    assert_eq!(network.table.end(near).unwrap().scores.get(tag(0)), Some(1));
}

#[test]
fn a_claim_that_was_made_in_time_counts_after_the_clock_has_run_out() {
    let mut network = Network::room("quick", &[honest(0, 0), honest(200, 0)]);
    let far = network.players[1].0;
    network.wait(START + 3050 + 1000 + 300_000 - 20 - network.table.now);
    network.answer(1, 0, Packet::Claim(network.table.a_set(far)));
    network.wait(400);
    let end = network.table.end(far).unwrap();
    assert_eq!((end.duration_ms, &*end.winners), (300_000, &[tag(1)][..]));
}

#[test]
fn a_daily_time_is_the_same_from_near_and_far_and_after_resuming() {
    let [near, far] = [0, 200].map(|round_trip_ms| {
        let (table, player) = Table::daily(Memory::new(1), "a", START);
        let mut network = Network::new(table, vec![(player, honest(round_trip_ms, 0))]);
        network.wait(2000);
        for (index, reaction) in [710, 1910, 1310].into_iter().cycle().enumerate() {
            if index == 10 {
                let (clock_ms, now) = (network.table.state(player).clock_ms, network.table.now);
                let mut copy = Memory::new(1);
                copy.objects.clone_from(&network.table.sockets.memory.objects);
                let (resumed, again) = Table::daily(copy, "a", now);
                assert_eq!(resumed.state(again).clock_ms, clock_ms);
            } else if network.is_over() {
                break;
            }
            network.race(&[reaction]);
        }
        network.table.end(player).and_then(|end| end.daily).expect("a result")
    });
    assert!(near.verdict == Verdict::Ranked && near == far, "{near:?} {far:?}");
}
