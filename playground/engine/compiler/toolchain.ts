// Runs one of LLVM's programs, or the lowering, on files in memory.
import { Directory, type WASI } from "@bjorn3/browser_wasi_shim";
import { type Bytes, textOf } from "../archive.ts";
import { withStubs } from "../imports.ts";
import { type Files, folderOf, type Process, systemFor } from "../system.ts";

export interface Result {
  succeeded: boolean;
  stdout: Bytes;
  stderr: string;
}

/** clang writes text a word at a time. */
class Printed {
  private room = new Uint8Array(1 << 16);
  private size = 0;

  add(bytes: Uint8Array): void {
    if (this.size + bytes.length > this.room.length) {
      const full = this.room;
      this.room = new Uint8Array(2 * (this.size + bytes.length));
      this.room.set(full);
    }
    this.room.set(bytes, this.size);
    this.size += bytes.length;
  }

  bytes(): Bytes {
    return this.room.slice(0, this.size);
  }
}

export async function execute(module: WebAssembly.Module, process: Process): Promise<Result> {
  const printed = { stdout: new Printed(), stderr: new Printed() };
  const wasi = systemFor(
    process,
    () => instance.exports.memory as WebAssembly.Memory,
    (stream, bytes) => printed[stream].add(bytes),
  );
  const imports = withStubs(module, { wasi_snapshot_preview1: wasi.wasiImport });
  const instance = await WebAssembly.instantiate(module, imports);
  const status = wasi.start(instance as Parameters<WASI["start"]>[0]);
  return {
    succeeded: status === 0,
    stdout: printed.stdout.bytes(),
    stderr: textOf(printed.stderr.bytes()),
  };
}

export type Llvm = (command: string[], files: Files) => Promise<Result>;

/** `usr` holds the headers and the libraries. */
export function llvmWith(module: WebAssembly.Module, usr: Files): Llvm {
  const system = new Directory(folderOf(usr));
  return (command, files) =>
    execute(module, { command: ["llvm", ...command], root: folderOf(files).set("usr", system) });
}
