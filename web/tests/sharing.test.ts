// What Share gives, and how it hands that over.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { SMALL, scratch, setUp, stranger, summary, type Tab, visit } from "./visitor";

setUp();

interface Sheet {
  hasGesture: boolean;
  refusal?: string;
  milliseconds: number;
  /** Links, and the types of files. */
  shared: string[];
}

declare const sheet: Sheet;

/** Chromium has no share sheet on Linux. */
function addSheet(): void {
  const sheet: Sheet = { hasGesture: true, milliseconds: 0, shared: [] };
  Object.assign(window, { sheet });
  Object.defineProperty(navigator.userActivation, "isActive", { get: () => sheet.hasGesture });
  navigator.canShare = () => true;
  navigator.share = async (data) => {
    await new Promise((resolve) => setTimeout(resolve, sheet.milliseconds));
    sheet.shared.push(data?.url ?? data?.files?.[0].type ?? "");
    if (sheet.refusal) throw new DOMException("", sheet.refusal);
  };
}

/** Presses Share with the sheet in that mood, and gives what reaches the sheet. */
async function share(tab: Tab, mood: Partial<Sheet>, then?: () => Promise<void>): Promise<string> {
  const usual = { hasGesture: true, refusal: undefined, milliseconds: 0, shared: [] };
  await tab.page.evaluate((it) => Object.assign(sheet, it), { ...usual, ...mood });
  await tab.press("j");
  await then?.();
  return tab.until("the sheet", () => tab.page.evaluate(() => sheet.shared[0] ?? false));
}

test("a world too large for a link is a picture, which opens here and on the desktop", async () => {
  const scene = ["rain", "--size=1024x576", "--ticks=0"];
  const tab = await visit("?scene=rain&size=1024x576&paused", await stranger({}, addSheet));
  assert.equal(await share(tab, {}), "image/png");
  const path = await tab.download(async () => {
    await share(tab, { refusal: "NotAllowedError" });
  });
  await tab.notice(/too large for a link, so it is in rain-.*\.png/);
  const { width, height, data } = PNG.sync.read(readFileSync(path));
  assert.deepEqual([width, height], [1024, 576]);
  assert(data.filter((red, index) => index % 4 === 0 && red > 128).length > 10_000);
  const { hash } = summary(...scene);
  assert.equal(summary(path, "--ticks=0").hash, hash);

  await tab.drop(scratch("other.txt", "ss"));
  await tab.shows("other");
  await tab.drop(scratch("cut.png", readFileSync(path).subarray(0, 5000)));
  await tab.notice(/the world in this picture is damaged or cut short/);
  await tab.drop(path);
  await tab.shows(path);
  assert.equal((await tab.world()).hash, hash);
});

test("a link goes to the share sheet, and to the clipboard only if that fails", async () => {
  const tab = await visit(SMALL, await stranger({}, addSheet));
  const copied = (): Promise<string> => tab.page.evaluate(() => navigator.clipboard.readText());
  const forget = (): Promise<void> => tab.page.evaluate(() => navigator.clipboard.writeText("-"));
  await forget();
  const link = await share(tab, {});
  assert.match(link, /\/some\/where\/#world=[\w-]{20,4000}$/);
  const click = (): Promise<void> => tab.page.getByRole("button", { name: "Share…" }).click();
  assert.equal(await share(tab, { hasGesture: false }, click), link);
  // The user cancels.
  await share(tab, { refusal: "AbortError", milliseconds: 400 });
  await tab.settle();
  assert.equal(await copied(), "-");

  await share(tab, { refusal: "NotAllowedError" });
  await tab.notice(/link has been copied/);
  assert.equal(await copied(), link);
});
