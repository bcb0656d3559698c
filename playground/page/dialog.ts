// A Run button opens its program over the chapter.

import { fetchBook } from "./book.ts";
import { button, make } from "./dom.ts";
import { Workbench } from "./workbench.ts";
import { Workspace } from "./workspace.ts";

/** The button's data comes from warpbook/pages/run_buttons.py. */
export async function openProgram(opener: HTMLElement): Promise<void> {
  const book = await fetchBook();
  if (document.querySelector(".pg-dialog")) return; // a second click while the first was loading
  const { program = "", run, file = "", lines = "", remark, action } = opener.dataset;
  const workbench = new Workbench(book, Workspace.ofProgram(book, program, run));
  const close = button("Close", () => dialog.close());
  const dialog = make(
    "dialog",
    { className: "pg pg-dialog", ariaLabel: `The program ${program}` },
    make("div", "pg-row pg-heading", make("h2", {}, program), close),
    workbench.element,
  );
  dialog.onclose = () => {
    workbench.close();
    dialog.remove();
    opener.focus({ preventScroll: true });
  };
  document.body.append(dialog);
  dialog.showModal();
  workbench.showListing(file, lines.split("-").map(Number), remark);
  workbench.runButton.focus({ preventScroll: true });
  void workbench.start(action === "profile" ? "profile" : "run");
}
