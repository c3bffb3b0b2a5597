// Playing alone, by every kind of input.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, findSet } from "./support/player.ts";
import { startServer } from "./support/programs.ts";
import { DESKTOP, PHONE, Tab, newBrowser } from "./support/tab.ts";

void test("a match is played by touch on a phone, turned half way, and reviewed after a reload", async (t) => {
  const { url } = await startServer(t);
  const phone = await newBrowser(t, { ...PHONE, deviceScaleFactor: 1.5 });
  const origins = new Set<string>();
  phone.on("request", (request) => origins.add(new URL(request.url()).origin));
  const tab = await Tab.open(phone, `${url}/?mode=solo&preset=quick&variant=junior&seed=3`);
  await tab.takeSet();
  await tab.page.setViewportSize({ width: 844, height: 390 });
  await tab.until("the turn", ({ cards }) => cards.some(({ x }) => x > 420));
  const sets = 1 + (await tab.takeEverySet());
  await tab.untilShown(`Sets: ${String(sets)} · Misses: 0`);

  await eventually("the save", async () =>
    (await tab.stored())["set3d_save.json"]?.includes('"gamesPlayed": 1'),
  );
  await tab.page.reload();
  await tab.press("Stats");
  await tab.page.getByRole("button", { name: /^Cleared/ }).dispatchEvent("click");
  await tab.until("the review", (it) => it.screen === "Match" && it.cards.length > 0);
  assert.deepEqual([...origins], [url]);
});

void test("the document's controls have roles and names, and each kind of click acts once", async (t) => {
  const { url } = await startServer(t);
  const tab = await Tab.open(await newBrowser(t, DESKTOP), url);
  const { page } = tab;
  await page.getByRole("button", { name: "Not now" }).click();
  await page.getByRole("button", { name: "Settings" }).dispatchEvent("click");
  await tab.untilMenu("Settings");
  await page.getByRole("heading", { name: "Settings" }).waitFor();

  await page.getByRole("switch", { name: "Voice", checked: true }).click();
  await page.getByRole("switch", { name: "Voice", checked: false }).dispatchEvent("click");
  await page.getByRole("switch", { name: "Voice", checked: true }).waitFor();
  const music = page.getByRole("slider", { name: "Music" });
  const before = Number(await music.getAttribute("aria-valuenow"));
  await music.focus();
  await page.keyboard.press("ArrowLeft");
  await page.getByRole("slider", { name: `Music: ${String(before - 5)}%` }).waitFor();

  await tab.press("Done", "Solo", "Speed run");
  const cards = await tab.board();
  const buttons = page.getByRole("button", { name: /^(one|two|three) / });
  assert.equal(await buttons.count(), cards.length);
  const set = findSet(cards) ?? [];
  for (const card of set) await buttons.nth(cards.indexOf(card)).dispatchEvent("click");
  await page.locator("[aria-live]").getByText("SET!").waitFor({ state: "attached" });
});

void test("keys and a gamepad play, a real field takes text, and a still menu draws nothing", async (t) => {
  const { url } = await startServer(t);
  const context = await newBrowser(t, DESKTOP);
  await context.addInitScript({ path: new URL("support/gamepad.js", import.meta.url).pathname });
  const tab = await Tab.open(context, url);
  const { page } = tab;
  await tab.press("Not now", "Profile", "Name");
  await tab.untilMenu("TextEntry");
  await page.keyboard.type("Zoë <b>😀");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Name: Zoë <b>", exact: true }).waitFor();
  await page.keyboard.press("Escape");
  await tab.untilMenu("Main");

  const framesInASecond = () =>
    page.evaluate(async () => {
      const request = window.requestAnimationFrame.bind(window);
      let count = 0;
      window.requestAnimationFrame = (callback) => (count++, request(callback));
      await new Promise((resolve) => setTimeout(resolve, 1000));
      window.requestAnimationFrame = request;
      return count;
    });
  await eventually("a second without a frame", async () => (await framesInASecond()) === 0);

  await tab.press("Solo", "Speed run");
  const cards = await tab.board();
  await page.keyboard.press("q");
  await tab.until("a picked card", (it) => it.cards.some((card) => card.selected));
  assert.equal((await tab.board()).length, cards.length);
  await page.evaluate("pressOnGamepad(9)");
  await tab.untilMenu("Pause");
});

void test("Back goes back a step at a time, and leaves the site from the main menu", async (t) => {
  const { url } = await startServer(t);
  const tab = await Tab.open(await newBrowser(t, PHONE), url);
  await tab.press("Not now", "Profile", "Cloud save");
  await tab.untilMenu("Account");
  for (const menu of ["Profile", "Main"]) {
    await tab.page.goBack();
    await tab.untilMenu(menu);
  }
  await tab.press("Solo", "Speed run");
  await tab.board();
  await tab.page.goBack();
  await tab.untilMenu("Pause");
  await tab.press("Save and leave");
  await tab.untilMenu("Main");
  await eventually("the history", () => tab.page.evaluate<boolean>("history.state.depth === 0"));
  await tab.page.goBack();
  assert.equal(tab.page.url(), "about:blank");
});

void test("sound starts at the first gesture, and the music is not fetched before it", async (t) => {
  const { url } = await startServer(t);
  const context = await newBrowser(t, DESKTOP);
  await context.addInitScript({ path: new URL("support/loudness.js", import.meta.url).pathname });
  const fetched: string[] = [];
  context.on("request", (request) => fetched.push(request.url()));
  const tab = await Tab.open(context, url);
  await tab.untilMenu("Welcome");
  assert.equal(await tab.page.evaluate("loudest"), 0);
  assert.ok(!fetched.some((it) => it.includes("music")));
  await tab.press("Not now");
  await eventually("the music", () => fetched.some((it) => it.includes("music")));
  await tab.page.evaluate("loudest = 0");
  await eventually("a sound", () => tab.page.evaluate<boolean>("loudest > 0.005"));
});
