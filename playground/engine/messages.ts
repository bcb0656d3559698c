// What passes between the engine and its two workers.
import type { Bytes } from "./archive.ts";
import type { Half } from "./compiler/commands.ts";
import type { Job, Program } from "./types.ts";

export const CANNOT_GO_ON = 87;

/** From each position in the program's module onwards, a file and a line. */
export type LineTable = [position: number, file: string, line: number][];

export interface Executable {
  module: Bytes;
  /** The memory that it starts with. */
  pages: number;
  lines: LineTable;
  linksDeviceCode: boolean;
}

/** With neither `units` nor `executable`, it has failed. */
export interface CompiledHalf {
  messages: string[];
  /** What the toolchain lacks, if that is the cause and no message says so. */
  missing?: string;
  /** The PTX of each source. */
  units?: string[];
  executable?: Executable;
}

export interface Compiler {
  llvm: WebAssembly.Module;
  /** A tar file of the headers and the libraries. */
  usr: Blob;
  lowering: WebAssembly.Module;
  /** The names that a program may leave for warpsim to define, a line each. */
  imports: string;
}

export interface CompilerRequest {
  compiler: Compiler;
  half: Half;
  /** With none, the answer is the precompiled headers. */
  task?: { program: Program; headers: Blob };
}

export interface RunRequest {
  job: Job;
  executable: Executable;
  units: string[];
  warpsim: WebAssembly.Module;
}

export interface Ending {
  status: number;
  mainReturned: boolean;
  files: Record<string, string>;
}

export type Stream = "stdout" | "stderr";

/** A worker answers each request with any output, and then one result or error. */
export type Answer<Result> =
  { output: [Stream, string][] } | { result: Result } | { error: string };
