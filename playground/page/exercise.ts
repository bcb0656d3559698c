// An exercise's skeleton becomes an editor, with Check.

import type { Verdict } from "../engine/types.ts";
import { NEW_EDITION, own } from "./book.ts";
import { button, fill, keepKeys, make } from "./dom.ts";
import { Draft, onDraftChange } from "./draft.ts";
import { DraftTools } from "./draft-tools.ts";
import { Editor } from "./editor.ts";
import { findings, plainText } from "./findings.ts";
import type { Mark, Source } from "./marks.ts";
import { Runner, smallPrint, type Tone } from "./runner.ts";

const VERDICTS: Record<Verdict["outcome"], [Tone, string]> = {
  passed: ["good", "Passed."],
  "does not compile": ["error", "It does not compile."],
  faulty: ["error", "Faulty."],
  wrong: ["error", "Wrong."],
  "too slow": ["warning", "Too slow."],
  unsupported: ["warning", "No verdict: it needs something that the page’s tools lack."],
  stopped: ["warning", "Stopped."],
};

export function openExercise(box: HTMLElement): void {
  const skeleton = box.querySelector(".skeleton pre")?.textContent;
  if (!skeleton) return; // It is open already.
  const hadFocus = box.contains(document.activeElement);
  const name = box.dataset.exercise ?? "";
  const fileName = `${name}.cuh`;
  const draft = Draft.open(`exercise:${fileName}`, skeleton);
  const editor = new Editor(draft, `Your attempt, ${fileName}`, check);
  const tools = new DraftTools(() => ({ draft, fileName, all: [draft] }));
  const runner = new Runner();
  const results = make("div", "pg-results");
  const standing = make("span", "pg-standing");

  async function check(): Promise<void> {
    const attempt = draft.text;
    let path = "";
    editor.countLinesOf(attempt);
    editor.mark([]);
    fill(results);
    const verdict = await runner.start((engine, listener, book) => {
      const recipe = own(book.exercises, name);
      if (!recipe) throw new Error(NEW_EDITION);
      path = recipe.attempt;
      return engine.grade(
        { ...recipe, files: { ...book.headers, ...recipe.files } },
        attempt,
        listener,
      );
    }, check);
    if (!verdict) return;
    if (verdict.outcome === "passed") draft.notePass(attempt);
    const source: Source = {
      has: (file) => file === path,
      mark: (marks) => editor.mark(marks),
      reveal: ({ line }) => {
        editor.reveal(line);
        editor.view.focus();
      },
    };
    const found = findings(verdict.run, source);
    const marks = verdict.outcome === "too slow" ? blamed(verdict.details, path) : found.marks;
    source.mark(marks);
    if (marks[0] && draft.text === attempt) editor.reveal(marks[0].line);
    const details = plainText(verdict.details, "The grader’s report");
    const isExplained = found.cards.some((card) => card.matches(".pg-error"));
    const folded = () =>
      make("details", {}, make("summary", {}, "All that the grader said"), details);
    const isRepeated = !verdict.details.trim() || verdict.details === verdict.run.messages;
    fill(results, ...found.cards, !isRepeated && (isExplained ? folded() : details));
    runner.say(...VERDICTS[verdict.outcome]);
  }

  function drawStanding(): void {
    const { passed } = draft;
    const words = passed?.text === draft.text ? "✓ Passed" : "Edited since it passed";
    standing.textContent = passed ? words : "";
  }

  const checkButton = button("Check", check, "pg-primary");
  fill(
    box,
    make("div", "pg-editor", editor.view.dom),
    make("div", "pg-row", checkButton, runner.stopButton, ...tools.buttons, standing),
    tools.notices,
    runner.status,
    results,
    tools.versions,
    smallPrint("Ctrl+Enter checks. "),
  );
  box.classList.add("pg");
  keepKeys(box);
  onDraftChange(drawStanding);
  drawStanding();
  tools.draw();
  if (hadFocus) editor.view.focus();
}

/** The grader names each line that exceeds a limit as FILE:LINE, and indents the cause under it. */
function blamed(details: string, file: string): Mark[] {
  return [...details.matchAll(/^( *)(\S+):(\d+): .*((?:\n\1 +.*)*)/gm)]
    .filter((match) => match[2] === file)
    .map(([, , , line, cause = ""]) => ({
      file,
      line: Number(line),
      tone: "warning",
      words: cause.replace(/\s+/g, " ").trim(),
    }));
}
