// Which autosave is this tab's. The history keeps that through a reload, and a lock tells other tabs.

interface Remembered {
  autosave: string;
  isPaused: boolean;
}

let current: Remembered | undefined;

/** The locks that this tab holds. After a lost GPU, the old editor and the new may both claim one. */
const held = new Map<string, { claims: number; unlock: () => void }>();

/** Gives the way to unlock it, or nothing if another tab holds it. */
function lock(autosave: string): Promise<(() => void) | undefined> {
  return new Promise((answer) => {
    const hold = (granted: Lock | null): Promise<void> | void =>
      granted ? new Promise((unlock) => answer(unlock)) : answer(undefined);
    // A browser that refuses storage refuses locks too.
    navigator.locks
      .request(`sandsweep ${autosave}`, { ifAvailable: true }, hold)
      .catch(() => answer(() => {}));
  });
}

export async function claim(autosave: string): Promise<boolean> {
  const { claims, unlock } = held.get(autosave) ?? { claims: 0, unlock: await lock(autosave) };
  if (unlock) held.set(autosave, { claims: claims + 1, unlock });
  return unlock !== undefined;
}

export function release(autosave: string): void {
  const own = held.get(autosave);
  if (own === undefined || --own.claims > 0) return;
  held.delete(autosave);
  own.unlock();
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
  if (current?.autosave === autosave && current.isPaused === isPaused && remembered()) return;
  current = { autosave, isPaused };
  history.replaceState(current, "");
}
