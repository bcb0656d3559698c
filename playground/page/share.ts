// A program as the fragment of a link, which a browser sends to no server.

import { type Settings, settingsFrom } from "./settings.ts";

export const MAX_SOURCE_BYTES = 1 << 20;
const VERSION = 1;
const MAX_FILES = 200;
const PATH = /^(?!.*(^|\/)\.\.?(\/|$))[^/\\\p{C}-][^\\\p{C}]{0,199}$/u;

export interface Shared {
  files: Record<string, string>;
  sources: string[];
  settings: Settings;
}

export async function pack(shared: Shared): Promise<string> {
  const json = new Blob([JSON.stringify({ version: VERSION, ...shared })]);
  if (json.size > MAX_SOURCE_BYTES) throw new Error("it is larger than 1 MiB");
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(fragment: string): Promise<Shared> {
  const damaged = new Error("it is damaged or cut short");
  const data = await inflate(fragment).catch(() => {
    throw damaged;
  });
  if (data === undefined) throw new Error("it holds more than 1 MiB");
  if (typeof data?.version !== "number") throw damaged;
  if (data.version !== VERSION) {
    throw new Error(`it has version ${data.version}, and this book reads ${VERSION}`);
  }
  const files = Object.entries(Object(data.files));
  const isWhole =
    files.length <= MAX_FILES &&
    files.every(([path, text]) => PATH.test(path) && typeof text === "string") &&
    Array.isArray(data.sources) &&
    data.sources.length > 0 &&
    data.sources.every((source: unknown) => files.some(([path]) => path === source));
  if (!isWhole) throw damaged;
  return { files: data.files, sources: data.sources, settings: settingsFrom(data.settings) };
}

/** The JSON in it. Gives up, with nothing, as soon as that proves too large. */
async function inflate(fragment: string) {
  const binary = atob(fragment.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
  // In small pieces, since a browser inflates each piece whole.
  let offset = 0;
  const pieces = new ReadableStream({
    pull(stream) {
      if (offset >= bytes.length) return stream.close();
      stream.enqueue(bytes.slice(offset, offset + 1024));
      offset += 1024;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts: BlobPart[] = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > MAX_SOURCE_BYTES) return reader.cancel();
    parts.push(part.value);
  }
  return JSON.parse(await new Blob(parts).text());
}
