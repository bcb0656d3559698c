// The worker that compiles one half of each program. It lasts, and gets faster.
import { filesOf } from "../archive.ts";
import type { CompiledHalf, CompilerRequest } from "../messages.ts";
import { serve } from "../serve.ts";
import { precompile } from "./commands.ts";
import { compile } from "./compile.ts";
import { type Llvm, llvmWith } from "./toolchain.ts";

let llvm: Llvm | undefined;
let precompiled: Uint8Array | undefined;

serve<CompilerRequest, CompiledHalf | Blob>(async ({ compiler, half, task }) => {
  llvm ??= llvmWith(compiler.llvm, await filesOf(compiler.usr));
  if (task) {
    precompiled ??= new Uint8Array(await task.headers.arrayBuffer());
    return compile(half, task.program, { ...compiler, llvm, precompiled });
  }
  const { succeeded, stdout, stderr } = await llvm(precompile(half), {});
  if (!succeeded) throw new Error(stderr);
  return new Blob([stdout]);
});
