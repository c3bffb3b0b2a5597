// Heroic Labs' own client against `set3d-server`, or the server that SET3D_TEST_SERVER names.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import type * as Official from "@heroiclabs/nakama-js";
import { Client } from "@heroiclabs/nakama-js";

import { cargoBuild } from "./cargo.ts";

// The client is written for browsers, and warns of Nakama's default token lifetimes.
console.warn = () => undefined;
Object.assign(globalThis, { window: globalThis });

async function startServer(): Promise<string> {
  const dir = mkdtempSync(join(tmpdir(), "set3d-"));
  const args = ["--listen", "127.0.0.1:0", "--data-dir", dir];
  const server = spawn(cargoBuild("bin", "set3d-server"), args);
  process.on("exit", () => {
    server.kill("SIGKILL");
    rmSync(dir, { recursive: true });
  });
  const [line] = (await once(server.stdout, "data")) as [Buffer];
  return line.toString().replace("listening on", "").trim();
}

const url = new URL(process.env["SET3D_TEST_SERVER"] ?? (await startServer()));
const client = new Client(url.username || "defaultkey", url.hostname, url.port);
const options = { timeout: 90_000 };

interface Message {
  type: string;
  data: Record<string, unknown>;
}

class Player {
  private readonly inbox: Message[] = [];
  private seq = 0;
  matchId = "";
  readonly session: Official.Session;
  readonly socket: Official.Socket;

  private constructor(session: Official.Session, socket: Official.Socket) {
    this.session = session;
    this.socket = socket;
    socket.onmatchdata = ({ op_code, data }) => {
      assert.equal(op_code, 1);
      this.inbox.push(JSON.parse(Buffer.from(data).toString()) as Message);
    };
  }

  static async connect(): Promise<Player> {
    const session = await client.authenticateDevice(randomUUID(), true);
    const socket = client.createSocket();
    await socket.connect(session, true);
    return new Player(session, socket);
  }

  async join(matchId: string): Promise<Official.Match> {
    this.matchId = matchId;
    return this.socket.joinMatch(matchId);
  }

  async say(type: string, data: object): Promise<void> {
    await this.socket.sendMatchState(
      this.matchId,
      1,
      JSON.stringify({ type, seq: ++this.seq, data }),
    );
  }

  async expect(type: string): Promise<Message["data"]> {
    for (;;) {
      const message = this.inbox.shift();
      if (message?.type === type) return message.data;
      if (!message) await new Promise((resolve) => setTimeout(resolve, 5));
    }
  }
}

function findSet(board: unknown): number[] | undefined {
  const cards = (board as (number | null)[]).filter((card) => card !== null);
  const threes = cards.flatMap((a, i) =>
    cards.slice(0, i).flatMap((b, j) => cards.slice(0, j).map((c) => [a, b, c])),
  );
  const digitSum = (three: number[], place: number): number =>
    three.reduce((sum, card) => sum + Math.floor(card / place), 0);
  return threes.find((three) => [1, 3, 9, 27].every((place) => digitSum(three, place) % 3 === 0));
}

const hasStatus = (status: number) => (error: unknown) => (error as Response).status === status;

void test("a device signs in, and again, and refreshes its session", options, async () => {
  const [device, username] = [randomUUID(), randomUUID()];
  await assert.rejects(client.authenticateDevice(device, false), hasStatus(404));
  const first = await client.authenticateDevice(device, true, username);
  const second = await client.authenticateDevice(device, false);
  assert.deepEqual([first.created, second.created, second.user_id], [true, false, first.user_id]);
  await assert.rejects(client.authenticateDevice(randomUUID(), true, username), hasStatus(409));

  const refreshed = await client.sessionRefresh(first);
  assert.equal((await client.getAccount(refreshed)).user?.username, username);
  assert.equal(refreshed.isexpired(Date.now() / 1000), false);
  await assert.rejects(client.rpc(refreshed, "nothing", {}), hasStatus(404));
});

void test("a room is played to its end", options, async () => {
  const [ana, ben] = await Promise.all([Player.connect(), Player.connect()]);
  const overrides = { initialBoardSize: 15 };
  const created = await client.rpc(ana.session, "room_create", { preset: "classic", overrides });
  const { matchId, code } = created.payload as { matchId: string; code: string };
  const found = await ben.socket.rpc("room_find", JSON.stringify({ code }));
  assert.deepEqual(JSON.parse(found.payload ?? ""), { matchId });
  await assert.rejects(ben.join(`${randomUUID()}.set3d`), { code: 4 });

  await ana.join(matchId);
  const joined = await ben.join(matchId);
  assert.ok(joined.authoritative);
  assert.deepEqual(
    [joined.self.user_id, joined.presences.map((it) => it.user_id)],
    [ben.session.user_id, [ana.session.user_id]],
  );
  assert.deepEqual(await ben.expect("match_welcome"), {
    playerId: "player_1",
    lastSeq: 0,
    memberId: 2,
  });
  await Promise.all([ana, ben].map((player) => player.say("match_ready", {})));

  let sets = 0;
  for (let cardIds; (cardIds = findSet((await ben.expect("match_state"))["board"])); sets++) {
    await ben.say("match_claim", { cardIds });
  }
  const { scores, winners } = await ana.expect("match_end");
  assert.deepEqual([scores, winners], [{ player_0: 0, player_1: sets }, ["player_1"]]);
  assert.ok(sets >= 20);
});

void test("a Ranked ticket is the server's to write, and so is its result", options, async () => {
  const players = await Promise.all([Player.connect(), Player.connect()]);
  const [winner, leaver] = players;
  const matches = players.map(async (player) => {
    const matched = new Promise<Official.MatchmakerMatched>((resolve) => {
      player.socket.onmatchmakermatched = resolve;
    });
    const { ticket } = await player.socket.addMatchmaker(
      "+properties.no:one",
      8,
      8,
      { queue: "ranked" },
      { rating: 9000 },
    );
    assert.deepEqual([(await matched).ticket, (await matched).users.length], [ticket, 2]);
    await player.join((await matched).match_id);
    await player.expect("match_state");
  });
  await Promise.all(matches);
  await leaver.socket.leaveMatch(leaver.matchId);
  assert.equal((await winner.expect("match_end"))["unrated"], "NoSets");
  await assert.rejects(
    client.writeLeaderboardRecord(winner.session, "ranked", { score: "9000" }),
    hasStatus(403),
  );
});

void test("Daily runs are on a leaderboard that is read a page at a time", options, async () => {
  const players = await Promise.all([Player.connect(), Player.connect()]);
  const { session } = players[0];
  const { today } = (await client.rpc(session, "daily_status", {})).payload as { today: number };
  const runs = players.map(async (player) => {
    const started = await client.rpc(player.session, "daily_start", { day: today });
    await player.join((started.payload as { matchId: string }).matchId);
    let sets = 0;
    for (let cardIds; (cardIds = findSet((await player.expect("match_state"))["board"])); sets++) {
      await new Promise((resolve) => setTimeout(resolve, 400 + 400 * (sets % 3)));
      await player.say("match_claim", { cardIds });
    }
    return ((await player.expect("match_end"))["daily"] as { timeMs: number }).timeMs;
  });
  const [times, board] = [await Promise.all(runs), `daily_${String(today)}`];
  const owners = players.map((player) => player.session.user_id ?? "");
  const page = await client.listLeaderboardRecords(session, board, owners, 1);
  assert.deepEqual(page.owner_records?.map((it) => it.score).sort(), times.sort());
  const next = await client.listLeaderboardRecords(session, board, [], 1, page.next_cursor);
  assert.deepEqual([page.records?.[0]?.rank, next.records?.[0]?.rank], [1, 2]);
});
