// The data folder, in IndexedDB. Dates have a store of their own, so that a list reads no file.

let opened: Promise<IDBDatabase> | undefined;

/** Tabs tell each other what they have written. */
const writes = new BroadcastChannel("sandsweep");
const changed = new Set<string>();
writes.onmessage = ({ data }) => changed.add(data);

export function takeChange(path: string): boolean {
  return changed.delete(path);
}

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("sandsweep", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("files");
      request.result.createObjectStore("dates");
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Gives what `action` gave, once its requests have all been carried out, or none. */
async function transact<T>(
  mode: IDBTransactionMode,
  action: (files: IDBObjectStore, dates: IDBObjectStore) => T,
): Promise<T> {
  try {
    opened ??= open();
    const transaction = (await opened).transaction(["files", "dates"], mode);
    const requests = action(transaction.objectStore("files"), transaction.objectStore("dates"));
    transaction.commit();
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(requests);
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (error) {
    // The browser closes the database when the user clears the site's data.
    opened = undefined;
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const cause = isFull ? "the browser's storage is full" : "the browser refuses storage";
    throw new Error(`${cause}. Use Save to download your work.`);
  }
}

export async function load(path: string): Promise<Uint8Array> {
  const { result } = await transact("readonly", (files) => files.get(path));
  if (result === undefined) throw new Error("it is no longer in the browser's storage");
  return result;
}

export async function keep(path: string, bytes: Uint8Array): Promise<void> {
  await transact("readwrite", (files, dates) => {
    files.put(bytes, path);
    dates.put(Date.now(), path);
  });
  writes.postMessage(path);
}

export async function list(folder: string): Promise<[string, number][]> {
  const inside = IDBKeyRange.bound(`${folder}/`, `${folder}/\uffff`);
  const [paths, times] = await transact("readonly", (_, dates) => [
    dates.getAllKeys(inside),
    dates.getAll(inside),
  ]);
  return paths.result.map((path, index) => [String(path), times.result[index]]);
}

export async function remove(path: string): Promise<void> {
  await transact("readwrite", (files, dates) => {
    files.delete(path);
    dates.delete(path);
  });
}
