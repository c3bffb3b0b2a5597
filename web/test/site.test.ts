// The page itself: starting offline, updating, failing, and HTTPS.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:https";
import { join } from "node:path";
import { test } from "node:test";
import { TLSSocket } from "node:tls";

import { eventually } from "./support/player.ts";
import { SITE, freePort, scratchFolder, start, startServer } from "./support/programs.ts";
import { PHONE, Tab, newBrowser } from "./support/tab.ts";

/** Makes a site into its next release, in which the page's script has another name. */
function update(site: string): string {
  const old = readdirSync(join(site, "assets")).find((name) => /^page-.*\.js$/.test(name)) ?? "";
  renameSync(join(site, "assets", old), join(site, "assets/page-next.js"));
  for (const name of ["index.html", "sw.js"]) {
    const text = readFileSync(join(site, name), "utf8");
    writeFileSync(join(site, name), text.replaceAll(old, "page-next.js"));
    for (const ending of [".br", ".gz"]) rmSync(join(site, name + ending));
  }
  return old;
}

const scriptOf = (tab: Tab) => tab.page.locator("script").getAttribute("src");

void test("it starts offline, and an update interrupts no match and is then what starts", async (t) => {
  const site = scratchFolder(t);
  cpSync(SITE, site, { recursive: true });
  const listen = `127.0.0.1:${String(await freePort())}`;
  let server = await startServer(t, { site, listen });
  const phone = await newBrowser(t, PHONE);
  const tab = await Tab.open(phone, server.url);
  await tab.untilMenu("Welcome");
  await tab.page.evaluate("navigator.serviceWorker.ready");
  const devtools = await phone.newCDPSession(tab.page);
  assert.deepEqual((await devtools.send("Page.getAppManifest")).errors, []);
  await server.stop();
  await devtools.send("Network.clearBrowserCache");
  await tab.page.goto(`${server.url}/?describe&mode=solo`);
  await tab.takeSet();

  const oldScript = update(site);
  server = await startServer(t, { site, listen });
  await tab.page.evaluate(async () => {
    const workers = navigator.serviceWorker;
    const replaced = new Promise((resolve) => (workers.oncontrollerchange = resolve));
    await (await workers.ready).update();
    await replaced;
  });
  await tab.takeSet();
  await tab.untilShown("Streak 2");
  assert.equal(await scriptOf(tab), `assets/${oldScript}`);

  await server.stop();
  await devtools.send("Network.clearBrowserCache");
  await tab.page.reload();
  await tab.press("Continue");
  assert.equal(await scriptOf(tab), "assets/page-next.js");
});

void test("a browser that cannot run the game says why, and so does a bad link", async (t) => {
  const { url } = await startServer(t);
  const phone = await newBrowser(t, PHONE);
  for (const [lack, reason] of [
    ["HTMLCanvasElement.prototype.getContext = () => null", "needs WebGL 2"],
    ["delete window.WebAssembly", "needs WebAssembly"],
    ["window.fetch = () => Promise.reject(new TypeError())", "Check the connection"],
  ] as const) {
    const page = await phone.newPage();
    await page.addInitScript(lack);
    await page.goto(url);
    await page.getByRole("alert").getByText(reason).waitFor();
  }
  const tab = await Tab.open(phone, `${url}/?mode=solo&preset=<b>`);
  await tab.untilShown('there is no preset "<b>"; choose from classic');
});

void test("with --domain the server gets a certificate, and serves the site under it", async (t) => {
  const folder = scratchFolder(t);
  const [certificate, key, config] = ["ca.pem", "ca.key", "pebble.json"].map((it) =>
    join(folder, it),
  ) as [string, string, string];
  const selfSigned =
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=pebble -days 1 -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
  execFileSync("openssl", [...selfSigned.split(" "), "-out", certificate, "-keyout", key], {
    stdio: "ignore",
  });
  const [authority, port] = [`127.0.0.1:${String(await freePort())}`, await freePort()];
  const pebble = { listenAddress: authority, certificate, privateKey: key, tlsPort: port };
  writeFileSync(config, JSON.stringify({ pebble }));
  start(t, "pebble", ["-config", config], { PEBBLE_VA_NOSLEEP: "1", PEBBLE_WFE_NONCEREJECT: "0" });

  const { url } = await startServer(t, {
    listen: `127.0.0.1:${String(port)}`,
    args: ["--domain", "localhost", "--acme-directory", `https://${authority}/dir`],
    env: { SSL_CERT_FILE: certificate },
  });
  const visit = () =>
    new Promise<string | undefined>((resolve) => {
      get(url, { rejectUnauthorized: false, family: 4 }, (reply) => {
        assert.ok(reply.socket instanceof TLSSocket);
        const { issuer, subjectaltname } = reply.socket.getPeerCertificate();
        resolve(`${String(reply.statusCode)} ${String(subjectaltname)} ${String(issuer.CN)}`);
        reply.destroy();
      }).on("error", () => {
        resolve(undefined);
      });
    });
  assert.match(await eventually("the certificate", visit), /^200 DNS:localhost Pebble/);
});
