// The device's own services: clipboard, sharing, files, vibration, the screen and its insets.

import { insetProbe } from "./elements.ts";

export function copy(text: string): boolean {
  const focused = document.activeElement;
  const holder = document.createElement("textarea");
  Object.assign(holder, { value: text, readOnly: true });
  Object.assign(holder.style, { position: "fixed", top: "0", opacity: "0" });
  document.body.append(holder);
  holder.select();
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Its successor is missing over plain HTTP.
  const isCopied = document.execCommand("copy");
  holder.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return isCopied;
}

/** Shares a link, or a text that may have one in it. */
export function share(text: string): void {
  const content = /^https?:\S+$/.test(text) ? { url: text } : { text };
  // It fails when the player closes the sheet.
  navigator.share({ title: document.title, ...content }).catch(() => undefined);
}

export function saveFile(name: string, content: Uint8Array<ArrayBuffer>): void {
  const url = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(url);
  }, 60_000);
}

/** Kept here, because Safari sends no events to a chooser that has been collected. */
const chooser = Object.assign(document.createElement("input"), {
  type: "file",
  accept: ".json,application/json",
});

/** Decodes UTF-8, or the encoding that a byte-order mark names. */
function readText(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      resolve(reader.result as string);
    };
    reader.onerror = () => {
      reject(reader.error ?? new Error("the file cannot be read"));
    };
    reader.readAsText(file);
  });
}

/** Lets the player choose a file, and returns its text as UTF-8, or its start if it is too large. */
export async function openFile(maxBytes: number): Promise<Uint8Array | undefined> {
  chooser.value = "";
  await new Promise((resolve) => {
    chooser.onchange = chooser.oncancel = resolve;
    chooser.click();
  });
  const file = chooser.files?.[0];
  if (!file) return undefined;
  if (file.size >= maxBytes) return new Uint8Array(await file.slice(0, maxBytes).arrayBuffer());
  return new TextEncoder().encode(await readText(file));
}

export function vibrate(patternMs: Uint32Array): void {
  if ("vibrate" in navigator) navigator.vibrate([...patternMs]);
}

let wakeLock: Promise<WakeLockSentinel | undefined> | undefined;
let isKeptAwake = false;

export function keepAwake(awake: boolean): void {
  isKeptAwake = awake;
  void wakeLock?.then((lock) => lock?.release());
  // A browser that saves power refuses, and the screen then dims as usual.
  const canLock = awake && !document.hidden && "wakeLock" in navigator;
  wakeLock = canLock ? navigator.wakeLock.request().catch(() => undefined) : undefined;
}

// Hiding the tab releases the lock.
document.addEventListener("visibilitychange", () => {
  keepAwake(isKeptAwake);
});

const insetStyle = getComputedStyle(insetProbe);

/** Left, top, right and bottom, in CSS pixels. */
export function insets(): Float32Array {
  const { paddingLeft, paddingTop, paddingRight, paddingBottom } = insetStyle;
  return Float32Array.from([paddingLeft, paddingTop, paddingRight, paddingBottom], parseFloat);
}
