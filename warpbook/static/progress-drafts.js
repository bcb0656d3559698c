// What a reader has typed into editors, and which of it passed. It goes with the reading progress.
//
// Each draft has a storage key of its own, so that tabs which edit different things, and pages of
// an earlier edition, cannot overwrite one another. A draft is { text, base, time, earlier, passed }:
// `text` is null while it is the book's own, `base` is a hash of the book's when editing began,
// `earlier` lists { text, time, why } of what was replaced, and `passed` is null or { text, time }.
const Drafts = (() => {
  "use strict";

  const VERSION = 1;
  const blank = () => ({ text: null, base: "", time: 0, earlier: [], passed: null });
  const isCopy = (copy) => typeof copy?.text === "string" && Number.isSafeInteger(copy.time);
  const isDraft = (draft) =>
    (draft?.text === null || typeof draft?.text === "string") &&
    typeof draft.base === "string" &&
    Number.isSafeInteger(draft.time) &&
    Array.isArray(draft.earlier) &&
    draft.earlier.every((copy) => isCopy(copy) && typeof copy.why === "string") &&
    (draft.passed === null || isCopy(draft.passed));
  const fields = ({ text, base, time, earlier, passed }) => ({ text, base, time, earlier, passed });

  // Those that storage refused. They last as long as the page, and are exported.
  const unsaved = new Map();
  const prefix = () => `warpbook-draft:${encodeURIComponent(WARPBOOK_CONTENTS.title)}:`;

  function stored(name) {
    let text = null;
    try {
      text = localStorage.getItem(prefix() + name);
      const data = JSON.parse(text);
      if (data?.version === VERSION && isDraft(data)) return fields(data);
    } catch {}
    return { ...blank(), earlier: text === null ? [] : [{ text, time: 0, why: "unreadable" }] };
  }

  /** The later text. The other joins the earlier versions, with `why` as its reason. */
  function merge(ours, theirs, why) {
    const [older, newer] = theirs.time > ours.time ? [ours, theirs] : [theirs, ours];
    const copies = [...newer.earlier, ...older.earlier];
    if (older.text !== null && older.text !== newer.text) copies.push({ text: older.text, time: older.time, why });
    const earlier = copies.filter((copy, index) => copies.findIndex(({ text }) => text === copy.text) === index);
    const passed = (older.passed?.time ?? -1) > (newer.passed?.time ?? -1) ? older.passed : newer.passed;
    return { ...newer, earlier: earlier.sort((a, b) => b.time - a.time), passed };
  }

  function read(name) {
    const [draft, waiting] = [stored(name), unsaved.get(name)];
    if (!waiting) return draft;
    return draft.time === waiting.over ? waiting.draft : merge(waiting.draft, draft, "conflict");
  }

  function write(name, draft) {
    try {
      localStorage.setItem(prefix() + name, JSON.stringify({ version: VERSION, ...draft }));
      unsaved.delete(name);
    } catch {
      unsaved.set(name, { draft, over: stored(name).time });
    }
    (unsaved.size > 0 ? addEventListener : removeEventListener)("beforeunload", holdPage);
  }

  const holdPage = (event) => event.preventDefault();
  const isSaved = (name) => (name === undefined ? unsaved.size === 0 : !unsaved.has(name));

  function all() {
    let keys = [];
    try {
      keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix()));
    } catch {}
    const names = [...keys.map((key) => key.slice(prefix().length)), ...unsaved.keys()];
    return new Map(names.sort().map((name) => [name, read(name)]));
  }

  /** Merges those of an imported file, and gives the number that brought something new. */
  function take(drafts) {
    let count = 0;
    for (const [name, theirs] of drafts) {
      const ours = read(name);
      const merged = merge(ours, fields(theirs), "import");
      if (JSON.stringify(merged) === JSON.stringify(merge(ours, ours))) continue;
      write(name, merged);
      count++;
    }
    return count;
  }

  return { isDraft, merge, read, write, isSaved, all, take };
})();
