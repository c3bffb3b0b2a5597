// Nakama cannot write an object and a leaderboard's record in one step. So a score is stored as an
// object in the same step as its result, and stays there until it is on its leaderboard.

import type { Logger, Nakama, StorageWrite } from "./nakama.ts";

export interface Score {
  board: string;
  owner: string;
  name: string;
  score: number;
  matches?: number | null;
}

const LADDER = "ranked";

const UNPOSTED = "unposted_scores";
const PAGE = 100;

/** The object that stands for a score until `post` has been called. */
export function unposted(score: Score): StorageWrite {
  const { board: key, owner: userId } = score;
  const secret = { permissionRead: 0, permissionWrite: 0 };
  return { collection: UNPOSTED, key, userId, value: score, ...secret };
}

export function post(nk: Nakama, logger: Logger, score: Score): void {
  try {
    // Its leaderboard may have been deleted since.
    if (nk.leaderboardsGetId([score.board]).length > 0) {
      const metadata = typeof score.matches === "number" ? { matches: score.matches } : {};
      const write = () =>
        nk.leaderboardRecordWrite(score.board, score.owner, score.name, score.score, 0, metadata);
      const record = write();
      // Nakama leaves a record alone, name and all, unless its score changes.
      if (record.username !== score.name || record.metadata?.matches !== metadata.matches) {
        nk.leaderboardRecordDelete(score.board, score.owner);
        write();
      }
    }
    nk.storageDelete([unposted(score)]);
  } catch (error) {
    logger.error("a score is left for the next start: %s", String(error));
  }
}

/** Posts the scores that a crash or a failure has left behind. */
export function postLeftScores(nk: Nakama, logger: Logger): void {
  let cursor: string | undefined;
  do {
    const page = nk.storageList(null, UNPOSTED, PAGE, cursor);
    for (const { value } of page.objects) post(nk, logger, value as Score);
    cursor = page.cursor ?? undefined;
  } while (cursor);
}

export function openLadder(nk: Nakama): void {
  nk.leaderboardCreate(LADDER, true, "desc", "set", null, null, true);
}

export function clearLadder(nk: Nakama): void {
  nk.leaderboardDelete(LADDER);
  openLadder(nk);
}

/** The best `count` scores of a leaderboard, and then those of `owners`. */
export function listScores(nk: Nakama, board: string, count: number, owners: string[]): Score[] {
  const { records, ownerRecords } = nk.leaderboardRecordsList(board, owners, count);
  return [...records, ...ownerRecords].map(({ ownerId, username, score, metadata }) => ({
    board,
    owner: ownerId,
    name: username ?? "",
    score,
    matches: metadata?.matches ?? null,
  }));
}
