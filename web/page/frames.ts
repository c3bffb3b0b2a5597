// Gives the game frames in a hidden tab, where the browser gives none.
//
// The engine runs only in animation frames. The game needs one as its tab is hidden, to pause and
// save, and after that one for each piece of news, to follow an online match.

import { wake } from "compiled-game";

/** Browsers stretch this to a second or more. */
const HIDDEN_FRAME_MS = 250;

const waiting = new Map<number, FrameRequestCallback>();
let isStopped = false;

export function stopFrames(): void {
  isStopped = true;
}

function runWaiting(): void {
  for (const [id, callback] of [...waiting]) {
    if (waiting.delete(id) && !isStopped) callback(performance.now());
  }
}

export function drawWhileHidden(): void {
  const request = requestAnimationFrame.bind(window);
  let timer: number | undefined;
  let hasJustHidden = false;

  const runLater = (): void => {
    // The tab may be frozen before a timer fires.
    if (hasJustHidden) queueMicrotask(runWaiting);
    hasJustHidden = false;
    timer ??= setTimeout(() => {
      timer = undefined;
      runWaiting();
    }, HIDDEN_FRAME_MS);
  };
  let lastId = 0;
  window.requestAnimationFrame = (callback) => {
    const id = ++lastId;
    waiting.set(id, callback);
    if (document.hidden) runLater();
    else {
      request((time) => {
        if (waiting.delete(id) && !isStopped) callback(time);
      });
    }
    return id;
  };
  window.cancelAnimationFrame = (id) => waiting.delete(id);

  // The engine would quit at a reload, and quitting gives up an online seat.
  for (const type of ["pagehide", "pageshow"]) {
    addEventListener(type, (event) => {
      event.stopImmediatePropagation();
    });
  }
  document.addEventListener("visibilitychange", () => {
    hasJustHidden = document.hidden;
    wake();
    runWaiting();
  });
}
