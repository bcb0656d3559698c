// The compiler's WebAssembly modules, as the site serves them.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Bytes } from "../engine/archive.ts";

// The package keeps LLVM's assertions, and one of them, in GlobalDecl::Init, fails wrongly
// when a kernel is a template's argument. Its `br_if` becomes a `drop` and a `nop`.
const ASSERTION = Buffer.from(
  "0d0120014107710d02200020002802004107712001723602000f0b41a494",
  "hex",
);
const WITHOUT = [0x1a, 0x01];

export const clangFolder = (source: string) => join(source, "node_modules/@yowasp/clang/gen");

export function clangModules(source: string): Record<string, Bytes> {
  const folder = clangFolder(source);
  const names = readdirSync(folder).filter((name) => name.endsWith(".wasm"));
  const modules = Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))]));
  const core = modules["llvm.core.wasm"] ?? Buffer.of();
  const at = core.indexOf(ASSERTION);
  if (at < 0 || at !== core.lastIndexOf(ASSERTION)) {
    throw new Error("tools/clang.ts does not fit this version of @yowasp/clang");
  }
  core.set(WITHOUT, at);
  return modules;
}
