// Instruments in the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PNG } from "pngjs";
import { clickOn } from "./controls";
import { native } from "./site";
import { SMALL, scratch, setUp, visit } from "./visitor";

setUp();

test("a probe's readings are those of the desktop, and its plot can be taken away", async () => {
  const tab = await visit(SMALL);
  const slab = `${"s".repeat(80)}\n`.repeat(30) + `${".".repeat(80)}\n`.repeat(60);
  await tab.drop(scratch("slab.txt", slab));
  await tab.shows("slab");
  await tab.press("Shift+P");
  await tab.click(570, 150);
  await tab.status(/Plot: temperature 20.0 °C/);
  const saved = await tab.save();
  await tab.press("Space");
  await tab.reachTick(40);
  await tab.press("Space");
  await tab.status(/paused/);
  await tab.rest();

  const table = readFileSync(await tab.download(() => clickOn(tab, "CSV…")), "utf8");
  const rows = table.trim().split("\n");
  const ticks = rows[rows.length - 1].split(",")[0];
  native("run", saved, `--ticks=${ticks}`, "--backend=cpu", `--log=${scratch("desktop.csv")}`);
  assert.equal(table, readFileSync(scratch("desktop.csv"), "utf8"));
  assert.deepEqual([rows[2], rows[5]], ["10,20", "40,"]);

  const picture = PNG.sync.read(readFileSync(await tab.download(() => clickOn(tab, "PNG…"))));
  assert.equal(picture.width, 1600);
});
