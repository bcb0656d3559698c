// The twin of warpbook/exercises/grade.py: the judging itself is the recipe's and warpsim's.
import {
  type Engine,
  type Listener,
  MAX_OUTPUT_BYTES,
  type Recipe,
  type Verdict,
} from "./types.ts";

const FAULT = 86;
const OVER_A_LIMIT = 88;
const MOST_SHOWN = MAX_OUTPUT_BYTES >> 8;
const RIGHT = "Right on every input, and warpsim found no race or bad access.";
const CUT_SHORT =
  "The program ended before the grader had passed it. An attempt must not call exit.";

export async function grade(
  engine: Engine,
  recipe: Recipe,
  attempt: string,
  listener: Listener,
): Promise<Verdict> {
  const { name, sources, flags, simulator, seconds } = recipe;
  const program = { files: { ...recipe.files, [recipe.attempt]: attempt }, sources, flags };
  let output = "";
  const onOutput = (_: string, text: string) => {
    output = (output + text).slice(-MOST_SHOWN);
  };
  const run = await engine.run(
    { program, command: [name], simulator, seconds },
    { ...listener, onOutput },
  );
  const verdict = (outcome: Verdict["outcome"], ...parts: string[]) => ({
    outcome,
    details: parts
      .map((part) => part.trimEnd())
      .filter(Boolean)
      .join("\n"),
    run,
  });

  if (run.kind === "timed out") {
    const why = `The program was stopped, since it had not ended after ${seconds} s.`;
    return verdict("wrong", output, `${why} Look for a loop that never ends.`);
  }
  if (run.kind !== "ended") return verdict(run.kind, run.messages);
  if (run.status === FAULT) return verdict("faulty", output);
  if (run.status !== 0 && run.status !== OVER_A_LIMIT) {
    return verdict("wrong", output || `The program ended with the status ${run.status}.`);
  }
  // What was counted in a run that was cut short means nothing.
  if (!run.mainReturned) return verdict("wrong", run.status === 0 ? output : "", CUT_SHORT);
  return verdict(run.status === 0 ? "passed" : "too slow", RIGHT, output);
}
