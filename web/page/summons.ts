// Calls a player who has turned to another tab or window.

import { fetchSound } from "./sounds.ts";

const MARK = "🔔 ";

/** The game's own sound is stopped in a hidden tab. */
async function chime(volume: number): Promise<void> {
  const buffer = await fetchSound("audio/hint.ogg");
  const context = new AudioContext();
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(new GainNode(context, { gain: volume * volume })).connect(context.destination);
  source.onended = () => void context.close();
  source.start();
}

export function summon(volume: number): void {
  if (document.hasFocus() && !document.hidden) return;
  document.title = MARK + document.title.replace(MARK, "");
  // The title is still there if the sound cannot be fetched.
  if (document.hidden) chime(volume).catch(() => undefined);
}

for (const type of ["focus", "visibilitychange"]) {
  addEventListener(type, () => {
    if (!document.hidden) document.title = document.title.replace(MARK, "");
  });
}
