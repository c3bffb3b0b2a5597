// What `build.ts` provides.

/** The module that wasm-bindgen writes. */
declare module "compiled-game" {
  export default function load(options: { module_or_path: Response }): Promise<unknown>;
  export function start(host: import("./host.ts").Host): void;
  export function wake(): void;
}

declare const RELEASE: {
  /** The path of the WebAssembly file, and its size before compression. */
  game: string;
  gameBytes: number;
  /** The path of each sound, by its path in the repository's `assets` folder. */
  sounds: Record<string, string>;
  /** The server to play on: empty for none, and null for the site's own origin. */
  server: string | null;
};
