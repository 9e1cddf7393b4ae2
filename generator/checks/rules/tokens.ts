/** The first thing wrong in an expression, at an offset in its text. */
export class ExpressionError extends Error {
  constructor(
    readonly offset: number,
    message: string,
    readonly fix: string,
  ) {
    super(message);
  }
}

export interface Token {
  kind: "number" | "string" | "name" | "quoted" | "symbol" | "end";
  text: string;
  start: number;
}

const SPACE = /(?:\s|\/\/.*)*/y;
const PATTERNS: [Token["kind"], RegExp][] = [
  ["number", /0x[\da-f]+u?|\d*\.\d+(?:e[+-]?\d+)?|\d+e[+-]?\d+|\d+u?/iy],
  ["string", /b?r(?:"""[^]*?"""|'''[^]*?'''|"[^"\r\n]*"|'[^'\r\n]*')/iy],
  ["string", /b?(?:("""|''')(?:\\[^]|[^\\])*?\1|"(?:\\.|[^"\\\r\n])*"|'(?:\\.|[^'\\\r\n])*')/iy],
  ["name", /[a-z_]\w*/iy],
  ["quoted", /`[\w./ -]+`/y],
  ["symbol", /[<>=!]=|&&|\|\||[-+*/%<>!?:.,()[\]{}]/y],
];

export function invalid(
  offset: number,
  cause: string,
  fix = "Look for a missing operand, quote or bracket.",
): ExpressionError {
  return new ExpressionError(offset, `This is not valid CEL: ${cause}.`, fix);
}

/** The last token is always `end`. */
export function tokenise(source: string): Token[] {
  const matchAt = (pattern: RegExp, start: number): string | undefined => {
    pattern.lastIndex = start;
    return pattern.exec(source)?.[0];
  };
  const tokens: Token[] = [];
  for (let start = matchAt(SPACE, 0)!.length; start < source.length; start += matchAt(SPACE, start)!.length) {
    const [kind, pattern] = PATTERNS.find(([, each]) => matchAt(each, start) !== undefined) ?? [];
    if (kind === undefined) {
      const character = String.fromCodePoint(source.codePointAt(start)!);
      throw /["']/.test(character)
        ? invalid(start, "this text is never closed")
        : invalid(start, `${character} is no operator`);
    }
    tokens.push({ kind, text: matchAt(pattern!, start)!, start });
    start += tokens.at(-1)!.text.length;
  }
  return [...tokens, { kind: "end", text: "", start: source.length }];
}

const ESCAPE = /\\(?:[xX][\dA-Fa-f]{2}|u[\dA-Fa-f]{4}|U[\dA-Fa-f]{8}|[0-3][0-7]{2}|[^])/g;
const CONTROLS: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** The text that a string token spells. */
export function textOf({ text, start }: Token): string {
  const [opening, prefix, quotes] = /^(\w*)("""|'''|.)/.exec(text)! as unknown as [string, string, string];
  const body = text.slice(opening.length, -quotes.length);
  if (/r/i.test(prefix)) return body;
  return body.replace(ESCAPE, (escape, offset: number) => {
    const rest = escape.slice(1);
    if (/^[\\?"'`]$/.test(rest)) return rest;
    if (Object.hasOwn(CONTROLS, rest)) return CONTROLS[rest]!;
    const point = rest.length === 1 ? NaN : /^\d/.test(rest) ? parseInt(rest, 8) : parseInt(rest.slice(1), 16);
    if (point <= 0x10ffff && (point < 0xd800 || point > 0xdfff)) return String.fromCodePoint(point);
    throw invalid(start + opening.length + offset, `${escape} is no escape`, "Double the backslash, or write r'...'.");
  });
}
