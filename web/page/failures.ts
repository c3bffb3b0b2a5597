// Recovers from a lost WebGL context, and reports a crash.

import { whenWritten } from "./database.ts";
import { canvas } from "./elements.ts";
import { stopFrames } from "./frames.ts";
import { isRecovering, reloadToRecover } from "./history.ts";
import { showFailure, showWaiting } from "./splash.ts";

/** A context that is lost this soon after a recovery would be lost after the next one too. */
const RELAPSE_MS = 15_000;

/** How long the browser is given to bring its graphics back. */
const RESTORE_MS = 1500;

let hasStopped = false;

/** Returns whether the game was running until now. */
function stop(): boolean {
  const wasRunning = !hasStopped;
  hasStopped = true;
  stopFrames();
  return wasRunning;
}

function next(target: EventTarget, type: string): Promise<unknown> {
  return new Promise((resolve) => {
    target.addEventListener(type, resolve, { once: true });
  });
}

/** Everything on the GPU has gone with the context, so the game starts again from its save. */
async function recover(): Promise<void> {
  if (isRecovering && !document.hidden && performance.now() < RELAPSE_MS) {
    showFailure("The browser keeps taking the game's graphics away. Close other tabs, and reload.");
    return;
  }
  showWaiting("Setting the table again…");
  const patience = new Promise((resolve) => setTimeout(resolve, RESTORE_MS));
  await Promise.race([next(canvas, "webglcontextrestored"), patience]);
  await whenWritten();
  while (document.hidden) await next(document, "visibilitychange");
  reloadToRecover();
}

function reportCrash(error: unknown): void {
  if (error instanceof WebAssembly.RuntimeError && stop()) {
    showFailure("The game has stopped with an error. Reload to go on from your last save.");
  }
}

export function watchForFailures(): void {
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    if (stop()) void recover();
  });
  addEventListener("error", (event) => {
    // A frame can fail on a lost context before the browser has announced the loss.
    setTimeout(reportCrash, 200, event.error);
  });
  addEventListener("unhandledrejection", (event) => {
    setTimeout(reportCrash, 200, event.reason);
  });
}
