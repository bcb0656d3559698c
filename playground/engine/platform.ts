// What differs between a browser and Node.
import type { Manifest, Part } from "./archive.ts";
import type { Answer } from "./messages.ts";

export interface Thread {
  post(request: unknown): void;
  terminate(): void;
}

export interface Platform {
  manifest(): Promise<Manifest>;
  /** Gives it unzipped. */
  read(part: Part, onBytes: (count: number) => void): Promise<Blob>;
  /** What was made from the tools, and can be made again. Its name starts with their edition. */
  recall(name: string): Promise<Blob | undefined>;
  keep(name: string, made: Blob): Promise<void>;
  spawn(script: string, onAnswer: (answer: Answer<unknown>) => void): Thread;
}
