// One run: warpsim and the program, as two modules with one memory and one table.
import { bytesOf, textOf } from "../archive.ts";
import { withStubs } from "../imports.ts";
import { CANNOT_GO_ON, type Ending, type RunRequest, type Stream } from "../messages.ts";
import { answer } from "../serve.ts";
import { folderOf, systemFor } from "../system.ts";
import { MAX_OUTPUT_BYTES } from "../types.ts";
import { Output } from "./output.ts";
import { Stack } from "./stack.ts";

const SIGNAL = { illegal: 4, arithmetic: 8, memory: 11 };
const TABLE_SIZE = 1 << 17;
// After so much sleep, the devices get on with their work.
const PATIENCE_MS = 400;

interface Warpsim {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  _initialize(): void;
  malloc(size: number): number;
  warpsim_start(request: number): void;
  warpsim_idle(): void;
  warpsim_exit(status: number): never;
  warpsim_crash(signal: number, why: number): never;
}

class Ended extends Error {}

export class Run {
  private readonly request: RunRequest;
  private readonly output = new Output();
  private readonly files: Record<string, string> = {};
  private warpsim!: Warpsim;
  private returned?: number;
  private mainReturned = false;
  private hasEnded = false;

  constructor(request: RunRequest) {
    this.request = request;
  }

  async perform(): Promise<void> {
    try {
      const start = await this.load();
      try {
        start();
      } catch (error) {
        if (!this.hasEnded) this.crash(error);
      }
    } catch (error) {
      if (!this.hasEnded) this.giveUp(`the page could not go on: ${error}`, false);
    }
  }

  private async load(): Promise<() => void> {
    const { job, executable, warpsim: module } = this.request;
    const root = folderOf({ "tmp/.keep": "", ...job.program.files });
    const system = systemFor(
      { command: job.command, stdin: job.stdin, root },
      () => this.warpsim.memory,
      (stream, bytes) => this.write(stream, bytes),
    ).wasiImport;
    const own = {
      wasi_snapshot_preview1: { ...system, proc_exit: (status: number) => this.end(status) },
      page: this.services(),
    };
    const { exports } = await WebAssembly.instantiate(module, withStubs(module, own));
    const warpsim = exports as unknown as Warpsim;
    this.warpsim = warpsim;
    // Before either heap begins.
    warpsim.memory.grow(executable.pages - warpsim.memory.buffer.byteLength / 65536);
    warpsim.__indirect_function_table.grow(TABLE_SIZE);
    warpsim._initialize();
    const settings = {
      flags: job.simulator,
      files: job.program.files,
      ptx: this.request.units,
      links: executable.linksDeviceCode,
    };
    warpsim.warpsim_start(
      this.place(
        JSON.stringify(settings, (_, value) =>
          typeof value === "string" ? value.toWellFormed() : value,
        ),
      ),
    );

    let slept = 0;
    const sleep = (...words: number[]) => {
      const before = performance.now();
      const result = system.poll_oneoff?.(...words);
      slept += performance.now() - before;
      if (slept >= PATIENCE_MS) {
        slept = 0;
        warpsim.warpsim_idle();
      }
      return result;
    };
    const page_main_returned = (status: number) => {
      this.returned = status & 0xff;
    };
    const proc_exit = (status: number) => {
      this.mainReturned = this.returned === (status & 0xff);
      warpsim.warpsim_exit(status);
    };
    const { instance } = await WebAssembly.instantiate(executable.module, {
      env: { ...exports, page_main_returned } as WebAssembly.ModuleImports,
      wasi_snapshot_preview1: { ...system, poll_oneoff: sleep, proc_exit },
    });
    return () => {
      (instance.exports._start as () => void)();
      proc_exit(0);
    };
  }

  /** Those of warpsim/web/imports.h. */
  private services(): WebAssembly.ModuleImports {
    const stack = new Stack(this.request.executable.lines);
    const bytes = (at: number, size: number) =>
      new Uint8Array(this.warpsim.memory.buffer, at, size);
    return {
      print: (stream: number, at: number, size: number) =>
        this.write(stream === 1 ? "stdout" : "stderr", bytes(at, size)),
      write_file: (path: number, pathSize: number, at: number, size: number) => {
        this.files[textOf(bytes(path, pathSize))] = textOf(bytes(at, size));
      },
      end: (status: number) => this.end(status),
      stack: (at: number, most: number) => {
        const positions = stack.positions().slice(0, most);
        new Uint32Array(this.warpsim.memory.buffer, at, most).set(positions);
        return positions.length;
      },
      line: (position: number, at: number, room: number) => {
        const [file, line] = stack.lineAt(position);
        new TextEncoder().encodeInto(file, bytes(at, room - 1));
        return line;
      },
    };
  }

  private place(text: string): number {
    const bytes = bytesOf(`${text}\0`);
    const at = this.warpsim.malloc(bytes.length);
    new Uint8Array(this.warpsim.memory.buffer).set(bytes, at);
    return at;
  }

  private write(stream: Stream, bytes: Uint8Array): void {
    if (this.hasEnded) throw new Ended();
    this.output.write(stream, bytes);
    if (this.output.bytes > MAX_OUTPUT_BYTES) {
      this.giveUp(
        `the program was stopped, since it printed more than ${MAX_OUTPUT_BYTES >> 20} MiB.`,
        true,
      );
    }
  }

  /** With the signal that would have ended it on Linux. */
  private crash(error: unknown): never {
    const cause = error instanceof Error ? error.message : "an exception that nothing caught";
    const [signal, why] = /by zero|overflow$|unrepresentable/.test(cause)
      ? [SIGNAL.arithmetic, "host code divided by zero"]
      : /call stack|recursion/.test(cause)
        ? [SIGNAL.memory, "host code made more nested calls than a browser allows"]
        : [
            /unreachable/.test(cause) ? SIGNAL.illegal : SIGNAL.memory,
            `host code crashed: ${cause}`,
          ];
    this.warpsim.warpsim_crash(signal, this.place(`${why}.`));
  }

  private giveUp(why: string, unwinds: boolean): void {
    this.output.write("stderr", bytesOf(`warpsim: ${why}\n`));
    this.report(CANNOT_GO_ON);
    if (unwinds) throw new Ended();
  }

  private end(status: number): never {
    this.report(status);
    throw new Ended();
  }

  // At once, since the program's destructors run as an exception passes, and may never end.
  private report(status: number): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.output.flush();
    answer<Ending>({ result: { status, mainReturned: this.mainReturned, files: this.files } });
  }
}
