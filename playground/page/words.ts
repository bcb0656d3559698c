// Arguments as a shell reads them: spaces part words, and quotes and backslashes join them.

const WORD = /(?:[^\s'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+/gs;
const QUOTED = /\\(.)|'([^']*)'|"((?:[^"\\]|\\.)*)"/gs;

export function splitWords(text: string, what: string): string[] {
  if (text.replace(WORD, "").trim()) {
    throw new Error(`There is an unclosed quote, or a last backslash, in ${what}.`);
  }
  return (text.match(WORD) ?? []).map((word) =>
    word.replace(
      QUOTED,
      (_, escaped, single, double) => escaped ?? single ?? double.replace(/\\(["\\])/g, "$1"),
    ),
  );
}

export function joinWords(words: string[]): string {
  const quoted = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;
  return words.map((word) => (/^[^\s'"\\]+$/.test(word) ? word : quoted(word))).join(" ");
}
