// The editors of a program's files, one in view at a time.

import { fill, make, options } from "./dom.ts";
import { onDraftChange } from "./draft.ts";
import { Editor } from "./editor.ts";
import type { Mark, Place, Source } from "./marks.ts";
import type { Workspace } from "./workspace.ts";

export class Files implements Source {
  readonly picker = make("select", { name: "file", ariaLabel: "File" });
  readonly element = make("div", "pg-editor");
  current = "";
  onShow = () => {};
  readonly #workspace: Workspace;
  readonly #newEditor: (path: string) => Editor;
  readonly #editors = new Map<string, Editor>();
  #counted = new Map<string, string>();
  #marks: Mark[] = [];
  #listed = "";

  constructor(workspace: Workspace, start: () => void, signal: AbortSignal) {
    this.#workspace = workspace;
    this.#newEditor = (path) => new Editor(workspace.draft(path), path, start, signal);
    this.picker.onchange = () => this.show(this.picker.value);
    onDraftChange(() => this.#drawPicker(), signal);
  }

  /** Whether the file in view has changed since its lines were counted. */
  get isBeingEdited(): boolean {
    return this.#counted.get(this.current) !== this.#workspace.text(this.current);
  }

  has(file: string): boolean {
    return this.#workspace.has(file);
  }

  show(path: string): Editor {
    let editor = this.#editors.get(path);
    if (!editor) {
      editor = this.#newEditor(path);
      this.#editors.set(path, editor);
      editor.countLinesOf(this.#counted.get(path) ?? this.#workspace.text(path));
      editor.mark(this.#marks.filter(({ file }) => file === path));
    }
    if (path !== this.current) {
      this.current = path;
      fill(this.element, editor.view.dom);
      this.#drawPicker();
      this.onShow();
    }
    return editor;
  }

  /** Places will be given by their lines in these texts. */
  countLinesOf(texts: Record<string, string>): void {
    this.#counted = new Map(Object.entries(texts));
    for (const [path, editor] of this.#editors) {
      editor.countLinesOf(this.#counted.get(path) ?? this.#workspace.text(path));
    }
  }

  lineAt({ file, line }: Place): string {
    return this.#counted.get(file)?.split("\n")[line - 1]?.trim() ?? "";
  }

  mark(marks: Mark[]): void {
    this.#marks = marks;
    for (const [path, editor] of this.#editors) {
      editor.mark(marks.filter(({ file }) => file === path));
    }
  }

  reveal({ file, line }: Place, focus = false): void {
    const editor = this.show(file);
    editor.reveal(line);
    if (focus) editor.view.focus();
  }

  #drawPicker(): void {
    const edited = this.#workspace.editedFiles();
    const paths = new Set([...this.#workspace.filesInUse(), ...edited, this.current]);
    const choices = [...paths].map((path): [string, string] => [
      path,
      path.replace(/^code\//, "") + (edited.includes(path) ? " (edited)" : ""),
    ]);
    if (this.#listed !== JSON.stringify(choices)) fill(this.picker, ...options(choices));
    this.#listed = JSON.stringify(choices);
    this.picker.value = this.current;
  }
}
