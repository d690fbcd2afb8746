// Finding the canvas's controls by their names, as a screen reader does.

import type { Locator } from "playwright-core";
import type { Tab } from "./visitor";

export type Place = [number, number];

export interface Box {
  name: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Of several with one name, the one that is on top. */
export function control(tab: Tab, name: string | RegExp): Locator {
  return tab.page.locator("#controls").getByRole("button", { name, exact: true }).last();
}

/** Its middle, once it has stopped moving. */
export async function placeOf(tab: Tab, name: string | RegExp): Promise<Place> {
  await control(tab, name).waitFor({ state: "attached" });
  await tab.rest();
  const box = await control(tab, name).evaluate((it) => it.getBoundingClientRect().toJSON());
  return [box.x + box.width / 2, box.y + box.height / 2];
}

export async function clickOn(tab: Tab, ...names: (string | RegExp)[]): Promise<void> {
  for (const name of names) await tab.click(...(await placeOf(tab, name)));
}

export async function tapOn(tab: Tab, ...targets: (string | RegExp | Place)[]): Promise<void> {
  for (const target of targets) {
    const [x, y] = Array.isArray(target) ? target : await placeOf(tab, target);
    await tab.page.touchscreen.tap(x, y);
    await tab.settle();
  }
}

export async function boxes(tab: Tab): Promise<Box[]> {
  await tab.rest();
  return tab.page
    .locator("#controls button")
    .evaluateAll((all) =>
      all.map((it) => ({ name: it.ariaLabel, ...it.getBoundingClientRect().toJSON() })),
    );
}
