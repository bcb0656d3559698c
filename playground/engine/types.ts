// What the page and the command line exchange with the engine.

export interface Program {
  /** Text by relative path. */
  files: Record<string, string>;
  /** The files to compile; the rest are headers or data. */
  sources: string[];
  /** As nvcc takes them: -D, -U, -I, -std, -arch, -O, -G. */
  flags: string[];
}

export interface Job {
  program: Program;
  /** The program's name, then its arguments. */
  command: string[];
  /** As the warpsim command takes them. A file that one names comes back in `Outcome.files`. */
  simulator: string[];
  stdin?: string;
  /** The run is stopped after so long, not counting the compiler's time. */
  seconds?: number;
}

export interface Diagnostic {
  /** A key of `Program.files`; empty if the message has no place. */
  file: string;
  line: number;
  column: number;
  severity: "error" | "warning" | "note";
  message: string;
}

export interface Outcome {
  /**
   * `unsupported`: the program needs what this toolchain lacks, and `messages` names it.
   * `stopped`: by `Engine.stop`. `timed out`: by `Job.seconds`.
   */
  kind: "ended" | "does not compile" | "unsupported" | "stopped" | "timed out";
  /** As the warpsim command's: the program's own, 86 for a fault, 87 if it could not go on. */
  status: number;
  /** Whether the program ended with what `main` returned, rather than by a call of `exit`. */
  mainReturned: boolean;
  /** All that the compiler said, and the same taken apart. */
  messages: string;
  diagnostics: Diagnostic[];
  /** The reports that warpsim's flags asked for. */
  files: Record<string, string>;
  /** Of each source, joined. */
  ptx: string;
}

/** `preparing` comes once in a browser, and precompiles the standard headers. */
export type Phase = "fetching" | "preparing" | "compiling" | "running";

export interface Listener {
  onPhase?(phase: Phase): void;
  /** Bytes of the tools. */
  onProgress?(done: number, total: number): void;
  /** In batches. A run that prints more than `MAX_OUTPUT_BYTES` is ended, and says so. */
  onOutput?(stream: "stdout" | "stderr", text: string): void;
}

export const MAX_OUTPUT_BYTES = 16 << 20;
/** After so many writes, the latest may be held back until the next, or the end. */
export const PROMPT_WRITES = 20_000;

/** How to grade an exercise, as warpbook writes it. Only `grade` looks inside. */
export interface Recipe extends Program {
  name: string;
  /** The path that the attempt takes among the files. */
  attempt: string;
  simulator: string[];
  seconds: number;
}

export interface Verdict {
  /** Those of `./book check`, or `unsupported` or `stopped` if there is no verdict. */
  outcome:
    | "passed"
    | "does not compile"
    | "faulty"
    | "wrong"
    | "too slow"
    | "unsupported"
    | "stopped";
  details: string;
  /** `run.files["check.json"]` has the faults' places. */
  run: Outcome;
}

/** One job at a time: a new one stops the last. A promise rejects only if the tools cannot be had. */
export interface Engine {
  run(job: Job, listener?: Listener): Promise<Outcome>;
  grade(recipe: Recipe, attempt: string, listener?: Listener): Promise<Verdict>;
  stop(): void;
}
