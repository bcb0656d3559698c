// Passes on what a program prints, in few enough messages that the page keeps up.
import type { Stream } from "../messages.ts";
import { answer } from "../serve.ts";
import { PROMPT_WRITES } from "../types.ts";

// The worker is too busy for timers, so while there is credit each piece goes at once.
const MESSAGES_A_SECOND = 20;

export class Output {
  bytes = 0;
  private pending: [Stream, string][] = [];
  private credit = PROMPT_WRITES;
  private counted = performance.now();
  private readonly decoders = { stdout: new TextDecoder(), stderr: new TextDecoder() };

  write(stream: Stream, bytes: Uint8Array): void {
    this.bytes += bytes.length;
    const text = this.decoders[stream].decode(bytes, { stream: true });
    const last = this.pending.at(-1);
    if (last?.[0] === stream) last[1] += text;
    else this.pending.push([stream, text]);

    const now = performance.now();
    this.credit = Math.min(
      PROMPT_WRITES,
      this.credit + ((now - this.counted) * MESSAGES_A_SECOND) / 1000,
    );
    this.counted = now;
    if (this.credit >= 1) this.flush();
  }

  flush(): void {
    this.credit--;
    answer({ output: this.pending });
    this.pending = [];
  }
}
