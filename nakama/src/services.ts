// RPCs and the matchmaker's hooks.

import type { Context, Logger, MatchmakerAdd, MatchmakerEntry, Nakama } from "./nakama";
import { referee, type Result } from "./referee";

interface Refusal {
  code: number;
  message: string;
}

interface Ticket {
  queue: string;
  userId: string;
  minCount: number;
  maxCount: number;
  rating: number;
  reach: number;
}

/** Nakama takes the code and message of a thrown plain object. An `Error` it logs as a fault. */
export function refuse(refusal: Refusal): never {
  // eslint-disable-next-line @typescript-eslint/only-throw-error
  throw refusal;
}

export function userOf({ userId }: Context): string {
  return userId ?? refuse({ code: 16, message: "only a player can ask for this" });
}

function ask(nk: Nakama, logger: Logger, request: object): unknown {
  const result = referee(nk, logger).call(logger, request) as Result<unknown, Refusal> | undefined;
  if (result === undefined) refuse({ code: 3, message: "the request cannot be read" });
  return "Ok" in result ? result.Ok : refuse(result.Err);
}

/** The referee refuses any payload this long, so it is spared reading the rest. */
const PAYLOAD_CUT = 1025;

function rpc(id: string, context: Context, logger: Logger, nk: Nakama, sent: string): string {
  const payload = sent.slice(0, PAYLOAD_CUT);
  return ask(nk, logger, { rpc: { userId: userOf(context), id, payload } }) as string;
}

export function rpcHello(context: Context, logger: Logger, nk: Nakama, payload: string): string {
  return rpc("hello", context, logger, nk, payload);
}

export function rpcRoomCreate(
  context: Context,
  logger: Logger,
  nk: Nakama,
  payload: string,
): string {
  return rpc("room_create", context, logger, nk, payload);
}

export function rpcRoomFind(context: Context, logger: Logger, nk: Nakama, payload: string): string {
  return rpc("room_find", context, logger, nk, payload);
}

/** Replaces everything that the client wrote with the referee's ticket. */
export function beforeMatchmakerAdd(
  context: Context,
  logger: Logger,
  nk: Nakama,
  envelope: MatchmakerAdd,
): MatchmakerAdd {
  const wanted = envelope.matchmakerAdd.stringProperties?.["queue"] ?? "";
  const ticket = ask(nk, logger, { ticket: { userId: userOf(context), queue: wanted } }) as Ticket;
  const { queue, minCount, maxCount, rating, reach } = ticket;
  // A dash means something in a query.
  const user = `u${ticket.userId.replace(/-/g, "")}`;
  const query = [
    `+properties.queue:${queue}`,
    `-properties.user:${user}`,
    `+properties.rating:>=${String(rating - reach)}`,
    `+properties.rating:<=${String(rating + reach)}`,
  ].join(" ");
  const properties = { stringProperties: { queue, user }, numericProperties: { rating } };
  return { ...envelope, matchmakerAdd: { minCount, maxCount, query, ...properties } };
}

export function matchmakerMatched(
  _context: Context,
  logger: Logger,
  nk: Nakama,
  entries: MatchmakerEntry[],
): string {
  const users = entries.map((entry) => entry.presence.userId);
  return ask(nk, logger, { matched: { queue: entries[0]?.properties["queue"], users } }) as string;
}
