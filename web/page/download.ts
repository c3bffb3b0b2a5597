// Fetches the WebAssembly file, and keeps the game for starting offline.

import { cacheName } from "./cache.ts";
import { showProgress } from "./splash.ts";

/** The rest of the bar is for starting the game. */
const DOWNLOAD_SHARE = 0.9;

let keeping: Promise<void> = Promise.resolve();

export async function download(signal: AbortSignal): Promise<Response> {
  const response = await fetch(RELEASE.game, { signal });
  if (!response.ok) throw new Error(`the server answered ${String(response.status)}`);
  // The copies fail whenever the original does, and that is reported.
  follow(response.clone()).catch(() => undefined);
  if (isSecureContext) keeping = keep(response.clone()).catch(() => undefined);
  return response;
}

async function follow(response: Response): Promise<void> {
  let bytes = 0;
  const write = (chunk: Uint8Array): void => {
    bytes += chunk.length;
    showProgress((bytes / RELEASE.gameBytes) * DOWNLOAD_SHARE);
  };
  await response.body?.pipeTo(new WritableStream({ write }));
}

/** Spares the service worker a second download of the largest file. */
async function keep(response: Response): Promise<void> {
  const cache = await caches.open(cacheName(location.href));
  if (await cache.match(RELEASE.game)) void response.body?.cancel();
  else await cache.put(RELEASE.game, response);
}

/** A page that is served over plain HTTP, or that may store nothing, plays on without this. */
export function enableOffline(): void {
  if (!("serviceWorker" in navigator)) return;
  keeping
    .then(() => navigator.serviceWorker.register("sw.js"))
    .catch((error: unknown) => {
      console.warn("The game will not start offline:", error);
    });
}
