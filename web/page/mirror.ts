// The game's screen as elements of the document, for screen readers and the system's keyboard.

import { announcements, field, mirror } from "./elements.ts";
import { pressKey } from "./input.ts";
import { isWaiting, send } from "./requests.ts";
import type { EarlyName } from "./splash.ts";

/** `Element` and `ElementKind`, in src/platform/mirror.rs. */
export type Item = {
  id: string;
  name: string;
  description: string;
  area: [number, number, number, number];
  isEnabled: boolean;
  isFocused: boolean;
} & (
  | { kind: "text" | "heading" | "status" | "note" | "button" }
  | { kind: "switch"; isOn: boolean }
  | { kind: "slider"; percent: number }
  | { kind: "field"; text: string; maxChars: number; isProse: boolean }
);

const SHAPES = {
  text: { tag: "p", role: null, isStop: false },
  status: { tag: "p", role: null, isStop: false },
  heading: { tag: "h1", role: null, isStop: false },
  note: { tag: "p", role: "note", isStop: true },
  button: { tag: "button", role: null, isStop: true },
  switch: { tag: "button", role: "switch", isStop: true },
  slider: { tag: "div", role: "slider", isStop: true },
} as const;

/** How long an announcement stays in the document. After that, it would be read a second time. */
const ANNOUNCEMENT_MS = 3000;

let nodes = new Map<string, HTMLElement>();
let announced: string[] = [];
let focusedId: string | undefined;
let fieldId: string | undefined;
let isComposing = false;

function setAttributes(node: HTMLElement, values: Record<string, string | null>): void {
  for (const [name, value] of Object.entries(values)) {
    if (value === null) node.removeAttribute(name);
    else if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
}

function updateField(item: Item & { kind: "field" }): HTMLElement {
  const isNew = fieldId !== item.id;
  fieldId = item.id;
  setAttributes(field, {
    "aria-label": item.name,
    maxlength: String(item.maxChars),
    autocomplete: item.isProse ? "nickname" : "off",
    autocapitalize: item.isProse ? "words" : "none",
    autocorrect: "off",
  });
  if (field.value !== item.text && !isComposing && !isWaiting("edit")) {
    field.value = item.text;
    if (isNew) field.select();
  }
  return field;
}

function update(item: Item): HTMLElement {
  if (item.kind === "field") return updateField(item);
  const { tag, role, isStop } = SHAPES[item.kind];
  const node = nodes.get(item.id) ?? document.createElement(tag);
  if (node.textContent !== item.name) node.textContent = item.name;
  setAttributes(node, {
    role,
    tabindex: isStop ? "-1" : null,
    "aria-label": role === "note" || role === "slider" ? item.name : null,
    "aria-description": item.description || null,
    "aria-disabled": item.isEnabled ? null : "true",
    "aria-checked": item.kind === "switch" ? String(item.isOn) : null,
    "aria-valuenow": item.kind === "slider" ? String(item.percent) : null,
  });
  node.classList.toggle("passive", !isStop);
  return node;
}

function place(node: HTMLElement, [left, top, width, height]: Item["area"]): void {
  // What is scrolled out of sight keeps a pixel, so that a screen reader can still reach it.
  const isInSight = width > 0 && height > 0;
  const area = isInSight ? { left, top, width, height } : { left: 0, top: 0, width: 1, height: 1 };
  for (const [name, pixels] of Object.entries(area)) {
    node.style.setProperty(name, `${String(pixels)}px`);
  }
}

/** The field is never moved in the document, since that would close the keyboard. */
function putInOrder(order: HTMLElement[]): void {
  for (const old of [...mirror.children]) {
    if (old !== field && !order.includes(old as HTMLElement)) old.remove();
  }
  let next: HTMLElement | null = null;
  for (const node of order.includes(field)
    ? [...order].reverse()
    : [field, ...[...order].reverse()]) {
    if (node !== field && (!node.isConnected || node.nextElementSibling !== next)) {
      mirror.insertBefore(node, next);
    }
    next = node;
  }
}

function announce(items: Item[]): void {
  const spoken = items.filter((it) => it.kind === "status" || it.kind === "heading");
  for (const { name } of spoken.filter((it) => !announced.includes(it.name))) {
    const line = announcements.appendChild(document.createElement("p"));
    line.textContent = name;
    setTimeout(line.remove.bind(line), ANNOUNCEMENT_MS);
  }
  announced = spoken.map((it) => it.name);
}

export function showItems(items: Item[]): void {
  nodes = new Map(
    items.map((item) => {
      const node = update(item);
      place(node, item.area);
      return [item.id, node];
    }),
  );
  const order = [...nodes.values()];
  field.hidden = !order.includes(field);
  putInOrder(order);
  announce(items);

  // A screen reader may rest elsewhere, so the focus is moved only when the game moves its own.
  const focused = items.find((item) => item.isFocused)?.id;
  const isLost = document.activeElement === document.body && focused !== fieldId;
  if (focused !== focusedId || isLost) {
    focusedId = focused;
    nodes.get(focused ?? "")?.focus({ preventScroll: true });
  }
}

/** Gives the game's first field what was typed while it loaded. */
export function handOver({ text, isConfirmed }: EarlyName, items: Item[]): void {
  const id = items.find((item) => item.kind === "field")?.id;
  if (id === undefined) return;
  send({ type: "edit", id, text });
  if (!isConfirmed) return;
  pressKey("keydown", { key: "Enter", code: "Enter" });
  pressKey("keyup", { key: "Enter", code: "Enter" });
}

function idOf(target: EventTarget | null): string | undefined {
  return [...nodes].find(([, node]) => node === target)?.[0];
}

mirror.addEventListener("click", ({ target }) => {
  const id = idOf(target);
  if (id !== undefined && target !== field) send({ type: "activate", id });
});
mirror.addEventListener("focusin", ({ target }) => {
  const id = idOf(target);
  if (id !== undefined && id !== focusedId) send({ type: "focus", id });
});
field.addEventListener("input", () => {
  const id = idOf(field);
  if (id !== undefined) send({ type: "edit", id, text: field.value });
});
field.addEventListener("compositionstart", () => (isComposing = true));
field.addEventListener("compositionend", () => (isComposing = false));
