// Bounds the database's size, since anyone can create accounts. Once it reaches the operator's
// limit, no account is made and no cloud save grows. Matches, ratings and Daily runs go on.

import type { Context, DeviceSignIn, Logger, Nakama, StorageKey } from "./nakama.ts";
import { refuse } from "./referee.ts";

const DEFAULT_MAX_MIB = 2048;

/** How long the database's measured size is cached. */
const MEASURE_EVERY_SECONDS = 10;

const FULL = { code: 8, message: "the server is full" };

function isFull({ env }: Context, logger: Logger, nk: Nakama): boolean {
  const most = Number(env["SET3D_MAX_DISK"] ?? DEFAULT_MAX_MIB);
  if (most === 0) return false;
  let mebibytes = nk.localcacheGet("disk", -1);
  if (mebibytes < 0) {
    const [row] = nk.sqlQuery("SELECT pg_database_size(current_database()) AS bytes");
    mebibytes = Number(row?.["bytes"]) / 2 ** 20;
    nk.localcachePut("disk", mebibytes, MEASURE_EVERY_SECONDS);
    if (mebibytes >= most) logger.error("the database has reached SET3D_MAX_DISK");
  }
  return mebibytes >= most;
}

export function beforeSignIn(
  context: Context,
  logger: Logger,
  nk: Nakama,
  request: DeviceSignIn,
): DeviceSignIn {
  if (request.create === false || !isFull(context, logger, nk)) return request;
  const known = nk.sqlQuery("SELECT 1 FROM user_device WHERE id = $1", [request.account?.id ?? ""]);
  return known.length > 0 ? request : refuse(FULL);
}

/** Refuses a value that is longer than the stored one, if the database is full. */
export function checkGrowth(
  context: Context,
  logger: Logger,
  nk: Nakama,
  key: StorageKey,
  value: string,
): void {
  if (!isFull(context, logger, nk)) return;
  const [stored] = nk.storageRead([key]);
  if (!stored || value.length > JSON.stringify(stored.value).length) refuse(FULL);
}
