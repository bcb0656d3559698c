// The Playground page. The address's fragment says which program is open, so a reload keeps it.

import { type Book, fetchBook, own } from "./book.ts";
import { button, download, field, fill, make, options, reasonOf } from "./dom.ts";
import { hash, storedDrafts } from "./draft.ts";
import { unpack } from "./share.ts";
import { Workbench } from "./workbench.ts";
import { SETTINGS, Workspace } from "./workspace.ts";

const STARTER = "example=starter";

export async function openPlayground(box: HTMLElement): Promise<void> {
  const book = await fetchBook();
  const picker = programPicker(book);
  const remark = make("p", { className: "pg-remark", role: "alert" });
  const slot = make("div", "pg-slot");
  let workbench: Workbench | undefined;

  async function follow(): Promise<void> {
    const fragment = location.hash.slice(1);
    const isChoice = /^(example|program|shared)=/.test(fragment);
    if (workbench && fragment && !isChoice) return; // a link to a heading
    let choice = isChoice ? fragment : STARTER;
    const isShared = choice.startsWith("shared=");
    let words = isShared ? "This program came in a link. It runs only if you press Run." : "";
    const workspace = await workspaceOf(book, choice).catch((error) => {
      words = `The program in this link was not opened: ${reasonOf(error)}.`;
      choice = STARTER;
      return workspaceOf(book, choice);
    });
    if (fragment !== location.hash.slice(1)) return;
    if (![...picker.options].some(({ value }) => value === choice)) {
      picker.prepend(...options([[choice, "A shared program"]]));
    }
    picker.value = choice;
    remark.textContent = words;
    workbench?.close();
    workbench = new Workbench(book, workspace);
    fill(slot, workbench.element);
  }

  picker.onchange = () => {
    location.hash = picker.value;
  };
  addEventListener("hashchange", follow);
  box.classList.add("pg");
  fill(box, field("Program", picker), remark, slot, savedWork());
  await follow();
}

async function workspaceOf(book: Book, choice: string): Promise<Workspace> {
  const [kind, name = ""] = choice.split("=");
  if (kind === "shared") {
    return new Workspace(book, "main", `shared:${hash(name)}`, await unpack(name));
  }
  if (kind === "example" && own(book.examples, name)) return Workspace.ofExample(book, name);
  if (kind === "program" && own(book.programs, name)) return Workspace.ofProgram(book, name);
  throw new Error(`this book has no ${kind} of that name`);
}

function programPicker(book: Book): HTMLSelectElement {
  const group = (label: string, choices: [string, string][]) =>
    make("optgroup", { label }, ...options(choices));
  const examples = Object.keys(book.examples)
    .map((name): [string, string] => [`example=${name}`, name.replaceAll("_", " ")])
    .filter(([choice]) => choice !== STARTER);
  const topics = Map.groupBy(Object.entries(book.programs), ([, { topic }]) => topic);
  return make(
    "select",
    { name: "program" },
    ...options([[STARTER, "Your own program"]]),
    group("Examples", examples),
    ...[...topics].map(([topic, programs]) =>
      group(
        `From the book: ${topic}`,
        programs.map(([name]) => [`program=${name}`, name]),
      ),
    ),
  );
}

/** Even if a later edition has dropped the program, or the link that it came in is lost. */
function savedWork(): HTMLElement {
  const list = make("ul");
  const fold = make(
    "details",
    "pg-versions pg-saved",
    make("summary", {}, "All that you have edited"),
    list,
  );
  fold.ontoggle = () => {
    const items = [...storedDrafts()].flatMap(([name, { text, earlier }]) => {
      const latest = text ?? earlier[0]?.text;
      if (latest === undefined || name.includes(SETTINGS)) return [];
      const save = button("Save as file", () => download(name.replace(/^.*[:/]/, ""), [latest]));
      return [make("li", "pg-row", make("span", {}, name.replaceAll(":", " · ")), save)];
    });
    fill(list, ...(items.length > 0 ? items : [make("li", {}, "Nothing yet.")]));
  };
  return fold;
}
