// Files that come from the user and go to them.

import { element } from "./elements";
import { load } from "./storage";

/** A file is read whole, and WebAssembly has 4 GiB for everything. */
const MOST_BYTES = 1 << 30;

/** Those that were picked or dropped, by name. Holding one does not read it. */
const handedOver = new Map<string, File>();

export function handOver(files: Iterable<File>): void {
  for (const file of files) handedOver.set(file.name, file);
}

export async function read(path: string): Promise<Uint8Array> {
  const file = handedOver.get(path);
  if (file === undefined) return load(path);
  if (file.size > MOST_BYTES) throw new Error("a page opens files of at most 1 GiB");
  return new Uint8Array(await file.arrayBuffer());
}

/**
 * The program asks a frame after the user's gesture. That is too late for Safari's `click()`, but not for
 * `showPicker()`. If the gesture is too long ago even for that, a button of the page's own takes a new one.
 */
export function pick(): Promise<string> {
  const [picker, dialog] = [
    element<HTMLInputElement>("picker"),
    element<HTMLDialogElement>("picking"),
  ];
  return new Promise((resolve) => {
    picker.value = "";
    picker.oncancel = () => resolve("");
    picker.onchange = () => {
      handOver(picker.files ?? []);
      resolve(picker.files?.[0]?.name ?? "");
    };
    try {
      picker.showPicker();
    } catch {
      dialog.onclose = () => resolve("");
      element("choose").onclick = () => {
        dialog.onclose = null;
        dialog.close();
        picker.click();
      };
      dialog.showModal();
    }
  });
}

export function download(name: string, bytes: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  // The browser may ask where to put it first.
  setTimeout(() => URL.revokeObjectURL(link.href), 300_000);
}
