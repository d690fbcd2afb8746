// The sandbox without a mouse, without sight, and in a narrow window.

import assert from "node:assert/strict";
import { test } from "node:test";
import { boxes, clickOn, control } from "./controls";
import { SMALL, setUp, visit } from "./visitor";

setUp();

test("a screen reader works menus, tools and materials, and keys paint", async () => {
  const tab = await visit(SMALL);
  for (const name of ["World", /^Faster/, "water", "Rectangle"]) {
    await control(tab, name).dispatchEvent("click");
    await tab.rest();
  }
  const states = ["Rectangle", "water", "Brush"].map((it) =>
    control(tab, it).getAttribute("aria-pressed"),
  );
  assert.deepEqual(await Promise.all(states), ["true", "true", "false"]);

  await tab.press("Escape", "Enter");
  const focused = await tab.page.locator("canvas").getAttribute("aria-activedescendant");
  assert.equal(focused, await control(tab, "The world").getAttribute("id"));
  await tab.page.keyboard.down("Enter");
  await tab.press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowDown");
  await tab.page.keyboard.up("Enter");
  await tab.text("title", /^\*/);
  assert.deepEqual((await tab.world()).counts, { water: 8 });
});

test("favourites are remembered, and Help leads to the manual", async () => {
  const tab = await visit(SMALL);
  await clickOn(tab, "Sections", "Metals", "gold", "Add to favourites");
  const next = await visit(SMALL, tab.page.context());
  await next.page.setViewportSize({ width: 900, height: 900 });
  await control(next, "ant").waitFor({ state: "attached" });
  assert((await boxes(next)).some((it) => it.name === "gold"));

  const opened = next.page.context().waitForEvent("page");
  await clickOn(next, "Help", "Manual");
  const manual = await opened;
  await manual.getByRole("heading", { name: "The window", level: 1 }).waitFor();
  const deadEnds = await manual.evaluate(() =>
    Array.from(document.links, (link) => link.getAttribute("href") ?? "").filter(
      (address) => address.startsWith("#") && !document.getElementById(address.slice(1)),
    ),
  );
  assert.deepEqual(deadEnds, []);
});

test("no command vanishes or is covered in a narrow window", async () => {
  const tab = await visit(SMALL);
  const bars: string[][] = [];
  for (const width of [1400, 1140, 700]) {
    await tab.page.setViewportSize({ width, height: 460 });
    const bar = (await boxes(tab)).filter((it) => it.y < 20).sort((a, b) => a.x - b.x);
    bar.forEach((it, index) => {
      assert(it.x + it.width <= (bar[index + 1]?.x ?? width) + 0.5, `${it.name} at ${width}`);
    });
    bars.push(bar.map((it) => it.name));
  }
  assert(["File", "Scenes", "Share", "Critters"].every((it) => bars[0].includes(it)));
  assert.deepEqual(bars.slice(1), [bars[0], bars[0]]);
});
