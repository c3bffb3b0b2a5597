// Runs before the page: keeps in `frameTimes` when each of the game's frames began, and how long its
// script ran.

(() => {
  /** Shorter callbacks are the benchmark's own, or found nothing to draw. */
  const LEAST_MS = 0.5;
  /** @type {{ start: number, script: number }[]} */
  const frameTimes = [];
  const request = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const start = performance.now();
      callback(time);
      const script = performance.now() - start;
      if (script > LEAST_MS) frameTimes.push({ start, script });
    });
  Object.assign(window, { frameTimes });
})();
