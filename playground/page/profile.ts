// A profile (docs/profiles.rst): each kernel's totals, and its lines' counts beside the source.

import { counted, figure, make } from "./dom.ts";
import { type Mark, type Place, placeLink, type Source } from "./marks.ts";

export const PROFILE_REPORT = "profile.json";
const KERNELS_SHOWN = 40;
const LINES_SHOWN = 5;

type Counts = Record<
  | "requests"
  | "sectors"
  | "sectors_used"
  | "bank_conflicts"
  | "atomics"
  | "divergent_branches"
  | "idle_lanes"
  | "instructions",
  number
>;

interface Line extends Place {
  code: string;
  counts: Counts;
  causes: { sentence: string }[];
}

interface Kernel {
  name: string;
  launches: number;
  counts: Counts;
  notes: string[];
  occupancy: { sentences: string[] }[];
  lines: Line[];
}

export interface Profile {
  kernels: Kernel[];
}

export function profiled({ kernels }: Profile, source: Source) {
  const shown = kernels.slice(0, KERNELS_SHOWN);
  const marks = shown.flatMap((kernel) =>
    linesThatMatter(kernel).map((line): Mark => {
      const whose = kernels.length > 1 ? `${kernel.name}: ` : "";
      const words = [`${whose}${inWords(line.counts)}`, ...sentences(line)].join("\n");
      return { ...line, tone: line.causes.length > 0 ? "warning" : "note", words };
    }),
  );
  const cards = shown.map((kernel) => card(kernel, source));
  const more = kernels.length - shown.length;
  if (more > 0) cards.push(make("div", "pg-card", `${counted(more, "more kernel")} not shown.`));
  if (kernels.length === 0) cards.push(make("div", "pg-card", "No kernel ran."));
  return { marks: marks.filter(({ file }) => source.has(file)), cards };
}

const linesThatMatter = ({ lines }: Kernel): Line[] =>
  lines.filter(({ causes, counts }) => causes.length > 0 || counts.requests > 0);

const sentences = ({ causes }: Line): string[] => causes.map(({ sentence }) => sentence);

function inWords(counts: Counts): string {
  const idle = Math.round((100 * counts.idle_lanes) / Math.max(32 * counts.instructions, 1));
  return [
    counted(counts.requests, "request"),
    counts.sectors && `${figure(counts.sectors_used)} of ${counted(counts.sectors, "sector")} used`,
    counts.bank_conflicts && counted(counts.bank_conflicts, "bank conflict"),
    counts.atomics && counted(counts.atomics, "atomic"),
    counts.divergent_branches &&
      counted(counts.divergent_branches, "divergent branch", "divergent branches"),
    idle && `${idle}% of lanes idle`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function card(kernel: Kernel, source: Source): HTMLElement {
  const lines = linesThatMatter(kernel)
    .slice(0, LINES_SHOWN)
    .map((line) =>
      make(
        "li",
        {},
        line.file ? placeLink(source, line) : make("code", {}, line.code),
        ` ${inWords(line.counts)}`,
        ...sentences(line).map((sentence) => make("p", "pg-cause", sentence)),
      ),
    );
  const launches = counted(kernel.launches, "launch", "launches");
  return make(
    "div",
    "pg-card pg-profile",
    make("p", "pg-title", `Profile of ${kernel.name}, over ${launches}`),
    make("p", {}, [...(kernel.occupancy[0]?.sentences ?? []), ...kernel.notes].join(" ")),
    make("p", {}, `In all: ${inWords(kernel.counts)}`),
    lines.length > 0 && make("ul", {}, ...lines),
  );
}
