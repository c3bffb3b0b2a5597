// Runs before the page: keeps in `loudest` the largest sample that the game has sent to the speakers.

(() => {
  const meter = Object.assign(window, { loudest: 0 });
  // eslint-disable-next-line @typescript-eslint/unbound-method -- It is called with its own `this`.
  const start = AudioBufferSourceNode.prototype.start;
  /** @param {Parameters<typeof start>} when */
  AudioBufferSourceNode.prototype.start = function (...when) {
    const samples = this.context.state === "running" ? this.buffer?.getChannelData(0) : [];
    meter.loudest = Math.max(meter.loudest, ...(samples ?? []));
    start.apply(this, when);
  };
})();
