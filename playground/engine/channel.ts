// A worker with one request at a time.
import type { Answer } from "./messages.ts";
import type { Platform, Thread } from "./platform.ts";
import type { Listener } from "./types.ts";

export class Channel<Request> {
  private readonly thread: Thread;
  private onAnswer: (answer: Answer<unknown>) => void = () => {};

  constructor(platform: Platform, script: string) {
    this.thread = platform.spawn(script, (answer) => this.onAnswer(answer));
  }

  ask<Result>(request: Request, listener: Listener = {}): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.onAnswer = (answer) => {
        if ("result" in answer) resolve(answer.result as Result);
        else if ("error" in answer) reject(new Error(answer.error));
        else for (const [stream, text] of answer.output) listener.onOutput?.(stream, text);
      };
      this.thread.post(request);
    });
  }

  close(): void {
    this.onAnswer = () => {};
    this.thread.terminate();
  }
}
