// Runs before the page: presses Not now as soon as it is there. `firstAnswer` is when the main menu
// has followed, in milliseconds from the request.

Object.assign(window, {
  firstAnswer: new Promise((resolve) => {
    let isPressed = false;
    new MutationObserver(() => {
      /** @param {string} name */
      const find = (name) =>
        [...document.querySelectorAll("button")].find((it) => it.textContent === name);
      if (find("Play")) resolve(performance.now());
      else if (!isPressed && find("Not now")) {
        isPressed = true;
        find("Not now")?.click();
      }
    }).observe(document, { childList: true, subtree: true });
  }),
});
