// Makes /usr as clang sees it in the page: the headers, the libraries, and what is compiled
// once for all programs. Usage: system.ts SOURCE_DIR BUILD_DIR
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { createTar, parseTar } from "nanotar";
import type { Bytes } from "../engine/archive.ts";
import { plain, STANDARD } from "../engine/compiler/commands.ts";
import { install, llvm } from "../engine/compiler/llvm.ts";
import { clangFolder, clangModules } from "./clang.ts";

const [source = "", build = ""] = process.argv.slice(2);
const read = (...path: string[]) => readFileSync(join(...path)) as Bytes;

// Other processors' intrinsics, other languages, and shared libraries.
const UNUSED =
  /^(share\/|include\/(sanitizer|hlsl|fuzzer|xray|orc|profile|openmp_wrappers|llvm_\w+|ppc_wrappers|zos_wrappers|c\+\+\/v1\/__cxx03)\/|include\/(\w*intrin\w*|arm_\w+|altivec|opencl[\w-]*|riscv\w*|hexagon\w*|hvx\w*|msa|__clang_hip\w*)\.h$)|\.so$|libclang_rt\.profile/;

function archive(files: Map<string, Uint8Array>): Bytes {
  // The package's reader wants each folder named before its files.
  const folders = new Set(
    [...files.keys()].flatMap((name) =>
      [...name.matchAll(/\//g)].map((slash) => name.slice(0, slash.index)),
    ),
  );
  const entries = [
    ...[...folders].map((name) => ({ name })),
    ...[...files].map(([name, data]) => ({ name, data })),
  ];
  return createTar(entries, { attrs: { mtime: 0 } }) as Bytes;
}

async function compiled(command: string[]): Promise<Bytes> {
  const result = await llvm([...command, "-o", "-"], {});
  if (!result.succeeded) throw new Error(result.stderr);
  return result.output;
}

const usr = new Map<string, Uint8Array>();
for (const { name, type, data } of parseTar(read(clangFolder(source), "llvm-resources.tar"))) {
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

install(new Map(Object.entries({ ...clangModules(source), "llvm-resources.tar": archive(usr) })));

for (const name of ["start", "accesses", "random", "throws"]) {
  const command = plain(STANDARD, false).filter((flag) => !flag.startsWith("-debug-info"));
  usr.set(
    `lib/${name}.o`,
    await compiled([...command, "-O2", "-emit-obj", `/usr/host/${name}.cpp`]),
  );
}
writeFileSync(join(build, "llvm-resources.tar"), archive(usr));
