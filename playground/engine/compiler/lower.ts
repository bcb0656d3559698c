// LLVM IR to PTX, by lowering.wasm.
import { ConsoleStdout, File, OpenFile, WASI } from "@bjorn3/browser_wasi_shim";
import type { Bytes } from "../archive.ts";
import { withStubs } from "../imports.ts";

export interface Lowered {
  ptx: string;
  error: string;
}

export async function lower(lowering: WebAssembly.Module, ir: Bytes): Promise<Lowered> {
  const printed: Uint8Array<ArrayBuffer>[][] = [[], []];
  const streams = printed.map((list) => new ConsoleStdout((bytes) => list.push(bytes.slice())));
  const wasi = new WASI([], [], [new OpenFile(new File(ir)), ...streams], { debug: false });
  const imports = withStubs(lowering, { wasi_snapshot_preview1: wasi.wasiImport });
  wasi.start((await WebAssembly.instantiate(lowering, imports)) as Parameters<WASI["start"]>[0]);
  const [ptx = "", error = ""] = await Promise.all(printed.map((list) => new Blob(list).text()));
  return { ptx, error };
}
