// The worker that compiles. It lasts from one program to the next, and gets faster.
import { member, unpack } from "../archive.ts";
import type { Compiled, CompilerRequest } from "../messages.ts";
import { serve } from "../serve.ts";
import { type Half, precompile } from "./commands.ts";
import { compile, type OwnTools } from "./compile.ts";
import { install, llvm } from "./llvm.ts";

let own: Omit<OwnTools, "precompiled"> | undefined;
let precompiled: OwnTools["precompiled"] | undefined;

async function headers(half: Half): Promise<Blob> {
  const { succeeded, output, stderr } = await llvm(precompile(half), {});
  if (!succeeded) throw new Error(stderr);
  return new Blob([output]);
}

const bytesIn = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

serve<CompilerRequest, Compiled | Blob>(async (request) => {
  if (!own) {
    const tools = await unpack(request.archives);
    install(tools);
    own = {
      lowering: await WebAssembly.compile(member(tools, "lowering.wasm")),
      imports: member(tools, "imports.txt"),
    };
  }
  if ("half" in request) return headers(request.half);
  precompiled ??= {
    device: await bytesIn(request.headers.device),
    host: await bytesIn(request.headers.host),
  };
  return compile(request.program, { ...own, precompiled });
});
