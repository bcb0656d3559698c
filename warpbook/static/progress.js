// Remembers, in this browser only, which chapters are read and what was answered.
(() => {
  "use strict";

  const { empty, parse, stringify, belongsTo, merge, compare } = ProgressData;
  const MAX_IMPORT_BYTES = 16 << 20;
  let book, key, notice;
  let stored = empty();
  let unsaved = empty();
  // Why nothing can be saved and, if the cause is what storage holds, that text.
  let trouble = null;

  const current = () => merge(stored, unsaved);

  function load() {
    let text;
    try {
      text = localStorage.getItem(key);
      stored = text === null ? empty() : parse(text, book);
      trouble = null;
    } catch (error) {
      trouble = text === undefined
        ? { cause: "this browser forbids storage" }
        : { cause: `what this browser has stored cannot be read, as ${error.message}`, text };
    }
  }

  function save() {
    try {
      localStorage.setItem(key, stringify(current(), book));
      [stored, unsaved, trouble] = [current(), empty(), null];
    } catch {
      trouble = { cause: "this browser’s storage is full or forbidden" };
    }
  }

  // Always loads first, since another tab may have written.
  function update(edit) {
    load();
    edit?.();
    if (!trouble && unsaved.read.size + unsaved.answers.size > 0) save();
    show();
  }

  function record(part, name, value, control) {
    control.after(notice.box);
    update(() => {
      // Later than what it replaces, even if that came from a clock that runs ahead.
      const time = Math.max(Date.now(), (current()[part].get(name)?.time ?? 0) + 1);
      unsaved[part].set(name, { value, time });
    });
  }

  function pageOf(link) {
    const root = new URL(document.documentElement.dataset.content_root, location.href).pathname;
    return decodeURIComponent(link.pathname.slice(root.length)).replace(/\.html$/, "");
  }

  function show() {
    const { read, answers } = current();
    const isRead = (page) => read.get(page)?.value === true;
    for (const link of document.querySelectorAll(".sidebar-tree a, .toctree-wrapper a")) {
      link.classList.toggle("is-read", isRead(pageOf(link)));
    }
    for (const box of document.querySelectorAll(".mark-read input")) box.checked = isRead(box.value);
    for (const choice of document.querySelectorAll(".self-check input")) {
      choice.checked = answers.get(choice.name)?.value === choice.value;
    }
    for (const summary of document.querySelectorAll(".progress-summary")) {
      const chapters = [...book.pages].filter(isRead).length;
      const answered = [...answers.keys()].filter((name) => book.checks.has(name)).length;
      summary.textContent = `Chapters read: ${chapters}. Questions answered: ${answered}.`;
      const passes = [...Drafts.all().values()].filter((draft) => draft.passed).length;
      if (passes > 0) summary.append(` Exercises passed: ${passes}.`);
    }
    notice.show();
  }

  function add(parent, name, properties) {
    return parent.appendChild(Object.assign(document.createElement(name), properties));
  }

  function addButton(parent, textContent, onclick) {
    const button = add(parent, "button", { className: "book-button", textContent, onclick });
    parent.append(" ");
    return button;
  }

  function download(name, text) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  }

  const exportProgress = () => download("reading-progress.json", stringify(current(), book, Drafts.all()));

  // What cannot be read is overwritten only at the reader's word, once they have a copy.
  function makeNotice() {
    const box = Object.assign(document.createElement("div"), { className: "callout progress-trouble" });
    const words = add(box, "p", { role: "alert" });
    const buttons = add(box, "p");
    let copied;
    const isCopied = () => trouble?.text !== undefined && trouble.text === copied;
    const exporter = addButton(buttons, "Export my progress", exportProgress);
    const copier = addButton(buttons, "Save the unreadable data", () => {
      copied = trouble.text;
      download("unreadable-progress.txt", copied);
      show();
    });
    const restarter = addButton(buttons, "Start again", () => update(() => isCopied() && save()));

    function show() {
      box.hidden = !trouble;
      const unreadable = trouble?.text !== undefined;
      const advice = unreadable ? "Save a copy of it, and then start again." : "Export it before you leave this page.";
      words.textContent = trouble ? `Your progress is not being saved: ${trouble.cause}. ${advice}` : "";
      exporter.hidden = unreadable;
      copier.hidden = restarter.hidden = !unreadable;
      restarter.disabled = !isCopied();
    }
    return { box, show };
  }

  function addReadBox(chapter) {
    const label = add(document.querySelector("article"), "label", { className: "mark-read book-button" });
    const box = add(label, "input", { type: "checkbox", value: chapter, autocomplete: "off" });
    label.append(" I have read this chapter");
    box.addEventListener("change", () => record("read", chapter, box.checked, label));
  }

  /** Gives the words that say what happened. */
  async function importProgress(file) {
    let imported, counts;
    try {
      if (file.size > MAX_IMPORT_BYTES) throw new Error("it is larger than 16 MiB");
      imported = parse(await file.text(), book);
      if (!belongsTo(imported, book)) {
        throw new Error(`it is from another book${imported.title ? `, “${imported.title}”` : ""}`);
      }
    } catch (error) {
      return `${file.name} was not imported: ${error.message}.`;
    }
    const drafts = Drafts.take(imported.drafts);
    update(() => {
      counts = compare(current(), imported);
      unsaved = merge(unsaved, imported);
    });
    return [
      trouble || !Drafts.isSaved() ? `Read ${file.name}, but could not save it.` : `Imported ${file.name}.`,
      `Answers and chapters added: ${counts.added}.`,
      counts.replaced > 0 && `Replaced by later ones from the file: ${counts.replaced}.`,
      counts.kept > 0 && `Kept as they were here, though the file differs: ${counts.kept}.`,
      drafts > 0 && `Attempts and programs: ${drafts}; where two differ, the older is under “Earlier versions”.`,
    ].filter(Boolean).join(" ");
  }

  function addPanel(panel) {
    add(panel, "p", { className: "progress-summary" });
    const picker = add(panel, "input", { type: "file", accept: ".json", hidden: true });
    addButton(panel, "Export", exportProgress);
    addButton(panel, "Import", () => picker.click());
    const status = add(panel, "p", { className: "progress-status", role: "status" });
    picker.addEventListener("change", async () => {
      if (picker.files.length > 0) status.textContent = await importProgress(picker.files[0]);
      picker.value = "";
    });
    panel.after(notice.box);
  }

  document.addEventListener("DOMContentLoaded", () => {
    if (typeof WARPBOOK_CONTENTS === "undefined") return;
    const { title, pages, checks } = WARPBOOK_CONTENTS;
    book = { title, pages: new Set(pages), checks: new Map(Object.entries(checks)) };
    key = `warpbook-progress:${title}`;
    notice = makeNotice();
    const chapter = document.querySelector("[data-chapter]")?.dataset.chapter;
    if (chapter) addReadBox(chapter);
    document.querySelectorAll(".reading-progress").forEach(addPanel);
    for (const choice of document.querySelectorAll(".self-check input")) {
      choice.autocomplete = "off"; // or Back would bring back an answer that has since changed
      const question = choice.closest(".self-check");
      choice.addEventListener("change", () => record("answers", choice.name, choice.value, question));
    }
    // A page that Back revives has missed the storage events meanwhile.
    for (const event of ["storage", "pageshow"]) window.addEventListener(event, () => update());
    update();
  });
})();
