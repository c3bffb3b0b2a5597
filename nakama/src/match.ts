// Nakama's match handlers.

import { TICK_RATE } from "./clock.ts";
import type {
  Context,
  Continued,
  Departed,
  Dispatcher,
  Logger,
  MatchMessage,
  Nakama,
  Presence,
  State,
} from "./nakama.ts";
import { table } from "./table.ts";

export function matchInit(
  context: Context,
  logger: Logger,
  nk: Nakama,
  params: Record<string, string>,
): { state: State; tickRate: number } {
  table(nk, logger)
    .at(0)
    .create(context.matchId ?? "", params["terms"] ?? "");
  return { state: {}, tickRate: TICK_RATE };
}

export function matchJoinAttempt(
  _context: Context,
  logger: Logger,
  nk: Nakama,
  _dispatcher: Dispatcher,
  tick: number,
  state: State,
  presence: Presence,
  metadata: Record<string, string> | null,
): { state: State; accept: boolean; rejectMessage?: string } {
  const rejectMessage = table(nk, logger).at(tick).refusal(presence, metadata);
  return rejectMessage ? { state, accept: false, rejectMessage } : { state, accept: true };
}

export function matchJoin(
  _context: Context,
  logger: Logger,
  nk: Nakama,
  dispatcher: Dispatcher,
  tick: number,
  state: State,
  presences: Presence[],
): Continued {
  for (const presence of presences) table(nk, logger).at(tick).join(dispatcher, presence);
  return { state };
}

export function matchLeave(
  _context: Context,
  logger: Logger,
  nk: Nakama,
  _dispatcher: Dispatcher,
  tick: number,
  state: State,
  presences: Departed[],
): Continued {
  for (const presence of presences) table(nk, logger).at(tick).leave(presence);
  return { state };
}

export function matchLoop(
  _context: Context,
  logger: Logger,
  nk: Nakama,
  _dispatcher: Dispatcher,
  tick: number,
  state: State,
  messages: MatchMessage[],
): Continued {
  const match = table(nk, logger);
  if (tick < match.restsUntil && messages.length === 0) return { state };
  if (match.at(tick).isDue() || messages.length > 0) match.tick(messages);
  match.rest(tick);
  return match.deadline < 0 ? null : { state };
}

export function matchTerminate(
  _context: Context,
  logger: Logger,
  nk: Nakama,
  _dispatcher: Dispatcher,
  tick: number,
  state: State,
): Continued {
  table(nk, logger).at(tick).stop();
  return { state };
}

export function matchSignal(
  _context: Context,
  _logger: Logger,
  _nk: Nakama,
  _dispatcher: Dispatcher,
  _tick: number,
  state: State,
): Continued {
  return { state };
}
