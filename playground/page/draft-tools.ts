// What goes with any editor: Reset and its Undo, files in and out, and the earlier versions.

import { button, type Child, download, fill, make, reasonOf } from "./dom.ts";
import { type Draft, onDraftChange, type Why } from "./draft.ts";
import { MAX_SOURCE_BYTES } from "./share.ts";

const REASONS: Record<Why, string> = {
  visit: "before later edits",
  conflict: "from another tab",
  reset: "before Reset",
  replaced: "before it was replaced",
  import: "the older of two, at an import",
  unreadable: "stored data that could not be read",
};

export interface Shown {
  draft: Draft;
  fileName: string;
  /** All that Reset puts back. */
  all: Draft[];
}

export class DraftTools {
  readonly buttons: HTMLElement[];
  readonly notices = make("div", { className: "pg-notices", role: "alert" });
  readonly versions = make("details", "pg-versions");
  readonly #shown: () => Shown;
  #message: Child[] = [];
  #drawn = { notices: "", versions: "" };

  constructor(shown: () => Shown, signal?: AbortSignal) {
    this.#shown = shown;
    const picker = make("input", { type: "file", hidden: true });
    picker.onchange = async () => {
      if (picker.files?.[0]) await this.#open(picker.files[0]);
      picker.value = "";
    };
    this.buttons = [
      button("Reset", () => this.#reset()),
      button("Open file", () => picker.click()),
      button("Download", () => download(shown().fileName, [shown().draft.text])),
      picker,
    ];
    onDraftChange(() => this.draw(), signal);
  }

  say(...message: Child[]): void {
    this.#message = message;
    this.#drawn.notices = "";
    this.draw();
  }

  #reset(): void {
    const edited = this.#shown().all.filter((draft) => draft.isEdited);
    if (edited.length === 0) this.say("Nothing has been changed.");
    else this.#replace(new Map(edited.map((draft) => [draft, draft.original])), "reset", "Reset.");
  }

  async #open(file: File): Promise<void> {
    try {
      const texts = new Map([[this.#shown().draft, await sourceOf(file)]]);
      this.#replace(texts, "replaced", `Opened ${file.name}.`);
    } catch (error) {
      this.say(`${file.name} was not opened: ${reasonOf(error)}.`);
    }
  }

  #replace(texts: Map<Draft, string>, why: Why, words: string): void {
    const before = [...texts.keys()].map((draft) => [draft, draft.text] as const);
    for (const [draft, text] of texts) draft.set(text, why);
    const undo = () => {
      for (const [draft, text] of before) draft.set(text, "replaced");
      this.#dismiss();
    };
    this.say(`${words} `, button("Undo", undo));
  }

  /** The button that was pressed is about to go, and must not take the focus with it. */
  #dismiss(): void {
    this.buttons[0]?.focus();
    this.say();
  }

  /** Only what has changed, so that a screen reader does not repeat it at every key. */
  draw(): void {
    const { draft, fileName, all } = this.#shown();
    const unsaved = all.some((each) => !each.isSaved);
    const notices = JSON.stringify([draft.name, unsaved, draft.isOutdated, draft.hasConflict]);
    if (notices !== this.#drawn.notices) {
      const keep = button("Keep mine", () => {
        draft.acceptEdition();
        this.#dismiss();
      });
      const line = (classes: string, ...words: Child[]) => make("p", classes, ...words);
      fill(
        this.notices,
        unsaved &&
          line(
            "pg-error",
            "Your changes are not being saved: this browser’s storage is full or forbidden. ",
            "Download them before you leave this page.",
          ),
        draft.isOutdated &&
          line(
            "pg-warning",
            `The book’s ${fileName} has changed since you edited it. This is still your text; `,
            "Reset takes the new one, and keeps yours. ",
            keep,
          ),
        draft.hasConflict &&
          line("pg-warning", "Another tab changed this too. Its text is in “Earlier versions”."),
        this.#message.length > 0 && line("", ...this.#message),
      );
    }
    const versions = JSON.stringify([draft.name, draft.earlier.map((v) => [v.time, v.why])]);
    if (versions !== this.#drawn.versions) this.#drawVersions(draft, fileName);
    this.#drawn = { notices, versions };
  }

  #drawVersions(draft: Draft, fileName: string): void {
    const items = draft.earlier.map((version) => {
      const when = version.time ? `${new Date(version.time).toLocaleString()}, ` : "";
      const restore = () => {
        this.#replace(new Map([[draft, version.text]]), "replaced", "Restored.");
        this.buttons[0]?.focus();
      };
      const forget = () => {
        if (!confirm("Delete this version for good?")) return;
        draft.forget(version);
        this.buttons[0]?.focus();
      };
      return make(
        "li",
        "pg-row",
        make("span", {}, `${when}${REASONS[version.why] ?? ""}`),
        button("Restore", restore),
        button("Save as file", () => download(fileName, [version.text])),
        button("Delete", forget),
      );
    });
    this.versions.hidden = items.length === 0;
    const summary = make("summary", {}, `Earlier versions (${items.length})`);
    fill(this.versions, summary, make("ul", {}, ...items));
  }
}

async function sourceOf(file: File): Promise<string> {
  if (file.size > MAX_SOURCE_BYTES) throw new Error("it is larger than 1 MiB");
  const bytes = await file.arrayBuffer();
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    if (!text.includes("\0")) return text.replace(/\r\n?/g, "\n");
  } catch {}
  throw new Error("it is not text in UTF-8");
}
