// The save in the browser's database.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { type Card, eventually } from "./support/player.ts";
import { startServer } from "./support/programs.ts";
import { PHONE, Tab, newBrowser } from "./support/tab.ts";

const ids = (cards: Card[]): number[] => cards.map(({ id }) => id);

/** Waits until the stored match has these cards picked. */
async function untilStored(tab: Tab, set: Card[]): Promise<void> {
  await eventually("the stored match", async () => {
    const files = Object.entries(await tab.stored());
    const text = files.find(([name]) => name.includes("unfinished"))?.[1] ?? "";
    return set.every(({ id }) => new RegExp(`"select": ${String(id)}\\b`).test(text));
  });
}

void test("a match goes on after a reload, a killed tab and a lost WebGL context", async (t) => {
  const { url } = await startServer(t);
  const phone = await newBrowser(t, PHONE);
  let tab = await Tab.open(phone, `${url}/?mode=solo&seed=3`);
  await untilStored(tab, await tab.takeSet());
  let board = ids(await tab.board());
  await tab.page.reload();
  await tab.press("Continue");
  assert.deepEqual(ids(await tab.board()), board);

  await untilStored(tab, await tab.takeSet());
  board = ids(await tab.board());
  const crashed = tab.page.waitForEvent("crash");
  void (await phone.newCDPSession(tab.page)).send("Page.crash").catch(() => undefined);
  await crashed;
  tab = await Tab.open(phone, url);
  await tab.press("Continue");
  assert.deepEqual(ids(await tab.board()), board);

  await tab.page.evaluate(() => {
    const context = document.querySelector("canvas")?.getContext("webgl2");
    context?.getExtension("WEBGL_lose_context")?.loseContext();
  });
  await tab.press("Resume");
  assert.deepEqual(ids(await tab.board()), board);
  await tab.untilShown("Streak 2");
});

void test("two tabs count both their matches, and an export brings them to another browser", async (t) => {
  const { url } = await startServer(t);
  const phone = await newBrowser(t, PHONE);
  const [first, second] = [await Tab.open(phone, url), await Tab.open(phone, url)] as const;
  for (const tab of [first, second]) await tab.untilMenu("Welcome");
  for (const tab of [first, second]) {
    await tab.press("Not now", "Play");
    await tab.takeSet();
    await tab.press("Pause", "Concede", "Menu");
  }
  await second.press("Profile", "Export and import");
  const downloading = second.page.waitForEvent("download");
  await second.press("Export");
  const exported = readFileSync(await (await downloading).path());

  const other = await Tab.open(await newBrowser(t, PHONE), url);
  await other.press("Not now", "Profile", "Export and import");
  const files = [
    [exported.subarray(0, 200), "That is not a whole save"],
    [Buffer.from(`\uFEFF${exported.toString()}`, "utf16le"), "Matches played: 2"],
    [Buffer.alloc(17 << 20, " "), "limit of 16 MiB"],
    [exported, "Matches played: 2"],
  ] as const;
  for (const [buffer, answer] of files) {
    const choosing = other.page.waitForEvent("filechooser");
    await other.press("Import");
    await (await choosing).setFiles({ name: "save.json", mimeType: "application/json", buffer });
    await other.untilShown(answer);
  }
});

void test("a full store says so, and keeps the progress once there is room", async (t) => {
  const { url } = await startServer(t);
  const phone = await newBrowser(t, PHONE);
  const page = await phone.newPage();
  const devtools = await phone.newCDPSession(page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: url, quotaSize: 1 });
  const tab = await Tab.open(phone, `${url}/?mode=solo`);
  await tab.untilShown("This browser is not keeping your progress");
  await tab.untilShown("Quota");
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: url });
  await tab.press("OK");
  await untilStored(tab, await tab.takeSet());
});

void test("a refused store says so, and the game still plays", async (t) => {
  const { url } = await startServer(t);
  const phone = await newBrowser(t, PHONE);
  await phone.addInitScript(`for (const name of ["indexedDB", "localStorage", "caches"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });
  }`);
  const tab = await Tab.open(phone, `${url}/?mode=solo`);
  await tab.untilShown("SecurityError: Denied");
  await tab.press("OK");
  assert.equal((await tab.takeSet()).length, 3);
});
