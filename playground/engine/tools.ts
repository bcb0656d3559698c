import { filesOf, member, textOf } from "./archive.ts";
import type { Compiler } from "./messages.ts";
import type { Platform } from "./platform.ts";

export interface Tools {
  edition: string;
  scripts: { compiler: string; runner: string };
  warpsim: WebAssembly.Module;
  compiler: Compiler;
}

export async function fetchTools(
  platform: Platform,
  onProgress: (done: number, total: number) => void,
): Promise<Tools> {
  const { edition, parts } = await platform.manifest();
  const total = Object.values(parts).reduce((sum, part) => sum + part.bytes, 0);
  let done = 0;
  const advance = (count: number) => {
    done += count;
    onProgress(done, total);
  };
  const engine = await filesOf(await platform.read(parts.engine, advance));
  const usr = await platform.read(parts.usr, advance);
  const headers = { "content-type": "application/wasm" };
  const [llvm, lowering, warpsim] = await Promise.all([
    WebAssembly.compileStreaming(
      new Response(await platform.read(parts.llvm, advance), { headers }),
    ),
    WebAssembly.compile(member(engine, "lowering.wasm")),
    WebAssembly.compile(member(engine, "warpsim.wasm")),
  ]);
  const text = (name: string) => textOf(member(engine, name));
  return {
    edition,
    scripts: { compiler: text("compiler.js"), runner: text("runner.js") },
    warpsim,
    compiler: { llvm, usr, lowering, imports: text("imports.txt") },
  };
}
