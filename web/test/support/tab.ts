// The game in real Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";

import {
  type BrowserContext,
  type BrowserContextOptions,
  type ConnectOverCDPTransport,
  type Page,
  chromium,
} from "playwright-core";

import { PATIENCE_MS, Player, type Screen, eventually } from "./player.ts";
import { type Scope, freePort, scratchFolder, start } from "./programs.ts";

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 900, height: 600 } };

/** A name for loopback that is not a secure context, as a LAN host's address is not. */
export const LAN_HOST = "host.lan";

export const CHROMIUM =
  process.env["CHROMIUM"] ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();

/** Software rendering, and no host but loopback. */
export const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--no-proxy-server",
  `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
];

/** A browser that nobody has used yet. */
export async function newBrowser(
  scope: Scope,
  device: BrowserContextOptions,
): Promise<BrowserContext> {
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: FLAGS });
  scope.after(() => browser.close());
  const context = await browser.newContext(device);
  context.setDefaultTimeout(PATIENCE_MS);
  return context;
}

/** A link with `?describe` added. */
export function described(link: string): string {
  const url = new URL(link);
  url.searchParams.set("describe", "");
  return url.href;
}

export class Tab extends Player {
  /** Uncaught errors, and what the content security policy has blocked. */
  private readonly faults: string[] = [];
  readonly page: Page;
  private readonly hasTouch: boolean;

  constructor(page: Page, hasTouch = false) {
    super();
    this.page = page;
    this.hasTouch = hasTouch;
    page.on("pageerror", (error) => this.faults.push(String(error.stack)));
    page.on("console", (message) => {
      const text = message.text();
      if (/Content Security Policy|panicked/.test(text)) this.faults.push(text);
    });
  }

  static async open(context: BrowserContext, link: string): Promise<Tab> {
    const page = await context.newPage();
    const tab = new Tab(page, await page.evaluate(() => navigator.maxTouchPoints > 0));
    await page.goto(described(link));
    return tab;
  }

  /** Waits for the page's own frames first, so that the answer follows every earlier input. */
  override async screen(): Promise<Screen | undefined> {
    assert.deepEqual(this.faults, []);
    const read = async () => {
      if (!document.hidden) await new Promise((resolve) => requestAnimationFrame(resolve));
      return (window as { set3d?: { screen: Screen } }).set3d?.screen;
    };
    // It fails while the page is being replaced.
    return this.page.evaluate(read).catch(() => undefined);
  }

  override async tap(x: number, y: number): Promise<void> {
    await (this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  /** The files that the browser has stored. */
  async stored(): Promise<Record<string, string>> {
    return this.page.evaluate(
      () =>
        new Promise<Record<string, string>>((resolve) => {
          const opening = indexedDB.open("set3d");
          opening.onsuccess = () => {
            const files = opening.result.transaction("files").objectStore("files");
            const [names, texts] = [files.getAllKeys(), files.getAll()];
            texts.onsuccess = () => {
              opening.result.close();
              const all = texts.result as string[];
              resolve(
                Object.fromEntries(all.map((text, at) => [names.result[at] as string, text])),
              );
            };
          };
        }),
    );
  }

  /** Gives the name that the game asks for before it first goes online. */
  async giveName(name: string): Promise<void> {
    await this.page.getByRole("textbox", { name: "Name" }).fill(name);
    await this.press("Done");
  }

  /** From a first visit to the list of online modes. */
  async goOnline(name: string): Promise<void> {
    await this.press("Not now", "Online");
    await this.giveName(name);
  }
}

/** Passes Playwright's commands on, except that it may not make a page believe that it is in front. */
async function withoutFocusEmulation(url: string): Promise<ConnectOverCDPTransport> {
  const socket = new WebSocket(url);
  await once(socket, "open");
  const transport: ConnectOverCDPTransport = {
    send(message: { method?: string }) {
      const isEmulation = message.method === "Emulation.setFocusEmulationEnabled";
      socket.send(
        JSON.stringify(isEmulation ? { ...message, params: { enabled: false } } : message),
      );
    },
    close: socket.close.bind(socket),
  };
  socket.onmessage = ({ data }) => transport.onmessage?.(JSON.parse(data as string) as object);
  socket.onclose = () => transport.onclose?.();
  return transport;
}

/** A browser whose tabs are hidden behind one another for real. Playwright's own are always in sight. */
export async function newBrowserWithTabs(scope: Scope): Promise<BrowserContext> {
  const port = String(await freePort());
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const profile = [`--user-data-dir=${scratchFolder(scope)}`, `--remote-debugging-port=${port}`];
  const quiet = ["--no-first-run", "--disable-background-networking", "--disable-component-update"];
  start(scope, CHROMIUM, [
    "--headless",
    "--window-size=500,800",
    ...FLAGS,
    ...asRoot,
    ...profile,
    ...quiet,
    "about:blank",
  ]);
  const endpoint = await eventually("Chromium", () =>
    fetch(`http://127.0.0.1:${port}/json/version`).then(
      (reply) => reply.json() as Promise<{ webSocketDebuggerUrl: string }>,
      () => undefined,
    ),
  );
  const transport = await withoutFocusEmulation(endpoint.webSocketDebuggerUrl);
  const [context] = (await chromium.connectOverCDP(transport, { noDefaults: true })).contexts();
  assert.ok(context);
  context.setDefaultTimeout(PATIENCE_MS);
  return context;
}
