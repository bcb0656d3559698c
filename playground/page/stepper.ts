// Steps one warp forwards and back. Choosing another warp runs the program again.

import { baseName, button, counted, field, figure, fill, make, options } from "./dom.ts";
import type { Files } from "./files.ts";
import {
  arrayOf,
  describe,
  type Format,
  type Launch,
  lanesOf,
  parseTrace,
  type Step,
  stepsOf,
  type Trace,
  valueAt,
  WARP_SIZE,
} from "./trace.ts";

export const TRACE_REPORT = "trace.json";
const LAUNCHES_SHOWN = 1000;
const FORMATS: [Format, string][] = [
  ["typed", "as PTX types them"],
  ["signed", "as signed"],
  ["float", "as floats"],
  ["hex", "in hexadecimal"],
];

const product = (sizes: number[]): number => sizes.reduce((a, b) => a * b, 1);
const shortName = (kernel: string): string => kernel.replace(/^void |(?<=\S)\(.*\)$/g, "");

export class Stepper {
  readonly element: HTMLElement;
  readonly #source: Files;
  readonly #kernel = make("select", { name: "kernel" }, ...options([["", "all"]]));
  readonly #launch = make("select", { name: "launch" });
  readonly #block = make("input", { name: "block", type: "number", min: "0", value: "0" });
  readonly #warp = make("input", { name: "warp", type: "number", min: "0", value: "0" });
  readonly #format = make("select", { name: "format" }, ...options(FORMATS));
  readonly #slider = make("input", { type: "range", min: "0", ariaLabel: "Step" });
  readonly #remark = make("p", "pg-trace-remark pg-warning");
  readonly #words = make("p", { className: "pg-step", role: "status" });
  readonly #code = make("p", "pg-code");
  readonly #lanes = make("ol", { className: "pg-lanes", ariaLabel: "Lanes" });
  #trace: Trace | undefined;
  #steps: Step[] = [];

  constructor(source: Files, rerun: () => void) {
    this.#source = source;
    for (const control of [this.#kernel, this.#block, this.#warp]) control.onchange = rerun;
    this.#launch.onchange = () => this.#chooseLaunch();
    this.#format.onchange = this.#slider.oninput = () => this.#draw();
    const move = (by: number) => () => {
      this.#slider.valueAsNumber += by;
      this.#draw();
    };
    this.element = make(
      "div",
      "pg-card pg-stepper",
      make(
        "div",
        "pg-row",
        field("Kernel", this.#kernel),
        field("Launch", this.#launch),
        field("Block", this.#block),
        field("Warp", this.#warp),
      ),
      make("div", "pg-row", button("Back", move(-1)), button("Forward", move(1)), this.#slider),
      this.#remark,
      this.#words,
      this.#code,
      this.#lanes,
      field("Show values", this.#format),
    );
  }

  /** For warpsim. */
  flags(): string[] {
    const [block, warp] = [this.#block, this.#warp].map((input) => {
      input.value = String(
        Math.min(Math.max(Math.trunc(input.valueAsNumber) || 0, 0), 2 ** 31 - 1),
      );
      return input.value;
    }) as [string, string];
    const kernel = this.#kernel.value ? ["--trace-kernel", this.#kernel.value] : [];
    return ["--trace", TRACE_REPORT, "--trace-block", block, "--trace-warp", warp, ...kernel];
  }

  /** While the next trace is awaited. */
  clear(): void {
    this.#trace = undefined;
    this.#steps = [];
    this.#remark.textContent = "";
    this.#draw();
  }

  show(json: string): void {
    this.#trace = parseTrace(json);
    const { launches } = this.#trace;
    if (!this.#kernel.value) {
      const names = [...new Set(launches.map(({ kernel }) => kernel))];
      const kernels = names.map((name): [string, string] => [name, shortName(name)]);
      fill(this.#kernel, ...options([["", "all"], ...kernels]));
    }
    const before = this.#launch.selectedIndex;
    const sizes = (dimensions: number[]) => dimensions.join("×").replace(/(×1)+$/, "");
    const choices = launches
      .slice(0, LAUNCHES_SHOWN)
      .map(({ kernel, grid, block }, index): [string, string] => [
        String(index),
        `${index + 1}: ${shortName(kernel)}<<<${sizes(grid)}, ${sizes(block)}>>>`,
      ]);
    fill(this.#launch, ...options(choices));
    this.#launch.selectedIndex = before > 0 && before < choices.length ? before : 0;
    this.#chooseLaunch();
  }

  #chooseLaunch(): void {
    if (!this.#trace) return;
    const launch = this.#trace.launches[this.#launch.selectedIndex];
    const more = this.#trace.launches.length > LAUNCHES_SHOWN;
    this.#remark.textContent = [
      launch ? this.#remarkOn(launch) : "No such kernel ran, so there is nothing to step through.",
      more ? `Only the first ${figure(LAUNCHES_SHOWN)} launches are listed.` : "",
    ]
      .join(" ")
      .trim();
    this.#steps = launch ? stepsOf(launch) : [];
    this.#slider.max = String(Math.max(this.#steps.length - 1, 0));
    this.#slider.value = "0";
    this.#draw();
  }

  #remarkOn({ grid, block, truncated }: Launch): string {
    const [blocks, warps] = [product(grid), Math.ceil(product(block) / WARP_SIZE)];
    if (this.#block.valueAsNumber >= blocks || this.#warp.valueAsNumber >= warps) {
      const size = `${counted(blocks, "block")} of ${counted(warps, "warp")}`;
      return `This launch has only ${size}, counted from 0.`;
    }
    const advice = "Choose one kernel, or give the program less to do.";
    return truncated
      ? `The trace is cut short: the warp went on after the last step. ${advice}`
      : "";
  }

  #draw(): void {
    const index = this.#slider.valueAsNumber;
    const step = this.#steps[index];
    if (!step) {
      for (const part of [this.#words, this.#code, this.#lanes]) fill(part);
      return;
    }
    const place = this.#trace?.places[step.place ?? -1];
    const where = place ? `, ${baseName(place.file)}:${place.line}` : "";
    const count = `Step ${figure(index + 1)} of ${figure(this.#steps.length)}${where}. `;
    fill(this.#words, make("strong", {}, count), describe(step));
    fill(this.#code, place && this.#source.lineAt(place));
    const active = lanesOf(step.lanes);
    const cells = [...Array(WARP_SIZE).keys()].map((lane) => this.#cell(step, lane, active));
    fill(this.#lanes, ...cells);
    this.#source.mark(place ? [{ ...place, tone: "current" }] : []);
    if (place && this.#source.has(place.file)) this.#source.reveal(place);
  }

  #cell(step: Step, lane: number, active: number[]): HTMLElement {
    const position = active.indexOf(lane);
    const number = make("b", {}, String(lane));
    if (position < 0) return make("li", "pg-idle", number, make("span", {}, "idle"));
    const offset = step.offsets?.[position];
    const jumps = step.taken !== undefined && Boolean((step.taken >>> lane) & 1);
    const way = step.type === "branch" ? (jumps ? "path A" : "path B") : "active";
    const address =
      offset === undefined ? way : `${arrayOf(step)}${offset < 0 ? "" : "+"}${offset}`;
    return make(
      "li",
      jumps ? "pg-active pg-jumps" : "pg-active",
      number,
      make("span", "pg-address", address),
      make("span", "pg-value", valueAt(step, position, this.#format.value as Format)),
    );
  }
}
