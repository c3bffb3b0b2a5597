// Runs before the page: a standard gamepad, which is connected at its first press, as a real one is.

(() => {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, touched: false, value: 0 }));
  const pad = {
    id: "Pad",
    index: 0,
    connected: false,
    mapping: "standard",
    axes: [0, 0, 0, 0],
    buttons,
  };
  Object.assign(navigator, { getGamepads: () => (pad.connected ? [pad] : []) });
  const aWhile = () => new Promise((resolve) => setTimeout(resolve, 600));
  Object.assign(window, {
    /** @param {number} index */
    async pressOnGamepad(index) {
      pad.connected = true;
      dispatchEvent(new Event("gamepadconnected"));
      for (const pressed of [false, true]) {
        buttons[index] = { pressed, touched: pressed, value: Number(pressed) };
        await aWhile();
      }
    },
  });
})();
