// Once something has run, this page and its scripts are kept for use offline.

import { siteUrl } from "./book.ts";
import { cacheName, isKept, keyOf } from "./offline-cache.ts";

let isStarted = false;

/** The service worker keeps whatever is fetched from now on, but has missed what came before. */
export async function keepForOffline(): Promise<void> {
  if (isStarted || !navigator.serviceWorker) return;
  isStarted = true;
  try {
    await navigator.serviceWorker.register(new URL("service-worker.js", siteUrl));
    const cache = await caches.open(cacheName(siteUrl));
    const urls = [
      location.href,
      ...performance.getEntriesByType("resource").map(({ name }) => name),
    ];
    const keys = new Set(urls.filter((url) => isKept(url, siteUrl)).map(keyOf));
    await Promise.all([...keys].map(async (key) => (await cache.match(key)) ?? cache.add(key)));
  } catch {
    isStarted = false; // The run itself needs none of this.
  }
}
