// Lines that are tinted in an editor, and the words under them.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { baseName, make } from "./dom.ts";

export interface Place {
  file: string;
  line: number;
}

export interface Mark extends Place {
  tone: "error" | "warning" | "note" | "current" | "listed";
  words?: string;
}

/** What a report needs of the editors. Lines are counted as they were when the job began. */
export interface Source {
  has(file: string): boolean;
  mark(marks: Mark[]): void;
  reveal(place: Place, focus?: boolean): void;
}

export function placeLink(source: Source, place: Place): HTMLElement {
  const words = `${baseName(place.file)}:${place.line}`;
  if (!source.has(place.file)) return make("span", "pg-place", words);
  const onclick = () => source.reveal(place, true);
  return make("button", { type: "button", className: "pg-place", onclick }, words);
}

class Words extends WidgetType {
  readonly mark: Mark;

  constructor(mark: Mark) {
    super();
    this.mark = mark;
  }

  toDOM(): HTMLElement {
    return make("div", `pg-words pg-${this.mark.tone}`, this.mark.words);
  }
}

export function decorations(mark: Mark, line: { from: number; to: number }) {
  const tint = Decoration.line({ class: `pg-line pg-${mark.tone}` }).range(line.from);
  const widget = Decoration.widget({ widget: new Words(mark), block: true, side: 1 });
  return mark.words ? [tint, widget.range(line.to)] : [tint];
}

export const setMarks = StateEffect.define<DecorationSet>();

export const marksField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) =>
    effects.findLast((effect) => effect.is(setMarks))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});
