// A match's clock. Nakama gives JavaScript only the wall clock, which can be set, and a count of
// Ticks, which is coarse. This follows the first for as long as the second bears it out.

export const TICK_RATE = 20;

/** The wall clock has been set, or the server has stalled, if it gets this far ahead of the Ticks. */
const LARGEST_LEAD_MS = 2000;

export class SteadyClock {
  /** The time at the latest `read`. It never goes back, and never leaps. */
  now = Date.now();
  private offset = 0;
  private tick: number | undefined;

  /** Call it at the start of every handler. */
  read(tick: number): void {
    const byTicks = this.now + ((tick - (this.tick ?? tick)) * 1000) / TICK_RATE;
    const byWall = Date.now() + this.offset;
    const isSet = byWall < this.now || byWall > byTicks + LARGEST_LEAD_MS;
    this.now = isSet ? byTicks : byWall;
    this.offset += this.now - byWall;
    this.tick = tick;
  }

  /** The time of a message that Nakama has stamped by the wall clock, perhaps before that was set. */
  at(wallTime: number): number {
    const time = wallTime + this.offset;
    return Math.abs(this.now - time) > LARGEST_LEAD_MS ? this.now : time;
  }
}
