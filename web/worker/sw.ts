// The service worker, which starts the game offline.
//
// A page names every other file by its content's hash, so two releases' files cannot mix. The page
// comes from the network when it can, and otherwise from this script, which is installed only once
// that page's files are in the cache. An open game is never reloaded.

import { cacheName } from "../page/cache.ts";

declare const self: ServiceWorkerGlobalScope;

/** From `build.ts`: this release's page, the files that it cannot start without, and the others. */
declare const RELEASE: { page: string; essentials: string[]; extras: string[] };

/** How long a slow network is waited for, when there is a page to fall back on. */
const PATIENCE_MS = 3000;

const CACHE = cacheName(location.href);
const site = new URL(".", location.href);
const whole = (path: string): string => new URL(path, site).href;
const own = new Set([...RELEASE.essentials, ...RELEASE.extras].map(whole));

/** A file is as good from the cache as from the network, since it never changes. */
async function file(request: Request, event: FetchEvent): Promise<Response> {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(request, { ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request);
  if (response.status === 200 && own.has(request.url)) {
    event.waitUntil(cache.put(request, response.clone()));
  }
  return response;
}

async function page(request: Request): Promise<Response> {
  const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fresh = await Promise.race([fetch(request).catch(() => undefined), timeout]);
  if (fresh && fresh.status < 500) return fresh;
  return new Response(RELEASE.page, { headers: { "content-type": "text/html; charset=utf-8" } });
}

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map((request) => request.url));
  await cache.addAll(RELEASE.essentials.map(whole).filter((url) => !kept.has(url)));
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const cache = await caches.open(CACHE);
  const old = (await cache.keys()).filter((request) => !own.has(request.url));
  await Promise.all(old.map((request) => cache.delete(request)));
  await self.clients.claim();
}

self.addEventListener("install", (event) => {
  event.waitUntil(install());
});
self.addEventListener("activate", (event) => {
  event.waitUntil(activate());
});
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname.slice(site.pathname.length);
  if (request.mode === "navigate" && ["", "index.html"].includes(path)) {
    event.respondWith(page(request));
  } else if (request.url.startsWith(whole("assets/"))) {
    event.respondWith(file(request, event));
  }
});
