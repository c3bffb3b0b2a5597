// Builds build/index.js: the referee, from Rust through WebAssembly to JavaScript, bundled with
// the handlers. Given a folder with tables.wasm and services.wasm, it starts from those instead
// of running cargo.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { buildSync } from "esbuild";

/** The stack comes first in memory and the data straight after it, as `.cargo/config.toml` says. */
const DATA_ADDRESS = 65536;

/** What rustc emits. Bulk memory is kept, because it becomes JavaScript's own fast array copies. */
const FEATURES = [
  "--enable-bulk-memory",
  "--enable-bulk-memory-opt",
  "--enable-multivalue",
  "--enable-mutable-globals",
  "--enable-nontrapping-float-to-int",
  "--enable-reference-types",
  "--enable-sign-ext",
];

const here = (...path: string[]): string => join(import.meta.dirname, ...path);

function run(program: string, args: string[]): string {
  return execFileSync(program, args, {
    cwd: here(),
    encoding: "utf8",
    maxBuffer: 1 << 26,
    stdio: ["ignore", "pipe", "inherit"],
  });
}

function binaryen(tool: string, args: string[]): string {
  return run(process.execPath, [here("node_modules/binaryen/bin", tool), ...FEATURES, ...args]);
}

function compileRust(part: string): string {
  run("cargo", [`build-${part}`]);
  const metadata = run("cargo", ["metadata", "--format-version=1", "--no-deps"]);
  const { target_directory } = JSON.parse(metadata) as { target_directory: string };
  return join(target_directory, "wasm32-unknown-unknown/nakama/set3d_referee_wasm.wasm");
}

/** Returns the source of a `Part`, as `src/compiled.d.ts` describes it. */
function translate(wasm: string): string {
  // Left in the module, the data would be decoded by interpreted code in every match.
  binaryen("wasm-opt", [
    wasm,
    "--llvm-nontrapping-fptoint-lowering",
    "--signext-lowering",
    "-O2",
    `--separate-data-segments=${here("build/data.bin")}`,
    `--pass-arg=separate-data-segments-global-base@${String(DATA_ADDRESS)}`,
    `--output=${here("build/code.wasm")}`,
  ]);
  const script = binaryen("wasm2js", [here("build/code.wasm"), "-O2"]);
  // Between these two is everything but the instance that the script would make as it loads.
  const body = /^import [^\n]*\n(.*)\nvar retasmFunc = /s.exec(script)?.[1];
  if (body === undefined) throw new Error("wasm2js has changed the shape of its output");
  const data = readFileSync(here("build/data.bin")).toString("base64");
  return `{ data: "${data}", instantiate(imports) { ${body}; return asmFunc(imports); } }`;
}

mkdirSync(here("build"), { recursive: true });
const built = process.argv[2];
const parts = ["tables", "services"].map((part) => {
  const wasm = built === undefined ? compileRust(part) : join(built, `${part}.wasm`);
  return `export const ${part} = ${translate(wasm)};\n`;
});
writeFileSync(
  here("build/compiled.js"),
  `export const DATA_ADDRESS = ${String(DATA_ADDRESS)};\n${parts.join("")}`,
);

// Nakama finds the handlers by name in the syntax tree, so the bundle is one flat script.
buildSync({
  entryPoints: [here("src/main.ts")],
  outfile: here("build/index.js"),
  alias: { "compiled-referee": here("build/compiled.js") },
  bundle: true,
  format: "esm",
  minifyWhitespace: true,
  target: "es2020",
  treeShaking: false,
});
