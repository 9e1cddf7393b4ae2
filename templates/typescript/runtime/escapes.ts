/** Runs up to what has to be escaped, or may be half of a character. */
// oxlint-disable-next-line no-control-regex
const PLAIN = /[^"\\\u0000-\u001f\ud800-\udfff]*/y;

/** `JSON.stringify` is slower than a search over plain text, and quicker where escapes are many. */
const FEW_ESCAPES = 6;

export function plainUpTo(text: string, start: number): number {
  PLAIN.lastIndex = start;
  PLAIN.test(text);
  return PLAIN.lastIndex;
}

/** The text as it stands between the quotes of a JSON string. It is plain up to `end`. */
export function escapedFrom(text: string, end: number): string {
  let result = text.slice(0, end);
  for (let count = 0; end < text.length; count++) {
    const character = text[end];
    const escape = character === "\n" ? "\\n" : character === '"' ? '\\"' : character === "\\" ? "\\\\" : undefined;
    if (escape === undefined || count === FEW_ESCAPES) return result + JSON.stringify(text.slice(end)).slice(1, -1);
    const start = end + 1;
    end = plainUpTo(text, start);
    result += escape + text.slice(start, end);
  }
  return result;
}
