// The engine in a browser. The tools are fetched once, and kept in its cache.
import { type Manifest, type Part, unzipped } from "./archive.ts";
import { Driver } from "./driver.ts";
import type { Engine } from "./types.ts";

class Store {
  private readonly folder: URL;
  // Missing where storage is forbidden, or the site is not served securely.
  private readonly cache: Promise<Cache | undefined>;

  constructor(folder: URL) {
    this.folder = new URL(folder.href.replace(/\/?$/, "/"));
    const name = `warpbook-tools:${this.folder.pathname}`;
    this.cache = (async () => caches.open(name))().catch(() => undefined);
  }

  async manifest(): Promise<Manifest> {
    const url = new URL("manifest.json", this.folder);
    const cache = await this.cache;
    let response: Response;
    try {
      response = await this.fetch(url, "no-cache");
    } catch (error) {
      const kept = await cache?.match(url);
      if (!kept) throw error;
      return kept.json();
    }
    const manifest: Manifest = await response.clone().json();
    const names = new Set(
      Object.values(manifest.parts).map((part) => new URL(part.file, this.folder).href),
    );
    for (const old of (await cache?.keys()) ?? []) {
      if (!names.has(old.url) && !old.url.includes(manifest.edition)) await cache?.delete(old);
    }
    await cache?.put(url, response).catch(() => {});
    return manifest;
  }

  async read(part: Part, onBytes: (count: number) => void): Promise<Blob> {
    const url = new URL(part.file, this.folder);
    const cache = await this.cache;
    const kept = await this.recall(part.file);
    if (kept) {
      onBytes(part.bytes);
      return kept;
    }
    const chunks: BlobPart[] = [];
    // With a cache of our own, the browser's would only hold a second copy.
    const reader = (await this.fetch(url, cache ? "no-store" : "default")).body?.getReader();
    for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
      chunks.push(next.value);
      onBytes(next.value.length);
    }
    const archive = new Blob(chunks);
    if (!(await isWhole(archive, part))) throw new Error(`${part.file} arrived damaged`);
    // Kept so, because every page that runs something must load it.
    const content = await unzipped(archive);
    await this.keep(part.file, content).catch(() => {});
    return content;
  }

  async recall(name: string): Promise<Blob | undefined> {
    return (await (await this.cache)?.match(new URL(name, this.folder)))?.blob();
  }

  async keep(name: string, made: Blob): Promise<void> {
    await (await this.cache)?.put(new URL(name, this.folder), new Response(made));
  }

  private async fetch(url: URL, cache: RequestCache): Promise<Response> {
    const response = await fetch(url, { cache });
    if (!response.ok) throw new Error(`the site answered ${response.status} for ${url.pathname}`);
    return response;
  }
}

/** A part's name ends with the start of its digest. Only a secure site can compute one. */
async function isWhole(archive: Blob, part: Part): Promise<boolean> {
  if (archive.size !== part.bytes || !crypto.subtle) return archive.size === part.bytes;
  const digest = new DataView(await crypto.subtle.digest("SHA-256", await archive.arrayBuffer()));
  return part.file.includes(digest.getBigUint64(0).toString(16).padStart(16, "0"));
}

export function createEngine(toolsUrl: URL): Engine {
  const store = new Store(toolsUrl);
  const scriptUrls = new Map<string, string>();
  return new Driver({
    manifest: () => store.manifest(),
    read: (part, onBytes) => store.read(part, onBytes),
    recall: (name) => store.recall(name),
    keep: (name, made) => store.keep(name, made),
    spawn(script, onAnswer) {
      const url =
        scriptUrls.get(script) ??
        URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
      scriptUrls.set(script, url);
      const worker = new Worker(url);
      worker.onmessage = ({ data }) => onAnswer(data);
      worker.onerror = ({ message }) => onAnswer({ error: message ?? "a worker could not start" });
      return {
        post: (request) => worker.postMessage(request),
        terminate: () => worker.terminate(),
      };
    },
  });
}
