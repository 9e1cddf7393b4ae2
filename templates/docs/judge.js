// Judges a document and finds where its issues are. This script also runs as a worker, so that the page stays responsive.
const CONTEXT = 1000;
let parseAs;

/** `input` is text or bytes. Each issue gains a `place`, if it has one in the text. */
function judge({ type, input }) {
  parseAs ??= createParser();
  const { ok, error } = parseAs(type, input);
  if (ok) return { issues: [] };
  const { code, issues } = error;
  if (code === "limit_exceeded") return { code, issues };
  const text = typeof input === "string" ? input : new TextDecoder("utf-8", { ignoreBOM: true }).decode(input);
  if (code === "invalid_json") return { code, issues: [syntaxIssue(text, issues[0].message)] };
  const spans = spansOf(
    text,
    issues.map(({ path }) => path),
  );
  const places = placesOf(text, spans);
  return { code, issues: issues.map((issue, index) => ({ ...issue, place: places[index] })) };
}

/** The parser's message ends with the offset in bytes, unless the fault is in the encoding. */
function syntaxIssue(text, message) {
  const [, cause, bytes] = /^must be valid JSON: (.*?)(?: at byte (\d+))?$/.exec(message);
  if (bytes === undefined) return { sentence: `${cause[0].toUpperCase()}${cause.slice(1)}.` };
  const offset = new TextEncoder().encodeInto(text, new Uint8Array(Number(bytes))).read;
  const last = text.slice(0, offset).trimEnd().length - 1;
  const found = String.fromCodePoint(text.codePointAt(offset) ?? 0);
  const at = (start, length, sentence) => ({ sentence, place: placesOf(text, [[start, start + length]])[0] });
  if (cause === "unexpected end")
    return at(Math.max(last, 0), 1, "The text ends here, before the document is complete.");
  if (cause === "number out of range") return at(offset, 1, "This number is too large for a double.");
  if (cause.startsWith("lone surrogate")) return at(last, 1, "The string that ends here has half of a surrogate pair.");
  if (text[last] === "," && "]}".includes(found)) return at(last, 1, `JSON allows no comma before ${found}.`);
  if (found === "\n" || found === "\r") return at(offset - 1, 1, "The line ends here, inside a string.");
  const code = found.codePointAt(0).toString(16).toUpperCase().padStart(4, "0");
  const name = /[\p{C}\p{Z}]/u.test(found) ? `the character U+${code}` : `“${found}”`;
  return at(offset, found.length, `JSON doesn't allow ${name} here.`);
}

/**
 * For each JSON Pointer into valid JSON: from its key to the end of its value's first token. A missing value has the span
 * of its nearest ancestor.
 */
function spansOf(text, pointers) {
  const root = { next: new Map() };
  const trails = pointers.map((pointer) => {
    const trail = [root];
    for (const segment of pointer.split("/").slice(1)) {
      const [{ next }, key] = [trail.at(-1), segment.replaceAll("~1", "/").replaceAll("~0", "~")];
      trail.push(next.get(key) ?? next.set(key, { next: new Map() }).get(key));
    }
    return trail;
  });

  const open = [];
  for (const [start, end] of tokensOf(text)) {
    const [first, parent] = [text[start], open.at(-1)];
    if (first === "]" || first === "}") open.pop();
    else if (parent?.isObject && parent.key === undefined) parent.key = [start, end];
    else {
      const keyOf = ({ key, count }) => (key ? JSON.parse(text.slice(...key)) : `${count}`);
      const step = parent === undefined ? root : parent.step?.next.get(keyOf(parent));
      if (step !== undefined) step.span = [parent?.key?.[0] ?? start, end];
      if (parent !== undefined) [parent.key, parent.count] = [undefined, parent.count + 1];
      if (first === "[" || first === "{") open.push({ step, isObject: first === "{", count: 0 });
    }
  }
  // Of duplicate keys the last wins, so what was found inside an earlier one doesn't count.
  return trails.map((trail) => trail.reduce((best, step) => (step.span?.[0] > best.span[0] ? step : best)).span);
}

/** Strings, brackets and other values. A pattern for a whole string would overflow the stack on a long one. */
function* tokensOf(text) {
  const [token, inString] = [/["[\]{}]|[^\s,:"[\]{}]+/g, /"|\\./g];
  for (let match; (match = token.exec(text));) {
    if (match[0] === '"') {
      inString.lastIndex = token.lastIndex;
      while (inString.exec(text)[0] !== '"');
      token.lastIndex = inString.lastIndex;
    }
    yield [match.index, token.lastIndex];
  }
}

/** Each span with its line, its column and the text around it. */
function placesOf(text, spans) {
  const lineEnd = /\r\n?|\n/g;
  const places = new Map();
  let [line, lineStart, next] = [1, 0, lineEnd.exec(text)];
  for (const span of spans.toSorted(([a], [b]) => a - b)) {
    const [start, end] = [span[0], Math.min(span[1], span[0] + CONTEXT)];
    for (; next !== null && lineEnd.lastIndex <= start; line++) {
      [lineStart, next] = [lineEnd.lastIndex, lineEnd.exec(text)];
    }
    places.set(span, {
      line,
      column: start - lineStart + 1,
      before: text.slice(Math.max(0, start - CONTEXT), start),
      marked: text.slice(start, end),
      after: text.slice(end, end + CONTEXT),
    });
  }
  return spans.map((span) => places.get(span));
}

if (typeof document === "undefined") addEventListener("message", ({ data }) => postMessage(judge(data)));
