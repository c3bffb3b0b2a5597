// Wakes the game for a gamepad, whose buttons send no events.

import { wake } from "compiled-game";

const POLL_MS = 16;

export function watchGamepads(): void {
  let timer: number | undefined;
  let last = "";
  const poll = (): void => {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    // Rounded, so that a stick's jitter does not keep a still screen drawing.
    const axes = (pad: Gamepad): number[] => pad.axes.map((axis) => Math.round(axis * 5));
    const state = JSON.stringify(
      pads.map((pad) => [pad.buttons.map((it) => it.pressed), axes(pad)]),
    );
    if (state !== last) wake();
    last = state;
    timer = pads.length > 0 ? setTimeout(poll, POLL_MS) : undefined;
  };
  const start = (): void => {
    if (timer === undefined) poll();
  };
  addEventListener("gamepadconnected", start);
  // A page that is served over plain HTTP may have no gamepads at all.
  if ("getGamepads" in navigator) start();
}
