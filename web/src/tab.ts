// Which autosave is this tab's. The history keeps that through a reload, and forgets it when the
// visitor follows a link.

interface Remembered {
  autosave: string;
  isPaused: boolean;
}

const claims = new Map<string, Promise<boolean>>();

/** Whether no other tab has this autosave. A duplicated tab has its original's history. */
export function claim(autosave: string): Promise<boolean> {
  const claimed =
    claims.get(autosave) ??
    new Promise<boolean>((resolve) => {
      const holdForever = (lock: Lock | null): Promise<never> | null => {
        resolve(lock !== null);
        return lock && new Promise(() => {});
      };
      navigator.locks
        .request(`sandsweep ${autosave}`, { ifAvailable: true }, holdForever)
        .catch(() => resolve(false));
    });
  claims.set(autosave, claimed);
  return claimed;
}

export function remembered(): Remembered | null {
  return history.state;
}

export function remember(autosave: string, isPaused: boolean): void {
  if (remembered()?.autosave === autosave && remembered()?.isPaused === isPaused) return;
  claim(autosave);
  history.replaceState({ autosave, isPaused } satisfies Remembered, "");
}
