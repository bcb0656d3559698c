// CodeMirror on one draft.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { cpp } from "@codemirror/lang-cpp";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { diff } from "@codemirror/merge";
import { searchKeymap } from "@codemirror/search";
import { ChangeSet, type Line, Text } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  keymap,
  lineNumbers,
  MatchDecorator,
  ViewPlugin,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { type Draft, onDraftChange } from "./draft.ts";
import { decorations, type Mark, marksField, setMarks } from "./marks.ts";

const cudaWords = new MatchDecorator({
  regexp:
    /\b(__(global|device|host|shared|constant|managed)__|(thread|block)Idx|(block|grid)Dim)\b/g,
  decoration: Decoration.mark({ class: "tok-cuda" }),
});
const cuda = ViewPlugin.define(
  (view) => ({
    found: cudaWords.createDeco(view),
    update(update) {
      this.found = cudaWords.updateDeco(update, this.found);
    },
  }),
  { decorations: (plugin) => plugin.found },
);

// Only the editor scrolls: moving the page too would take the button just pressed out of view.
const scrollWithin = EditorView.scrollHandler.of((view, range, { y }) => {
  if (y !== "center") return false;
  const { top } = view.lineBlockAt(range.head);
  const { scrollTop, clientHeight } = view.scrollDOM;
  if (top < scrollTop + 20 || top > scrollTop + clientHeight * 0.7) {
    view.scrollDOM.scrollTop = top - clientHeight / 4;
  }
  return true;
});

export class Editor {
  readonly view: EditorView;
  #counted = Text.empty;
  #since = ChangeSet.empty(0);

  constructor(draft: Draft, label: string, start: () => void, signal?: AbortSignal) {
    const run = () => {
      start();
      return true;
    };
    this.view = new EditorView({
      doc: draft.text,
      extensions: [
        // Tab is left to the browser, so that a keyboard can always leave.
        keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
        [history(), lineNumbers(), indentOnInput(), bracketMatching(), EditorView.lineWrapping],
        [cpp(), syntaxHighlighting(classHighlighter), cuda, marksField, scrollWithin],
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, changes, state }) => {
          if (!docChanged) return;
          this.#since = this.#since.compose(changes);
          draft.set(state.doc.toString());
        }),
      ],
    });
    this.countLinesOf(draft.text);
    onDraftChange(() => {
      const changes = changesBetween(this.view.state.doc, draft.text);
      if (!changes.empty) this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
    }, signal);
    signal?.addEventListener("abort", () => this.view.destroy());
  }

  /** From now on, a line's number is that in this text, however it has been edited since. */
  countLinesOf(text: string): void {
    this.#counted = linesOf(text);
    this.#since = changesBetween(this.#counted, this.view.state.doc.toString());
  }

  mark(marks: Mark[]): void {
    const ranges = marks.flatMap((mark) => decorations(mark, this.#line(mark.line)));
    this.view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
  }

  reveal(number: number): void {
    const line = this.#line(number);
    const anchor = line.from + Math.max(line.text.search(/\S/), 0);
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor }, effects });
  }

  #line(number: number): Line {
    const { from } = this.#counted.line(Math.min(Math.max(number, 1), this.#counted.lines));
    return this.view.state.doc.lineAt(this.#since.mapPos(from, 1));
  }
}

const linesOf = (text: string): Text => Text.of(text.split(/\r\n?|\n/));

function changesBetween(before: Text, text: string): ChangeSet {
  const after = linesOf(text).toString();
  const changes = diff(before.toString(), after, { scanLimit: 2000, timeout: 50 }).map(
    (change) => ({
      from: change.fromA,
      to: change.toA,
      insert: after.slice(change.fromB, change.toB),
    }),
  );
  return ChangeSet.of(changes, before.length);
}
