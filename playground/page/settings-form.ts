// The fields that change a program's settings.

import { field, make, options } from "./dom.ts";
import { type Draft, onDraftChange } from "./draft.ts";
import { settingsFrom, storedSettings } from "./settings.ts";

const DEVICES: [string, string][] = [
  ["h100", "H100"],
  ["rtx3050ti-laptop", "GeForce RTX 3050 Ti Laptop"],
  ["geforce-940m", "GeForce 940M"],
  ["gtx280", "GeForce GTX 280"],
];
const SCHEDULES: [string, string][] = [
  ["", "lanes keep together where they can"],
  ["lockstep", "lockstep, as before Volta"],
  ["independent", "independent lanes"],
];

/** The fields that are always in view, and the folded rest. `draft` holds the values as JSON. */
export function settingsForm(draft: Draft, start: () => void, signal: AbortSignal) {
  const typed = { spellcheck: false, autocapitalize: "off" };
  const onkeydown = (event: KeyboardEvent) => {
    if (event.key === "Enter") start();
  };
  const line = () => make("input", { type: "text", autocomplete: "off", onkeydown, ...typed });
  const check = make("input", { type: "checkbox", name: "check" });
  const texts = {
    arguments: line(),
    device: make("select", {}, ...options(DEVICES)),
    schedule: make("select", {}, ...options(SCHEDULES)),
    seed: Object.assign(line(), { inputMode: "numeric", size: 6 }),
    simulator: line(),
    flags: line(),
    stdin: make("textarea", { rows: 2, ...typed }),
  };
  const save = () => {
    const values = Object.entries(texts).map(([key, { value }]) => [key, value]);
    draft.set(
      JSON.stringify(settingsFrom({ ...Object.fromEntries(values), check: check.checked })),
    );
  };
  const draw = () => {
    const settings = storedSettings(draft);
    check.checked = settings.check;
    for (const [key, control] of Object.entries(texts)) {
      const value = settings[key as keyof typeof texts];
      if (control.value !== value) control.value = value;
    }
  };
  for (const [name, control] of Object.entries({ ...texts, check })) {
    Object.assign(control, { name, oninput: save, onchange: save });
  }
  onDraftChange(draw, signal);
  draw();
  const always = [
    field("Arguments", texts.arguments),
    make("label", "pg-field", check, "Check for faults"),
  ];
  const folded = make(
    "details",
    "pg-options",
    make("summary", {}, "Device, schedule, flags and input"),
    make(
      "div",
      "pg-row",
      field("Device", texts.device),
      field("Schedule", texts.schedule),
      field("Seed", texts.seed),
      field("Compiler flags", texts.flags),
      field("More warpsim flags", texts.simulator),
      field("Standard input", texts.stdin),
    ),
  );
  return { always, folded };
}
