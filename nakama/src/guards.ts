// Hooks that limit or refuse requests that Nakama would otherwise allow any client.

import { checkGrowth } from "./disk.ts";
import type { Context, Logger, Nakama, WriteRequest } from "./nakama.ts";
import { ask, referee, refuse } from "./referee.ts";

/** The kinds that the referee's `allow` knows. */
const [MESSAGES, JOINS, REQUESTS] = [0, 1, 2];

/** How long an allowance is cached, which is longer than any takes to refill. */
const ALLOWANCE_SECONDS = 15;

const OWNER_ONLY = 1;

function userOf({ userId }: Context): string {
  return userId ?? refuse({ code: 16, message: "only a player can ask for this" });
}

function allows(kind: number, context: Context, logger: Logger, nk: Nakama): boolean {
  const key = `${String(kind)}:${userOf(context)}`;
  const allowance = referee(nk, logger).exports.allow(kind, nk.localcacheGet(key, 0), Date.now());
  if (allowance >= 0) nk.localcachePut(key, allowance, ALLOWANCE_SECONDS);
  return allowance >= 0;
}

/** Returns the caller's id, or refuses if they are over the rate limit that keeps VMs free for Claims. */
export function countRequest(context: Context, logger: Logger, nk: Nakama): string {
  if (allows(REQUESTS, context, logger, nk)) return userOf(context);
  refuse({ code: 8, message: "too many requests; wait a moment" });
}

/** Closes the socket of a flooder before the messages reach the queue that a match's players share. */
export function beforeMatchDataSend(
  context: Context,
  logger: Logger,
  nk: Nakama,
  envelope: unknown,
): unknown {
  return allows(MESSAGES, context, logger, nk) ? envelope : null;
}

export function beforeMatchJoin(
  context: Context,
  logger: Logger,
  nk: Nakama,
  envelope: unknown,
): unknown {
  return allows(JOINS, context, logger, nk) ? envelope : null;
}

/** Lets a client write only its own private cloud save, and not its rating or a public object. */
export function beforeWrite(
  context: Context,
  logger: Logger,
  nk: Nakama,
  request: WriteRequest,
): WriteRequest {
  const userId = countRequest(context, logger, nk);
  const objects = (request.objects ?? []).map((object) => {
    const { collection = "", key = "", value = "" } = object;
    ask(nk, logger, { checkWrite: { collection, key } });
    checkGrowth(context, logger, nk, { collection, key, userId }, value);
    return { ...object, permissionRead: OWNER_ONLY, permissionWrite: OWNER_ONLY };
  });
  return { objects };
}

export function forbid(): never {
  refuse({ code: 7, message: "this server does not offer that" });
}
