// The operator's commands, which only the holder of the HTTP key can send.

import type { Context, Initializer, Logger, Nakama } from "./nakama.ts";
import { ask, refuse } from "./referee.ts";

/** Throws if anyone could know the HTTP key. */
export function requireSecretKey(initializer: Initializer): void {
  if (initializer.getConfig().runtime.http_key === "defaulthttpkey") {
    throw new Error("runtime.http_key is the default");
  }
}

export function rpcAdmin(context: Context, logger: Logger, nk: Nakama, payload: string): string {
  if (context.userId) refuse({ code: 7, message: "only the operator can ask for this" });
  let admin: unknown;
  try {
    admin = JSON.parse(payload);
  } catch {
    refuse({ code: 3, message: "the payload is not JSON" });
  }
  return JSON.stringify({ lines: ask(nk, logger, { admin }) });
}
