/** One of index.html's. */
export function element<Kind extends HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** Always as text. Setting the same again would have a screen reader repeat it. */
export function setText(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

const COVERS = ["loading", "unsupported", "failed"] as const;

/** Puts one of the covers over the canvas, or none. */
export function cover(shown?: (typeof COVERS)[number]): void {
  element("cover").hidden = shown === undefined;
  for (const id of COVERS) element(id).hidden = id !== shown;
}
