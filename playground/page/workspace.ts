// A program's files and settings, with the reader's edits to them.

import { type Book, NEW_EDITION, own } from "./book.ts";
import { Draft, storedDrafts } from "./draft.ts";
import { type Settings, settingsFrom, settingsOf } from "./settings.ts";
import type { Shared } from "./share.ts";

export const SETTINGS = ":settings:";
const EXAMPLE_FLAGS = "-std=c++17 -arch=compute_80 -Icode";

export class Workspace {
  readonly name: string;
  readonly sources: string[];
  readonly settings: Draft;
  readonly #scope: string;
  readonly #originals: Map<string, string>;
  readonly #drafts = new Map<string, Draft>();

  /** Each `scope` has edits of its own, so opening one program never overwrites another. */
  constructor(book: Book, name: string, scope: string, program: Shared, run = "") {
    this.name = name;
    this.sources = program.sources;
    this.settings = Draft.open(scope + SETTINGS + run, JSON.stringify(program.settings));
    this.#scope = scope;
    this.#originals = new Map(Object.entries({ ...book.headers, ...program.files }));
    const stored = storedDrafts();
    for (const path of this.#originals.keys()) {
      if (stored.has(`${scope}:${path}`) || path in program.files) this.draft(path);
    }
  }

  /** With no `runName`, the program's first run. */
  static ofProgram(book: Book, name: string, runName?: string): Workspace {
    const program = own(book.programs, name);
    const run = program?.runs.find((run) => run.name === (runName ?? run.name));
    if (!program || !run) throw new Error(NEW_EDITION);
    const settings = settingsOf(run, program.flags);
    return new Workspace(book, name, `program:${name}`, { ...program, settings }, run.name);
  }

  static ofExample(book: Book, name: string): Workspace {
    const text = own(book.examples, name);
    if (text === undefined) throw new Error(NEW_EDITION);
    const settings: Settings = settingsFrom({ flags: EXAMPLE_FLAGS });
    const program = { files: { "main.cu": text }, sources: ["main.cu"], settings };
    return new Workspace(book, "main", `example:${name}`, program);
  }

  has(path: string): boolean {
    return this.#originals.has(path);
  }

  draft(path: string): Draft {
    const draft = Draft.open(`${this.#scope}:${path}`, this.#originals.get(path) ?? "");
    this.#drafts.set(path, draft);
    return draft;
  }

  allDrafts(): Draft[] {
    return [...this.#drafts.values(), this.settings];
  }

  editedFiles(): string[] {
    return [...this.#drafts].filter(([, draft]) => draft.isEdited).map(([path]) => path);
  }

  text(path: string): string {
    return this.#drafts.get(path)?.text ?? this.#originals.get(path) ?? "";
  }

  /** Every header of the book is among them, as an edit may include any. */
  texts(paths = [...this.#originals.keys()]): Record<string, string> {
    return Object.fromEntries(paths.map((path) => [path, this.text(path)]));
  }

  /** The sources, and what they seem to include. The compiler is not limited to these. */
  filesInUse(): string[] {
    const found = new Set(this.sources);
    for (const path of found) {
      const folder = path.slice(0, path.lastIndexOf("/") + 1);
      for (const [, name] of this.text(path).matchAll(
        /^[ \t]*#[ \t]*include[ \t]*["<](.+?)[">]/gm,
      )) {
        const header = [folder + name, `code/${name}`].find((each) => this.has(each));
        if (header) found.add(header);
      }
    }
    return [...found];
  }
}
