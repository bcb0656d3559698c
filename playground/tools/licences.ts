// The licences of all that the tools carry.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const OF_EMSCRIPTEN = {
  "LLVM, clang, lld, libc++, libc++abi, libunwind and compiler-rt": "system/lib/libcxx/LICENSE.TXT",
  Emscripten: "LICENSE",
  musl: "system/lib/libc/musl/COPYRIGHT",
};

/** `bundled` are the paths of the files that went into the scripts. */
export function licences(source: string, emscripten: string, bundled: Set<string>): string {
  const read = (...path: string[]) => readFileSync(join(...path), "utf8").trim();
  const texts = new Map([["warpsim and the playground", read(source, "../LICENSE")]]);
  for (const [name, path] of Object.entries(OF_EMSCRIPTEN)) texts.set(name, read(emscripten, path));
  // Those whose packages do not hold their text.
  for (const file of readdirSync(join(source, "licences")).sort()) {
    texts.set(file.replace(/\.txt$/, "").replace("+", "/"), read(source, "licences", file));
  }
  const packages = [...bundled].flatMap(
    (path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? [],
  );
  for (const name of packages.sort().filter((name) => !texts.has(name))) {
    const folder = join(source, "node_modules", name);
    const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    if (files.length === 0) throw new Error(`${name} has no licence file; add one to licences/`);
    texts.set(name, files.map((file) => read(folder, file)).join("\n\n"));
  }
  return [...texts].map(([name, text]) => `${"=".repeat(78)}\n${name}\n\n${text}\n\n`).join("");
}
