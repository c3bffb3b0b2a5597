// The compiled referee: one instance in each of Nakama's virtual machines, made when first needed.

import { DATA_ADDRESS, type Exports, type Part, services } from "compiled-referee";

import type { Environment, Logger, Nakama } from "./nakama.ts";
import { answer, type Question } from "./questions.ts";

/** Rust's `Result`, as JSON. */
export type Result<Value, Failure> = { Ok: Value } | { Err: Failure };

/** Where a match's referee sends things. */
export interface Clients {
  send(connection: number, data: ArrayBuffer): void;
  kick(connection: number): void;
  setLabel(label: string): void;
}

export class Referee<Instance extends Exports = Exports> {
  readonly exports: Instance;
  clients: Clients | undefined;
  env: Environment = {};
  private result: unknown;

  constructor(
    part: Part<Instance>,
    private readonly nk: Nakama,
    private logger: Logger,
  ) {
    this.exports = part.instantiate({
      host: {
        send: (to, address, length) => this.clients?.send(to, this.bytes(address, length)),
        kick: (connection) => this.clients?.kick(connection),
        ask: (address, length) => {
          const question = this.json(address, length) as Question;
          this.putJson(answer(nk, this.logger, this, question));
        },
        reply: (address, length) => {
          this.result = this.json(address, length);
        },
      },
    });
    this.write(DATA_ADDRESS, nk.base64Decode(part.data));
  }

  /** Runs an export on a request as JSON, and returns its result if it has one. */
  run(logger: Logger, request: object, enter: (exports: Instance) => void): unknown {
    this.logger = logger;
    this.result = undefined;
    this.putJson(request);
    enter(this.exports);
    return this.result;
  }

  /** Makes these bytes the input of the next export that is called. */
  put(bytes: ArrayBuffer): void {
    this.write(this.exports.reserve(bytes.byteLength), bytes);
  }

  private putJson(value: unknown): void {
    this.put(this.nk.stringToBinary(JSON.stringify(value)));
  }

  private write(address: number, bytes: ArrayBuffer): void {
    new Uint8Array(this.exports.memory.buffer).set(new Uint8Array(bytes), address);
  }

  private bytes(address: number, length: number): ArrayBuffer {
    return this.exports.memory.buffer.slice(address, address + length);
  }

  private json(address: number, length: number): unknown {
    return JSON.parse(this.nk.binaryToString(this.bytes(address, length)));
  }
}

/** Makes one value lazily in each VM. It lives in a closure, because Nakama freezes global values. */
export function perMachine<Value>(
  make: (nk: Nakama, logger: Logger) => Value,
): (nk: Nakama, logger: Logger) => Value {
  let value: Value | undefined;
  return (nk, logger) => (value ??= make(nk, logger));
}

export const referee = perMachine((nk, logger) => new Referee(services, nk, logger));

export interface Refusal {
  code: number;
  message: string;
}

/** Throws a refusal as a plain object, whose code Nakama passes on. It would log an `Error` as a fault. */
export function refuse(refusal: Refusal): never {
  // eslint-disable-next-line @typescript-eslint/only-throw-error
  throw refusal;
}

/** Runs a call whose result is a value or a refusal, and throws the refusal. */
export function ask(nk: Nakama, logger: Logger, request: object): unknown {
  const result = referee(nk, logger).run(logger, request, (exports) => {
    exports.serve(Date.now());
  }) as Result<unknown, Refusal> | undefined;
  if (result === undefined) refuse({ code: 3, message: "the request cannot be read" });
  return "Ok" in result ? result.Ok : refuse(result.Err);
}
