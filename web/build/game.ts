// Compiles the game to WebAssembly, with its JavaScript bindings.

import { execFileSync } from "node:child_process";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";

/** Where `compileGame` leaves the two files. */
export interface Compiled {
  wasm: string;
  bindings: string;
}

function run(program: string, args: string[], env: NodeJS.ProcessEnv = {}): void {
  execFileSync(program, args, { stdio: "inherit", env: { ...process.env, ...env } });
}

/**
 * Puts the copies of each generic function side by side, where they compress better, and drops the
 * names. Binaryen's own optimisations take seven minutes, and save under 1 % once it is compressed.
 */
function orderForCompression(wasm: string): void {
  const passes = ["--reorder-functions-by-name", "--strip-debug", "--strip-producers"];
  const wasmOpt = join(import.meta.dirname, "../node_modules/binaryen/bin/wasm-opt");
  run(process.execPath, [wasmOpt, wasm, ...passes, `--output=${wasm}`]);
}

/** A quick build runs about as fast as a small one, and takes minutes less. */
export function compileGame(isQuick: boolean): Compiled {
  const cargo = `rustc --locked --package set3d-web --profile web --target ${TARGET}`.split(" ");
  if (isQuick) run("cargo", cargo);
  else {
    const wholeCrates = { CARGO_PROFILE_WEB_CODEGEN_UNITS: "1", CARGO_INCREMENTAL: "0" };
    run("cargo", [...cargo, "--", "-C", "lto=fat"], wholeCrates);
  }
  const metadata = execFileSync("cargo", ["metadata", "--format-version=1", "--no-deps"]);
  const { target_directory } = JSON.parse(metadata.toString()) as { target_directory: string };
  const built = join(target_directory, TARGET, "web");
  const bound = join(built, isQuick ? "quick" : "small");
  run("wasm-bindgen", [
    ...["--target=web", "--no-typescript", "--omit-default-module-path"],
    `--out-dir=${bound}`,
    join(built, "set3d_web.wasm"),
  ]);
  const wasm = join(bound, "set3d_web_bg.wasm");
  if (!isQuick) orderForCompression(wasm);
  return { wasm, bindings: join(bound, "set3d_web.js") };
}
