// Where the program's host code stands, for warpsim's reports.
import type { LineTable } from "../messages.ts";

const FRAME = /(wasm:\/\/[^:]*|@.*):wasm-function\[\d+\]:(0x\w+)/g;

(Error as { stackTraceLimit?: number }).stackTraceLimit = 40;

export class Stack {
  private readonly table: LineTable;
  private readonly known = new Map<number, LineTable[number] | undefined>();

  constructor(table: LineTable) {
    this.table = table;
  }

  /**
   * Those in the program's module that have a line, innermost first. The first frame is
   * warpsim's. A browser that gives no positions leaves warpsim to search the source.
   */
  positions(): number[] {
    const frames = [...(new Error().stack ?? "").matchAll(FRAME)];
    const own = frames.filter((frame) => frame[1] !== frames[0]?.[1]);
    return own.map((frame) => Number(frame[2])).filter((position) => this.lineAt(position)[1] > 0);
  }

  lineAt(position: number): [file: string, line: number] {
    if (!this.known.has(position))
      this.known.set(
        position,
        this.table.findLast(([from]) => from <= position),
      );
    const [, file = "", line = 0] = this.known.get(position) ?? [];
    return [file, line];
  }
}
