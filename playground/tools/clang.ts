// The compiler's WebAssembly module, as the site serves it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Bytes } from "../engine/archive.ts";

// The package keeps LLVM's assertions, and one of them, in GlobalDecl::Init, fails wrongly
// when a kernel is a template's argument. Its `br_if` becomes a `drop` and a `nop`.
const ASSERTION = Buffer.from(
  "0d0120014107710d02200020002802004107712001723602000f0b41a494",
  "hex",
);
const WITHOUT = [0x1a, 0x01];

export const fromPackage = (source: string, name: string) =>
  readFileSync(join(source, "node_modules/@yowasp/clang/gen", name));

export function llvmModule(source: string): Bytes {
  const module = fromPackage(source, "llvm.core.wasm");
  const at = module.indexOf(ASSERTION);
  if (at < 0 || at !== module.lastIndexOf(ASSERTION)) {
    throw new Error("tools/clang.ts does not fit this version of @yowasp/clang");
  }
  module.set(WITHOUT, at);
  return module;
}
