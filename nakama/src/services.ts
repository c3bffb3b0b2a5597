// RPCs and the matchmaker's hooks.

import { countIn, countOutOfQueues } from "./census.ts";
import { countRequest } from "./guards.ts";
import type { Context, Handler, Logger, MatchmakerAdd, MatchmakerEntry, Nakama } from "./nakama.ts";
import { ask, referee } from "./referee.ts";

interface Ticket {
  queue: string;
  userId: string;
  minCount: number;
  maxCount: number;
  rating: number;
  reach: number;
  avoids: string[];
}

/** Payloads are cut to this length. The referee refuses any this long, so it need not copy the rest. */
const PAYLOAD_CUT = 65_537;

function rpc(id: string): Handler<[string], string> {
  return (context, logger, nk, sent) => {
    const [userId, payload] = [countRequest(context, logger, nk), sent.slice(0, PAYLOAD_CUT)];
    if (id === "census") countIn(nk, context, "online");
    referee(nk, logger).env = context.env;
    return ask(nk, logger, { rpc: { userId, id, payload } }) as string;
  };
}

export const rpcHello = rpc("hello");
export const rpcCensus = rpc("census");
export const rpcRecover = rpc("recover");
export const rpcDealSeen = rpc("deal_seen");
export const rpcRoomCreate = rpc("room_create");
export const rpcRoomFind = rpc("room_find");
export const rpcTournamentCreate = rpc("tournament_create");
export const rpcLobbyList = rpc("lobby_list");
export const rpcProfileRead = rpc("profile_read");
export const rpcProfileDeal = rpc("profile_deal");
export const rpcContacts = rpc("contacts");
export const rpcChallenge = rpc("challenge");
export const rpcChallengeDecline = rpc("challenge_decline");
export const rpcNameReport = rpc("name_report");
export const rpcDailyStatus = rpc("daily_status");
export const rpcDailyStart = rpc("daily_start");
export const rpcLinkCreate = rpc("link_create");
export const rpcLinkRedeem = rpc("link_redeem");
export const rpcAccountDelete = rpc("account_delete");
export const rpcPurchaseValidate = rpc("purchase_validate");
export const rpcPurchaseList = rpc("purchase_list");

/** Dashes are removed, because they are operators in Nakama's query syntax. */
const asTerm = (userId: string): string => `u${userId.replace(/-/g, "")}`;

/** Replaces everything that the client wrote with the referee's ticket. */
export function beforeMatchmakerAdd(
  context: Context,
  logger: Logger,
  nk: Nakama,
  envelope: MatchmakerAdd,
): MatchmakerAdd {
  const sent = envelope.matchmakerAdd.stringProperties;
  const wanted = { queue: sent?.["queue"] ?? "", fresh: sent?.["fresh"] === "true" };
  const ticket = ask(nk, logger, {
    ticket: { userId: countRequest(context, logger, nk), ...wanted },
  }) as Ticket;
  const { queue, minCount, maxCount, rating, reach } = ticket;
  countIn(nk, context, queue);
  const user = asTerm(ticket.userId);
  const query = [
    `+properties.queue:${queue}`,
    ...[user, ...ticket.avoids.map(asTerm)].map((it) => `-properties.user:${it}`),
    `+properties.rating:>=${String(rating - reach)}`,
    `+properties.rating:<=${String(rating + reach)}`,
  ].join(" ");
  const properties = { stringProperties: { queue, user }, numericProperties: { rating } };
  return { ...envelope, matchmakerAdd: { minCount, maxCount, query, ...properties } };
}

export function beforeMatchmakerRemove(
  context: Context,
  _logger: Logger,
  nk: Nakama,
  envelope: unknown,
): unknown {
  countOutOfQueues(nk, context);
  return envelope;
}

export function matchmakerMatched(
  _context: Context,
  logger: Logger,
  nk: Nakama,
  entries: MatchmakerEntry[],
): string {
  for (const { presence } of entries) countOutOfQueues(nk, presence);
  const users = entries.map((entry) => entry.presence.userId);
  return ask(nk, logger, { matched: { queue: entries[0]?.properties["queue"], users } }) as string;
}
