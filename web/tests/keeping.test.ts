// No work may be lost: to a reload, a link, the storage or the GPU.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";
import { clickOn } from "./controls";
import { SMALL, scratch, setUp, stranger, summary, type Tab, visit } from "./visitor";

setUp();

/** Whether the browser would ask before it leaves. */
function warnsOfLeaving(tab: Tab): Promise<boolean> {
  return tab.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

function linkTo(save: string): string {
  return `#world=${readFileSync(save).toString("base64url")}`;
}

/** A save that holds nothing but its size. */
function hollow(width: number, height: number): Buffer {
  const head = deflateSync(new Uint32Array([width, height, 0, 0, 1, 0, 60]));
  const length = new Uint8Array(new BigUint64Array([BigInt(head.length)]).buffer);
  const save = Buffer.concat([Buffer.from("SANDSWP\n\x02\0\0\0HEAD"), length, head]);
  // Gzip ends with the same checksum, and then a length.
  return Buffer.concat([save, gzipSync(save).subarray(-8, -4)]);
}

test("a reload restores the world, and a saved file reopens", async () => {
  const tab = await visit(SMALL);
  await tab.paint();
  const [first] = await tab.autosaves(1);
  assert(!(await warnsOfLeaving(tab)));
  await tab.page.reload();
  await tab.text("title", /^\*untitled/);
  await tab.paint([520, 250]);
  await tab.until(
    "the same autosave to change",
    async () => !first.equals((await tab.autosaves(1))[0]),
  );
  const save = await tab.save();
  const painted = summary(save, "--ticks=0");
  assert(painted.counts.fine_sand > 100);

  const other = await visit(SMALL);
  await other.pick(save);
  await other.shows(save);
  assert.equal((await other.world()).hash, painted.hash);
});

test("an open tab's autosave is not pushed out", async () => {
  const own = await visit(SMALL);
  await own.paint();
  const [unsaved] = await own.autosaves(1);
  // Unsaved work would be kept anyway.
  await own.save();
  const kept = await own.until("the autosave to learn of the save", async () => {
    const [autosave] = await own.autosaves(1);
    return !autosave.equals(unsaved) && autosave;
  });
  const busy = await visit(SMALL, own.page.context());
  for (let count = 1; count <= 10; count++) {
    await busy.drop(scratch(`world${count}.txt`, "ss\nss"));
    if (count > 1) await busy.status(/Dialog/).then(() => busy.press("d"));
    await busy.shows(`world${count}`);
    await busy.press("u");
    await busy.autosaves(count + 1);
  }
  await busy.page.waitForTimeout(2000);
  assert((await busy.autosaves(11)).some((autosave) => autosave.equals(kept)));
});

test("a second tab on the same world gets an autosave of its own", async () => {
  const first = await visit(SMALL);
  await first.paint();
  const [kept] = await first.autosaves(1);
  const state = await first.page.evaluate(() => history.state);
  // A duplicated tab has the same history.
  const second = await visit(SMALL, first.page.context());
  await second.page.addInitScript((state) => history.replaceState(state, ""), state);
  await second.page.reload();
  await second.text("title", /^\*untitled/);
  await second.paint([520, 250]);
  assert((await second.autosaves(2)).some((autosave) => autosave.equals(kept)));
});

test("two tabs share a species, and text is stored while the typing goes on", async () => {
  const first = await visit("?scene=critters");
  await first.press("Space");
  await first.drop(scratch("yak.wgsl", "fn walk() -> u32 { return nowhere; }"));
  await first.status(/Line 1: .*nowhere/);
  const second = await visit("?scene=critters", first.page.context());
  await second.press("Space", "n");
  await second.status(/Line 1: .*nowhere/);
  await second.type("\n\nfn walk() -> u32 { return elsewhere; } //");
  await first.until("the other tab's text", async () => {
    await second.page.keyboard.press("x");
    await first.page.mouse.move(Math.random() * 100, 10);
    return /Line 3: .*elsewhere/.test(await first.status(/·/));
  });
});

test("a stamp is there on the next visit", async () => {
  const first = await visit(SMALL);
  await first.paint();
  const { counts } = await first.world();
  await first.press("Control+a", "Shift+K");
  await first.status(/Dialog: Name the stamp/);
  await first.type("dune");
  await first.press("Enter");
  await first.notice(/stamp/);

  const next = await visit(SMALL, first.page.context());
  await next.press("k");
  await next.status(/Dialog: Stamps/);
  await clickOn(next, "dune");
  await next.click(575, 280);
  assert.deepEqual((await next.world()).counts, counts);
});

test("a link brings the world with its materials, and leaves the visitor's own", async () => {
  const author = await visit(SMALL);
  await author.drop(scratch("mine.toml", "[material.'<img src=x>']\ncolor = '#888'"));
  await author.status(/No mistakes/);
  await author.press("/");
  await author.type("<img");
  await author.press("Enter");
  await author.paint([300, 260]);
  await author.status(/<img src=x>/);
  await author.press("j");
  await author.notice(/link has been copied/);
  await author.rest();
  const link = await author.page.evaluate(() => navigator.clipboard.readText());
  const shared = await author.world();

  const own = await visit(SMALL);
  await own.paint();
  const [before] = await own.autosaves(1);
  await own.page.evaluate((link) => location.assign(new URL(link).hash), link);
  await own.status(/Dialog/);
  await own.press("d");
  await own.shows("shared world");
  await Promise.all([own.page.waitForEvent("load"), own.page.evaluate(() => history.back())]);
  await own.text("title", /^\*untitled/);

  const guest = await visit(link.replace("#", "?paused#"), own.page.context());
  assert.equal((await guest.world()).hash, shared.hash);
  await guest.paint();
  await guest.until("the visitor's own world to be unsaved work again", async () =>
    (await guest.autosaves(2)).some((autosave) => autosave.equals(before)),
  );
});

test("damaged and oversized links are refused", async () => {
  summary("dam", "--size=64x64", "--ticks=0", "-o", scratch("small.sand"));
  const tab = await visit(SMALL);
  for (const [fragment, cause] of [
    [linkTo(scratch("small.sand")).slice(0, -200), /cannot be opened: .*cut short/],
    [`#world=${"A".repeat(100_000)}`, /cannot be opened: .*at most 65,000/],
    [linkTo(scratch("huge.sand", hollow(16384, 16384))), /cannot be opened: .*16384x16384/],
  ] as const) {
    await tab.page.evaluate((fragment) => location.assign(fragment), fragment);
    await tab.notice(cause);
  }
});

test("storage that is refused or full is told of, and warns before leaving", async () => {
  const refuse = (): void => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  };
  const fill = (): void => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  };
  for (const [script, cause] of [
    [refuse, /refuses storage/],
    [fill, /storage is full/],
  ] as const) {
    const tab = await visit(SMALL, await stranger({}, script));
    assert(!(await warnsOfLeaving(tab)));
    await tab.paint();
    await tab.notice(cause);
    assert(await warnsOfLeaving(tab));
    await tab.save();
    assert(!(await warnsOfLeaving(tab)));
  }
});

test("a lost device restores the last snapshot", async () => {
  const context = await stranger({}, () => {
    // The blank page that a tab starts with has no WebGPU.
    if (!isSecureContext) return;
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      const device = await requestDevice.call(this, descriptor);
      addEventListener("lose", () => device.destroy());
      return device;
    };
  });
  const tab = await visit(SMALL, context);
  await tab.paint();
  const { hash } = await tab.world();
  await tab.page.evaluate(() => dispatchEvent(new Event("lose")));
  await tab.notice(/Restored the last snapshot/);
  assert.equal((await tab.world()).hash, hash);
  await tab.press("Space");
  await tab.reachTick(5);
});
