// Runs one of LLVM's programs on files in memory.

// That must come first.
import "./own-files.ts";
import { Exit, runLLVM, type Tree } from "@yowasp/clang";
import type { Bytes, Contents } from "../archive.ts";
import { contents } from "./own-files.ts";

export type Files = Record<string, string | Uint8Array>;

export interface Result {
  succeeded: boolean;
  stderr: string;
  /** The file `SMALL_WRITES`, or else its stdout. */
  output: Bytes;
}

/** Writing a file takes a time that grows with the square of its size, but stdout has no buffer. */
export const SMALL_WRITES = ".output";

export function install(tools: Contents): void {
  for (const [name, bytes] of tools) contents.set(name, bytes);
}

function treeOf(files: Files): Tree {
  const root: Tree = Object.create(null);
  for (const [path, data] of Object.entries(files)) {
    const names = path.split("/");
    let folder = root;
    for (const name of names.slice(0, -1)) {
      folder[name] ??= Object.create(null);
      folder = folder[name] as Tree;
    }
    folder[names.at(-1) ?? ""] = data;
  }
  return root;
}

export async function llvm(command: string[], files: Files): Promise<Result> {
  const printed = { stdout: [] as Bytes[], stderr: [] as Bytes[] };
  const into = (list: Bytes[]) => (bytes: Uint8Array | null) => bytes && list.push(bytes.slice());
  const options = {
    stdout: into(printed.stdout),
    stderr: into(printed.stderr),
    decodeASCII: false,
    fetchProgress() {},
  };
  let written: Tree | undefined;
  try {
    written = await runLLVM(command, treeOf(files), options);
  } catch (error) {
    if (!(error instanceof Exit)) throw error;
  }
  const output =
    (written?.[SMALL_WRITES] as Bytes | undefined) ??
    new Uint8Array(await new Blob(printed.stdout).arrayBuffer());
  return {
    succeeded: written !== undefined,
    output,
    stderr: await new Blob(printed.stderr).text(),
  };
}
