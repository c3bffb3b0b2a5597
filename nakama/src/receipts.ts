// Has Nakama ask a store about a receipt.

import type { Nakama } from "./nakama.ts";

export interface Receipt {
  store: "apple" | "google";
  receipt: string;
}

/** Matches a store's rejection. After any other failure the purchase may be valid and must be resent. */
const REJECTED = /Invalid Receipt|Subscription Receipt|status=(400|404|410)\b/;

/** Matches errors that read like a rejection, but concern the server's credentials or a store outage. */
const NOT_ASKED = /Google auth|Status: (21004|21005|21009|211\d\d)\b/;

/** Locks that limit concurrent store calls. Each call holds one of Nakama's 32 VMs for up to 20 s. */
const LINES = ["0", "1", "2", "3", "4", "5", "6", "7"].map((line) => `store:${line}`);
const LONGEST_WAIT_SECONDS = 45;

/** Thrown when the limit on concurrent store calls has been reached. */
export const BUSY = new Error("too many receipts are being checked");

export function validate(nk: Nakama, userId: string, { store, receipt }: Receipt): object | null {
  const line = LINES.find((it) => nk.localcacheGet(it, 0) === 0);
  if (line === undefined) throw BUSY;
  nk.localcachePut(line, 1, LONGEST_WAIT_SECONDS);
  try {
    const { validatedPurchases } =
      store === "apple"
        ? nk.purchaseValidateApple(userId, receipt, false)
        : nk.purchaseValidateGoogle(userId, receipt, false);
    const [first] = validatedPurchases;
    return first
      ? { environment: first.environment, providerResponse: first.providerResponse }
      : null;
  } catch (error) {
    const text = String(error);
    if (text.includes("IAP is not configured")) throw error;
    // A signed transaction is verified locally, so any failure means that it is invalid.
    if (store === "apple" && receipt.split(".").length === 3) return null;
    if (REJECTED.test(text) && !NOT_ASKED.test(text)) return null;
    // eslint-disable-next-line preserve-caught-error -- it may quote an access token
    throw new Error(`the ${store} store could not be asked`);
  } finally {
    nk.localcachePut(line, 0, LONGEST_WAIT_SECONDS);
  }
}
