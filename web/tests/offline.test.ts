// The site as an app: installing it, running it without a host, and taking a new version.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, test } from "node:test";
import { PNG } from "pngjs";
import { host, SITE } from "./site";
import { SMALL, scratch, setUp, stranger, type Tab, visit } from "./visitor";

setUp();
afterEach(() => Object.assign(host, { folder: SITE, isDown: false }));

function wasmIn(folder: string): string {
  return readdirSync(folder).find((name) => name.endsWith(".wasm")) ?? "none";
}

/** Builds the site with another program, which has an empty custom section at its end. */
function nextVersion(): string {
  const [source, site] = [scratch("source"), scratch("next")];
  for (const name of ["index.html", "tsconfig.json", "public", "src", "worker", "built"]) {
    cpSync(name, join(source, name), { recursive: true });
  }
  appendFileSync(join(source, "built/sandsweep_bg.wasm"), new Uint8Array([0, 1, 0]));
  const parameters = [join(process.cwd(), "built/build.js"), site, join(SITE, "picture.png")];
  const env = { ...process.env, SITE_URL: "https://example.org/sand" };
  execFileSync(process.execPath, parameters, { cwd: source, env });
  return site;
}

/** Waits until the browser keeps that version's program, and no other. */
async function keeps(tab: Tab, folder: string): Promise<void> {
  const kept = async (): Promise<string[]> => {
    const { active, installing, waiting } = await navigator.serviceWorker.ready;
    if (installing || waiting || active?.state !== "activated") return [];
    const all = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
    return (await Promise.all(all)).flat().flatMap((it) => it.url.match(/[^/]*\.wasm/) ?? []);
  };
  await tab.until("the cache", async () => `${await tab.page.evaluate(kept)}` === wasmIn(folder));
}

/** Reloads, and checks that the painted world is back, in that version. */
async function restartsAs(tab: Tab, folder: string): Promise<void> {
  await tab.page.reload();
  await tab.text("title", /untitled/);
  const script = (await tab.page.locator("script").getAttribute("src")) ?? "none";
  assert(readFileSync(join(folder, script), "utf8").includes(wasmIn(folder)));
}

test("the site works offline, and takes a new version only whole, with the work kept", async () => {
  const tab = await visit(SMALL, await stranger({ serviceWorkers: "allow" }));
  await tab.paint();
  const { hash } = await tab.world();
  await tab.autosaves(1);
  await keeps(tab, SITE);

  // The host has all of the next version but its program.
  const [next, half] = [nextVersion(), scratch("half")];
  assert.notEqual(wasmIn(next), wasmIn(SITE));
  cpSync(next, half, { recursive: true });
  rmSync(join(half, wasmIn(half)));
  host.folder = half;
  const outcome = await tab.page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => installing?.addEventListener("statechange", resolve));
    return installing?.state;
  });
  assert.equal(outcome, "redundant");
  host.isDown = true;
  await restartsAs(tab, SITE);
  assert.equal((await tab.world()).hash, hash);

  Object.assign(host, { folder: next, isDown: false });
  await restartsAs(tab, next);
  await keeps(tab, next);
  host.isDown = true;
  await restartsAs(tab, next);
  assert.equal((await tab.world()).hash, hash);
  const preview = await tab.page.locator("meta[property='og:image']").getAttribute("content");
  assert.equal(preview, "https://example.org/sand/picture.png");
  assert(existsSync(join(next, "picture.png")));
});

test("the manifest is sound, and its icons are as it says", async () => {
  const { page } = await visit(SMALL);
  const session = await page.context().newCDPSession(page);
  const { errors, manifest, data } = await session.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  assert.equal(manifest.startUrl, new URL(".", page.url()).href);
  const sizes = JSON.parse(data ?? "").icons.map((icon: { src: string; sizes: string }) => {
    const { width, height } = PNG.sync.read(readFileSync(join(SITE, icon.src)));
    assert.equal(icon.sizes, `${width}x${height}`);
    return width;
  });
  assert.deepEqual(sizes, [192, 512]);
});
