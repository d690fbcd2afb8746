// The sandbox in a desktop browser.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import type { Route } from "playwright-core";
import type { PNG } from "pngjs";
import { clickOn } from "./controls";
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
  const held: Route[] = [];
  await context.route(/\.wasm/, (route) => held.push(route));
  const tab = await follow(SMALL, context);
  const [request, bar] = [
    await tab.until("a request", async () => held[0] ?? false),
    tab.page.locator("#progress"),
  ];
  assert(await bar.isVisible());
  await request.continue();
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
  // Between them they have water, heat, reactions, balls, blasts, collapse, gates and pumps.
  for (const [scene, size, start] of [
    ["volcano", "256x144", 150],
    ["demolition", "320x180", 150],
    ["factory", "256x144", 0],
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
    await tab.acceptPreview(name);
    await tab.shows(name);
    assert.equal((await tab.world()).hash, summary(scratch(name), "--ticks=0").hash, name);
  }
  for (const type of ["jpeg", "webp"]) {
    const address = await tab.page.evaluate((type) => {
      const canvas = document.createElement("canvas");
      canvas.getContext("2d")?.fillRect(20, 30, 40, 50);
      return canvas.toDataURL(`image/${type}`);
    }, type);
    const path = scratch(`${type}.${type}`, Buffer.from(address.split(",")[1], "base64"));
    await tab.drop(path);
    await tab.status(/Dialog: Import a picture/);
    await tab.press("Enter");
    await tab.shows(path);
    assert.equal((await tab.world()).hash, summary(path, "--ticks=0").hash, type);
  }
  await tab.drop(scratch("broken.sand", "SANDSWP\n"));
  await tab.notice(/broken\.sand/);
  await tab.shows("webp");
});

test("a world with nets counts its kernels while they compile in the background", async () => {
  const context = await stranger({}, () => {
    if (!isSecureContext) return;
    const { createComputePipeline } = GPUDevice.prototype;
    const blocking: string[] = [];
    Reflect.set(window, "blocking", blocking);
    GPUDevice.prototype.createComputePipeline = function (descriptor) {
      blocking.push(descriptor.label ?? "");
      return createComputePipeline.call(this, descriptor);
    };
  });
  const tab = await visit("?scene=counter&size=256x144", context);
  await tab.status(/Compiling… \d+ of \d+/);
  await tab.reachTick(3);
  // Only questions about the world, such as whether it is at rest, compile when they are asked.
  const blocking: string[] = await tab.page.evaluate(() => Reflect.get(window, "blocking"));
  assert(blocking.length <= 4, blocking.join());
});

test("the Help menu checks the GPU, and copies a report", async () => {
  const tab = await visit(SMALL);
  await clickOn(tab, "Help", "Check the GPU");
  assert.match(await tab.notice(/GPU against CPU/), /GPU against CPU: passed/);
  await tab.press("Enter");
  await tab.notice(/report has been copied/);
  assert.match(await tab.page.evaluate(() => navigator.clipboard.readText()), /Chrome.*passed/s);
});

test("a step back gives the world as it was", async () => {
  const tab = await visit("?scene=dam&size=96x64&paused");
  await tab.press(".", ".", ".");
  await tab.reachTick(3);
  await tab.press(",");
  await tab.status(/tick 2 /);
  assert.equal((await tab.world()).hash, summary("dam", "--size=96x64", "--ticks=2").hash);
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
  await tab.type("[material.rock]\ncolour = 1");
  await tab.status(/Line 2: .*colour/);
  await tab.type("[material.putty]\ncolor = '#888'");
  await tab.status(/No mistakes/);
  await tab.press("Escape", "/");
  await tab.type("putty");
  await tab.press("Enter");
  await tab.paint([330, 280]);
  assert.deepEqual(Object.keys((await tab.world()).counts), ["putty"]);
});

test("the arena plays, and keeps a dropped species, whose mistake is shown with its line", async () => {
  const tab = await visit("?scene=critters");
  await tab.reachTick(3);
  // A browser's stack is small.
  await tab.drop(scratch("yak.wgsl", `fn walk() -> u32 { return 0u${" + 0u".repeat(5000)}; }`));
  await tab.status(/Line 1: .*too long/);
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
  // Down to a tick a second, which any GPU could outrun.
  await tab.press(...Array(12).fill("PageDown"));
  await tab.status(/ 1 ticks/);
  await tab.setHidden(true);
  await tab.page.waitForTimeout(3000);
  const wakings = await tab.page.evaluate(async () => {
    let count = 0;
    const silence = new Promise((resolve) => setTimeout(resolve, 6000));
    const counted = <Call extends (...all: never[]) => unknown>(call: Call): Call =>
      new Proxy(call, { apply: (...all) => ++count && Reflect.apply(...all) });
    GPUQueue.prototype.submit = counted(GPUQueue.prototype.submit);
    window.setTimeout = counted(setTimeout);
    await silence;
    return count;
  });
  assert.equal(wakings, 0);
  const [tick, shown] = [await tab.tick(), Date.now()];
  await tab.setHidden(false);
  await tab.reachTick(tick + 3);
  assert((await tab.tick()) - tick <= 2 + (Date.now() - shown) / 1000);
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
  await page.getByText("Safari has it from version 26").waitFor();
  await page.getByText("never been tried in Safari").waitFor();
  await page.waitForFunction(() => document.images[0].naturalWidth > 0);
});
