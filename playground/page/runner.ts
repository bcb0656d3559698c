// Starts a job on the page's one engine, and shows how far it has come.

import { createEngine } from "../engine/client.ts";
import type { Engine, Listener, Phase } from "../engine/types.ts";
import { type Book, fetchBook, toolsUrl } from "./book.ts";
import { button, type Child, fill, make, reasonOf } from "./dom.ts";
import { keepForOffline } from "./offline.ts";

export type Tone = "busy" | "good" | "warning" | "error" | "plain";

const PHASES: Record<Phase, string> = {
  fetching: "Loading the compiler and the simulator…",
  preparing: "Preparing the C++ library, this once…",
  compiling: "Compiling…",
  running: "Running…",
};

let engine: Engine | undefined;

export class Runner {
  readonly stopButton = button("Stop", () => this.stop());
  readonly #words = make("span", { role: "status" });
  readonly #extra = make("span", "pg-row");
  readonly status = make("div", "pg-status pg-row", this.#words, this.#extra);
  #job: { isOnEngine: boolean } | undefined;

  constructor() {
    this.#setJob(undefined);
  }

  say(tone: Tone, words: string, ...extra: Child[]): void {
    this.status.dataset.tone = tone;
    this.#words.textContent = words;
    fill(this.#extra, ...extra);
  }

  stop(): void {
    if (!this.#job) return;
    if (this.#job.isOnEngine) engine?.stop();
    this.#setJob(undefined);
    this.say("warning", "Stopped.");
  }

  /** Gives nothing if the job was stopped or replaced, or the tools could not be had. */
  async start<Result>(
    work: (engine: Engine, listener: Listener, book: Book) => Promise<Result>,
    retry: () => void,
    onOutput?: Listener["onOutput"],
  ): Promise<Result | undefined> {
    this.stop();
    const job = { isOnEngine: false };
    const isCurrent = () => this.#job === job;
    const bar = make("progress", { ariaLabel: "Download" });
    const amount = make("span");
    const listener: Listener = {
      onPhase: (phase) => isCurrent() && this.say("busy", PHASES[phase]),
      onProgress: (value, max) => {
        if (isCurrent() && !bar.isConnected) this.say("busy", PHASES.fetching, bar, amount);
        Object.assign(bar, { max, value });
        amount.textContent = `${Math.round(value / 1e6)} of ${Math.round(max / 1e6)} MB`;
      },
      onOutput: (stream, text) => isCurrent() && onOutput?.(stream, text),
    };
    this.#setJob(job);
    this.say("busy", "Starting…");
    try {
      const book = await fetchBook();
      if (!isCurrent()) return undefined;
      void keepForOffline();
      engine ??= createEngine(toolsUrl);
      job.isOnEngine = true;
      const result = await work(engine, listener, book);
      return isCurrent() ? result : undefined;
    } catch (error) {
      const words = `The tools could not be loaded. ${reasonOf(error)}`;
      const again = button("Try again", () => {
        this.stopButton.focus();
        retry();
      });
      if (isCurrent()) this.say("error", words, again);
      return undefined;
    } finally {
      if (isCurrent()) this.#setJob(undefined);
    }
  }

  // A button that is really disabled would drop the focus.
  #setJob(job: { isOnEngine: boolean } | undefined): void {
    this.#job = job;
    this.stopButton.ariaDisabled = String(!job);
  }
}

export function smallPrint(...more: Child[]): HTMLElement {
  return make(
    "p",
    "pg-small-print",
    "Compiled by clang, not nvcc, and run on warpsim in your browser. Pointers and size_t have ",
    "32 bits here, and times are logical: they say nothing of a GPU’s speed. ",
    ...more,
    make("a", { href: new URL("licences.txt", toolsUrl).href }, "Licences"),
  );
}
