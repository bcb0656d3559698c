// What a program prints. All of it is kept, but only its two ends are put in the page.

import { PROMPT_WRITES } from "../engine/types.ts";
import { button, counted, download, fill, make } from "./dom.ts";

const END_CHARACTERS = 40_000;
const END_LINES = 500;
const END_PIECES = 1000;
const REDRAW_MS = 100;

interface Piece {
  stream: "stdout" | "stderr";
  text: string;
}

export class Output {
  readonly #text = make("pre", { className: "pg-output", tabIndex: 0, ariaLabel: "Output" });
  readonly #save = button("Download all of the output", () =>
    download(
      "output.txt",
      this.#pieces.map(({ text }) => text),
    ),
  );
  readonly element = make("div", {}, this.#text, this.#save);
  #pieces: Piece[] = [];
  #length = 0;
  #timer = 0;

  constructor() {
    this.#text.role = "group";
    this.draw();
  }

  clear(): void {
    this.#pieces = [];
    this.#length = 0;
    this.draw();
  }

  add(stream: Piece["stream"], text: string): void {
    this.#pieces.push({ stream, text });
    this.#length += text.length;
    this.#timer ||= window.setTimeout(() => this.draw(), REDRAW_MS);
  }

  draw(isWhole = false): void {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const size = (pieces: Piece[]) => pieces.reduce((sum, { text }) => sum + text.length, 0);
    const head = end(this.#pieces.slice(0, END_PIECES), this.#length, "head");
    const tail = end(this.#pieces.slice(-END_PIECES), this.#length - size(head), "tail");
    const leftOut = this.#length - size(head) - size(tail);
    const gap = leftOut > 0 && make("span", "pg-gap", `[${counted(leftOut, "more character")}]\n`);
    const span = ({ stream, text }: Piece) => make("span", `pg-${stream}`, text);
    const mayLag = !isWhole && this.#pieces.length >= PROMPT_WRITES;
    const lag = mayLag && make("span", "pg-gap", "[It may have printed more.]\n");
    fill(this.#text, ...joined(head).map(span), gap, ...joined(tail).map(span), lag);
    this.#save.hidden = !gap;
    this.element.hidden = this.#length === 0;
  }
}

/** As much of one end as the page can show, and at most `available` characters. */
function end(pieces: Piece[], available: number, which: "head" | "tail"): Piece[] {
  const isHead = which === "head";
  const found: Piece[] = [];
  let [characters, lines] = [Math.min(END_CHARACTERS, available), END_LINES];
  for (const { stream, text } of isHead ? pieces : pieces.toReversed()) {
    if (characters === 0 || lines === 0) break;
    const all = (isHead ? text.slice(0, characters) : text.slice(-characters)).split(/(?<=\n)/);
    const kept = isHead ? all.slice(0, lines) : all.slice(-lines);
    const piece = { stream, text: kept.join("") };
    characters -= piece.text.length;
    lines -= kept.length;
    found.push(piece);
  }
  return isHead ? found : found.reverse();
}

function joined(pieces: Piece[]): Piece[] {
  const runs: Piece[] = [];
  for (const piece of pieces) {
    const last = runs.at(-1);
    if (last?.stream === piece.stream) last.text += piece.text;
    else runs.push({ ...piece });
  }
  return runs;
}
