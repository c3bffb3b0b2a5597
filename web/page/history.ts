// The browser's Back button and address bar. The history has one entry for each step back to the
// main menu, so Back leaves the site only from there.

import { isWaiting, send } from "./requests.ts";

interface Entry {
  /** Tells this load's entries from those that a reload has left behind. */
  load: number;
  depth: number;
  isRecovering?: true;
}

/** The query's options that still apply once the match that a link asked for has started. */
const LASTING_OPTIONS = ["describe", "server"];

const load = performance.timeOrigin;
const entry = (): Entry | null => history.state as Entry | null;

/** Whether this load follows the loss of the WebGL context. */
export const isRecovering = entry()?.isRecovering === true;

let depth = 0;
let wanted = { depth, url: location.href };
let isTravelling = false;
let hasBeenInRoom = false;

export function reloadToRecover(): void {
  history.replaceState({ load, depth, isRecovering: true } satisfies Entry, "");
  location.reload();
}

function catchUp(): void {
  if (isTravelling || isWaiting("back")) return;
  if (wanted.depth < depth) {
    isTravelling = true;
    history.go(wanted.depth - depth);
    return;
  }
  if (wanted.url !== location.href) history.replaceState(entry(), "", wanted.url);
  while (depth < wanted.depth) history.pushState({ load, depth: ++depth } satisfies Entry, "");
}

/** A reload in a room goes back into it. Anywhere else it opens the main menu, which has Continue. */
export function follow(backSteps: number, roomLink: string | null): void {
  const url = new URL(wanted.url);
  for (const name of [...url.searchParams.keys()]) {
    if (!LASTING_OPTIONS.includes(name)) url.searchParams.delete(name);
  }
  const isOnItsWayIn = backSteps > 0 && url.hash.includes("room=") && !hasBeenInRoom;
  hasBeenInRoom ||= roomLink !== null;
  if (roomLink !== null) url.hash = new URL(roomLink).hash;
  else if (!isOnItsWayIn) url.hash = "";
  wanted = { depth: backSteps, url: url.href };
  catchUp();
}

history.replaceState({ load, depth } satisfies Entry, "");
addEventListener("popstate", () => {
  const reached = entry();
  if (reached === null) {
    // Another link was opened in this tab, and differs only after its "#".
    location.reload();
  } else if (reached.load !== load) {
    depth = 0;
    history.replaceState({ load, depth } satisfies Entry, "");
    history.back();
  } else {
    if (!isTravelling && reached.depth < depth) send({ type: "back" });
    [depth, isTravelling] = [reached.depth, false];
    catchUp();
  }
});
