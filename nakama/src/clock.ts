// A match's monotonic clock. Nakama gives JavaScript only the wall clock, which can jump, and a
// coarse count of Ticks. This follows the wall clock while it agrees with the Ticks.

export const TICK_RATE = 20;

/** The wall clock has been set, or the server has stalled, if it gets this far ahead of the Ticks. */
const LARGEST_LEAD_MS = 2000;

export class SteadyClock {
  /** The time at the latest `read`. It never goes back, and never leaps. */
  now = Date.now();
  private offset = 0;
  private tick: number | undefined;

  /** Updates `now`. Call it at the start of every handler. */
  read(tick: number): void {
    const byTicks = this.now + ((tick - (this.tick ?? tick)) * 1000) / TICK_RATE;
    const byWall = Date.now() + this.offset;
    const isSet = byWall < this.now || byWall > byTicks + LARGEST_LEAD_MS;
    this.now = isSet ? byTicks : byWall;
    this.offset += this.now - byWall;
    this.tick = tick;
  }

  /** Converts a message's wall-clock stamp to this clock, or gives `now` if the wall clock has jumped. */
  at(wallTime: number): number {
    const time = wallTime + this.offset;
    return Math.abs(this.now - time) > LARGEST_LEAD_MS ? this.now : time;
  }
}
