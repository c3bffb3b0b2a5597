// Plays the native referee's transcripts through the Nakama module. The two have to agree byte for byte.

import assert from "node:assert/strict";
import { test } from "node:test";

import { cargoRun } from "./cargo.ts";
import { type Effect, type Input, isEffect, type Line, StandIn } from "./stand-in.ts";

const transcripts = cargoRun("example", "transcripts")
  .trim()
  .split("\n")
  .map((json) => JSON.parse(json) as Line[]);

/** A stand-in with the random numbers that a transcript drew. */
function standInFor(lines: Line[]): StandIn {
  return new StandIn(lines.filter(isEffect).flatMap(({ bytes }) => (bytes ? [bytes] : [])));
}

const inputs = (lines: Line[]): Input[] => lines.flatMap((line) => (isEffect(line) ? [] : [line]));
const only = (kind: string, effects: Effect[]): Effect[] =>
  effects.filter(({ out }) => out === kind);

/** One by one, since it takes minutes to print the difference of two long lists. */
function assertSame(actual: Effect[], expected: Effect[], what: string): void {
  expected.forEach((effect, index) => {
    assert.deepEqual(actual[index], effect);
  });
  assert.equal(actual.length, expected.length, what);
}

void test("the compiled referee does exactly what the native one does", (context) => {
  const seen = new Map<string, number>();
  for (const [number, lines] of transcripts.entries()) {
    const [expected, standIn] = [lines.filter(isEffect), standInFor(lines)];
    for (const input of inputs(lines)) standIn.play(input);

    assertSame(standIn.effects, expected, `match ${String(number)}`);
    for (const { out } of expected) seen.set(out, (seen.get(out) ?? 0) + 1);
  }
  context.diagnostic(`${String(transcripts.length)} matches: ${JSON.stringify([...seen])}`);
  for (const kind of ["send", "kick", "refuse", "write", "delete", "score", "publish"])
    assert.ok(seen.has(kind), kind);
});

void test("a match plays the same while the wall clock is set back and forth", () => {
  const errorsMs = [-2000, -60_000, 600_000, 365 * 86_400_000, 0];
  for (const lines of transcripts.slice(0, 14)) {
    const standIn = standInFor(lines);
    let [steps, last] = [0, Infinity];
    for (const input of inputs(lines)) {
      // The clock is set just before a Tick on which nothing else happens.
      const quietTick = (Math.floor(input.now / 50) - 1) * 50;
      if (quietTick - 50 > last && input.in === "tick") {
        standIn.play({ in: "tick", now: quietTick - 50, messages: [] });
        standIn.clockErrorMs = errorsMs[steps++ % errorsMs.length] ?? 0;
        standIn.play({ in: "tick", now: quietTick, messages: [] });
      }
      standIn.play(input);
      if (input.in === "tick" || last < Infinity) last = input.now;
    }
    assert.ok(steps > 0);
    assertSame(only("send", standIn.effects), only("send", lines.filter(isEffect)), "clock");
  }
});

void test("a score that did not reach its leaderboard does when Nakama starts again", () => {
  const lines = transcripts.find((it) => only("score", it.filter(isEffect)).length === 1) ?? [];
  const standIn = standInFor(lines);
  standIn.areLeaderboardsDown = true;
  for (const input of inputs(lines)) standIn.play(input);
  assert.deepEqual(only("score", standIn.effects), []);
  standIn.areLeaderboardsDown = false;
  for (let start = 0; start < 2; start++) standIn.start();
  assert.deepEqual(only("score", standIn.effects), only("score", lines.filter(isEffect)));
  assert.equal(only("score", standIn.effects).length, 1);
});
