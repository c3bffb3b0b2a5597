// The elements of index.html.

function find<T extends HTMLElement>(id: string, kind: new () => T): T {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no #${id}`);
}

export const canvas = find("table", HTMLCanvasElement);
export const splash = find("splash", HTMLElement);
export const progress = find("progress", HTMLProgressElement);
export const message = find("message", HTMLElement);
export const reloadButton = find("reload", HTMLButtonElement);
export const mirror = find("mirror", HTMLElement);
export const field = find("field", HTMLInputElement);
export const announcements = find("announcements", HTMLElement);
export const insetProbe = find("insets", HTMLElement);
