// The worker for one half of a program. The two work at once.
import { Channel } from "./channel.ts";
import type { Half } from "./compiler/commands.ts";
import type { CompiledHalf, CompilerRequest } from "./messages.ts";
import type { Platform } from "./platform.ts";
import type { Tools } from "./tools.ts";
import type { Listener, Program } from "./types.ts";

export class HalfCompiler {
  private readonly half: Half;
  private readonly platform: Platform;
  private channel?: Channel<CompilerRequest>;
  private headers?: Blob;
  private isBusy = false;

  constructor(half: Half, platform: Platform) {
    this.half = half;
    this.platform = platform;
  }

  // Precompiled headers would double the download, so each browser makes its own.
  async prepare(tools: Tools, listener: Listener, isWanted: () => boolean): Promise<void> {
    const name = `${tools.edition}-${this.half}.pch`;
    this.headers ??= await this.platform.recall(name);
    if (this.headers || !isWanted()) return;
    listener.onPhase?.("preparing");
    this.headers = await this.ask<Blob>(tools);
    await this.platform.keep(name, this.headers).catch(() => {});
  }

  compile(tools: Tools, program: Program): Promise<CompiledHalf> {
    return this.ask(tools, this.headers && { program, headers: this.headers });
  }

  /** An idle worker is kept, since a new one is slow at first. */
  stop(): void {
    if (this.isBusy) this.close();
  }

  close(): void {
    this.channel?.close();
    [this.channel, this.isBusy] = [undefined, false];
  }

  private async ask<Result>(tools: Tools, task?: CompilerRequest["task"]): Promise<Result> {
    this.channel ??= new Channel(this.platform, tools.scripts.compiler);
    this.isBusy = true;
    const result = await this.channel.ask<Result>({
      compiler: tools.compiler,
      half: this.half,
      task,
    });
    this.isBusy = false;
    return result;
  }
}
