// Makes the folder that a site serves. Usage: pack.ts SOURCE_DIR BUILD_DIR EMSCRIPTEN_DIR
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, buildSync } from "esbuild";
import { createTar } from "nanotar";
import type { Manifest, Part } from "../engine/archive.ts";
import { precompile } from "../engine/compiler/commands.ts";
import { llvmModule } from "./clang.ts";
import { licences } from "./licences.ts";

const [source = "", build = "", emscripten = ""] = process.argv.slice(2);
const tools = join(build, "tools");
const written = new Set<string>();
const inputs = new Set<string>();

function write(name: string, data: string | Uint8Array): void {
  written.add(name);
  const path = join(tools, name);
  // A site is published again only if a file's time has changed.
  if (!existsSync(path) || !readFileSync(path).equals(Buffer.from(data))) writeFileSync(path, data);
}

function bundle(name: string, entry: string, options: BuildOptions): Record<string, Uint8Array> {
  const { outputFiles = [], metafile } = buildSync({
    entryPoints: { [name]: join(source, entry) },
    absWorkingDir: source,
    outdir: tools,
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    ...options,
  });
  for (const input of Object.keys(metafile?.inputs ?? {})) inputs.add(input);
  return Object.fromEntries(outputFiles.map((file) => [basename(file.path), file.contents]));
}

const digest = (data: Uint8Array | string) =>
  createHash("sha256").update(data).digest("hex").slice(0, 16);

const tarOf = (files: Record<string, Uint8Array>) =>
  createTar(
    Object.entries(files).map(([name, data]) => ({ name, data })),
    { attrs: { mtime: 0 } },
  );

/** Its name changes with its content, so a browser may keep it for good. */
function part(name: string, content: Uint8Array): Part {
  const kept = join(build, `${name}-${digest(content)}.gz`);
  if (!existsSync(kept)) {
    for (const old of readdirSync(build).filter(
      (file) => file.startsWith(`${name}-`) && file.endsWith(".gz"),
    ))
      rmSync(join(build, old));
    writeFileSync(kept, gzipSync(content, { level: 7 }));
  }
  const archive = readFileSync(kept);
  // Some servers would unpack a .gz on the way.
  const file = `${name}-${digest(archive)}.bin`;
  write(file, archive);
  return { file, bytes: archive.length };
}

const filesIn = (folder: string, names: string[]) =>
  Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))]));

mkdirSync(tools, { recursive: true });
const offered = WebAssembly.Module.exports(
  new WebAssembly.Module(readFileSync(join(build, "warpsim.wasm"))),
).map(({ name }) => name);
const imports = [
  ...offered.filter((name) => /^(warpsim_|(__)?cuda)/.test(name)),
  "page_main_returned",
];
const engine = {
  ...bundle("compiler", "engine/compiler/worker.ts", { format: "iife" }),
  ...bundle("runner", "engine/runner/worker.ts", { format: "iife" }),
  ...filesIn(build, ["warpsim.wasm", "lowering.wasm"]),
  "imports.txt": Buffer.from(imports.join("\n")),
};
const parts = {
  engine: part("engine", tarOf(engine)),
  usr: part("usr", readFileSync(join(build, "usr.tar"))),
  llvm: part("llvm", llvmModule(source)),
};
const commands = JSON.stringify([precompile("device"), precompile("host"), parts.usr, parts.llvm]);
const manifest: Manifest = { version: 1, edition: digest(commands), parts };
const scripts = {
  ...bundle("cli", "engine/cli.ts", {
    format: "esm",
    platform: "node",
    outExtension: { ".js": ".mjs" },
  }),
  ...bundle("page", "page/main.ts", { format: "esm" }),
  ...bundle("service-worker", "page/service-worker.ts", { format: "iife" }),
};
for (const [name, data] of Object.entries(scripts)) write(name, data);
write("licences.txt", licences(source, emscripten, inputs));
write("manifest.json", JSON.stringify(manifest));
for (const name of readdirSync(tools)) {
  if (!written.has(name)) rmSync(join(tools, name));
}
