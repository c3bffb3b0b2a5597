// The referee's `Host`, on Nakama's storage, leaderboards and matches.

import { census } from "./census.ts";
import { labelOf, type Listing, listings, notify, whoIsOnline } from "./directory.ts";
import type { Environment, Logger, Nakama, StorageKey } from "./nakama.ts";
import { BUSY, type Receipt, validate } from "./receipts.ts";
import { clearLadder, listScores, post, type Score, unposted } from "./scores.ts";

interface Key {
  collection: string;
  key: string;
  owner: string | null;
}

interface Write {
  key: Key;
  value: string;
  version: string;
  score: Score | null;
}

export type Question =
  | { ask: "random" | "storefront" | "census" | "clearLadder" }
  | { ask: "read" | "delete"; about: Key }
  | { ask: "write"; about: Write[] }
  | { ask: "createMatch"; about: object }
  | { ask: "matchExists" | "openBoard" | "deleteBoard" | "deleteUser" | "hasUser"; about: string }
  | { ask: "topScores"; about: [board: string, count: number] }
  | { ask: "scoreOf" | "deleteScore"; about: [board: string, userId: string] }
  | { ask: "listings"; about: [ofRooms: boolean, limit: number] }
  | { ask: "whoIsOnline"; about: string[] }
  | { ask: "notify"; about: [userId: string, notice: object] }
  | { ask: "publish"; about: Listing | null }
  | { ask: "linkDevice"; about: [userId: string, deviceId: string] }
  | { ask: "validateReceipt"; about: [userId: string, Receipt] };

/** The machine that is asking. Only a match's has clients. */
interface Asker {
  env: Environment;
  clients: { setLabel(label: string): void } | undefined;
}

const SERVER_USER = "00000000-0000-0000-0000-000000000000";

/** The form of a user's id, without which Nakama's lookup throws. */
const USER_ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

function storageKey({ collection, key, owner }: Key): StorageKey {
  return { collection, key, userId: owner ?? SERVER_USER };
}

function write(nk: Nakama, logger: Logger, writes: Write[]): string | undefined {
  const objects = writes.map(({ key, value, version }) => ({
    ...storageKey(key),
    value: JSON.parse(value) as unknown,
    // Nakama refuses an empty version, and takes an absent one to mean the same.
    ...(version === "" ? {} : { version }),
    permissionRead: 0,
    permissionWrite: 0,
  }));
  const scores = writes.flatMap(({ score }) => score ?? []);
  const [first] = nk.storageWrite([...objects, ...scores.map(unposted)]);
  for (const score of scores) post(nk, logger, score);
  return first?.version;
}

function carryOut(
  nk: Nakama,
  logger: Logger,
  { env, clients }: Asker,
  question: Question,
): unknown {
  switch (question.ask) {
    case "random":
      return Array.from(new Uint8Array(nk.secureRandomBytes(8)));
    case "read": {
      const [found] = nk.storageRead([storageKey(question.about)]);
      return found && { value: JSON.stringify(found.value), version: found.version };
    }
    case "write":
      return write(nk, logger, question.about);
    case "delete":
      nk.storageDelete([storageKey(question.about)]);
      return null;
    case "openBoard":
      nk.leaderboardCreate(question.about, true, "asc", "set", null, null, true);
      return null;
    case "deleteBoard":
      nk.leaderboardDelete(question.about);
      return null;
    case "linkDevice":
      nk.linkDevice(...question.about);
      return null;
    case "deleteUser":
      nk.accountDeleteId(question.about, false);
      return null;
    case "storefront": {
      const bundleId = env["SET3D_BUNDLE_ID"];
      return bundleId ? { bundleId, acceptsSandbox: env["SET3D_SANDBOX"] === "true" } : null;
    }
    case "validateReceipt":
      return validate(nk, ...question.about);
    case "createMatch":
      return nk.matchCreate("set", { terms: JSON.stringify(question.about) });
    case "matchExists":
      return nk.matchGet(question.about) !== null;
    case "census":
      return census(nk);
    case "listings":
      return listings(nk, ...question.about);
    case "whoIsOnline":
      return whoIsOnline(nk, question.about);
    case "notify":
      notify(nk, ...question.about);
      return null;
    case "publish":
      clients?.setLabel(labelOf(question.about));
      return null;
    case "hasUser":
      return USER_ID.test(question.about) && nk.usersGetId([question.about]).length > 0;
    case "topScores":
      return listScores(nk, ...question.about, []);
    case "scoreOf":
      return listScores(nk, question.about[0], 0, [question.about[1]]);
    case "deleteScore":
      nk.leaderboardRecordDelete(...question.about);
      return null;
    case "clearLadder":
      clearLadder(nk);
      return null;
  }
}

/** Answers the referee's question. It never throws: unwinding would leave the referee half updated. */
export function answer(nk: Nakama, logger: Logger, asker: Asker, question: Question): object {
  try {
    return { Ok: carryOut(nk, logger, asker, question) ?? null };
  } catch (error) {
    if (error === BUSY) return { Err: "Full" };
    if (String(error).includes("version check failed")) return { Err: "Conflict" };
    logger.error("%s failed: %s", question.ask, String(error));
    return { Err: "Failed" };
  }
}
