// A visitor's tab: what they do in it, and what they get out of it.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, afterEach, before } from "node:test";
import type {
  Browser,
  BrowserContext,
  BrowserContextOptions,
  CDPSession,
  Page,
} from "playwright-core";
import { PNG } from "pngjs";
import { launch, native, serve } from "./site";

/** A software GPU takes its time to compile. */
export const PATIENCE = Number(process.env.PATIENCE ?? 600_000);

/** The address of a small, empty world. */
export const SMALL = "?scene=empty&size=256x144&paused";

/** What `sandsweep run --json` says of a world. */
export interface Summary {
  width: number;
  height: number;
  tick: number;
  counts: Record<string, number>;
  hash: string;
}

export function summary(...parameters: string[]): Summary {
  return JSON.parse(native("run", ...parameters, "--backend=cpu", "--json"));
}

let [browser, site, folder] = [undefined as Browser | undefined, "", ""];
let complaints: string[] = [];

/** Every test then fails on a console error, and on a request that leaves the site. */
export function setUp(): void {
  let close: () => void;
  before(async () => {
    const [server, address] = await serve();
    [browser, site] = [await launch(), address];
    folder = mkdtempSync(join(tmpdir(), "sandsweep-web-"));
    close = () => {
      server.close();
      rmSync(folder, { recursive: true });
    };
  });
  afterEach(async () => {
    await Promise.all(browser?.contexts().map((context) => context.close()) ?? []);
    const heard = complaints;
    complaints = [];
    assert.deepEqual(heard, []);
  });
  after(async () => {
    await browser?.close();
    close();
  });
}

/** The path of a scratch file. */
export function scratch(name: string, contents?: string | Uint8Array): string {
  if (contents !== undefined) writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

/** A browser that has never seen the site. `script` runs before each of its pages. */
export async function stranger(
  options: BrowserContextOptions = {},
  script?: () => void,
): Promise<BrowserContext> {
  assert(browser);
  const context = await browser.newContext({
    viewport: { width: 900, height: 560 },
    permissions: ["clipboard-read", "clipboard-write"],
    // Or every test would store a copy of the site.
    serviceWorkers: "block",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE);
  context.on("weberror", (failure) => complaints.push(failure.error().message));
  context.on("console", (message) => {
    if (message.type() === "error") complaints.push(message.text());
  });
  context.on("request", (request) => {
    if (!request.url().startsWith(site)) complaints.push(`asked for ${request.url()}`);
  });
  if (script) await context.addInitScript(script);
  return context;
}

/** Opens `address`, which is relative to the site, and does not wait for the program. */
export async function follow(address: string, context?: BrowserContext): Promise<Tab> {
  const page = await (context ?? (await stranger())).newPage();
  // A listener takes effect some time later, and until then the browser cancels any picker.
  page.on("filechooser", () => {});
  await page.goto(new URL(address, site).href);
  return new Tab(page);
}

export async function visit(address: string, context?: BrowserContext): Promise<Tab> {
  const tab = await follow(address, context);
  await tab.status(/·/);
  return tab;
}

export class Tab {
  constructor(readonly page: Page) {}

  /** Asks until the answer is not false, unless the program has stopped. */
  async until<T>(wanted: string, ask: () => Promise<T | false>): Promise<T> {
    for (const deadline = Date.now() + PATIENCE; ; await this.page.waitForTimeout(100)) {
      const answer = await ask();
      if (answer !== false) return answer;
      const said = await this.page.locator("#status, #notices, #cause").allTextContents();
      assert(!said[2] && Date.now() < deadline, `waited for ${wanted}: ${said.join(" | ")}`);
    }
  }

  /** Waits for an element's text to match, and gives it. */
  text(selector: string, pattern: RegExp): Promise<string> {
    return this.until(`${pattern}`, async () => {
      const text = (await this.page.locator(selector).textContent()) ?? "";
      return pattern.test(text) && text;
    });
  }

  status(pattern: RegExp): Promise<string> {
    return this.text("#status", pattern);
  }

  notice(pattern: RegExp): Promise<string> {
    return this.text("#notices", pattern);
  }

  async tick(): Promise<number> {
    return Number((await this.status(/·/)).match(/(?:tick|turn) ([\d,]+)/)?.[1].replace(/,/g, ""));
  }

  async reachTick(tick: number): Promise<void> {
    await this.until(`tick ${tick}`, async () => (await this.tick()) >= tick);
  }

  /** Lets the program see what has been done so far. */
  async settle(): Promise<void> {
    for (let frame = 0; frame < 2; frame++) {
      await this.page.waitForTimeout(100);
      await this.page.evaluate(() => new Promise(requestAnimationFrame));
    }
  }

  /** A dialog or a menu takes some frames to find its place. */
  async rest(): Promise<void> {
    for (let round = 0; round < 3; round++) await this.settle();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  /** Replaces the text of the field that has just been given the keyboard. */
  async type(text: string): Promise<void> {
    await this.rest();
    await this.page.locator("input:focus").waitFor({ state: "attached" });
    await this.press("Control+a");
    await this.page.keyboard.type(text);
    await this.settle();
  }

  async click(x: number, y: number): Promise<void> {
    await this.page.mouse.move(x, y);
    await this.rest();
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  /** A short stroke, by default in the upper half of the world. */
  async paint([x, y] = [520, 180]): Promise<void> {
    await this.page.mouse.move(x, y);
    await this.settle();
    await this.page.mouse.down();
    await this.page.mouse.move(x + 60, y, { steps: 3 });
    await this.page.mouse.up();
    await this.settle();
    await this.text("title", /^\*/);
  }

  /** The path of what `action` downloads. */
  async download(action: () => Promise<void>): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    const path = scratch(`${crypto.randomUUID()}-${download.suggestedFilename()}`);
    await download.saveAs(path);
    return path;
  }

  async save(): Promise<string> {
    const path = await this.download(() => this.press("Control+s"));
    await this.text("title", /^[^*]/);
    return path;
  }

  async world(): Promise<Summary> {
    return summary(await this.save(), "--ticks=0");
  }

  async pick(path: string): Promise<void> {
    const opened = this.page.waitForEvent("filechooser");
    await this.press("Control+o");
    await (await opened).setFiles(path);
  }

  async drop(path: string): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    const drag = { x: 500, y: 300, data: { items: [], files: [path], dragOperationsMask: 1 } };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await session.send("Input.dispatchDragEvent", { type, ...drag });
    }
  }

  /** Opens a file that has been handed over as it is, if that needs a yes. */
  async acceptPreview(name: string): Promise<void> {
    await this.until(`${name} or its preview`, async () => {
      if (/Dialog: Import/.test(await this.status(/·/))) await this.press("Enter");
      return (await this.page.title()).startsWith(name);
    });
  }

  /** Waits until the world is that of a file. */
  async shows(path: string): Promise<void> {
    await this.text("title", new RegExp(`^${basename(path).split(".")[0]}`));
  }

  /** Waits until the browser's storage has so many autosaves, and gives them. */
  async autosaves(count: number): Promise<Buffer[]> {
    const read = async (): Promise<number[][]> => {
      const result = <T>(request: IDBRequest<T>): Promise<T> =>
        new Promise((resolve) =>
          request.addEventListener("success", () => resolve(request.result)),
        );
      const files = (await result(indexedDB.open("sandsweep")))
        .transaction("files")
        .objectStore("files");
      const all: Uint8Array[] = await result(
        files.getAll(IDBKeyRange.bound("/autosaves/", "/autosaves0")),
      );
      return all.map((bytes) => [...bytes]);
    };
    return this.until(`${count} autosaves`, async () => {
      const files = (await this.page.evaluate(read)).map((bytes) => Buffer.from(bytes));
      const saves = files.filter((file) => file.indexOf("SANDSWP") === 0);
      return saves.length === count && saves;
    });
  }

  /** Minimises the window, or brings it back. */
  async setHidden(isHidden: boolean): Promise<void> {
    // Playwright has every page pretend to be in sight, and only its own session can end that.
    const own = Reflect.get(this.page, "_connection").toImpl(this.page).delegate._mainFrameSession;
    const session: CDPSession = own._client;
    await session.send("Emulation.setFocusEmulationEnabled", { enabled: false });
    const { windowId } = await session.send("Browser.getWindowForTarget");
    const windowState = isHidden ? "minimized" : "normal";
    await session.send("Browser.setWindowBounds", { windowId, bounds: { windowState } });
    await this.until(windowState, () =>
      this.page.evaluate((it) => document.hidden === it, isHidden),
    );
  }

  async picture(): Promise<PNG> {
    await this.settle();
    return PNG.sync.read(await this.page.screenshot());
  }
}
