import { member, textOf, unpack } from "./archive.ts";
import type { Platform } from "./platform.ts";

export interface Tools {
  edition: string;
  scripts: { compiler: string; runner: string };
  warpsim: WebAssembly.Module;
  /** The compiler's, which its workers unpack. */
  archives: Blob[];
}

export async function fetchTools(
  platform: Platform,
  onProgress: (done: number, total: number) => void,
): Promise<Tools> {
  const manifest = await platform.manifest();
  const parts = [manifest.engine, ...manifest.compiler];
  const total = parts.reduce((sum, part) => sum + part.bytes, 0);
  let done = 0;
  const advance = (count: number) => {
    done += count;
    onProgress(done, total);
  };
  const archives: Blob[] = [];
  for (const part of parts) archives.push(await platform.read(part, advance));
  const engine = await unpack(archives.splice(0, 1));
  return {
    edition: manifest.edition,
    scripts: {
      compiler: textOf(member(engine, "compiler.js")),
      runner: textOf(member(engine, "runner.js")),
    },
    warpsim: await WebAssembly.compile(member(engine, "warpsim.wasm")),
    archives,
  };
}
