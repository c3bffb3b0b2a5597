// Counts who is online and who is searching. Each group is a stream of hidden presences, which
// Nakama takes a session out of when its socket closes.

import type { Context, Nakama, Stream } from "./nakama.ts";

/** Nakama's own streams have the modes below ten. */
const MODE = 100;

type Member = Pick<Context, "userId" | "sessionId">;

const stream = (label: string): Stream => ({ mode: MODE, label });

/** Adds a socket to the group `online`, or to a queue's. A call over HTTP has no socket to add. */
export function countIn(nk: Nakama, { userId, sessionId }: Member, group: string): void {
  if (!userId || !sessionId) return;
  try {
    nk.streamUserJoin(userId, sessionId, stream(group), true);
  } catch {
    // The socket has closed meanwhile.
  }
}

export function countOutOfQueues(nk: Nakama, { userId, sessionId }: Member): void {
  if (!userId || !sessionId) return;
  for (const queue of ["quick", "ranked"]) nk.streamUserLeave(userId, sessionId, stream(queue));
}

export function census(nk: Nakama): object {
  const count = (group: string): number => nk.streamCount(stream(group));
  return { online: count("online"), quick: count("quick"), ranked: count("ranked") };
}
