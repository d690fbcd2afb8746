// The service worker. It keeps one whole version of the site, for when the host cannot be reached.
//
// The page itself is asked of the host first, so that every start has the newest version, and opens
// the newest links. A running page needs no more files, and is never reloaded.

export {};

declare const self: ServiceWorkerGlobalScope;
// What build.ts provides.
declare const FILES: { name: string; integrity: string }[];
declare const SCRIPT: string;
declare const VERSION: string;

/** In milliseconds. A network that is this slow is as good as none. */
const PATIENCE = 3000;

const HOME = self.registration.scope;
/** Copies of the site under other paths have the same storage. */
const OURS = `sandsweep ${HOME} `;
const CACHE = OURS + VERSION;

/** It fails if the host has only a part of this version, and the browser tries again next time. */
async function keepVersion(): Promise<void> {
  const page = await fetch(HOME, { cache: "no-cache" });
  if (!page.ok || !(await page.clone().text()).includes(SCRIPT)) {
    throw new Error("the host has another version of the page");
  }
  const cache = await caches.open(CACHE);
  await cache.addAll(
    FILES.map(({ name, integrity }) => new Request(name, { integrity, cache: "no-cache" })),
  );
  await cache.put(HOME, page);
  await self.skipWaiting();
}

async function dropOtherVersions(): Promise<void> {
  const others = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

function kept(address: string): Promise<Response | undefined> {
  return caches.match(address, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
}

async function newestPage(request: Request): Promise<Response> {
  const asked = fetch(request, { cache: "no-cache" });
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE));
  const answer = await Promise.race([asked, late]).catch(() => undefined);
  return answer && answer.status < 400 ? answer : ((await kept(HOME)) ?? asked);
}

self.addEventListener("install", (event) => event.waitUntil(keepVersion()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.replace(/[?#].*/, "");
  if (request.mode === "navigate" && [HOME, `${HOME}index.html`].includes(address)) {
    event.respondWith(newestPage(request));
  } else if (FILES.some(({ name }) => address === HOME + name)) {
    event.respondWith(kept(address).then((response) => response ?? fetch(request)));
  }
});
