// Loads the program, and tells it what happens to the tab.

import initialize, { Page } from "../built/sandsweep";
import wasmAddress from "../built/sandsweep_bg.wasm?address";
import { listenToControls } from "./controls";
import { cover, element, setText } from "./elements";
import { listenForGpuErrors } from "./errors";
import { fail } from "./host";
import { filterInput } from "./input";
import { compileInBackground } from "./pipelines";
import { countDevicePixels } from "./pixels";
import { findGpu } from "./platform";
import { remembered, remembersAnother } from "./tab";

/** Counts against the size it was built with, since a host that compresses it tells another. */
async function fetchProgram(): Promise<Response> {
  // Without the query, it is the address that the service worker asks for.
  const response = await fetch(wasmAddress.replace("?address", ""));
  if (!response.ok) throw new Error(`the program could not be loaded (${response.status})`);
  const progress = element<HTMLProgressElement>("progress");
  progress.max = WASM_BYTES;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      progress.value += chunk.length;
      out.enqueue(chunk);
    },
  });
  // Not every host knows this type.
  const headers = { "Content-Type": "application/wasm" };
  return new Response(response.body?.pipeThrough(counter), { headers });
}

async function main(): Promise<void> {
  if (!(await findGpu())) {
    element("insecure").hidden = isSecureContext;
    return cover("unsupported");
  }
  await initialize({ module_or_path: fetchProgram() });
  // Only now, so that the worker finds the program in the browser's cache. The page can do without.
  navigator.serviceWorker?.register("worker.js").catch(() => {});
  setText("stage", "Starting…");
  compileInBackground();
  listenForGpuErrors();
  countDevicePixels();
  const page = new Page(element("canvas"));
  filterInput();
  listenToControls((id) => page.use_control(id));
  // Unlike `hashchange`, it comes before a frame has filled in the new place in the history.
  addEventListener("popstate", () => {
    if (remembered() === null) page.follow_link(location.hash);
    else if (remembersAnother()) location.reload();
  });
  addEventListener("beforeunload", (event) => {
    if (element("failed").hidden && page.prepare_to_leave()) event.preventDefault();
  });
  const followVisibility = (event: Event): void => {
    // If eframe heard of it, it would go on by a timer.
    event.stopPropagation();
    if (document.hidden) page.hide();
  };
  addEventListener("visibilitychange", followVisibility, { capture: true });
  const earlier = remembered();
  await page.run(location.search, location.hash, earlier?.autosave, earlier?.isPaused ?? false);
}

main().catch((error: unknown) => fail(error instanceof Error ? error.message : String(error)));
