// The engine: takes a job through the compiler's worker and then through a runner's.
import { member, textOf, unpack } from "./archive.ts";
import { Channel } from "./channel.ts";
import type { Half } from "./compiler/commands.ts";
import { grade } from "./grade.ts";
import type { Compiled, CompilerRequest, Ending, RunRequest } from "./messages.ts";
import type { Platform } from "./platform.ts";
import type { Engine, Job, Listener, Outcome, Recipe, Verdict } from "./types.ts";

type Race = <T>(work: Promise<T>) => Promise<T>;

interface Tools {
  scripts: { compiler: string; runner: string };
  warpsim: WebAssembly.Module;
  archives: Blob[];
  edition: string;
  headers: Partial<Record<Half, Blob>>;
}

class Interrupted extends Error {
  readonly kind: "stopped" | "timed out";

  constructor(kind: "stopped" | "timed out") {
    super(kind);
    this.kind = kind;
  }
}

export class Driver implements Engine {
  private readonly platform: Platform;
  private tools?: Promise<Tools>;
  private compiler?: Channel<CompilerRequest>;
  private latest?: { key: string; compiled: Compiled };
  private listener: Listener = {};
  private interrupt = (_: Interrupted) => {};

  constructor(platform: Platform) {
    this.platform = platform;
  }

  async run(job: Job, listener: Listener = {}): Promise<Outcome> {
    this.stop();
    this.listener = listener;
    const interruption = new Promise<never>((_, reject) => {
      this.interrupt = reject;
    });
    interruption.catch(() => {});
    const unlessInterrupted: Race = (work) => Promise.race([interruption, work]);
    const outcome: Outcome = {
      kind: "ended",
      status: 1,
      mainReturned: false,
      messages: "",
      diagnostics: [],
      files: {},
      ptx: "",
    };
    try {
      const tools = await unlessInterrupted(this.load());
      const { failure, executable, ...said } = await this.compile(job, tools, unlessInterrupted);
      Object.assign(outcome, said);
      if (!executable) return { ...outcome, kind: failure ?? "does not compile" };

      listener.onPhase?.("running");
      const runner = new Channel<RunRequest>(this.platform, tools.scripts.runner);
      const timer =
        job.seconds && setTimeout(this.interrupt, job.seconds * 1000, new Interrupted("timed out"));
      try {
        return {
          ...outcome,
          ...(await unlessInterrupted(
            runner.ask<Ending>({ job, executable, warpsim: tools.warpsim }, listener),
          )),
        };
      } finally {
        clearTimeout(timer);
        runner.close();
      }
    } catch (error) {
      if (error instanceof Interrupted) return { ...outcome, kind: error.kind };
      throw error;
    }
  }

  grade(recipe: Recipe, attempt: string, listener: Listener = {}): Promise<Verdict> {
    return grade(this, recipe, attempt, listener);
  }

  stop(): void {
    this.interrupt(new Interrupted("stopped"));
  }

  /** Ends the compiler's worker too. */
  close(): void {
    this.stop();
    this.compiler?.close();
    this.compiler = undefined;
  }

  private async compile(job: Job, tools: Tools, unlessInterrupted: Race): Promise<Compiled> {
    const key = JSON.stringify(job.program);
    if (this.latest?.key === key) return this.latest.compiled;
    // It belongs to this job until it has answered.
    const compiler = this.compiler ?? new Channel(this.platform, tools.scripts.compiler);
    this.compiler = undefined;
    try {
      const headers = {
        device: await unlessInterrupted(this.headers("device", tools, compiler)),
        host: await unlessInterrupted(this.headers("host", tools, compiler)),
      };
      this.listener.onPhase?.("compiling");
      const request = { program: job.program, archives: tools.archives, headers };
      const compiled = await unlessInterrupted(compiler.ask<Compiled>(request));
      [this.compiler, this.latest] = [compiler, { key, compiled }];
      return compiled;
    } catch (error) {
      compiler.close();
      throw error;
    }
  }

  // They would double the download, so each browser makes its own.
  private async headers(
    half: Half,
    tools: Tools,
    compiler: Channel<CompilerRequest>,
  ): Promise<Blob> {
    const name = `${tools.edition}-${half}.pch`;
    let headers = tools.headers[half] ?? (await this.platform.recall(name));
    if (!headers) {
      this.listener.onPhase?.("preparing");
      headers = await compiler.ask<Blob>({ half, archives: tools.archives });
      await this.platform.keep(name, headers).catch(() => {});
    }
    tools.headers[half] = headers;
    return headers;
  }

  private load(): Promise<Tools> {
    this.tools ??= this.fetchTools().catch((error) => {
      this.tools = undefined;
      throw error;
    });
    return this.tools;
  }

  // A job that starts meanwhile hears of the progress in place of the first.
  private async fetchTools(): Promise<Tools> {
    this.listener.onPhase?.("fetching");
    const manifest = await this.platform.manifest();
    const parts = [manifest.engine, ...manifest.compiler];
    const total = parts.reduce((sum, part) => sum + part.bytes, 0);
    let done = 0;
    const advance = (count: number) => {
      done += count;
      this.listener.onProgress?.(done, total);
    };
    const archives: Blob[] = [];
    for (const part of parts) archives.push(await this.platform.read(part, advance));
    const engine = await unpack(archives.splice(0, 1));
    return {
      scripts: {
        compiler: textOf(member(engine, "compiler.js")),
        runner: textOf(member(engine, "runner.js")),
      },
      warpsim: await WebAssembly.compile(member(engine, "warpsim.wasm")),
      archives,
      edition: manifest.edition,
      headers: {},
    };
  }
}
