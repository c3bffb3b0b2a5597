// What the module makes of Nakama's failures to check a receipt.

import assert from "node:assert/strict";
import { test } from "node:test";

import type { Nakama } from "../src/nakama.ts";
import { answer } from "../src/questions.ts";

/** Checks one receipt on a Nakama whose call to the store does this. */
function check(cache: Map<string, number>, askStore: () => never): object {
  const nk: Partial<Nakama> = {
    localcacheGet: (key, fallback) => cache.get(key) ?? fallback,
    localcachePut: (key, value) => cache.set(key, value),
    purchaseValidateGoogle: askStore,
  };
  const receipt = { store: "google", receipt: "{}" } as const;
  const logger = { error: () => undefined };
  return answer(
    nk as Nakama,
    logger,
    { env: {}, clients: undefined },
    { ask: "validateReceipt", about: ["user", receipt] },
  );
}

void test("only a store's own no refuses a receipt", () => {
  for (const [failure, expected] of [
    ["non-200 response from Google service, status=400", { Ok: null }],
    ["Invalid Receipt. Status: 21003", { Ok: null }],
    ["non-200 response from Google auth, status=400", { Err: "Failed" }],
    ["Invalid Receipt. Status: 21005", { Err: "Failed" }],
    ["context deadline exceeded", { Err: "Failed" }],
  ] as const) {
    const reply = check(new Map(), () => assert.fail(failure));
    assert.deepEqual(reply, expected, failure);
  }
});

void test("at most eight receipts wait for a store at once", () => {
  const cache = new Map<string, number>();
  const replies: object[] = [];
  const sendAnotherMeanwhile = (): never => {
    replies.push(check(cache, sendAnotherMeanwhile));
    assert.fail("Invalid Receipt");
  };
  check(cache, sendAnotherMeanwhile);
  assert.deepEqual([replies.length, replies[0]], [8, { Err: "Full" }]);
  assert.ok([...cache.values()].every((inUse) => inUse === 0));
});
