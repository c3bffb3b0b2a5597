// Lays the site out: the page, and beside it every other file under its content's hash.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, extname, join, posix } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";

import { buildSync, transformSync } from "esbuild";

import { isExtra } from "../page/cache.ts";
import type { Compiled } from "./game.ts";

export interface SiteOptions {
  out: string;
  /** The site's own URL, for the picture that a link unfurls with. */
  url: string;
  /** The server to play on: empty for none, and null for the site's own origin. */
  server: string | null;
  isQuick: boolean;
}

const TITLE = "SET: 3D Edition";
const DESCRIPTION =
  "Spot three cards that make a Set, alone or against friends. Nothing to install.";
const BACKGROUND = "#0b1f1c";

/** The longest name, as in `crates/protocol/src/name.rs`. The game's own limit replaces it on starting. */
const NAME_LENGTH = "16";

const repository = (...path: string[]): string => join(import.meta.dirname, "../..", ...path);
const sha256 = (content: Buffer | string): Buffer => createHash("sha256").update(content).digest();

function policy(style: string): string {
  return [
    "default-src 'none'",
    "script-src 'self' 'wasm-unsafe-eval'",
    `style-src 'sha256-${sha256(style).toString("base64")}'`,
    "img-src 'self'",
    "manifest-src 'self'",
    "worker-src 'self'",
    // The player can choose any server.
    "connect-src 'self' https: wss: http: ws:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

function bundle(entry: string, release: object, alias: Record<string, string> = {}): string {
  const { outputFiles } = buildSync({
    entryPoints: [repository("web", entry)],
    define: { RELEASE: JSON.stringify(release) },
    alias,
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

function page(values: Record<string, string>): string {
  const css = readFileSync(repository("web/page/style.css"));
  const style = transformSync(css, { loader: "css", minify: true }).code;
  const all: Record<string, string> = { ...values, policy: policy(style) };
  return readFileSync(repository("web/page/index.html"), "utf8")
    .replace(/\s+/g, " ")
    .replace(/\{\{(\w+)\}\}/g, (_, name: string) => all[name] ?? "")
    .replace('<link rel="stylesheet" href="style.css" />', () => `<style>${style}</style>`);
}

export function writeSite(game: Compiled, { out, url, server, isQuick }: SiteOptions): void {
  rmSync(join(out, "assets"), { recursive: true, force: true });
  mkdirSync(join(out, "assets"), { recursive: true });

  const write = (path: string, content: Buffer | string): void => {
    writeFileSync(join(out, path), content);
    if (/\.(ogg|png|jpg)$/.test(path)) return;
    const params = {
      [constants.BROTLI_PARAM_QUALITY]: isQuick ? 1 : constants.BROTLI_MAX_QUALITY,
      [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS,
    };
    writeFileSync(join(out, `${path}.br`), brotliCompressSync(content, { params }));
    // Over plain HTTP, as on a LAN, browsers ask for gzip only.
    writeFileSync(join(out, `${path}.gz`), gzipSync(content, { level: isQuick ? 1 : 9 }));
  };
  const add = (name: string, content: Buffer | string): string => {
    const [extension, hash] = [extname(name), sha256(content).toString("hex").slice(0, 12)];
    const path = `assets/${basename(name, extension)}-${hash}${extension}`;
    write(path, content);
    return path;
  };
  const copy = (path: string): string => add(path, readFileSync(repository(path)));

  const sounds = Object.fromEntries(
    readdirSync(repository("assets/audio"), { recursive: true, encoding: "utf8" })
      .filter((path) => path.endsWith(".ogg"))
      .map((path) => posix.join("audio", path.replaceAll("\\", "/")))
      .sort()
      .map((path) => [path, copy(`assets/${path}`)]),
  );
  const wasm = readFileSync(game.wasm);
  const release = { game: add("game.wasm", wasm), gameBytes: wasm.length, sounds, server };
  const script = add(
    "page.js",
    bundle("page/main.ts", release, { "compiled-game": game.bindings }),
  );
  const [icon, touchIcon] = [copy("packaging/icon.svg"), copy("web/pictures/icon-192.png")];
  const html = page({
    script,
    icon,
    touchIcon,
    description: DESCRIPTION,
    nameLength: NAME_LENGTH,
    preview: url + copy("web/pictures/preview.jpg"),
  });

  const icons = [
    { src: touchIcon, sizes: "192x192", type: "image/png" },
    { src: copy("packaging/icon-512.png"), sizes: "512x512", type: "image/png" },
    { src: copy("web/pictures/icon-maskable.png"), sizes: "512x512", purpose: "maskable" },
  ];
  const manifest = {
    ...{ name: TITLE, short_name: "SET", description: DESCRIPTION, icons },
    ...{ start_url: ".", display: "standalone", theme_color: BACKGROUND },
    background_color: BACKGROUND,
  };
  write("manifest.webmanifest", JSON.stringify(manifest));

  const soundsOf = (extra: boolean): string[] =>
    Object.entries(sounds).flatMap(([path, file]) => (isExtra(path) === extra ? [file] : []));
  const essentials = [script, release.game, icon, ...soundsOf(false)];
  write("sw.js", bundle("worker/sw.ts", { page: html, essentials, extras: soundsOf(true) }));
  write("LICENSE-Inter.txt", readFileSync(repository("assets/fonts/OFL.txt")));
  write("index.html", html);
}
