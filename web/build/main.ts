// Builds the site. `packaging/web` runs this with the tools that it needs.

import { resolve } from "node:path";
import { parseArgs } from "node:util";

import { compileGame } from "./game.ts";
import { writeSite } from "./site.ts";

const USAGE = `Builds the browser's game.

  --out DIR         Where to put it [default: dist/web]
  --url URL         Where it will be served, for link previews; set3d-server does not need this
  --server ADDRESS  The server to play online on, or "none" [default: the site's own origin]
  --quick           Build it fast rather than small`;

function readOptions() {
  const { values } = parseArgs({
    options: {
      out: { type: "string", default: resolve(import.meta.dirname, "../../dist/web") },
      url: { type: "string" },
      server: { type: "string" },
      quick: { type: "boolean", default: false },
      help: { type: "boolean", default: false },
    },
  });
  return {
    out: resolve(values.out),
    url: values.url ? new URL(values.url).href.replace(/\/?$/, "/") : "",
    server: values.server === "none" ? "" : (values.server ?? null),
    isQuick: values.quick,
    wantsHelp: values.help,
  };
}

let options;
try {
  options = readOptions();
} catch (error) {
  console.error(`${String(error)}\n\n${USAGE}`);
  process.exit(2);
}
if (options.wantsHelp) console.log(USAGE);
else {
  process.chdir(import.meta.dirname);
  writeSite(compileGame(options.isQuick), options);
  console.log(`The site is in ${options.out}`);
}
