// Has Nakama ask a store about a receipt.

import type { Nakama } from "./nakama";

export interface Receipt {
  store: "apple" | "google";
  receipt: string;
}

/** A store's "no". After any other failure the purchase may be good, and has to be sent again. */
const REJECTED = /Invalid Receipt|Subscription Receipt|status=(400|404|410)\b/;

/** Worded as a "no", but about the server's credentials or the store's own state. */
const NOT_ASKED = /Google auth|Status: (21004|21005|21009|211\d\d)\b/;

/** Each wait for a store holds one of the 32 machines that Claims need too, for up to 20 s. */
const LINES = ["0", "1", "2", "3", "4", "5", "6", "7"].map((line) => `store:${line}`);
const LONGEST_WAIT_SECONDS = 45;

/** Thrown while every line to the stores is in use. */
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
    // A signed transaction is checked without asking anyone, so any fault in it is its own.
    if (store === "apple" && receipt.split(".").length === 3) return null;
    if (REJECTED.test(text) && !NOT_ASKED.test(text)) return null;
    // eslint-disable-next-line preserve-caught-error -- it may quote an access token
    throw new Error(`the ${store} store could not be asked`);
  } finally {
    nk.localcachePut(line, 0, LONGEST_WAIT_SECONDS);
  }
}
