// The workspace's own programs: the server, and the native game in a window of its own.

import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { promisify } from "node:util";

import { Player, type Screen } from "./player.ts";

const repository = resolve(import.meta.dirname, "../../..");

/** The site under test, which `packaging/web` has built. */
export const SITE = process.env["SET3D_TEST_SITE"] ?? join(repository, "dist/web");

/** Where the programs are. `cargo test --workspace` builds them. */
const PROGRAMS =
  process.env["SET3D_TEST_PROGRAMS"] ??
  join(process.env["CARGO_TARGET_DIR"] ?? join(repository, "target"), "debug");

/** Takes what has to be undone at the end of a test, as a test's own context does. */
export interface Scope {
  after(undo: () => unknown): void;
}

export function scratchFolder(scope: Scope): string {
  const folder = mkdtempSync(join(tmpdir(), "set3d-"));
  scope.after(() => {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  return folder;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export function start(
  scope: Scope,
  program: string,
  args: string[],
  env: NodeJS.ProcessEnv = {},
): ChildProcess & { stdout: Readable } {
  const child = spawn(program, args, {
    env: { ...process.env, RUST_LOG: "error", ...env },
    stdio: ["ignore", "pipe", "ignore"],
  });
  scope.after(() => child.kill());
  return child;
}

async function firstLine(child: ChildProcess & { stdout: Readable }): Promise<string> {
  const ended = once(child, "exit").then(() => [undefined]);
  const [line] = (await Promise.race([once(createInterface(child.stdout), "line"), ended])) as [
    string?,
  ];
  if (line === undefined) throw new Error(`${child.spawnfile} did not start`);
  return line;
}

export interface Server {
  url: string;
  stop: () => Promise<unknown>;
}

/** Starts `set3d-server` on loopback, with the site. */
export async function startServer(
  scope: Scope,
  { site = SITE, listen = "127.0.0.1:0", args = [] as string[], env = {} } = {},
): Promise<Server> {
  const usual = ["--listen", listen, "--data-dir", scratchFolder(scope), "--web-dir", site];
  const server = start(scope, join(PROGRAMS, "set3d-server"), [...usual, ...args], env);
  const url = (await firstLine(server)).replace("listening on ", "");
  return { url, stop: () => (server.kill() ? once(server, "exit") : Promise.resolve()) };
}

/** Has bots follow an invitation, each finding a Set in about `paceMs`. */
export function sendGuests(scope: Scope, link: string, players: number, paceMs: number): void {
  const options = ["--players", String(players), "--pace", String(paceMs)];
  start(scope, join(PROGRAMS, "set3d-tools"), ["guests", link, ...options]);
}

/** Starts a private X display, and returns its name. */
export async function startDisplay(scope: Scope): Promise<string> {
  const args = "-displayfd 1 -screen 0 1280x960x24 -nolisten tcp -noreset".split(" ");
  return `:${await firstLine(start(scope, "Xvfb", args))}`;
}

export class NativeGame extends Player {
  private latest: Screen | undefined;
  private readonly display: string;

  private constructor(display: string) {
    super();
    this.display = display;
  }

  static async launch(scope: Scope, args: string[]): Promise<NativeGame> {
    const [game, home] = [new NativeGame(await startDisplay(scope)), scratchFolder(scope)];
    const usual = [
      "--describe",
      "--save-dir",
      home,
      "--size",
      "360x640",
      "--listen",
      "127.0.0.1:0",
    ];
    const env = { DISPLAY: game.display, WAYLAND_DISPLAY: "", XDG_RUNTIME_DIR: home };
    const { stdout } = start(scope, join(PROGRAMS, "set3d"), [...usual, ...args], env);
    createInterface(stdout).on("line", (line) => (game.latest = JSON.parse(line) as Screen));
    return game;
  }

  override screen(): Promise<Screen | undefined> {
    return Promise.resolve(this.latest);
  }

  override async tap(x: number, y: number): Promise<void> {
    await this.xdotool("mousemove", String(x), String(y), "click", "--delay", "0", "1");
  }

  private async xdotool(...args: string[]): Promise<void> {
    await promisify(execFile)("xdotool", args, { env: { ...process.env, DISPLAY: this.display } });
  }
}
