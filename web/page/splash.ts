// What covers the game while it loads, or once it has failed.

import { field, message, mirror, progress, reloadButton, splash } from "./elements.ts";

/** Only a hint, so that the page need not read the save. The game asks again if it is wrong. */
const HAS_NAME = "set3d.hasName";

/** What a guest has typed while the game was loading. */
export interface EarlyName {
  text: string;
  isConfirmed: boolean;
}

let isConfirmed = false;

/** `localStorage` throws where the player has refused storage, which the game itself reports. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function noteName(hasName: boolean): void {
  withStorage((storage) => {
    storage.setItem(HAS_NAME, String(hasName));
  });
}

export function askGuestForName(): void {
  const isInvited = new URLSearchParams(location.hash.slice(1)).has("room");
  if (!isInvited || withStorage((storage) => storage.getItem(HAS_NAME)) === "true") return;
  message.textContent = "You’re invited. What’s your name?";
  field.hidden = false;
  field.focus();
  field.addEventListener("keydown", (event) => {
    if (splash.hidden || event.isComposing) return;
    isConfirmed = event.key === "Enter" && field.value.trim() !== "";
    if (!isConfirmed) return;
    message.textContent = `One moment, ${field.value.trim()}…`;
    field.blur();
  });
}

export function showProgress(share: number): void {
  progress.value = share;
}

/** Uncovers the game. */
export function hideSplash(): EarlyName | undefined {
  splash.hidden = true;
  return field.hidden ? undefined : { text: field.value, isConfirmed };
}

/** Covers the game for good. */
export function showWaiting(words: string): void {
  splash.hidden = false;
  mirror.hidden = true;
  message.textContent = words;
}

export function showFailure(words: string): void {
  showWaiting(words);
  progress.hidden = true;
  reloadButton.hidden = false;
  reloadButton.onclick = () => {
    location.reload();
  };
}
