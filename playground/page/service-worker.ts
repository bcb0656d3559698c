// The network first, so that a new edition shows at once; without it, the last copy that was seen.

import { cacheName, isKept, keyOf } from "./offline-cache.ts";

// TypeScript's own types for workers cannot be used beside those for pages.
interface WorkerEvent extends Event {
  request: Request;
  respondWith(reply: Promise<Response>): void;
  waitUntil(work: Promise<unknown>): void;
}
declare const clients: { claim(): Promise<void> };
declare function skipWaiting(): Promise<void>;

const site = new URL("./", location.href);

async function answer(event: WorkerEvent): Promise<Response> {
  const key = keyOf(event.request.url);
  try {
    const reply = await fetch(event.request);
    if (reply.status === 200 && !reply.redirected) {
      const copy = reply.clone();
      const kept = caches.open(cacheName(site)).then((cache) => cache.put(key, copy));
      event.waitUntil(kept.catch(() => {}));
    }
    return reply;
  } catch {
    return (await caches.match(key, { cacheName: cacheName(site) })) ?? Response.error();
  }
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => (event as WorkerEvent).waitUntil(clients.claim()));
addEventListener("fetch", (untyped) => {
  const event = untyped as WorkerEvent;
  if (event.request.method === "GET" && isKept(event.request.url, site)) {
    event.respondWith(answer(event));
  }
});
