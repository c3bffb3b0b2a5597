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
  }

  export interface ServiceExports extends Exports {
    serve(now: number): void;
    allow(kind: number, allowance: number, now: number): number;
  }

  /** One build of the crate. Its code takes a machine's memory only once it is instantiated there. */
  export interface Part<Instance extends Exports> {
    /** The initial content of memory, in base64. Write it before calling any export. */
    data: string;
    instantiate(imports: { host: Imports }): Instance;
  }

  export const DATA_ADDRESS: number;

  /** Runs a match that has one table. */
  export const tables: Part<Exports>;
  /** Answers RPCs and hooks, and runs a tournament as its match. */
  export const services: Part<ServiceExports>;
}
