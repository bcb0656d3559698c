// One text that the reader can edit. Whatever replaces it other than by typing keeps the old one.

export type Why = "visit" | "conflict" | "reset" | "replaced" | "import" | "unreadable";

export interface Version {
  text: string;
  time: number;
  why: Why;
}

export interface Stored {
  text: string | null;
  base: string;
  time: number;
  earlier: Version[];
  passed: { text: string; time: number } | null;
}

/** From warpbook/static/progress-drafts.js, which every page has. */
declare const Drafts: {
  read(name: string): Stored;
  write(name: string, draft: Stored): void;
  isSaved(name: string): boolean;
  all(): Map<string, Stored>;
};

// These are only the beginnings of later edits, so a few will do. All others stay.
const VISITS_KEPT = 10;

const changes = new EventTarget();
const opened = new Map<string, Draft>();

export class Draft {
  readonly name: string;
  readonly original: string;
  /** Whether a save has set aside what another tab wrote. */
  hasConflict = false;
  #stored: Stored;
  #isOurs = false;

  static open(name: string, original: string): Draft {
    const draft = opened.get(name) ?? new Draft(name, original);
    opened.set(name, draft);
    return draft;
  }

  private constructor(name: string, original: string) {
    this.name = name;
    this.original = original;
    this.#stored = Drafts.read(name);
  }

  get text(): string {
    return this.#stored.text ?? this.original;
  }

  get isEdited(): boolean {
    return this.text !== this.original;
  }

  /** Whether the edits were made to another edition's text. */
  get isOutdated(): boolean {
    return this.isEdited && this.#stored.base !== hash(this.original);
  }

  get isSaved(): boolean {
    return Drafts.isSaved(this.name);
  }

  get earlier(): Version[] {
    return this.#stored.earlier.filter(({ text }) => text !== this.text);
  }

  get passed(): Stored["passed"] {
    return this.#stored.passed;
  }

  /** `why` is given unless the reader typed it. */
  set(text: string, why?: Why): void {
    if (text === this.text) return;
    this.#change((now) => {
      const isUnseen = now.time !== this.#stored.time;
      const reason = isUnseen ? "conflict" : (why ?? (this.#isOurs ? undefined : "visit"));
      let { earlier } = now;
      if (reason && now.text !== null && now.text !== text) {
        earlier = withVersion(earlier, { text: now.text, time: now.time, why: reason });
        this.hasConflict ||= isUnseen;
      }
      this.#isOurs = true;
      return {
        text: text === this.original ? null : text,
        base: now.text === null ? hash(this.original) : now.base,
        // Later than what it replaces, even if that came from a clock that runs ahead.
        time: Math.max(Date.now(), now.time + 1),
        earlier,
      };
    });
  }

  notePass(text: string): void {
    this.#change(() => ({ passed: { text, time: Date.now() } }));
  }

  acceptEdition(): void {
    this.#change(() => ({ base: hash(this.original) }));
  }

  forget(version: Version): void {
    this.#change((now) => ({ earlier: now.earlier.filter(({ text }) => text !== version.text) }));
  }

  /** Takes up what another tab has stored. */
  refresh(): void {
    const now = Drafts.read(this.name);
    this.#isOurs &&= now.time === this.#stored.time;
    this.#stored = now;
  }

  #change(edit: (now: Stored) => Partial<Stored>): void {
    const now = Drafts.read(this.name);
    this.#stored = { ...now, ...edit(now) };
    Drafts.write(this.name, this.#stored);
    changes.dispatchEvent(new Event("change"));
  }
}

function withVersion(earlier: Version[], version: Version): Version[] {
  const twin = earlier.find(({ text }) => text === version.text);
  if (twin && twin.why !== "visit") return earlier;
  let visits = 0;
  return [version, ...earlier.filter((other) => other !== twin)].filter(
    ({ why }) => why !== "visit" || ++visits <= VISITS_KEPT,
  );
}

export function onDraftChange(listener: () => void, signal?: AbortSignal): void {
  changes.addEventListener("change", listener, { signal });
}

export const storedDrafts = (): Map<string, Stored> => Drafts.all();

/** FNV-1a. The browser's own digests are missing from a site that is not served over HTTPS. */
export function hash(text: string): string {
  let value = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) value = Math.imul(value ^ text.charCodeAt(i), 0x01000193);
  return `${(value >>> 0).toString(36)}-${text.length}`;
}

// A page that Back revives has missed the storage events meanwhile.
for (const event of ["storage", "pageshow"]) {
  addEventListener(event, () => {
    for (const draft of opened.values()) draft.refresh();
    changes.dispatchEvent(new Event("change"));
  });
}
