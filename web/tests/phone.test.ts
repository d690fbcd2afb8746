// The sandbox under fingers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { boxes, type Place, placeOf, tapOn } from "./controls";
import { scratch, setUp, stranger, type Tab, visit } from "./visitor";

setUp();

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const UPRIGHT = "?scene=empty&size=130x240&paused";

/** Each finger goes straight from its first place to its second. */
async function swipe(tab: Tab, ...fingers: [Place, Place][]): Promise<void> {
  const session = await tab.page.context().newCDPSession(tab.page);
  for (const share of [0, 0.25, 0.5, 0.75, 1]) {
    const touchPoints = fingers.map(([from, to], id) => {
      const [x, y] = [0, 1].map((axis) => from[axis] + share * (to[axis] - from[axis]));
      return { x, y, id };
    });
    const type = share === 0 ? "touchStart" : "touchMove";
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await tab.settle();
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await tab.settle();
}

test("one finger paints, and two zoom without painting", async () => {
  const tab = await visit(UPRIGHT, await stranger(PHONE));
  const stroke = async (y: number): Promise<number> => {
    await swipe(tab, [
      [40, y],
      [350, y],
    ]);
    return (await tab.world()).counts.fine_sand;
  };
  const wide = await stroke(250);
  assert(wide > 500);
  await swipe(
    tab,
    [
      [165, 500],
      [75, 500],
    ],
    [
      [225, 500],
      [315, 500],
    ],
  );
  assert.equal((await tab.world()).counts.fine_sand, wide);
  const narrow = (await stroke(500)) - wide;
  assert(narrow > 0 && narrow < wide / 2, `${narrow} cells after ${wide}`);
});

test("water and the eraser take one tap, and other materials are in a drawer", async () => {
  const tab = await visit(UPRIGHT, await stranger(PHONE));
  const materials = async (): Promise<string[]> => Object.keys((await tab.world()).counts);
  await tapOn(tab, "water", [195, 300]);
  assert.deepEqual(await materials(), ["water"]);
  await tapOn(tab, "Eraser", [195, 300]);
  assert.deepEqual(await materials(), []);
  await tapOn(tab, "All materials", "Sections", "Metals", "copper", [195, 600]);
  assert.deepEqual(await materials(), ["copper"]);
});

test("on phones and a tablet, targets suit a finger and the world fills 70% of the screen", async () => {
  const tab = await visit(UPRIGHT, await stranger(PHONE));
  for (const [width, height] of [
    [390, 844],
    [844, 390],
    [320, 568],
    [768, 1024],
  ]) {
    await tab.page.setViewportSize({ width, height });
    for (const opener of ["Tools", "All materials", "Menu"]) {
      await tapOn(tab, opener);
      const all = await boxes(tab);
      const small = all.filter((it) => Math.min(it.width, it.height) < 43.99);
      assert.deepEqual(small, [], `${opener} at ${width}`);
      const world = all.find((it) => it.name === "The world");
      assert(world && world.width * world.height >= 0.7 * width * height, `at ${width}`);
    }
    await tapOn(tab, "Menu");
  }
});

test("a new world has the shape of the view", async () => {
  const tab = await visit("?scene=empty&paused", await stranger(PHONE));
  const view = (await boxes(tab)).find((it) => it.name === "The world");
  assert(view);
  await tab.until("a world of the view's shape", async () => {
    const [across, down] = (await tab.status(/·/)).split(/[× ]/).map(Number);
    return Math.abs((view.height / view.width) * across - down) < 1;
  });
});

test("a tap counts although the page stalls before the finger lifts", async () => {
  const tab = await visit(UPRIGHT, await stranger(PHONE));
  const [x, y] = await placeOf(tab, "wood");
  const session = await tab.page.context().newCDPSession(tab.page);
  const touchPoints = [{ x, y }];
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await tab.page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    for (const end = performance.now() + 1500; performance.now() < end; );
  });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await tab.rest();
  await tapOn(tab, [195, 400]);
  assert.deepEqual(Object.keys((await tab.world()).counts), ["wood"]);
});

test("the menu closes on a choice", async () => {
  const tab = await visit(UPRIGHT, await stranger(PHONE));
  // An open menu would swallow the dab of paint.
  await tapOn(tab, "Menu", "World", /^Faster/, [300, 700]);
  await tab.text("title", /^\*/);
});

test("the canvas has the screen's own pixels", async () => {
  for (const deviceScaleFactor of [1.5, 3]) {
    const tab = await visit(UPRIGHT, await stranger({ ...PHONE, deviceScaleFactor }));
    const canvas = tab.page.locator("canvas");
    const size = await canvas.evaluate((it: HTMLCanvasElement) => [it.width, it.height]);
    assert.deepEqual(size, [390 * deviceScaleFactor, 844 * deviceScaleFactor]);
  }
});

/** Safari opens no picker from `click()` once it has dealt with the gesture. */
function clickOnlyInGestures(): void {
  const { click } = HTMLInputElement.prototype;
  HTMLInputElement.prototype.click = function () {
    if (window.event?.isTrusted && window.event.type === "click") click.call(this);
  };
}

const OPEN = ["Menu", "File", /^Open…/];

test("Open works by touch where a late click does not, even after a picker that never showed", async () => {
  const tab = await visit(UPRIGHT, await stranger(PHONE, clickOnlyInGestures));
  await tab.page.evaluate(() => {
    const picker = document.getElementById("picker") as HTMLInputElement;
    picker.showPicker = () => Reflect.deleteProperty(picker, "showPicker");
  });
  await tapOn(tab, ...OPEN);
  await tab.page.waitForFunction(
    () => !Object.hasOwn(document.getElementById("picker") ?? {}, "showPicker"),
  );
  await tab.page.waitForTimeout(2500);
  const opened = tab.page.waitForEvent("filechooser");
  await tapOn(tab, ...OPEN);
  await (await opened).setFiles(scratch("tapped.txt", "ss"));
  await tab.shows("tapped");
});

test("a picker that the browser refuses is offered as a button", async () => {
  const tab = await visit(UPRIGHT, await stranger(PHONE, clickOnlyInGestures));
  await tab.page.evaluate(() => {
    HTMLInputElement.prototype.showPicker = () => {
      throw new DOMException("", "NotAllowedError");
    };
  });
  await tapOn(tab, ...OPEN);
  const opened = tab.page.waitForEvent("filechooser");
  await tab.page.getByText("Choose a file").tap();
  await (await opened).setFiles(scratch("chosen.txt", "ss"));
  await tab.shows("chosen");
});
