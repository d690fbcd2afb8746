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

export function pick(): Promise<string> {
  const picker = element<HTMLInputElement>("picker");
  return new Promise((resolve) => {
    picker.value = "";
    picker.oncancel = () => resolve("");
    picker.onchange = () => {
      handOver(picker.files ?? []);
      resolve(picker.files?.[0]?.name ?? "");
    };
    picker.click();
  });
}

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  // The browser may ask where to put it first.
  setTimeout(() => URL.revokeObjectURL(link.href), 300_000);
}
