// Fetches and decodes sounds after the first screen, and starts the sound at the first gesture.

import { isExtra } from "./cache.ts";

const GESTURES = ["pointerup", "touchend", "keydown", "click"];

/** The music and the voice leave the connection to the first Board for this long. */
const EXTRAS_DELAY_MS = 3000;

const SAMPLE_RATE = 44_100;

const contexts = new Set<AudioContext>();

/** Browsers start a context only within a gesture, so the page keeps hold of the engine's. */
if ("AudioContext" in window) {
  window.AudioContext = class extends AudioContext {
    constructor(options?: AudioContextOptions) {
      super(options);
      contexts.add(this);
    }
  };
}

const firstGesture = new Promise<void>((resolve) => {
  const resumeAll = (): void => {
    for (const context of contexts) {
      if (context.state === "closed") contexts.delete(context);
      else if (context.state !== "running") void context.resume();
    }
    resolve();
  };
  for (const type of GESTURES) addEventListener(type, resumeAll, { capture: true });
});

let allowDownloads: () => void;
const firstScreen = new Promise<void>((resolve) => (allowDownloads = resolve));

export function startFetchingSounds(): void {
  allowDownloads();
}

export async function fetchSound(path: string): Promise<AudioBuffer> {
  await firstScreen;
  if (isExtra(path)) {
    await firstGesture;
    await new Promise((resolve) => setTimeout(resolve, EXTRAS_DELAY_MS));
  }
  const response = await fetch(RELEASE.sounds[path] ?? path);
  const decoder = new OfflineAudioContext(1, 1, SAMPLE_RATE);
  const sound = await decoder.decodeAudioData(await response.arrayBuffer());
  // What the game played before that would all sound at once.
  await firstGesture;
  return sound;
}
