// All that the game asks of the page. `web/src/page.rs` declares the same calls.

import { transact } from "./database.ts";
import { enableOffline } from "./download.ts";
import { follow, isRecovering } from "./history.ts";
import { type Item, handOver, showItems } from "./mirror.ts";
import { takeAll } from "./requests.ts";
import { fetchSound, startFetchingSounds } from "./sounds.ts";
import { hideSplash, noteName } from "./splash.ts";
import { summon } from "./summons.ts";
import * as system from "./system.ts";

/** `MirroredScreen`, in src/platform/mirror.rs. */
interface Screen {
  elements: Item[];
  backSteps: number;
  roomLink: string | null;
  hasName: boolean;
}

const SECRETS = "set3d.credentials";

let shown: Screen | undefined;

function show(screen: Screen): void {
  if (shown === undefined) {
    const earlyName = hideSplash();
    if (earlyName) handOver(earlyName, screen.elements);
    startFetchingSounds();
    enableOffline();
  }
  if (shown?.hasName !== screen.hasName) noteName(screen.hasName);
  shown = screen;
  showItems(screen.elements);
  follow(screen.backSteps, screen.roomLink);
}

export const host = {
  /** The link that was opened. */
  url: location.href,
  /** The server that the site was built for: empty for none, and null for its own origin. */
  server: RELEASE.server,
  isRecovering,
  hasMouse: matchMedia("(hover: hover) and (pointer: fine)").matches,
  canShare: "share" in navigator,
  get width() {
    return innerWidth;
  },
  get height() {
    return innerHeight;
  },
  isHidden: (): boolean => document.hidden,
  ...system,
  fetchSound,
  summon,

  show(json: string): void {
    show(JSON.parse(json) as Screen);
  },
  takeRequests(): string {
    const requests = takeAll();
    // The game may refuse a request and show nothing new, and the page then has to go back to it.
    if (requests.length > 0) {
      queueMicrotask(() => {
        if (shown) show(shown);
      });
    }
    return JSON.stringify(requests);
  },
  describe(json: string): void {
    Object.assign(window, { set3d: { screen: JSON.parse(json) as unknown } });
  },

  transact,
  readSecrets: (): string | null => localStorage.getItem(SECRETS),
  writeSecrets(text: string): void {
    localStorage.setItem(SECRETS, text);
  },
};

export type Host = typeof host;
