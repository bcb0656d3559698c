// The operating system that the compiler and a program see: WASI, with files in memory.
import {
  ConsoleStdout,
  Directory,
  File,
  type Inode,
  OpenFile,
  PreopenDirectory,
  WASI,
} from "@bjorn3/browser_wasi_shim";
import { bytesOf } from "./archive.ts";
import type { Stream } from "./messages.ts";

export type Files = Record<string, string | Uint8Array>;
export type Folder = Map<string, Inode>;

const fileOf = (data: string | Uint8Array) =>
  Object.assign(new File([]), { data: typeof data === "string" ? bytesOf(data) : data });

export function folderOf(files: Files): Folder {
  const root: Folder = new Map();
  for (const [path, data] of Object.entries(files)) {
    const names = path.split("/");
    let folder = root;
    for (const name of names.slice(0, -1)) {
      if (!folder.has(name)) folder.set(name, new Directory(new Map()));
      folder = (folder.get(name) as Directory).contents;
    }
    folder.set(names.at(-1) ?? "", fileOf(data));
  }
  return root;
}

export interface Process {
  command: string[];
  stdin?: string | Uint8Array;
  root: Folder;
}

export function systemFor(
  { command, stdin = "", root }: Process,
  memory: () => WebAssembly.Memory,
  write: (stream: Stream, bytes: Uint8Array) => void,
): WASI {
  const streams = (["stdout", "stderr"] as const).map(
    (stream) => new ConsoleStdout((bytes) => write(stream, bytes)),
  );
  const open = [new OpenFile(fileOf(stdin)), ...streams, new PreopenDirectory("/", root)];
  const wasi = new WASI(command, [], open, { debug: false });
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
    view.setUint32(count, command.length, true);
    view.setUint32(size, bytesOf(command.join(" ")).length + 1, true);
    return 0;
  };
  return wasi;
}
