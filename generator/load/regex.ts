import { RegExpValidator } from "@eslint-community/regexpp";

/** One edition of ECMAScript decides, and not the Node that happens to run. */
export const PATTERN_SYNTAX = { ecmaVersion: 2024 } as const;

type Problem = [message: string, fix: string];

/**
 * The pattern as the `u` flag spells it. One that doesn't parse with the flag was written for JavaScript without it, or for
 * another dialect. Dropping the flag would read `\p{L}` or `\A` as plain letters, so it is respelt instead.
 */
export function unicodeSpelling(source: string): string {
  return readPattern(source).spelling;
}

/** `source` must be a pattern. */
export function toRegExp(source: string): RegExp {
  return new RegExp(unicodeSpelling(source), "u");
}

/** The message and fix of a fault, if `source` is not a pattern, or if dialects disagree on what it means. */
export function patternProblem(source: string): Problem | undefined {
  return readPattern(source).problem;
}

function readPattern(source: string): { spelling: string; problem?: Problem } {
  if (syntaxProblem(source) === undefined) return { spelling: source };
  const problems: Problem[] = [];
  const spelling = source.replace(TOKEN, (token, offset: number) => {
    const problem = ambiguityOf(token, source.slice(offset + token.length));
    if (problem !== undefined) problems.push(problem);
    return token.startsWith("[") ? respellClass(token) : respellOutsideClass(token);
  });
  return { spelling, problem: problems[0] ?? syntaxProblem(spelling) };
}

function syntaxProblem(source: string): Problem | undefined {
  try {
    new RegExpValidator(PATTERN_SYNTAX).validatePattern(source, 0, source.length, { unicode: true });
    return undefined;
  } catch (error) {
    const cause = (error as Error).message.split(": ").at(-1);
    return [`This is not a regular expression: ${cause}.`, "Use ECMA-262 (JavaScript) syntax, without inline flags."];
  }
}

const ESCAPE = String.raw`\\(?:[pPux]\{[^{}]*\}|[pP][A-Z]|0[0-7]{0,2}|x\w\w|u\w{4}|c[A-Za-z]|[^])`;
const POSIX_CLASS = String.raw`\[:[a-z]+:\]`;
const CLASS_TOKEN = new RegExp(`${ESCAPE}|${POSIX_CLASS}|[^]`, "gu");
/** An escape, a whole class, a count, or a bracket that belongs to none of those. */
const TOKEN = new RegExp(String.raw`${ESCAPE}|\[(?:\\[^]|${POSIX_CLASS}|[^\]\\])*\]|\{\d*,?\d*\}|[{}\]]`, "gu");

/** An escaped letter to which JavaScript gives no meaning. */
const FOREIGN_ESCAPE = /^\\(?![bBcdDfknpPrsStuvwWx])[A-Za-z]$/;

/** In ASCII, as RE2 and PCRE have them. */
const POSIX_CLASSES = new Map(
  Object.entries({
    "[:alnum:]": "0-9A-Za-z",
    "[:alpha:]": "A-Za-z",
    "[:ascii:]": "\\x00-\\x7f",
    "[:blank:]": "\\t ",
    "[:cntrl:]": "\\x00-\\x1f\\x7f",
    "[:digit:]": "0-9",
    "[:graph:]": "!-~",
    "[:lower:]": "a-z",
    "[:print:]": " -~",
    "[:punct:]": "!-\\/:-@\\[-`{-~",
    "[:space:]": "\\t-\\r ",
    "[:upper:]": "A-Z",
    "[:word:]": "0-9A-Z_a-z",
    "[:xdigit:]": "0-9A-Fa-f",
  }),
);

function respellOutsideClass(token: string): string {
  if (token === "\\A") return "^";
  if (token === "\\z") return "$";
  if (token.startsWith("\\")) return respellEscape(token);
  return /^\{\d+,?\d*\}$/.test(token) ? token : token.replace(/[{}\]]/g, "\\$&");
}

function membersOf(characterClass: string): string[] {
  return characterClass.slice(1, -1).match(CLASS_TOKEN) ?? [];
}

function respellClass(token: string): string {
  const members = membersOf(token);
  const isSet = (member = ""): boolean => /^\\[dDsSwWpP]/.test(member) || POSIX_CLASSES.has(member);
  const respelt = members.map((member, index) => {
    // A set can't be the end of a range, so the dash in `[\w-.]` is a dash.
    if (member === "-" && (isSet(members[index - 1]) || isSet(members[index + 1]))) return "\\-";
    return member.startsWith("\\") ? respellEscape(member) : (POSIX_CLASSES.get(member) ?? member);
  });
  return `[${respelt.join("")}]`;
}

function respellEscape(escape: string): string {
  const codePoint = (point: number): string => `\\u{${point.toString(16)}}`;
  if (/^\\[pP][A-Z]$/.test(escape)) return `${escape.slice(0, 2)}{${escape.slice(2)}}`;
  if (escape.startsWith("\\x{")) return `\\u${escape.slice(2)}`;
  if (escape.startsWith("\\0")) return codePoint(parseInt(escape.slice(1), 8));
  return /^\\[0-9A-Za-z]/.test(escape) ? escape : codePoint(escape.codePointAt(1)!);
}

/** What one dialect reads as syntax, and another as plain characters. `rest` is the text after the token. */
function ambiguityOf(token: string, rest: string): Problem | undefined {
  const unclear = (text: string, fix: string): Problem => [
    `${text} means different things in different dialects of regular expression.`,
    fix,
  ];
  if (/^\{,\d+\}$/.test(token)) return unclear(token, `Write {0${token.slice(1)} for a count, or escape the braces.`);
  if (token === "\\A" || token === "\\z") return undefined;
  const members = token.startsWith("[") ? membersOf(token) : undefined;
  const foreign = (members ?? [token]).find((member) => FOREIGN_ESCAPE.test(member));
  if (foreign === "\\Z")
    return unclear(foreign, "Write $ for the end of the text, or \\n?$ to allow a last line break.");
  if (foreign !== undefined) return unclear(foreign, "Spell out the characters that it stands for.");
  if (members === undefined) return undefined;
  const posix = members.find((member) => member.startsWith("[:") && !POSIX_CLASSES.has(member));
  if (posix !== undefined) return [`There is no class ${posix}.`, "Spell out the characters that it stands for."];
  const mayGoOn = members.includes("[") || /^\[\^?\]$/.test(token);
  const closesLater = /^(?:\\[^]|[^[\]\\])*\]/.test(rest);
  return mayGoOn && closesLater
    ? unclear(`The class that starts with ${token}`, "Escape each [ and ] that stands for itself. Classes don't nest.")
    : undefined;
}
