// One match: its referee, and the sockets behind the referee's connection numbers.

import { services, tables } from "compiled-referee";

import { SteadyClock, TICK_RATE } from "./clock.ts";
import type { Departed, Dispatcher, Logger, MatchMessage, Nakama, Presence } from "./nakama.ts";
import { type Clients, perMachine, Referee, type Result } from "./referee.ts";

const OP_CODE = 1;
const EVERYONE = -1;

/** In Ticks. A wall clock that is set back by less than this goes unnoticed. */
const LONGEST_REST = 10;

/** Go's `PresenceReasonLeave`. Any other reason is a lost connection. */
const LEFT_ON_PURPOSE = 3;

type Metadata = Record<string, string>;

export class Table implements Clients {
  /** When the referee next needs a Tick without messages; below zero once it has closed. */
  deadline = 0;
  /** Before this Tick, one without messages needs nothing, not even a look at the clock. */
  restsUntil = 0;
  private readonly clock = new SteadyClock();
  private dispatcher: Dispatcher | undefined;
  private readonly admitted = new Map<string, Metadata>();
  private readonly connections = new Map<string, number>();
  private readonly presences = new Map<number, Presence>();
  /** Sessions that have gone, whose last messages may still come with the next Tick. */
  private readonly departed: string[] = [];
  private lastConnection = 0;
  private created: Referee | undefined;

  constructor(
    private readonly nk: Nakama,
    private readonly logger: Logger,
  ) {}

  private get referee(): Referee {
    if (!this.created) throw new Error("the match has not been created");
    return this.created;
  }

  /** Brings the match's clock up to this Tick. */
  at(tick: number): this {
    this.clock.read(tick);
    this.restsUntil = 0;
    return this;
  }

  isDue(): boolean {
    return this.clock.now >= this.deadline;
  }

  /** Lets the Ticks after this one pass, as far as the deadline allows. */
  rest(tick: number): void {
    const ticksLeft = ((this.deadline - this.clock.now) * TICK_RATE) / 1000 - 1;
    this.restsUntil = tick + Math.min(ticksLeft, LONGEST_REST);
  }

  create(matchId: string, json: string): void {
    const terms = JSON.parse(json) as { kind: string };
    this.created = new Referee(
      terms.kind === "tournament" ? services : tables,
      this.nk,
      this.logger,
    );
    this.created.clients = this;
    this.call({ create: { matchId, terms } });
  }

  /** Why this user may not join, if they may not. */
  refusal({ userId, sessionId }: Presence, sent: Metadata | null): string | undefined {
    const metadata = { ...sent };
    const result = this.call({ admits: { userId, metadata } }) as Result<null, string> | undefined;
    if (result === undefined) return "the metadata cannot be read";
    if ("Err" in result) return result.Err;
    this.admitted.set(sessionId, metadata);
    return undefined;
  }

  join(dispatcher: Dispatcher, { userId, sessionId, username, node }: Presence): void {
    this.dispatcher = dispatcher;
    const connection = ++this.lastConnection;
    const metadata = this.admitted.get(sessionId) ?? {};
    this.admitted.delete(sessionId);
    this.connections.set(sessionId, connection);
    this.presences.set(connection, { userId, sessionId, username, node });
    const presence = { user_id: userId, session_id: sessionId, username };
    this.call({ join: { connection, presence, metadata } });
  }

  leave({ sessionId, reason }: Departed): void {
    const connection = this.connections.get(sessionId);
    if (connection === undefined) return;
    this.departed.push(sessionId);
    this.presences.delete(connection);
    this.call({ leave: { connection, dropped: Number(reason) !== LEFT_ON_PURPOSE } });
  }

  tick(messages: MatchMessage[]): void {
    const { exports } = this.referee;
    for (const { sender, data, receiveTimeMs, opCode } of messages) {
      const connection = this.connections.get(sender.sessionId);
      if (connection === undefined) continue;
      this.referee.put(data ?? new ArrayBuffer(0));
      exports.receive(connection, this.clock.at(receiveTimeMs), opCode);
    }
    for (const sessionId of this.departed.splice(0)) {
      const isBack = this.presences.has(this.connections.get(sessionId) ?? EVERYONE);
      if (!isBack) this.connections.delete(sessionId);
    }
    exports.tick(this.clock.now);
    this.deadline = exports.deadline();
  }

  stop(): void {
    this.call({ stop: {} });
  }

  send(connection: number, data: ArrayBuffer): void {
    const to = connection === EVERYONE ? null : this.presenceOf(connection);
    this.dispatcher?.broadcastMessage(OP_CODE, data, to);
  }

  kick(connection: number): void {
    this.dispatcher?.matchKick(this.presenceOf(connection));
  }

  setLabel(label: string): void {
    this.dispatcher?.matchLabelUpdate(label);
  }

  private presenceOf(connection: number): Presence[] {
    const presence = this.presences.get(connection);
    return presence ? [presence] : [];
  }

  private call(request: object): unknown {
    const result = this.referee.run(this.logger, request, (exports) => {
      exports.call(this.clock.now);
    });
    this.deadline = this.referee.exports.deadline();
    return result;
  }
}

export const table = perMachine((nk, logger) => new Table(nk, logger));
