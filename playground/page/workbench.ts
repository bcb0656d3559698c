// A program's editor, with Run, Profile and Step, and what they found.

import type { Job, Outcome } from "../engine/types.ts";
import { type Book, siteUrl } from "./book.ts";
import { baseName, button, counted, fill, keepKeys, make, reasonOf } from "./dom.ts";
import { DraftTools } from "./draft-tools.ts";
import { Files } from "./files.ts";
import { CHECK_REPORT, findings, reportOf } from "./findings.ts";
import type { Mark } from "./marks.ts";
import { Output } from "./output.ts";
import { PROFILE_REPORT, type Profile, profiled } from "./profile.ts";
import { Runner, smallPrint, type Tone } from "./runner.ts";
import { simulatorFlags, storedSettings } from "./settings.ts";
import { settingsForm } from "./settings-form.ts";
import { pack } from "./share.ts";
import { Stepper, TRACE_REPORT } from "./stepper.ts";
import { splitWords } from "./words.ts";
import type { Workspace } from "./workspace.ts";

export type Action = "run" | "profile" | "step";

const FOUND_FAULT = 86;
const COULD_NOT_GO_ON = 87;

export class Workbench {
  readonly element: HTMLElement;
  readonly runButton = button("Run", () => this.start("run"), "pg-primary");
  readonly #workspace: Workspace;
  readonly #closing = new AbortController();
  readonly #runner = new Runner();
  readonly #output = new Output();
  readonly #steps = make("div");
  readonly #cards = make("div");
  readonly #files: Files;
  readonly #tools: DraftTools;
  readonly #stepper: Stepper;
  /** The lines of the listing that it was opened from, marked while no report is. */
  #listed: Mark[] = [];

  constructor(book: Book, workspace: Workspace) {
    const { signal } = this.#closing;
    const run = () => this.start("run");
    const files = new Files(workspace, run, signal);
    const shown = () => ({
      draft: workspace.draft(files.current),
      fileName: baseName(files.current),
      all: workspace.allDrafts(),
    });
    const form = settingsForm(workspace.settings, run, signal);
    this.#workspace = workspace;
    this.#files = files;
    this.#tools = new DraftTools(shown, signal);
    this.#stepper = new Stepper(files, () => this.start("step"));
    files.onShow = () => this.#tools.draw();
    files.show(workspace.sources[0] ?? "");

    const share = book.page && button("Share", () => this.#share(new URL(book.page, siteUrl)));
    const actions = [
      this.runButton,
      this.#runner.stopButton,
      button("Profile", () => this.start("profile")),
      button("Step a warp", () => this.start("step")),
    ];
    const sourcePane = make(
      "div",
      "pg-source",
      make("div", "pg-row pg-file-bar", files.picker, ...this.#tools.buttons, share),
      this.#tools.notices,
      files.element,
      this.#tools.versions,
    );
    const results = make(
      "div",
      { className: "pg-results", tabIndex: 0, role: "group", ariaLabel: "Results" },
      this.#steps,
      this.#cards,
      this.#output.element,
    );
    const runPane = make(
      "div",
      "pg-run",
      make("div", "pg-row", ...actions),
      make("div", "pg-row pg-arguments", ...form.always),
      form.folded,
      this.#runner.status,
      results,
    );
    const panes = make("div", "pg-panes", sourcePane, runPane);
    this.element = make("div", "pg pg-workbench", panes, smallPrint("Ctrl+Enter runs. "));
    this.#runner.say("plain", "Nothing runs until you press Run.");
    keepKeys(this.element);
  }

  close(): void {
    this.#runner.stop();
    this.#closing.abort();
  }

  /** Opens the file at those lines of the book's text, and says what is no longer the book's. */
  showListing(file: string, [first, last]: number[], remark = ""): void {
    const workspace = this.#workspace;
    if (workspace.has(file)) this.#files.show(file);
    if (workspace.has(file) && first && last) {
      const lines = Array.from({ length: last - first + 1 }, (_, index) => first + index);
      this.#listed = lines.map((line) => ({ file, line, tone: "listed" }));
      this.#markListing();
      this.#files.reveal({ file, line: first });
    }
    const changed = workspace.editedFiles().map(baseName);
    if (workspace.settings.isEdited) changed.push("the settings");
    const list = new Intl.ListFormat("en").format(changed);
    const edits = list && `This has your changes to ${list}; Reset brings back the book’s. `;
    if (edits || remark) this.#tools.say(edits, remark);
  }

  #markListing(): void {
    const file = this.#listed[0]?.file;
    if (file) this.#files.countLinesOf({ [file]: this.#workspace.draft(file).original });
    this.#files.mark(this.#listed);
  }

  async start(action: Action): Promise<void> {
    this.#runner.stop();
    let job: Job;
    try {
      job = this.#job(action);
    } catch (error) {
      this.#runner.say("error", reasonOf(error));
      return;
    }
    this.#markListing();
    this.#files.countLinesOf(job.program.files);
    this.#output.clear();
    this.#stepper.clear();
    if (action !== "step") fill(this.#steps);
    fill(this.#cards);
    const outcome = await this.#runner.start(
      (engine, listener) => engine.run(job, listener),
      () => this.start(action),
      (stream, text) => this.#output.add(stream, text),
    );
    if (outcome) this.#report(outcome);
  }

  #job(action: Action): Job {
    const workspace = this.#workspace;
    const settings = storedSettings(workspace.settings);
    const flags = splitWords(settings.flags, "the compiler flags");
    return {
      program: { files: workspace.texts(), sources: workspace.sources, flags },
      command: [`./${workspace.name}`, ...splitWords(settings.arguments, "the arguments")],
      simulator: [
        ...simulatorFlags(settings),
        ...(settings.check ? ["--check-json", CHECK_REPORT] : []),
        ...(action === "profile" ? ["--profile-json", PROFILE_REPORT] : []),
        ...(action === "step" ? this.#stepper.flags() : []),
      ],
      stdin: settings.stdin,
    };
  }

  #report(outcome: Outcome): void {
    const files = this.#files;
    const found = findings(outcome, files);
    const profile = reportOf<Profile>(outcome, PROFILE_REPORT);
    const costs = profile ? profiled(profile, files) : { marks: [], cards: [] };
    fill(this.#cards, ...costs.cards, ...found.cards);
    this.#output.draw(outcome.kind === "ended");
    this.#runner.say(...summary(outcome, found.faults));
    const marks = [...found.marks, ...costs.marks];
    if (marks.length > 0) files.mark(marks);
    const telling = profile ? costs.marks : found.marks.filter(({ tone }) => tone === "error");
    const first = telling.find(({ file }) => file === files.current) ?? telling[0];
    // A reader who has gone on typing keeps their place.
    if (first && !files.isBeingEdited) files.reveal(first);

    const trace = outcome.files[TRACE_REPORT];
    if (!trace) fill(this.#steps);
    else {
      if (!this.#stepper.element.isConnected) fill(this.#steps, this.#stepper.element);
      this.#stepper.show(trace);
    }
  }

  async #share(link: URL): Promise<void> {
    const workspace = this.#workspace;
    try {
      const files = workspace.texts([...workspace.filesInUse(), ...workspace.editedFiles()]);
      const settings = storedSettings(workspace.settings);
      link.hash = `shared=${await pack({ files, sources: workspace.sources, settings })}`;
    } catch (error) {
      this.#tools.say(`This program cannot be shared: ${reasonOf(error)}.`);
      return;
    }
    const isCopied = await navigator.clipboard?.writeText(link.href).then(
      () => true,
      () => false,
    );
    const box = make("input", { className: "pg-link", readOnly: true, value: link.href });
    box.ariaLabel = "Link to this program";
    this.#tools.say(
      `This link holds the program as it is now${isCopied ? ", and is copied" : ""}: `,
      box,
    );
    box.select();
  }
}

function summary({ kind, status, files }: Outcome, faults: number): [Tone, string] {
  if (kind === "does not compile") return ["error", "It does not compile."];
  if (kind === "unsupported") return ["error", "It needs something that the page’s tools lack."];
  if (kind !== "ended") return ["warning", "Stopped."];
  if (faults > 0 || status === FOUND_FAULT) {
    const found = faults > 0 ? `warpsim found ${counted(faults, "fault")}. ` : "";
    return ["error", `${found}Exit status ${status}.`];
  }
  if (status === COULD_NOT_GO_ON)
    return ["error", `warpsim could not go on. Exit status ${status}.`];
  const checked = files[CHECK_REPORT] ? " warpsim found no fault." : "";
  return [status === 0 ? "good" : "warning", `Finished with exit status ${status}.${checked}`];
}
