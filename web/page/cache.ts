// What the page and the service worker have to agree on.

/** The cache of the site that a file's URL is in. One origin can have several sites. */
export function cacheName(url: string): string {
  return `set3d:${new URL(".", url).pathname}`;
}

/** Whether a sound is fetched, and kept, only once the player has begun to play. */
export function isExtra(path: string): boolean {
  return /music|voice/.test(path);
}
