// Reading progress as data: its formats, and how two copies of it merge.
//
// In memory it is two maps, `read` and `answers`, from a name to { value, time }.
// Version 1 kept no times, so what comes from it has time 0, earlier than any other.
// Version 3 is version 2 with `drafts`. Only files have it: storage keeps each draft apart.
const ProgressData = (() => {
  "use strict";

  const FORMAT = "warpbook-progress";
  const VERSION = 3;
  const PARTS = ["read", "answers"];

  const empty = () => ({ read: new Map(), answers: new Map() });
  const isText = (value) => typeof value === "string";
  const isTime = (value) => Number.isSafeInteger(value) && value >= 0;
  const isTableOf = (test, table) =>
    typeof table === "object" && table !== null && !Array.isArray(table) && Object.values(table).every(test);

  function keepLater(entries, name, entry) {
    if (!entries.has(name) || entry.time > entries.get(name).time) entries.set(name, entry);
  }

  function checked(text) {
    let data;
    try {
      data = JSON.parse(text);
    } catch {
      throw new Error("it is not JSON");
    }
    if (data?.format !== FORMAT) throw new Error("it is not a progress file");
    if (data.version === 1) {
      data = { ...data, book: null, changed: { read: {}, answers: {} } };
    } else if (data.version !== 2 && data.version !== VERSION) {
      throw new Error(`it has version ${JSON.stringify(data.version)}, and this book reads 1 to ${VERSION}`);
    }
    const whole =
      (data.version === 1 || isText(data.book)) &&
      Array.isArray(data.read) &&
      data.read.every(isText) &&
      isTableOf(isText, data.answers) &&
      (data.version < 3 || isTableOf(Drafts.isDraft, data.drafts)) &&
      PARTS.every((part) => isTableOf(isTime, data.changed?.[part]));
    if (!whole) throw new Error("it is damaged");
    return data;
  }

  /** Answers come back under their questions' present names. Those to unknown questions are kept. */
  function parse(text, book) {
    const data = checked(text);
    const drafts = new Map(data.version < 3 ? [] : Object.entries(data.drafts));
    const progress = { ...empty(), title: data.book, drafts };
    const [readAt, answeredAt] = PARTS.map((part) => new Map(Object.entries(data.changed[part])));
    const read = new Set(data.read);
    for (const page of [...read, ...readAt.keys()]) {
      progress.read.set(page, { value: read.has(page), time: readAt.get(page) ?? 0 });
    }
    for (const [name, value] of Object.entries(data.answers)) {
      keepLater(progress.answers, book.checks.get(name) ?? name, { value, time: answeredAt.get(name) ?? 0 });
    }
    return progress;
  }

  function stringify(progress, book, drafts) {
    const table = (part, field) =>
      Object.fromEntries([...progress[part]].map(([name, entry]) => [name, entry[field]]));
    const data = {
      format: FORMAT,
      version: drafts ? VERSION : 2,
      book: book.title,
      read: [...progress.read.keys()].filter((page) => progress.read.get(page).value),
      answers: table("answers", "value"),
      changed: { read: table("read", "time"), answers: table("answers", "time") },
      drafts: drafts && Object.fromEntries(drafts),
    };
    return JSON.stringify(data, null, 1);
  }

  /** Version 1 does not name its book, but a question's hash is as good as a name. */
  function belongsTo(progress, book) {
    if (progress.title !== null) return progress.title === book.title;
    if (progress.answers.size > 0) return [...progress.answers.keys()].some((name) => book.checks.has(name));
    return [...progress.read.keys()].every((page) => book.pages.has(page));
  }

  /** The later of each entry, and ours where neither is known to be later. */
  function merge(ours, theirs) {
    const merged = empty();
    for (const part of PARTS) {
      for (const [name, entry] of [...ours[part], ...theirs[part]]) keepLater(merged[part], name, entry);
    }
    return merged;
  }

  /** What merging does with those of their entries that differ from ours. */
  function compare(ours, theirs) {
    const merged = merge(ours, theirs);
    const counts = { added: 0, replaced: 0, kept: 0 };
    for (const part of PARTS) {
      for (const [name, entry] of theirs[part]) {
        const own = ours[part].get(name);
        if ((own?.value ?? false) === entry.value) continue;
        if (!own) counts.added++;
        else counts[merged[part].get(name) === own ? "kept" : "replaced"]++;
      }
    }
    return counts;
  }

  return { empty, parse, stringify, belongsTo, merge, compare };
})();
