// Makes /usr as clang sees it in the page: the headers, the libraries, and what is compiled
// once for all programs. Usage: system.ts SOURCE_DIR BUILD_DIR
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { createTar, parseTar } from "nanotar";
import { LINKED_IN, plain, STANDARD } from "../engine/compiler/commands.ts";
import { llvmWith } from "../engine/compiler/toolchain.ts";
import { fromPackage, llvmModule } from "./clang.ts";

const [source = "", build = ""] = process.argv.slice(2);
const read = (...path: string[]) => readFileSync(join(...path));

// Other processors' intrinsics, other languages, and shared libraries.
const UNUSED =
  /^(share\/|include\/(sanitizer|hlsl|fuzzer|xray|orc|profile|openmp_wrappers|llvm_\w+|ppc_wrappers|zos_wrappers|c\+\+\/v1\/__cxx03)\/|include\/(\w*intrin\w*|arm_\w+|altivec|opencl[\w-]*|riscv\w*|hexagon\w*|hvx\w*|msa|__clang_hip\w*)\.h$)|\.so$|libclang_rt\.profile/;

const usr = new Map<string, Uint8Array>();
for (const { name, type, data } of parseTar(fromPackage(source, "llvm-resources.tar"))) {
  if (type === "file" && !UNUSED.test(name)) usr.set(name, data ?? new Uint8Array());
}
for (const [folder, place] of [
  ["include", "cuda"],
  ["host", "host"],
] as const) {
  for (const entry of readdirSync(join(source, folder), { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) usr.set(join(place, relative(join(source, folder), path)), read(path));
  }
}
// The package's C++ runtime cannot throw, and Emscripten's can.
for (const name of ["c++abi", "unwind"])
  usr.set(`lib/wasm32-wasip1/lib${name}.a`, read(build, `lib${name}.a`));

const llvm = llvmWith(new WebAssembly.Module(llvmModule(source)), Object.fromEntries(usr));
const command = plain(STANDARD, false).filter((flag) => !flag.startsWith("-debug-info"));
for (const name of LINKED_IN) {
  const result = await llvm(
    [...command, "-O2", "-emit-obj", `/usr/host/${name}.cpp`, "-o", "-"],
    {},
  );
  if (!result.succeeded) throw new Error(result.stderr);
  usr.set(`lib/${name}.o`, result.stdout);
}
const entries = [...usr].map(([name, data]) => ({ name, data }));
writeFileSync(join(build, "usr.tar"), createTar(entries, { attrs: { mtime: 0 } }));
