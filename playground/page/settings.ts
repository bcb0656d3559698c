// How a program is run: its arguments, and the flags of the compiler and of warpsim.

import type { DeclaredRun } from "./book.ts";
import type { Draft } from "./draft.ts";
import { joinWords, splitWords } from "./words.ts";

const BLANK = {
  arguments: "",
  check: true,
  device: "h100",
  schedule: "",
  seed: "",
  simulator: "",
  flags: "",
  stdin: "",
};
export type Settings = typeof BLANK;

const CHOSEN = ["device", "schedule", "seed"] as const;

/** Whatever is missing or of the wrong type gets its default. */
export function settingsFrom(data: unknown): Settings {
  const given = Object(data);
  const entries = Object.entries(BLANK).map(([key, blank]) => [
    key,
    typeof given[key] === typeof blank ? given[key] : blank,
  ]);
  return Object.fromEntries(entries);
}

export function settingsOf(run: DeclaredRun, flags: string[]): Settings {
  const settings = settingsFrom({ ...run, flags: joinWords(flags) });
  const rest = [...run.simulator];
  for (const key of CHOSEN) {
    const at = rest.indexOf(`--${key}`);
    if (at >= 0) settings[key] = rest.splice(at, 2)[1] ?? "";
  }
  return { ...settings, simulator: joinWords(rest) };
}

export function simulatorFlags(settings: Settings): string[] {
  const chosen = CHOSEN.flatMap((key) => (settings[key] ? [`--${key}`, settings[key]] : []));
  return [...chosen, ...splitWords(settings.simulator, "warpsim’s flags")];
}

export function storedSettings(draft: Draft): Settings {
  try {
    return settingsFrom(JSON.parse(draft.text));
  } catch {
    return settingsFrom(JSON.parse(draft.original));
  }
}
