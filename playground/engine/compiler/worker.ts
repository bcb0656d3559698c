// The worker that compiles. It lasts from one program to the next, and gets faster.
import { member, unpack } from "../archive.ts";
import type { Compiled, CompileRequest } from "../messages.ts";
import { serve } from "../serve.ts";
import { compile, type OwnTools } from "./compile.ts";
import { install } from "./llvm.ts";

let own: OwnTools | undefined;

serve<CompileRequest, Compiled>(async ({ program, archives }) => {
  if (!own) {
    const tools = await unpack(archives);
    install(tools);
    own = {
      lowering: await WebAssembly.compile(member(tools, "lowering.wasm")),
      imports: member(tools, "imports.txt"),
    };
  }
  return compile(program, own);
});
