// All that the program asks of the page, as src/browser.rs declares it.

import { cover, element, setText } from "./elements";

export { copyReport } from "./clipboard";
export { hasTouchScreen, showControls } from "./controls";
export { download, pick, read } from "./files";
export { kernelsLeft } from "./pipelines";
export { platform } from "./platform";
export { shareLink, sharePicture } from "./share";
export { keep, list, remove, takeChange } from "./storage";
export { claim, release, remember } from "./tab";

const turns = new MessageChannel();
const waiting: (() => void)[] = [];
turns.port1.onmessage = () => waiting.shift()?.();

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    if (milliseconds > 0) {
      setTimeout(resolve, milliseconds);
    } else {
      // A timer would wait for 4 ms.
      waiting.push(resolve);
      turns.port2.postMessage(null);
    }
  });
}

export function describe(title: string, status: string, notices: string): void {
  if (!element("loading").hidden) {
    cover();
    // During a frame, eframe would not hear of it.
    queueMicrotask(() => element("canvas").focus());
  }
  if (document.title !== title) document.title = title;
  setText("status", status);
  setText("notices", notices);
}

/** The first cause stays. */
export function fail(cause: string): void {
  if (element("failed").hidden) setText("cause", cause);
  cover("failed");
}
