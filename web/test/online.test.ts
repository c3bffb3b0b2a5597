// Invitations, and online matches between browsers and the native game.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { type Player, eventually } from "./support/player.ts";
import {
  NativeGame,
  SITE,
  type Scope,
  scratchFolder,
  sendGuests,
  startServer,
} from "./support/programs.ts";
import { LAN_HOST, PHONE, Tab, described, newBrowser, newBrowserWithTabs } from "./support/tab.ts";

/** Longer than a server holds a lost seat, which is 30 s. */
const LONG_ABSENCE_MS = 40_000;

/** The site, playing on the server that `SET3D_TEST_SERVER` names or else on its own. */
async function siteLink(scope: Scope): Promise<string> {
  const [{ url }, other] = [await startServer(scope), process.env["SET3D_TEST_SERVER"]];
  return other === undefined ? url : `${url}/?server=${other}`;
}

/** Junior has 27 cards, which makes a short match. */
async function openJuniorRoom(host: Player): Promise<string> {
  await host.press("Create room");
  const otherThan = (old: string) =>
    host.until("another game", ({ controls }) =>
      controls.map((it) => it.label).find((label) => label.startsWith("Game") && label !== old),
    );
  for (let game = await otherThan(""); !game.includes("Junior"); game = await otherThan(game)) {
    await host.press("Game");
  }
  await host.press("Open the room");
  return host.untilShown("#room=");
}

/** The loser takes one Set and the winner the rest, and both screens say so. */
async function finishMatch(loser: Player, winner: Player, winnersName: string): Promise<void> {
  await winner.untilGone(await loser.takeSet());
  const sets = await winner.takeEverySet();
  await winner.untilShown("You win!");
  await winner.untilShown("Sets: 1 · Misses: 0");
  await loser.untilShown(`${winnersName} wins`);
  await loser.untilShown(`Sets: ${String(sets)} · Misses: 0`);
}

void test("the native game joins by the QR code of a secure page, and they finish a match", async (t) => {
  const ana = await Tab.open(await newBrowser(t, PHONE), await siteLink(t));
  await ana.goOnline("Ana");
  assert.equal(await ana.page.evaluate("isSecureContext"), true);
  const link = await openJuniorRoom(ana);
  await ana.untilMenu("Lobby");
  const picture = join(scratchFolder(t), "lobby.png");
  await ana.page.screenshot({ path: picture });
  assert.equal(
    execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", picture]).toString().trim(),
    link,
  );

  const native = await NativeGame.launch(t, ["--join", link]);
  await native.press("B", "Ready");
  await ana.press("Ready");
  await finishMatch(native, ana, "Ana");
});

void test("a guest joins a hosted game over plain HTTP with a name and Ready, and they finish", async (t) => {
  const native = await NativeGame.launch(t, ["--web-dir", SITE]);
  await native.press("Not now", "Online", "A", "Done", "Host a game");
  const link = (await openJuniorRoom(native)).replace("127.0.0.1", LAN_HOST);
  await native.press("Ready");

  const page = await (await newBrowser(t, PHONE)).newPage();
  const ben = new Tab(page, true);
  let finishDownload = (): void => undefined;
  const downloaded = new Promise<void>((resolve) => (finishDownload = resolve));
  await page.route("**/*.wasm", (route) => downloaded.then(() => route.continue()));
  await page.goto(described(link));
  assert.equal(await page.evaluate("isSecureContext"), false);
  await page.getByRole("textbox", { name: "Name" }).pressSequentially("Be");
  finishDownload();
  await ben.untilMenu("TextEntry");
  await page.keyboard.type("n");
  await ben.press("Ready");
  await finishMatch(native, ben, "Ben");
});

void test("a hidden tab pauses a local match, and holds its seat online, as a reload does", async (t) => {
  const context = await newBrowserWithTabs(t);
  const ana = await Tab.open(context, await siteLink(t));
  const cover = await context.newPage();
  const setHidden = async (isHidden: boolean): Promise<void> => {
    await (isHidden ? cover : ana.page).bringToFront();
    await eventually(
      "the tab",
      async () => (await ana.page.evaluate("document.hidden")) === isHidden,
    );
  };
  await setHidden(false);
  await ana.press("Not now", "Solo", "Speed run");
  await ana.board();
  await setHidden(true);
  await ana.until("the pause", (it) => it.menu === "Pause");
  await setHidden(false);
  await ana.press("Save and leave", "Online");
  await ana.giveName("Ana");
  await ana.press("Create room", "Open the room");
  const link = await ana.untilShown("#room=");

  const ben = await Tab.open(await newBrowser(t, PHONE), link);
  await ben.page.getByRole("textbox", { name: "Name" }).fill("Ben");
  await ben.page.keyboard.press("Enter");
  await ben.untilMenu("Lobby");
  await ben.press("Ready");
  await ana.press("Ready");
  await ben.untilGone(await ana.takeSet());

  await setHidden(true);
  await ben.takeSet();
  await sleep(LONG_ABSENCE_MS);
  const taken = await ben.takeSet();
  assert.ok(!(await ben.screen())?.texts.includes("Reconnecting…"));
  await setHidden(false);
  await ana.untilGone(taken);
  await ben.untilGone(await ana.takeSet());

  await ana.page.reload();
  await ben.untilGone(await ana.takeSet());
  await ana.press("Menu", "Concede");
  await ben.untilShown("Sets: 3 · Conceded");
});

void test("a hidden tab is called to its Ranked match, and a reload is offered the seat", async (t) => {
  const context = await newBrowserWithTabs(t);
  const link = await siteLink(t);
  const ana = await Tab.open(context, link);
  await ana.goOnline("Ana");
  const server = process.env["SET3D_TEST_SERVER"] ?? link;
  const native = await NativeGame.launch(t, ["--server", server]);
  await native.press("Not now", "Online", "B", "Done");
  await ana.press("Ranked");
  await ana.untilShown("1 searching");
  await (await context.newPage()).bringToFront();
  await native.press("Ranked");
  await eventually("the call", async () => (await ana.page.title()).startsWith("🔔"));
  await ana.page.bringToFront();
  await native.untilGone(await ana.takeSet());
  assert.equal(await ana.page.title(), "SET: 3D Edition");

  await ana.page.reload();
  await ana.page.getByRole("button", { name: "Rejoin" }).dispatchEvent("click");
  await native.untilGone(await ana.takeSet());
  await native.press("Menu", "Concede");
  await ana.untilShown("Rating 1662 (+162)");
});

void test("a phone runs a tournament of bots, whose results it saves as CSV", async (t) => {
  const ana = await Tab.open(await newBrowser(t, PHONE), await siteLink(t));
  await ana.goOnline("=<i>Ana</i>");
  await ana.press("Tournament");
  for (const rounds of [3, 2, 1]) {
    await ana.page.getByRole("button", { name: "Previous" }).first().dispatchEvent("click");
    await ana.until("fewer rounds", (it) =>
      it.controls.some((it) => it.label === `Rounds: ${String(rounds)}`),
    );
  }
  await ana.press("Open it");
  sendGuests(t, await ana.untilShown("#room="), 3, 600);
  await ana.untilShown("Players: 4");
  await ana.press("Start");
  await ana.untilMenu("Results");
  await ana.press("Standings");

  const download = ana.page.waitForEvent("download");
  await ana.press("Save as CSV");
  const csv = readFileSync(await (await download).path(), "utf8");
  assert.match(csv, /^\uFEFFplace,name,points,wins,sets,deals\r\n1,"Bot/);
  assert.match(csv, /,"'=<i>Ana<\/i>",\d,0,0,1\r\n/);
  assert.equal(await ana.page.locator("i").count(), 0);
});
