// The engine under Node, with the tools of a folder.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { Driver } from "./driver.ts";

const AS_IN_A_BROWSER = `
  const { parentPort } = require("node:worker_threads");
  globalThis.postMessage = (message) => parentPort.postMessage(message);
  parentPort.on("message", (data) => globalThis.onmessage({ data }));`;

export function createEngine(folder: string): Driver {
  return new Driver({
    manifest: async () => JSON.parse(await readFile(join(folder, "manifest.json"), "utf8")),
    read: async (part) => new Blob([await readFile(join(folder, part.file))]),
    spawn(script, onAnswer) {
      const worker = new Worker(AS_IN_A_BROWSER + script, { eval: true });
      worker.on("message", onAnswer).on("error", (error) => onAnswer({ error: String(error) }));
      return {
        post: (request) => worker.postMessage(request),
        terminate: () => worker.terminate(),
      };
    },
  });
}
