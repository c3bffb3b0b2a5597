// What Nakama would let any client do, and this game must not.

import type { Context, Logger, Nakama } from "./nakama";
import { referee } from "./referee";
import { refuse, userOf } from "./services";

/** Longer than a used allowance takes to come back. */
const ALLOWANCE_SECONDS = 10;

/** Closes the socket of a flooder before the messages reach the queue that a match's players share. */
export function beforeMatchDataSend(
  context: Context,
  logger: Logger,
  nk: Nakama,
  envelope: unknown,
): unknown {
  const key = `messages:${userOf(context)}`;
  const allowance = referee(nk, logger).exports.allow(nk.localcacheGet(key, 0), Date.now());
  if (allowance < 0) return null;
  nk.localcachePut(key, allowance, ALLOWANCE_SECONDS);
  return envelope;
}

export function forbid(): never {
  refuse({ code: 7, message: "this server does not offer that" });
}
