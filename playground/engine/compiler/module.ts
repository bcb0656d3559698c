// What the runner needs to know of a linked program.
import { type Bytes, textOf } from "../archive.ts";
import type { LineTable } from "../messages.ts";
import type { Llvm } from "./toolchain.ts";

const IMPORT_SECTION = 2;
const CODE_SECTION = 10;

class Reader {
  at = 8;
  private readonly bytes: Bytes;

  constructor(bytes: Bytes) {
    this.bytes = bytes;
  }

  number(): number {
    let value = 0;
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
      byte = this.bytes[this.at++] ?? 0;
      value += (byte & 0x7f) * 2 ** shift;
    }
    return value;
  }

  /** Passes over a name or a section. */
  skip(): void {
    const size = this.number();
    this.at += size;
  }

  enter(section: number): this {
    while (this.number() !== section) this.skip();
    this.number();
    return this;
  }
}

/** The linker puts the memory first among the imports. */
export function initialPages(module: Bytes): number {
  const reader = new Reader(module).enter(IMPORT_SECTION);
  reader.number();
  reader.skip();
  reader.skip();
  reader.at += 2;
  return reader.number();
}

/** Code that was inlined from the toolchain's headers stays with the reader's line before it. */
export async function lineTable(module: Bytes, llvm: Llvm): Promise<LineTable> {
  const code = new Reader(module).enter(CODE_SECTION).at;
  const { stdout } = await llvm(["dwarfdump", "--debug-line", "program"], { program: module });
  const table: LineTable = [];
  let folders: string[] = [];
  let files: string[] = [];
  for (const entry of textOf(stdout).matchAll(
    /^debug_line\[|^include_directories\[ *(\d+)\] = "(.*)"|^file_names\[ *(\d+)\]:\s+name: "(.*)"\s+dir_index: (\d+)|^(0x\w+) +(\d+) +\d+ +(\d+) (.*)/gm,
  )) {
    const [, folder, folderName = "", file, fileName = "", parent, address, line, rowFile, flags] =
      entry;
    if (folder) {
      folders[Number(folder)] = `${folderName}/`;
    } else if (file) {
      files[Number(file)] = ((folders[Number(parent)] ?? "") + fileName).replace(/^(\.\/)+/, "");
    } else if (!address) {
      [folders, files] = [[], []];
    } else if (flags?.includes("end_sequence")) {
      table.push([code + Number(address), "", 0]);
    } else if (line !== "0" && !files[Number(rowFile)]?.startsWith("/")) {
      table.push([code + Number(address), files[Number(rowFile)] ?? "", Number(line)]);
    }
  }
  return table.sort((a, b) => a[0] - b[0] || Math.sign(a[2]) - Math.sign(b[2]));
}
