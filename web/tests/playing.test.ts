// The sandbox in a desktop browser.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import type { PNG } from "pngjs";
import { native, SITE } from "./site";
import { follow, SMALL, scratch, setUp, stranger, summary, visit } from "./visitor";

setUp();

/** The mean height of the pixels that have sand's colour, to the right of the palette. */
function sandLevel({ width, height, data }: PNG): number {
  let [sum, count] = [0, 0];
  for (let y = 100; y < height - 30; y++) {
    for (let x = 260; x < width; x++) {
      const [red, green, blue] = data.subarray(4 * (y * width + x));
      if (red > 170 && green > 130 && blue < red - 60) [sum, count] = [sum + y, count + 1];
    }
  }
  return sum / count;
}

test("the program is at most 5 MiB gzipped, and a bar shows while it loads", async () => {
  const wasm = readdirSync(SITE).find((name) => name.endsWith(".wasm")) ?? "none";
  const bytes = readFileSync(join(SITE, wasm));
  assert(gzipSync(bytes).length <= 5 << 20);

  const context = await stranger();
  const asked = new Promise<() => Promise<void>>((resolve) => {
    context.route("**/*.wasm", (route) => resolve(() => route.continue()));
  });
  const tab = await follow(SMALL, context);
  const [answer, bar] = [await asked, tab.page.locator("#progress")];
  assert(await bar.isVisible());
  await answer();
  await tab.status(/256×144/);
  assert.equal(await bar.evaluate((it: HTMLProgressElement) => it.value), bytes.length);
  assert(await bar.isHidden());
});

test("painted sand is seen to fall, and undo takes it back", async () => {
  const tab = await visit(SMALL);
  await tab.press("2");
  await tab.paint();
  const [high, { counts }] = [sandLevel(await tab.picture()), await tab.world()];
  assert(counts.sand > 100);
  await tab.press("Space");
  await tab.status(/at rest/);
  assert(sandLevel(await tab.picture()) > high + 200);
  assert.deepEqual((await tab.world()).counts, counts);

  await tab.press("Control+z");
  await tab.notice(/Undone/);
  assert.deepEqual((await tab.world()).counts, {});
  await tab.press("Control+Shift+Z");
  await tab.notice(/Redone/);
  assert.deepEqual((await tab.world()).counts, counts);
});

test("busy worlds reach the hash of the desktop's CPU reference", async () => {
  const tab = await visit(SMALL);
  // Between them they have water, heat, reactions, balls, blasts and collapse.
  for (const [scene, size, start] of [
    ["volcano", "256x144", 150],
    ["demolition", "320x180", 150],
    ["sandbox", "200x120", 0],
  ] as const) {
    const before = scratch(`${scene}.sand`);
    const { counts } = summary(scene, `--size=${size}`, `--ticks=${start}`, "-o", before);
    await tab.pick(before);
    await tab.shows(before);
    await tab.press("Space");
    await tab.reachTick(start + 100);
    await tab.press("Space");
    const world = await tab.world();
    assert.equal(world.hash, summary(before, `--ticks=${world.tick - start}`).hash, scene);
    assert.notDeepEqual(world.counts, counts);
  }
});

test("every format opens, by picker or by drop, as on the desktop", async () => {
  const tab = await visit(SMALL);
  for (const [name, how] of [
    ["a.sand", "drop"],
    ["b.png", "pick"],
    ["c.TXT", "drop"],
    ["d.gif", "pick"],
  ] as const) {
    const flag = name.endsWith("gif") ? "--record" : "-o";
    native("run", "dam", "--size=96x64", "--ticks=3", "--backend=cpu", flag, scratch(name));
    await tab[how](scratch(name));
    await tab.shows(name);
    assert.equal((await tab.world()).hash, summary(scratch(name), "--ticks=0").hash, name);
  }
  await tab.drop(scratch("broken.sand", "SANDSWP\n"));
  await tab.notice(/broken\.sand/);
  await tab.shows("d.gif");
});

test("screenshots and GIFs download, and follow the heat view", async () => {
  const tab = await visit("?scene=volcano&size=256x144&paused");
  const shoot = async (): Promise<Buffer> => readFileSync(await tab.download(() => tab.press("p")));
  const plain = await shoot();
  await tab.press("v");
  assert.equal(plain.toString("latin1", 1, 4), "PNG");
  assert(!plain.equals(await shoot()));
  await tab.press("F9");
  await tab.page.waitForTimeout(1500);
  const gif = await tab.download(() => tab.press("F9"));
  assert.equal(summary(gif, "--ticks=0").width, 640);
});

test("typed materials apply at once, and a mistake is shown with its line", async () => {
  const tab = await visit(SMALL);
  await tab.press("d");
  await tab.page.keyboard.insertText("[material.rock]\ncolour = 1");
  await tab.status(/Line 2: .*colour/);
  await tab.press("Control+a");
  await tab.page.keyboard.insertText("[material.clay]\ncolor = '#888'");
  await tab.status(/No mistakes/);
  await tab.press("Escape", "/");
  await tab.page.keyboard.insertText("clay");
  await tab.press("Enter");
  await tab.paint([300, 260]);
  assert.deepEqual(Object.keys((await tab.world()).counts), ["clay"]);
});

test("the arena plays, and keeps a dropped species, whose mistake is shown with its line", async () => {
  const tab = await visit("?scene=critters");
  await tab.reachTick(3);
  await tab.drop(scratch("wolf.wgsl", "// A wolf\nfn walk() -> u32 { return nowhere; }"));
  await tab.status(/Line 2: .*nowhere/);
  await tab.page.reload();
  await tab.reachTick(1);
  await tab.press("n");
  await tab.status(/Line 2: .*nowhere/);
});

test("a hidden tab stands still, and does not catch up", async () => {
  const tab = await visit("?scene=rain&size=64x4096");
  await tab.reachTick(5);
  await tab.hide();
  await tab.page.waitForTimeout(1000);
  const submissions = await tab.page.evaluate(async () => {
    let count = 0;
    const { submit } = GPUQueue.prototype;
    GPUQueue.prototype.submit = function (buffers) {
      count++;
      return submit.call(this, buffers);
    };
    await new Promise((resolve) => setTimeout(resolve, 2000));
    return count;
  });
  assert.equal(submissions, 0);
  const tick = await tab.tick();
  await tab.show();
  await tab.reachTick(tick + 50);
});

test("the browser keeps its own shortcuts", async () => {
  const tab = await visit(SMALL);
  const taken = await tab.page.evaluate(() => {
    const plain = ["F5", "F11", "F12"].map((key) => ({ key }));
    const held = [..."rtwlfpn1+-0sz"].map((key) => ({ key, ctrlKey: true }));
    const isTaken = (keys: KeyboardEventInit): boolean =>
      !document.activeElement?.dispatchEvent(
        new KeyboardEvent("keydown", { ...keys, bubbles: true, cancelable: true }),
      );
    return [...plain, { key: "ArrowLeft", altKey: true }, ...held].filter(isTaken);
  });
  assert.equal(taken.map(({ key }) => key).join(""), "sz");
});

test("without WebGPU, the page shows the game and names browsers", async () => {
  const context = await stranger({}, () => Reflect.deleteProperty(Navigator.prototype, "gpu"));
  const { page } = await follow("", context);
  await page.getByText("Safari").waitFor();
  await page.waitForFunction(() => document.images[0].naturalWidth > 0);
});
