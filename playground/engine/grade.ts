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
  const verdict = (outcome: Verdict["outcome"], remark = "") => ({
    outcome,
    details: output + remark,
    run,
  });

  if (run.kind === "timed out") {
    return verdict(
      "wrong",
      `The program was stopped, since it had not ended after ${seconds} s. Look for a loop that never ends.`,
    );
  }
  if (run.kind !== "ended") return verdict(run.kind, run.messages);
  if (run.status === FAULT) return verdict("faulty");
  if (run.status !== 0 && run.status !== OVER_A_LIMIT) return verdict("wrong");
  if (!run.mainReturned)
    return verdict(
      "wrong",
      "The program ended before the grader had passed it. An attempt must not call exit.",
    );
  if (run.status === OVER_A_LIMIT) return verdict("too slow");
  return verdict("passed", "Right on every input, and warpsim found no race or bad access.");
}
