// The page's toolchain for warpbook, which writes the requests:
//   cli.mjs run JOB.json     runs one job as a command would, with its output and exit status
//   cli.mjs batch JOBS.json  prints a line of JSON for each job, or each recipe with an attempt
import { readFileSync, writeFileSync } from "node:fs";
import { isatty } from "node:tty";
import { CANNOT_GO_ON } from "./messages.ts";
import { createEngine } from "./node.ts";
import type { Job, Recipe } from "./types.ts";

const engine = createEngine(import.meta.dirname);

async function run(job: Job): Promise<number> {
  // A program cannot ask for its input here, so only one that may want it waits for it.
  const reads = Object.values(job.program.files).some((text) =>
    /\b(cin|stdin|scanf|getchar)\b/.test(text),
  );
  const stdin = reads && !isatty(0) ? readFileSync(0, "utf8") : "";
  const outcome = await engine.run(
    { ...job, stdin },
    { onOutput: (stream, text) => process[stream].write(text) },
  );
  process.stderr.write(outcome.messages);
  for (const [path, text] of Object.entries(outcome.files)) writeFileSync(path, text);
  return outcome.kind === "unsupported" ? CANNOT_GO_ON : outcome.status;
}

async function batch(requests: (Job | { recipe: Recipe; attempt: string })[]): Promise<number> {
  for (const request of requests) {
    const printed = { stdout: "", stderr: "" };
    const seconds = { fetching: 0, preparing: 0, compiling: 0, running: 0 };
    let [phase, since] = ["fetching" as keyof typeof seconds, performance.now()];
    const onPhase = (next: typeof phase) => {
      seconds[phase] += (performance.now() - since) / 1000;
      [phase, since] = [next, performance.now()];
    };
    const onOutput = (stream: keyof typeof printed, text: string) => {
      printed[stream] += text;
    };
    const result =
      "recipe" in request
        ? await engine.grade(request.recipe, request.attempt, { onPhase })
        : await engine.run(request, { onPhase, onOutput });
    onPhase(phase);
    console.log(JSON.stringify({ ...result, ...printed, seconds }));
  }
  return 0;
}

const [command, path = ""] = process.argv.slice(2);
try {
  process.exitCode = await (command === "run" ? run : batch)(
    JSON.parse(readFileSync(path, "utf8")),
  );
} catch (error) {
  console.error(`playground: error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = CANNOT_GO_ON;
}
engine.close();
