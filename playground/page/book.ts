// The book's programs and exercises, as warpbook/pipeline/page_data.py writes them.

import type { Program, Recipe } from "../engine/types.ts";

const VERSION = 1;

export interface DeclaredRun {
  name: string;
  arguments: string;
  simulator: string[];
  check: boolean;
}

export interface Book {
  /** Programs and recipes leave out whichever of their files are here. */
  headers: Record<string, string>;
  programs: Record<string, Program & { topic: string; runs: DeclaredRun[] }>;
  exercises: Record<string, Recipe>;
  examples: Record<string, string>;
  /** The Playground page, from the site's root; empty if the book has none. */
  page: string;
}

export const toolsUrl = new URL("./", import.meta.url);
export const siteUrl = new URL("../", toolsUrl);
export const NEW_EDITION = "The book has changed since this page was loaded. Reload it.";

let fetched: Book | undefined;

export async function fetchBook(): Promise<Book> {
  if (fetched) return fetched;
  const book = await fetch(new URL("book.json", toolsUrl), { cache: "no-cache" })
    .then((reply) => reply.json())
    .catch(() => {
      throw new Error("The book’s programs could not be downloaded. Check your connection.");
    });
  if (book.version !== VERSION) throw new Error(NEW_EDITION);
  fetched = book as Book;
  return fetched;
}

/** For names that come from a link, and might be `constructor`. */
export function own<Value>(table: Record<string, Value>, name: string): Value | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}
