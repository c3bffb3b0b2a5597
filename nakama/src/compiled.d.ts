// The exports and imports of `crates/referee-wasm`, which `build.ts` turns into this module.

declare module "compiled-referee" {
  export interface Imports {
    send(to: number, address: number, length: number): void;
    kick(connection: number): void;
    ask(address: number, length: number): void;
    reply(address: number, length: number): void;
  }

  export interface Exports {
    /** Its buffer is replaced whenever it grows. */
    readonly memory: { readonly buffer: ArrayBuffer };
    reserve(length: number): number;
    call(now: number): void;
    receive(connection: number, receivedAt: number, opCode: number): void;
    tick(now: number): void;
    deadline(): number;
    allow(kind: number, allowance: number, now: number): number;
  }

  /** The initial content of memory, in base64, and its address. Write it before calling any export. */
  export const DATA: string;
  export const DATA_ADDRESS: number;

  export function instantiate(imports: { host: Imports }): Exports;
}
