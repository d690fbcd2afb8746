// What the canvas's own listeners, which are eframe's, must not hear or cannot know.

import { Page } from "../built/sandsweep";
import { handOver } from "./files";

const MODIFIERS = /^(Control|Alt|AltGraph|Meta|Shift)$/;
const CURSOR_KEYS = /^(Arrow.*|Home|End|Backspace|Delete)$/;

function sortKey(event: KeyboardEvent): void {
  if (document.querySelector("dialog[open]")) return;
  const isTyping = event.target instanceof HTMLInputElement;
  if (MODIFIERS.test(event.key) || (isTyping && CURSOR_KEYS.test(event.key))) return;
  const command = event.ctrlKey || event.metaKey;
  if (!Page.takes_key(event.key, command, event.shiftKey, event.altKey)) {
    event.stopPropagation();
  } else if (command && /^[ayz]$/i.test(event.key)) {
    // Cut, copy and paste must go on, to become events of their own.
    event.preventDefault();
  }
}

/** A finger also sends touch events, and would press twice. */
function dropFinger(event: PointerEvent): void {
  if (event.pointerType === "touch") event.stopPropagation();
}

export function filterInput(): void {
  const first = { capture: true };
  addEventListener("keydown", sortKey, first);
  addEventListener("pointerdown", dropFinger, first);
  addEventListener("pointerup", dropFinger, first);
  addEventListener("drop", (event) => handOver(event.dataTransfer?.files ?? []), first);
}
