// An unseen button over each of the canvas's controls, for screen readers.

import { element } from "./elements";

/** As src/app/page/controls.rs writes it. */
interface Control {
  id: string;
  name: string;
  place: [number, number, number, number];
  pressed: boolean | null;
  disabled: boolean;
  focused: boolean;
}

const PREFIX = "control-";

function buttonFor({ id, name, place, pressed, disabled }: Control): HTMLButtonElement {
  const button = element<HTMLButtonElement>(PREFIX + id) ?? document.createElement("button");
  const [left, top, width, height] = place.map((length) => `${length}px`);
  Object.assign(button.style, { left, top, width, height });
  const ariaPressed = pressed === null ? null : String(pressed);
  // The canvas keeps the keyboard, and moves its own focus.
  return Object.assign(button, {
    id: PREFIX + id,
    ariaLabel: name,
    ariaPressed,
    disabled,
    tabIndex: -1,
  });
}

/** Buttons that stay are not moved, or a screen reader would lose its place. */
export function showControls(json: string): void {
  const [controls, list]: [Control[], HTMLElement] = [JSON.parse(json), element("controls")];
  const buttons = new Set<Element>(controls.map(buttonFor));
  for (const old of Array.from(list.children)) if (!buttons.has(old)) old.remove();
  Array.from(buttons).forEach((button, index) => {
    if (list.children[index] !== button) list.insertBefore(button, list.children[index] ?? null);
  });
  const focused = controls.find((control) => control.focused);
  element("canvas").setAttribute("aria-activedescendant", focused ? PREFIX + focused.id : "");
}

export function listenToControls(use: (id: string) => void): void {
  element("controls").addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) use(target.id.slice(PREFIX.length));
  });
}

const COARSE_POINTER = matchMedia("(pointer: coarse)");

export function hasTouchScreen(): boolean {
  return COARSE_POINTER.matches;
}
