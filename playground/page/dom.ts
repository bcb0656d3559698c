// Elements are made only here, and strings become text, so no program can write markup.

export type Child = Node | string | false | null | undefined;

export function make<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  properties: Partial<HTMLElementTagNameMap[Name]> | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[Name] {
  const element = document.createElement(name);
  fill(element, ...children);
  return Object.assign(
    element,
    typeof properties === "string" ? { className: properties } : properties,
  );
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(words: string, onclick: () => void, classes = ""): HTMLButtonElement {
  return make("button", { type: "button", className: `book-button ${classes}`, onclick }, words);
}

export function field(words: string, control: HTMLElement): HTMLLabelElement {
  return make("label", "pg-field", make("span", {}, words), control);
}

export function options(choices: [value: string, words: string][]): HTMLOptionElement[] {
  return choices.map(([value, words]) => make("option", { value }, words));
}

export function download(name: string, parts: string[]): void {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
}

/** The theme has shortcuts, such as / for search, and does not know an editor when it sees one. */
export function keepKeys(root: HTMLElement): void {
  root.addEventListener("keydown", (event) => event.stopPropagation());
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const figure = (value: number): string => value.toLocaleString("en");
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${figure(count)} ${count === 1 ? noun : plural}`;
export const reasonOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
