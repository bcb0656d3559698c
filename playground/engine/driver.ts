// The engine: takes a job through the compilers' workers and then through a runner's.
import { Channel } from "./channel.ts";
import { lack, parse } from "./compiler/diagnostics.ts";
import { grade } from "./grade.ts";
import { HalfCompiler } from "./half-compiler.ts";
import type { CompiledHalf, Ending, RunRequest } from "./messages.ts";
import type { Platform } from "./platform.ts";
import { fetchTools, type Tools } from "./tools.ts";
import type { Engine, Job, Listener, Outcome, Program, Recipe, Verdict } from "./types.ts";

/** A job in progress, whose waits end when it is interrupted. */
class Task {
  ending?: "stopped" | "timed out";
  private readonly interruption = Promise.withResolvers<void>();

  interrupt(ending: "stopped" | "timed out"): void {
    this.ending ??= ending;
    this.interruption.resolve();
  }

  async wait<T>(work: Promise<T>): Promise<T> {
    await Promise.race([work, this.interruption.promise]);
    if (this.ending) throw new Error(this.ending);
    return work;
  }
}

/** What a job comes to if it goes no further than the compilers. */
function compilersWord(halves: CompiledHalf[], program: Program): Outcome {
  // Both halves say the same of most things.
  let messages = [...new Set(halves.flatMap((half) => half.messages))].join("");
  const missing =
    halves.find((half) => half.missing)?.missing ?? lack(parse(messages, program.files));
  if (missing) {
    messages += `note: The playground's toolchain lacks ${missing}. Build this program with nvcc, as "./book run FILE.cu" does.\n`;
  }
  return {
    kind: missing ? "unsupported" : "does not compile",
    status: 1,
    mainReturned: false,
    messages,
    diagnostics: parse(messages, program.files),
    files: {},
    ptx: halves.flatMap((half) => half.units ?? []).join("\n"),
  };
}

export class Driver implements Engine {
  private readonly platform: Platform;
  private readonly compilers: HalfCompiler[];
  private tools?: Promise<Tools>;
  private latest?: { key: string; halves: CompiledHalf[] };
  private listener: Listener = {};
  private task?: Task;

  constructor(platform: Platform) {
    this.platform = platform;
    this.compilers = [new HalfCompiler("device", platform), new HalfCompiler("host", platform)];
  }

  async run(job: Job, listener: Listener = {}): Promise<Outcome> {
    this.stop();
    const task = new Task();
    [this.task, this.listener] = [task, listener];
    let outcome = compilersWord([], job.program);
    try {
      const tools = await task.wait(this.load());
      const halves = await this.compile(job.program, tools, task);
      outcome = compilersWord(halves, job.program);
      const [units, executable] = [halves[0]?.units, halves[1]?.executable];
      if (!units || !executable) return outcome;
      const ending = await this.execute(
        { job, units, executable, warpsim: tools.warpsim },
        tools,
        task,
      );
      return { ...outcome, ...ending, kind: "ended" };
    } catch (error) {
      if (task.ending) return { ...outcome, kind: task.ending };
      throw error;
    }
  }

  grade(recipe: Recipe, attempt: string, listener: Listener = {}): Promise<Verdict> {
    return grade(this, recipe, attempt, listener);
  }

  stop(): void {
    this.task?.interrupt("stopped");
    this.listener = {};
    for (const compiler of this.compilers) compiler.stop();
  }

  /** Ends the idle workers too. */
  close(): void {
    this.stop();
    for (const compiler of this.compilers) compiler.close();
  }

  // A download goes on after Stop, and the next job hears of its progress.
  private load(): Promise<Tools> {
    if (!this.latest) this.listener.onPhase?.("fetching");
    this.tools ??= fetchTools(this.platform, (done, total) =>
      this.listener.onProgress?.(done, total),
    ).catch((error) => {
      this.tools = undefined;
      throw error;
    });
    return this.tools;
  }

  private async compile(program: Program, tools: Tools, task: Task): Promise<CompiledHalf[]> {
    const key = JSON.stringify(program);
    if (this.latest?.key !== key) {
      const both = <T>(step: (compiler: HalfCompiler) => Promise<T>) =>
        task.wait(Promise.all(this.compilers.map(step)));
      await both((compiler) => compiler.prepare(tools, this.listener, () => !task.ending));
      this.listener.onPhase?.("compiling");
      this.latest = { key, halves: await both((compiler) => compiler.compile(tools, program)) };
    }
    return this.latest.halves;
  }

  private async execute(request: RunRequest, tools: Tools, task: Task): Promise<Ending> {
    this.listener.onPhase?.("running");
    const runner = new Channel<RunRequest>(this.platform, tools.scripts.runner);
    const { seconds } = request.job;
    const timer = seconds && setTimeout(() => task.interrupt("timed out"), seconds * 1000);
    try {
      return await task.wait(runner.ask<Ending>(request, this.listener));
    } finally {
      clearTimeout(timer);
      runner.close();
    }
  }
}
