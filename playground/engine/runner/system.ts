// The operating system that a program sees: WASI, with its own files in memory.
import {
  ConsoleStdout,
  Directory,
  File,
  type Inode,
  OpenFile,
  PreopenDirectory,
  WASI,
} from "@bjorn3/browser_wasi_shim";
import { bytesOf } from "../archive.ts";
import type { Stream } from "../messages.ts";
import type { Job } from "../types.ts";

function folderOf(files: Record<string, string>): Map<string, Inode> {
  const root = new Map<string, Inode>();
  for (const [path, text] of Object.entries(files)) {
    const names = path.split("/");
    let folder = root;
    for (const name of names.slice(0, -1)) {
      if (!folder.has(name)) folder.set(name, new Directory(new Map()));
      folder = (folder.get(name) as Directory).contents;
    }
    folder.set(names.at(-1) ?? "", new File(bytesOf(text)));
  }
  return root;
}

export function systemFor(
  job: Job,
  memory: () => WebAssembly.Memory,
  write: (stream: Stream, bytes: Uint8Array) => void,
): WASI {
  const streams = (["stdout", "stderr"] as const).map(
    (stream) => new ConsoleStdout((bytes) => write(stream, bytes)),
  );
  const stdin = new OpenFile(new File(bytesOf(job.stdin ?? "")));
  const wasi = new WASI(
    job.command,
    [],
    [stdin, ...streams, new PreopenDirectory("/", folderOf(job.program.files))],
    { debug: false },
  );
  wasi.inst = {
    exports: {
      get memory() {
        return memory();
      },
    },
  };
  // The library counts characters here, and then writes bytes.
  wasi.wasiImport.args_sizes_get = (count: number, size: number) => {
    const view = new DataView(memory().buffer);
    view.setUint32(count, job.command.length, true);
    view.setUint32(size, bytesOf(job.command.join(" ")).length + 1, true);
    return 0;
  };
  return wasi;
}
