// Hands the canvas the input that lands on the mirror, which lies over it and holds the focus.

import { canvas, field, mirror, splash } from "./elements.ts";

/** The keys that are the game's even while the player types in the field. */
const LEAVES_FIELD = new Set(["Enter", "Escape", "Tab", "ArrowUp", "ArrowDown"]);

/** Whether a mouse has pressed a control since the last click, and so has already reached the game. */
let isMousePress = false;

function forwardPointer(event: PointerEvent): void {
  const copy = new PointerEvent(event.type, event);
  Object.defineProperties(copy, {
    offsetX: { value: event.clientX },
    offsetY: { value: event.clientY },
  });
  canvas.dispatchEvent(copy);
}

/** Sends the rest of a press straight to the canvas. Fails for one that a screen reader simulates. */
function capture({ pointerId }: PointerEvent): boolean {
  try {
    canvas.setPointerCapture(pointerId);
  } catch {
    return false;
  }
  return canvas.hasPointerCapture(pointerId);
}

export function pressKey(type: "keydown" | "keyup", key: KeyboardEventInit): void {
  canvas.dispatchEvent(new KeyboardEvent(type, key));
}

function forwardKey(event: KeyboardEvent): void {
  const { key, repeat, location, ctrlKey, altKey, metaKey, shiftKey } = event;
  const isTyping = event.target === field && !LEAVES_FIELD.has(key) && key !== "Shift";
  const type = event.type === "keyup" ? "keyup" : "keydown";
  if (event.target === canvas || !splash.hidden || event.isComposing) return;
  if (isTyping && type === "keydown") return;
  const isBrowsers = ctrlKey || altKey || metaKey || /^F\d/.test(key);
  if (!isBrowsers && !isTyping) event.preventDefault();
  // A phone's keyboard does not say where its keys are.
  const code = event.code || key;
  pressKey(type, { key, code, repeat, location, ctrlKey, altKey, metaKey, shiftKey });
}

function outsideField<K extends keyof HTMLElementEventMap>(
  type: K,
  handle: (event: HTMLElementEventMap[K]) => void,
): void {
  const listener = (event: HTMLElementEventMap[K]): void => {
    if (event.target !== field) handle(event);
  };
  mirror.addEventListener(type, listener, { passive: false });
}

export function forwardInput(): void {
  // The engine takes the canvas's focus for the window's, and would pause whenever a control had it.
  canvas.focus = () => undefined;
  for (const type of ["focus", "blur"]) {
    addEventListener(type, () => canvas.dispatchEvent(new FocusEvent(type)));
  }
  addEventListener("keydown", forwardKey);
  addEventListener("keyup", forwardKey);

  // Otherwise the browser would move the focus, or follow a tap with a click.
  const preventDefault = (event: Event): void => {
    event.preventDefault();
  };
  canvas.addEventListener("mousedown", preventDefault);
  for (const type of ["mousedown", "touchstart", "contextmenu"] as const) {
    outsideField(type, preventDefault);
  }
  outsideField("pointerdown", (event) => {
    const isReal = event.isTrusted && capture(event);
    isMousePress = isReal && event.pointerType === "mouse";
    if (isReal) forwardPointer(event);
  });
  outsideField("pointermove", forwardPointer);
  outsideField("wheel", (event) => {
    if (!event.ctrlKey) canvas.dispatchEvent(new WheelEvent("wheel", event));
  });
  const dropRepeatedClick = (event: MouseEvent): void => {
    if (isMousePress && event.detail > 0) event.stopPropagation();
    isMousePress = false;
  };
  addEventListener("click", dropRepeatedClick, { capture: true });
}
