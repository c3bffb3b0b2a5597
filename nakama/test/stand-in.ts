// A stand-in for Nakama that runs build/index.js, and writes down every effect in the form of the
// native referee's transcripts.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createContext, Script } from "node:vm";

import type {
  Dispatcher,
  Handler,
  Initializer,
  MatchHandler,
  MatchmakerEntry,
  Nakama,
  Presence,
  StorageKey,
} from "../src/nakama.ts";

export type Input = { now: number } & (
  | { in: "rpc"; userId: string; id: string; payload: string }
  | { in: "matched"; queue: string; users: string[] }
  | { in: "init" }
  | { in: "join"; userId: string; sessionId: string; metadata: Record<string, string> }
  | { in: "leave"; connection: number; dropped: boolean }
  | { in: "tick"; messages: { connection: number; at: number; bytes: number[] }[] }
);
export type Effect = { out: string; bytes?: number[] } & Record<string, unknown>;
export type Line = Input | Effect;

const script = new Script(readFileSync(new URL("../build/index.js", import.meta.url), "utf8"));
const unused = (): never => assert.fail("no transcript asks for this");
const UNPOSTED = "unposted_scores";
const nobody = { env: {}, matchId: "match1" };
const buffer = (bytes: Uint8Array | number[]): ArrayBuffer => Uint8Array.from(bytes).buffer;

export class StandIn {
  readonly effects: Effect[] = [];
  /** How far the wall clock is from the transcript's time. */
  clockErrorMs = 0;
  areLeaderboardsDown = false;
  private now = 0;
  private createdAt = 0;
  private readonly logger = {
    error: (...parts: unknown[]) => {
      assert.ok(this.areLeaderboardsDown, parts.join(" "));
    },
  };
  /** The module's own objects, which the referee knows nothing of. */
  private readonly unposted = new Map<string, { value: unknown; version: string }>();
  private params: Record<string, string> = {};
  private readonly objects = new Map<string, { value: unknown; version: string }>();
  private readonly presences: Presence[] = [];
  private readonly rpcs = new Map<string, Handler<[string], string>>();
  private matched: Handler<[MatchmakerEntry[]], string> | undefined;
  private match: MatchHandler | undefined;
  private readonly randoms: number[][];

  constructor(randoms: number[][]) {
    this.randoms = randoms;
    this.start();
  }

  /** Loads the module, as Nakama does when it starts. */
  start(): void {
    const machine = createContext({ Date: { now: () => this.now + this.clockErrorMs } });
    script.runInContext(machine);
    const wanted: Partial<Initializer> = {
      getConfig: () => ({ runtime: { http_key: "a secret" } }),
      registerMatch: (_name, handler) => (this.match = handler),
      registerMatchmakerMatched: (hook) => (this.matched = hook),
      registerRpc: (id, rpc) => this.rpcs.set(id, rpc),
    };
    const initializer = new Proxy(wanted, {
      get: (known, name: keyof Initializer) => known[name] ?? (() => undefined),
    });
    (machine["InitModule"] as Handler<[object], void>)(nobody, this.logger, this.nk, initializer);
  }

  private readonly nk: Nakama = {
    base64Decode: (text) => buffer(Buffer.from(text, "base64")),
    binaryToString: (bytes) => new TextDecoder("utf-8", { fatal: true }).decode(bytes),
    stringToBinary: (text) => buffer(Buffer.from(text)),
    secureRandomBytes: () => {
      const bytes = this.randoms.shift() ?? [];
      this.effects.push({ out: "random", bytes });
      return buffer(bytes);
    },
    localcacheGet: (_key, fallback) => fallback,
    localcachePut: () => undefined,
    storageRead: (keys) => keys.flatMap((key) => this.objects.get(slot(key)) ?? []),
    storageWrite: (writes) =>
      writes.map((write) => {
        if (write.collection === UNPOSTED) {
          assert.equal(write.version, undefined, "Nakama refuses an empty one");
          const stored = { value: write.value, version: "" };
          this.unposted.set(slot(write), stored);
          return stored;
        }
        const present = this.objects.get(slot(write))?.version ?? "*";
        assert.equal(write.version ?? present, present);
        this.effects.push({ out: "write", key: keyOf(write), value: JSON.stringify(write.value) });
        const stored = { value: write.value, version: String(this.effects.length) };
        this.objects.set(slot(write), stored);
        return stored;
      }),
    storageDelete: (keys) => {
      for (const key of keys) {
        if (this.unposted.delete(slot(key))) continue;
        this.effects.push({ out: "delete", key: keyOf(key) });
        this.objects.delete(slot(key));
      }
    },
    storageList: () => ({ objects: [...this.unposted.values()], cursor: null }),
    sqlQuery: unused,
    leaderboardCreate: () => undefined,
    leaderboardsGetId: () => {
      if (this.areLeaderboardsDown) throw new Error("no database");
      return [{}];
    },
    leaderboardRecordWrite: (board, owner, name, score, _subscore, metadata) => {
      const matches = metadata.matches ?? null;
      this.effects.push({ out: "score", score: { board, owner, name, score, matches } });
      return { ownerId: owner, username: name, score, metadata };
    },
    leaderboardRecordsList: unused,
    leaderboardRecordDelete: unused,
    usersGetId: unused,
    streamUserJoin: unused,
    streamUserLeave: unused,
    streamCount: unused,
    leaderboardDelete: unused,
    linkDevice: unused,
    accountDeleteId: unused,
    purchaseValidateApple: unused,
    purchaseValidateGoogle: unused,
    matchCreate: (_handler, params) => {
      this.params = params;
      this.effects.push({ out: "createMatch", terms: JSON.parse(params["terms"] ?? "") });
      return "match1";
    },
    matchGet: () => ({}),
    matchList: unused,
    notificationSend: unused,
  };

  private readonly dispatcher: Dispatcher = {
    broadcastMessage: (_opCode, data, to) => {
      if (to?.length === 0) return;
      const text = Buffer.from(data).toString();
      this.effects.push({ out: "send", to: to && this.connectionOf(to), data: text });
    },
    matchKick: (presences) =>
      this.effects.push({ out: "kick", connection: this.connectionOf(presences) }),
    matchLabelUpdate: (label) => {
      const { listing = "null" } = JSON.parse(label) as { listing?: string };
      this.effects.push({ out: "publish", listing: JSON.parse(listing) });
    },
  };

  private connectionOf([presence]: Presence[]): number {
    return this.presences.findIndex((it) => it.sessionId === presence?.sessionId) + 1;
  }

  private presenceOf(connection: number): Presence {
    return this.presences[connection - 1] ?? assert.fail("no such connection");
  }

  play(input: Input): void {
    const match = this.match ?? assert.fail("no match handler");
    if (input.in === "init") this.createdAt = input.now;
    const { logger } = this;
    const tick = Math.floor(input.now / 50) - Math.floor(this.createdAt / 50);
    const common = [nobody, logger, this.nk, this.dispatcher, tick, {}] as const;
    this.now = input.now;
    switch (input.in) {
      case "rpc": {
        const reply = this.rpcs.get(input.id)?.(
          { ...nobody, ...input },
          logger,
          this.nk,
          input.payload,
        );
        this.effects.push({ out: "reply", reply: { Ok: reply } });
        break;
      }
      case "matched": {
        const properties = { queue: input.queue };
        const entries = input.users.map((user) => ({ presence: presence(user, ""), properties }));
        this.matched?.(nobody, logger, this.nk, entries);
        break;
      }
      case "init":
        assert.equal(match.matchInit(nobody, logger, this.nk, this.params).tickRate, 20);
        break;
      case "join": {
        const joiner = presence(input.userId, input.sessionId);
        const { accept, rejectMessage } = match.matchJoinAttempt(...common, joiner, input.metadata);
        if (accept) {
          this.presences.push(joiner);
          match.matchJoin(...common, [joiner]);
        } else {
          this.effects.push({ out: "refuse", message: rejectMessage });
        }
        break;
      }
      case "leave":
        match.matchLeave(...common, [
          { ...this.presenceOf(input.connection), reason: input.dropped ? 4 : 3 },
        ]);
        break;
      case "tick":
        match.matchLoop(
          ...common,
          input.messages.map(({ connection, at, bytes }) => ({
            sender: this.presenceOf(connection),
            opCode: 1,
            data: bytes.length > 0 ? buffer(bytes) : null,
            receiveTimeMs: at + this.clockErrorMs,
          })),
        );
    }
  }
}

function presence(userId: string, sessionId: string): Presence {
  return { userId, sessionId, username: userId, node: "node" };
}

function keyOf({ collection, key, userId }: StorageKey): object {
  return { collection, key, owner: userId.startsWith("00000000-") ? null : userId };
}

function slot(key: StorageKey): string {
  return JSON.stringify(keyOf(key));
}

export const isEffect = (line: Line): line is Effect => "out" in line;
