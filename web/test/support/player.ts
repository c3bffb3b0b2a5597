// Plays the game through its description, whether it is in a page or in a window.

/** What `?describe` and `--describe` publish. */
export interface Screen {
  screen: string;
  menu: string;
  moving: boolean;
  boardAtRest: boolean;
  cards: Card[];
  controls: { label: string; x: number; y: number; inSight: boolean; enabled: boolean }[];
  texts: string[];
}

export interface Card {
  id: number;
  x: number;
  y: number;
  selected: boolean;
}

/** Only a guard against hanging: no test depends on being quick. */
export const PATIENCE_MS = 120_000;

export async function eventually<T>(
  what: string,
  look: () => T | undefined | false | Promise<T | undefined | false>,
): Promise<T> {
  for (const giveUp = Date.now() + PATIENCE_MS; Date.now() < giveUp;) {
    const found = await look();
    if (found !== undefined && found !== false) return found;
    await new Promise((resolve) => setTimeout(resolve, 40));
  }
  throw new Error(`waited in vain for ${what}`);
}

/** A card's id has a digit in base 3 for each attribute, and a Set's digits add up to multiples of 3. */
export function findSet(cards: Card[]): Card[] | undefined {
  const trios = cards.flatMap((a, i) =>
    cards.slice(0, i).flatMap((b, j) => cards.slice(0, j).map((c) => [a, b, c])),
  );
  const sum = (trio: Card[], unit: number): number =>
    trio.reduce((total, { id }) => total + Math.floor(id / unit), 0);
  return trios.find((trio) => [1, 3, 9, 27].every((unit) => sum(trio, unit) % 3 === 0));
}

export abstract class Player {
  abstract screen(): Promise<Screen | undefined>;
  abstract tap(x: number, y: number): Promise<void>;

  async until<T>(what: string, look: (screen: Screen) => T | undefined | false): Promise<T> {
    let last: Screen | undefined;
    return eventually(what, async () => (last = await this.screen()) && look(last)).catch(
      (error: unknown) => {
        throw new Error(
          `${String(error)} in ${String(last?.menu)}: ${JSON.stringify(last?.texts)}`,
        );
      },
    );
  }

  /** Waits for a text that contains these words, and returns all of it. */
  untilShown(words: string): Promise<string> {
    return this.until(words, ({ texts }) => texts.find((text) => text.includes(words)));
  }

  async untilMenu(menu: string): Promise<void> {
    await this.until(`the menu ${menu}`, (it) => it.menu === menu && !it.moving);
  }

  /** Taps each control in turn, once it is in sight and at rest. */
  async press(...labels: string[]): Promise<void> {
    for (const label of labels) {
      const find = ({ controls, moving }: Screen) =>
        !moving &&
        controls
          .filter((it) => it.label.startsWith(label) && it.inSight && it.enabled)
          .sort((a, b) => a.label.length - b.label.length)[0];
      const { x, y } = await this.until(label, find);
      await this.tap(x, y);
    }
  }

  /** The cards, once they are dealt and can be played. */
  board(): Promise<Card[]> {
    return this.until(
      "a Board",
      (it) => it.boardAtRest && it.menu === "None" && findSet(it.cards) && it.cards,
    );
  }

  /** Takes a Set, and returns its cards. There are none once the match is over. */
  async takeSet(): Promise<Card[]> {
    const set = await this.until("a Set", (it) =>
      it.menu === "Results" ? [] : it.boardAtRest && it.menu === "None" && findSet(it.cards),
    );
    for (const { x, y } of set) await this.tap(x, y);
    await this.untilGone(set);
    return set;
  }

  async untilGone(set: Card[]): Promise<void> {
    await this.until(
      "the Set to go",
      ({ cards }) => !cards.some((a) => set.some((b) => a.id === b.id)),
    );
  }

  /** Returns how many there were. */
  async takeEverySet(): Promise<number> {
    let count = 0;
    while ((await this.takeSet()).length > 0) count += 1;
    return count;
  }
}
