// A visitor's tab: what they do in it, and what they get out of it.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, afterEach, before } from "node:test";
import type { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core";
import { PNG } from "pngjs";
import { launch, native, serve } from "./site";

/** A software GPU takes its time to compile. */
const PATIENCE = 180_000;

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

  /** Waits for an element's text to match, and gives it. */
  async text(selector: string, pattern: RegExp): Promise<string> {
    for (const deadline = Date.now() + PATIENCE; ; await this.page.waitForTimeout(50)) {
      const texts = await this.page.locator(`${selector}, #cause`).allTextContents();
      if (pattern.test(texts[0])) return texts[0];
      assert(!texts[1] && Date.now() < deadline, `no ${pattern} in: ${texts.join(" ")}`);
    }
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
    for (const deadline = Date.now() + PATIENCE; (await this.tick()) < tick; ) {
      assert(Date.now() < deadline, `tick ${tick} never came`);
      await this.page.waitForTimeout(50);
    }
  }

  /** Lets the program see what has been done so far. */
  async settle(): Promise<void> {
    await this.page.waitForTimeout(200);
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  /** A short stroke in the upper half of the world. */
  async paint(): Promise<void> {
    await this.page.mouse.move(520, 180);
    await this.settle();
    await this.page.mouse.down();
    await this.page.mouse.move(620, 180, { steps: 3 });
    await this.page.mouse.up();
    await this.text("title", /^\*/);
  }

  /** The path of what these keys download. */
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

  /** Waits until the world is that of a file. */
  async shows(path: string): Promise<void> {
    await this.text("title", new RegExp(`^${basename(path).split(".")[0]}`));
  }

  async picture(): Promise<PNG> {
    await this.settle();
    return PNG.sync.read(await this.page.screenshot());
  }
}
