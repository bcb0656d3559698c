// What the page and the service worker agree on.

export const cacheName = (site: URL): string => `warpbook-pages:${site.pathname}`;

/** Without the query, so that a new edition's file takes the place of the old. */
export function keyOf(address: string): string {
  const { origin, pathname } = new URL(address);
  return origin + pathname.replace(/\/$/, "/index.html");
}

/** The compiler and the simulator are not: the engine keeps those itself. */
export function isKept(address: string, site: URL): boolean {
  const key = keyOf(address);
  return key.startsWith(site.href) && /(\.(html|js|css|svg|png)|\/book\.json)$/.test(key);
}
