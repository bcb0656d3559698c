// The engine under Node, with the tools of a folder.
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { gunzipSync } from "node:zlib";
import { Driver } from "./driver.ts";

const AS_IN_A_BROWSER = `
  const { parentPort } = require("node:worker_threads");
  globalThis.postMessage = (message) => parentPort.postMessage(message);
  parentPort.on("message", (data) => globalThis.onmessage({ data }));`;

export function createEngine(folder: string): Driver {
  const made = `${folder}-cache`;
  return new Driver({
    manifest: async () => JSON.parse(await readFile(join(folder, "manifest.json"), "utf8")),
    read: async (part) => new Blob([gunzipSync(await readFile(join(folder, part.file)))]),
    recall: (name) =>
      readFile(join(made, name)).then(
        (bytes) => new Blob([bytes]),
        () => undefined,
      ),
    async keep(name, blob) {
      await mkdir(made, { recursive: true });
      const edition = name.slice(0, name.indexOf("-"));
      for (const old of await readdir(made)) {
        if (!old.startsWith(edition)) await rm(join(made, old), { force: true });
      }
      // Another process may be reading.
      const partial = join(made, `${name}.${process.pid}`);
      await writeFile(partial, await blob.bytes());
      await rename(partial, join(made, name));
    },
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
