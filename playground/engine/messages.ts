// What passes between the engine and its two workers.
import type { Bytes } from "./archive.ts";
import type { Half } from "./compiler/commands.ts";
import type { Diagnostic, Job, Program } from "./types.ts";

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

export interface Compiled {
  failure?: "does not compile" | "unsupported";
  messages: string;
  diagnostics: Diagnostic[];
  ptx: string;
  executable?: Executable;
}

/** To precompile the headers of one half, or to compile a program with both. */
export type CompilerRequest = { archives: Blob[] } & (
  | { half: Half }
  | { program: Program; headers: Record<Half, Blob> }
);

export interface RunRequest {
  job: Job;
  executable: Executable;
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
