// Nakama's match handlers.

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
} from "./nakama";
import { table } from "./table";

const TICK_RATE = 20;

export function matchInit(
  _context: Context,
  logger: Logger,
  nk: Nakama,
  params: Record<string, string>,
): { state: State; tickRate: number } {
  table(nk, logger).create(params["terms"] ?? "");
  return { state: {}, tickRate: TICK_RATE };
}

export function matchJoinAttempt(
  _context: Context,
  logger: Logger,
  nk: Nakama,
  _dispatcher: Dispatcher,
  _tick: number,
  state: State,
  presence: Presence,
  metadata: Record<string, string> | null,
): { state: State; accept: boolean; rejectMessage?: string } {
  const rejectMessage = table(nk, logger).refusal(presence, metadata);
  return rejectMessage ? { state, accept: false, rejectMessage } : { state, accept: true };
}

export function matchJoin(
  _context: Context,
  logger: Logger,
  nk: Nakama,
  dispatcher: Dispatcher,
  _tick: number,
  state: State,
  presences: Presence[],
): Continued {
  for (const presence of presences) table(nk, logger).join(dispatcher, presence);
  return { state };
}

export function matchLeave(
  _context: Context,
  logger: Logger,
  nk: Nakama,
  _dispatcher: Dispatcher,
  _tick: number,
  state: State,
  presences: Departed[],
): Continued {
  for (const presence of presences) table(nk, logger).leave(presence);
  return { state };
}

export function matchLoop(
  _context: Context,
  logger: Logger,
  nk: Nakama,
  _dispatcher: Dispatcher,
  _tick: number,
  state: State,
  messages: MatchMessage[],
): Continued {
  const match = table(nk, logger);
  if (messages.length > 0 || Date.now() >= match.deadline) match.tick(messages);
  return match.deadline < 0 ? null : { state };
}

export function matchTerminate(
  _context: Context,
  logger: Logger,
  nk: Nakama,
  _dispatcher: Dispatcher,
  _tick: number,
  state: State,
): Continued {
  table(nk, logger).stop();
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
