// The worker that compiles one half of each program. It lasts, and gets faster.
import { member, unpack } from "../archive.ts";
import type { CompiledHalf, CompilerRequest } from "../messages.ts";
import { serve } from "../serve.ts";
import { precompile } from "./commands.ts";
import { compile, type OwnTools } from "./compile.ts";
import { install, llvm } from "./llvm.ts";

let own: Omit<OwnTools, "precompiled"> | undefined;
let precompiled: Uint8Array | undefined;

serve<CompilerRequest, CompiledHalf | Blob>(async ({ archives, half, task }) => {
  if (!own) {
    const tools = await unpack(archives);
    install(tools);
    own = {
      lowering: await WebAssembly.compile(member(tools, "lowering.wasm")),
      imports: member(tools, "imports.txt"),
    };
  }
  if (task) {
    precompiled ??= new Uint8Array(await task.headers.arrayBuffer());
    return compile(half, task.program, { ...own, precompiled });
  }
  const { succeeded, output, stderr } = await llvm(precompile(half), {});
  if (!succeeded) throw new Error(stderr);
  return new Blob([output]);
});
