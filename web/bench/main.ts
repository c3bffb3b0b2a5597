// The browser's figures in docs/performance.md, from the site that `packaging/web` has built.

import { readFileSync } from "node:fs";
import { createServer, connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

import type { BrowserContext, BrowserContextOptions, CDPSession } from "playwright-core";

import { type Scope, freePort, startServer } from "../test/support/programs.ts";
import { PHONE, Tab, described, newBrowser } from "../test/support/tab.ts";

const RUNS = 5;
const LATENCY_MS = 20;
const REST_MS = 10_000;
const WIDE = { viewport: { width: 1280, height: 720 } };

async function scoped<T>(work: (scope: Scope) => Promise<T>): Promise<T> {
  const undo: (() => unknown)[] = [];
  try {
    return await work({ after: (step) => undo.unshift(step) });
  } finally {
    for (const step of undo) await step();
  }
}

function spread(values: number[], digits: number): string {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.round((sorted.length - 1) * share)]?.toFixed(digits);
  return `median ${String(at(0.5))}, from ${String(at(0))} to ${String(at(1))}`;
}

/**
 * Passes a server's connections through, and counts what it sends, to the service worker too. With
 * `megabits`, they share a link of that rate. Chromium's own throttling delivers well under its rate.
 */
async function meter(
  scope: Scope,
  url: string,
  megabits?: number,
): Promise<{ url: string; bytes: () => number }> {
  const port = await freePort();
  let [bytes, linkFreeAt] = [0, 0];
  const proxy = createServer((browser) => {
    const server = connect(Number(new URL(url).port), "127.0.0.1");
    let sent = Promise.resolve();
    server.on("data", (chunk) => {
      bytes += chunk.length;
      if (megabits !== undefined) {
        const sendingMs = (chunk.length * 8) / (megabits * 1000);
        linkFreeAt = Math.max(linkFreeAt, performance.now()) + sendingMs;
        const arrival = sleep(linkFreeAt + LATENCY_MS - performance.now());
        sent = sent.then(() => arrival);
      }
      sent = sent.then(() => void browser.write(chunk));
    });
    server.on("end", () => void sent.then(() => browser.end()));
    for (const end of [browser, server]) end.on("error", () => undefined);
    browser.pipe(server);
  }).listen(port, "127.0.0.1");
  scope.after(() => proxy.close());
  return { url: `http://127.0.0.1:${String(port)}`, bytes: () => bytes };
}

/** Seconds from the request until a press on the first screen has been answered. */
async function secondsToMenu(context: BrowserContext, url: string): Promise<number> {
  const page = await context.newPage();
  await page.addInitScript({ path: new URL("first-answer.js", import.meta.url).pathname });
  await page.goto(url);
  return (await page.evaluate<number>("firstAnswer")) / 1000;
}

async function metric(devtools: CDPSession, name: string): Promise<number> {
  const { metrics } = await devtools.send("Performance.getMetrics");
  return metrics.find((it) => it.name === name)?.value ?? NaN;
}

/** The resident memory of the largest renderer process, which is the game's tab, in megabytes. */
async function tabMemory(context: BrowserContext): Promise<number> {
  const session = await context.browser()?.newBrowserCDPSession();
  const processes = (await session?.send("SystemInfo.getProcessInfo"))?.processInfo ?? [];
  const resident = ({ id }: { id: number }): number =>
    Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${String(id)}/status`, "utf8"))?.[1]) / 1000;
  return Math.max(...processes.filter((it) => it.type === "renderer").map(resident));
}

async function playAndRest(
  scope: Scope,
  url: string,
  device: BrowserContextOptions,
): Promise<string> {
  const context = await newBrowser(scope, device);
  await context.addInitScript({ path: new URL("frame-times.js", import.meta.url).pathname });
  const tab = await Tab.open(context, `${url}/?mode=solo&preset=tournament`);
  await tab.takeSet();
  await tab.page.evaluate("frameTimes.length = 0");
  for (let count = 0; count < 12; count++) await tab.takeSet();
  const frames = await tab.page.evaluate<{ script: number; start: number }[]>("frameTimes");
  const gaps = frames.slice(1).map((frame, index) => frame.start - (frames[index]?.start ?? 0));
  await tab.press("Pause", "Save and leave");
  await tab.untilMenu("Main");

  const devtools = await context.newCDPSession(tab.page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const before = await metric(devtools, "TaskDuration");
  await sleep(REST_MS);
  const busy = ((await metric(devtools, "TaskDuration")) - before) / (REST_MS / 1000);
  return [
    `  script in a frame, ms: ${spread(
      frames.map((it) => it.script),
      1,
    )}`,
    `  from one frame to the next, ms: ${spread(gaps, 0)}`,
    `  main thread on a still menu with music: ${(busy * 100).toFixed(1)} %`,
    `  the tab's resident memory: ${(await tabMemory(context)).toFixed(0)} MB`,
  ].join("\n");
}

await scoped(async (outer) => {
  const { url } = await startServer(outer);
  await scoped(async (scope) => {
    const metered = await meter(scope, url);
    const tab = await Tab.open(await newBrowser(scope, PHONE), described(metered.url));
    await tab.press("Not now", "Play");
    await tab.board();
    console.log(`Before the first Board: ${(metered.bytes() / 1e6).toFixed(2)} MB`);
    await sleep(6000);
    console.log(`With the music and the voice: ${(metered.bytes() / 1e6).toFixed(2)} MB`);
  });
  for (const megabits of [undefined, 20]) {
    const times = [];
    for (let run = 0; run < RUNS; run++) {
      times.push(
        await scoped(async (scope) => {
          const address = megabits === undefined ? url : (await meter(scope, url, megabits)).url;
          return secondsToMenu(await newBrowser(scope, PHONE), address);
        }),
      );
    }
    const link = megabits === undefined ? "on loopback" : `at ${String(megabits)} Mbit/s`;
    console.log(`A menu that answers ${link}, s: ${spread(times, 2)}`);
  }
  for (const device of [PHONE, WIDE]) {
    const { width, height } = device.viewport;
    console.log(`${String(width)}x${String(height)}`);
    console.log(await scoped((scope) => playAndRest(scope, url, device)));
  }
});
process.exit();
