// The workspace's own programs.

import { execFileSync } from "node:child_process";

interface Artifact {
  target?: { name: string };
  executable?: string | null;
}

const options = { encoding: "utf8", maxBuffer: 1 << 28 } as const;

/** Builds with the whole workspace's features, so that nothing is compiled a second way. */
export function cargoBuild(kind: "bin" | "example", name: string): string {
  const args = ["build", "--locked", "--workspace", `--${kind}`, name, "--message-format=json"];
  const lines = execFileSync("cargo", args, options).trim().split("\n");
  const artifacts = lines.map((line) => JSON.parse(line) as Artifact);
  const path = artifacts.find((it) => it.target?.name === name && it.executable)?.executable;
  if (!path) throw new Error(`cargo did not build ${name}`);
  return path;
}

export function cargoRun(kind: "bin" | "example", name: string): string {
  return execFileSync(cargoBuild(kind, name), options);
}
