// The referee's `Host`, on Nakama's storage, leaderboards and matches.

import type { Logger, Nakama, StorageKey } from "./nakama";

interface Key {
  collection: string;
  key: string;
  owner: string | null;
}

export type Question =
  | { ask: "random" }
  | { ask: "read" | "delete"; about: Key }
  | { ask: "write"; about: { key: Key; value: string; version: string }[] }
  | { ask: "postScore"; about: { board: string; owner: string; name: string; score: number } }
  | { ask: "createMatch"; about: object }
  | { ask: "matchExists"; about: string };

const SERVER_USER = "00000000-0000-0000-0000-000000000000";

function storageKey({ collection, key, owner }: Key): StorageKey {
  return { collection, key, userId: owner ?? SERVER_USER };
}

function carryOut(nk: Nakama, question: Question): unknown {
  switch (question.ask) {
    case "random":
      return Array.from(new Uint8Array(nk.secureRandomBytes(8)));
    case "read": {
      const [found] = nk.storageRead([storageKey(question.about)]);
      return found && { value: JSON.stringify(found.value), version: found.version };
    }
    case "write":
      nk.storageWrite(
        question.about.map(({ key, value, version }) => ({
          ...storageKey(key),
          value: JSON.parse(value) as unknown,
          version,
          permissionRead: 0,
          permissionWrite: 0,
        })),
      );
      return null;
    case "delete":
      nk.storageDelete([storageKey(question.about)]);
      return null;
    case "postScore": {
      const { board, owner, name, score } = question.about;
      nk.leaderboardRecordWrite(board, owner, name, score);
      return null;
    }
    case "createMatch":
      return nk.matchCreate("set", { terms: JSON.stringify(question.about) });
    case "matchExists":
      return nk.matchGet(question.about) !== null;
  }
}

/** Never throws: an exception would unwind through the referee and leave it half done. */
export function answer(nk: Nakama, logger: Logger, question: Question): object {
  try {
    return { Ok: carryOut(nk, question) ?? null };
  } catch (error) {
    if (String(error).includes("version check failed")) return { Err: "Conflict" };
    logger.error("%s failed: %s", question.ask, String(error));
    return { Err: "Failed" };
  }
}
