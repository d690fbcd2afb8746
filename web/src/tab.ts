// Which autosave is this tab's. The history keeps that through a reload, and a lock tells other tabs.

interface Remembered {
  autosave: string;
  isPaused: boolean;
}

let current: Remembered | undefined;
let release = (): void => {};

function lockOf(autosave: string): string {
  return `sandsweep ${autosave}`;
}

export async function isInUse(autosave: string): Promise<boolean> {
  // A browser that refuses storage refuses locks too.
  const locks = await navigator.locks.query().catch(() => undefined);
  return locks?.held?.some(({ name }) => name === lockOf(autosave)) ?? false;
}

function claim(autosave: string): void {
  release();
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  navigator.locks.request(lockOf(autosave), { mode: "shared" }, () => held).catch(() => {});
}

/** Nothing after a link has been followed. */
export function remembered(): Remembered | null {
  return history.state;
}

/** Whether Back or Forward has led to where the tab had another world. */
export function remembersAnother(): boolean {
  return remembered()?.autosave !== current?.autosave;
}

export function remember(autosave: string, isPaused: boolean): void {
  if (current?.autosave !== autosave) claim(autosave);
  else if (current.isPaused === isPaused && remembered()) return;
  current = { autosave, isPaused };
  history.replaceState(current, "");
}
