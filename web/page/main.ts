// Loads the game and starts it, or says why it cannot.

import load, { start, wake } from "compiled-game";

import { download } from "./download.ts";
import { watchForFailures } from "./failures.ts";
import { drawWhileHidden } from "./frames.ts";
import { watchGamepads } from "./gamepads.ts";
import { host } from "./host.ts";
import { forwardInput } from "./input.ts";
import { askGuestForName, showFailure } from "./splash.ts";

function missingFeature(): string | undefined {
  if (typeof WebAssembly === "undefined") {
    return "The game needs WebAssembly, which is turned off in this browser, as it is in Lockdown Mode.";
  }
  // The game reports a missing context too, but only after the whole download.
  const trial = document.createElement("canvas").getContext("webgl2");
  trial?.getExtension("WEBGL_lose_context")?.loseContext();
  if (trial) return undefined;
  return "The game needs WebGL 2, which this browser lacks or has turned off. Turn on hardware acceleration, or try another browser.";
}

function explain(error: unknown): string {
  if (error instanceof WebAssembly.CompileError) {
    return "This browser is too old for the game's WebAssembly. Update it, or try another.";
  }
  return `The game could not be loaded. Check the connection, and reload. (${String(error)})`;
}

/**
 * Makes the engine size the canvas by the pixel ratio, as it does in Safari. The size in device
 * pixels, which it would prefer, ignores a device that the developer tools emulate.
 */
function sizeByPixelRatio(): void {
  Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
}

async function run(): Promise<void> {
  askGuestForName();
  const abandon = new AbortController();
  // The download starts first, because making a WebGL context can take a while.
  const loading = download(abandon.signal).then((game) => load({ module_or_path: game }));
  const missing = missingFeature();
  if (missing !== undefined) {
    loading.catch(() => undefined);
    abandon.abort();
    showFailure(missing);
    return;
  }
  await loading;
  watchForFailures();
  sizeByPixelRatio();
  drawWhileHidden();
  forwardInput();
  watchGamepads();
  addEventListener("resize", wake);
  start(host);
}

run().catch((error: unknown) => {
  showFailure(explain(error));
});
