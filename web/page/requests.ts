// What the player has asked for through the page, until the game's next frame takes it.

import { wake } from "compiled-game";

/** `MirrorRequest`, in src/platform/mirror.rs. */
export type Request =
  | { type: "activate" | "focus"; id: string }
  | { type: "edit"; id: string; text: string }
  | { type: "back" };

const queue: Request[] = [];

export function send(request: Request): void {
  queue.push(request);
  wake();
}

export function isWaiting(type: Request["type"]): boolean {
  return queue.some((request) => request.type === type);
}

export function takeAll(): Request[] {
  return queue.splice(0);
}
