// Firefox has a WebGPU of its own, with another compiler of shaders than Chromium's. Puppeteer
// drives it, since Playwright cannot drive Debian's.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { type Browser, launch, type Page } from "puppeteer-core";
import { installed, serve } from "./site";
import { PATIENCE, summary } from "./visitor";

const TICKS = 100;

/** It takes the system's Vulkan driver, even a software one. */
function launchFirefox(downloads: string): Promise<Browser> {
  return launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? installed("firefox-esr", "firefox"),
    defaultViewport: { width: 900, height: 560 },
    protocolTimeout: PATIENCE,
    extraPrefsFirefox: {
      "dom.webgpu.enabled": true,
      "gfx.webgpu.force-enabled": true,
      "gfx.webgpu.ignore-blocklist": true,
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
    },
  });
}

function textOf(page: Page, selector: string): Promise<string> {
  return page.$eval(selector, (element) => element.textContent ?? "");
}

/** Asks until there is an answer, unless the program has stopped or cannot start. */
async function until<T>(page: Page, ask: () => Promise<T | false | undefined>): Promise<T> {
  for (const deadline = Date.now() + PATIENCE; ; await setTimeout(200)) {
    const answer = await ask();
    if (answer) return answer;
    assert(await page.$("#unsupported[hidden]"), "this Firefox offers no WebGPU");
    assert.equal(await textOf(page, "#cause"), "");
    assert(Date.now() < deadline, `waited in vain, at: ${await textOf(page, "#status")}`);
  }
}

test("in Firefox, a busy world reaches the hash of the desktop's CPU reference", async (context) => {
  const downloads = mkdtempSync(join(tmpdir(), "sandsweep-firefox-"));
  const [server, site] = await serve();
  let browser: Browser | undefined;
  context.after(async () => {
    await browser?.close();
    server.close();
    rmSync(downloads, { recursive: true });
  });
  browser = await launchFirefox(downloads);
  const page = await browser.newPage();
  const complaints: string[] = [];
  page.on("pageerror", (error) => complaints.push(String(error)));
  page.on("console", (message) => {
    if (message.type() === "error") complaints.push(message.text());
  });

  const start = join(downloads, "start.sand");
  const { counts } = summary(
    "everything",
    "--size=200x120",
    "--collapse",
    "--ticks=0",
    "-o",
    start,
  );
  await page.goto(`${site}?paused#world=${readFileSync(start).toString("base64url")}`);
  await until(page, async () => (await textOf(page, "#status")).includes("200×120"));
  await page.keyboard.press(" ");
  await until(page, async () => {
    const tick = (await textOf(page, "#status")).match(/tick ([\d,]+)/)?.[1] ?? "0";
    return Number(tick.replace(/,/g, "")) >= TICKS;
  });
  await page.keyboard.down("Control");
  await page.keyboard.press("s");
  // A download is an empty file until it is complete.
  const saved = await until(page, async () =>
    readdirSync(downloads)
      .filter((name) => name.endsWith(".sand") && name !== "start.sand")
      .map((name) => join(downloads, name))
      .find((path) => statSync(path).size > 0),
  );

  const world = summary(saved, "--ticks=0");
  assert(world.tick >= TICKS);
  assert.equal(world.hash, summary(start, `--ticks=${world.tick}`).hash);
  assert.notDeepEqual(world.counts, counts);
  assert.deepEqual(complaints, []);
});
