import { withScalarEnds } from "./code-points.js";
import type { CodePoints, Engine } from "./matcher.js";
import type { Term } from "./term.js";

/** Uses only the syntax that all three engines read alike: no class escapes, no dot and no names. */
export function engineOf(term: Term): Engine {
  return { kind: "engine", source: spell(term) };
}

function spell(term: Term): string {
  switch (term.op) {
    case "set":
      return spellSet(withScalarEnds(term.set));
    case "sequence":
      return term.terms.map((part) => (part.op === "choice" ? `(?:${spell(part)})` : spell(part))).join("");
    case "choice":
      return term.terms.map(spell).join("|");
    case "repeat": {
      const bare = term.term.op === "set" || term.term.op === "capture" || term.term.op === "reference";
      return (bare ? spell(term.term) : `(?:${spell(term.term)})`) + spellCount(term) + (term.greedy ? "" : "?");
    }
    case "start":
      return "^";
    case "end":
      return "$";
    case "ahead":
      return `(?${term.negate ? "!" : "="}${spell(term.term)})`;
    case "behind":
      return `(?<${term.negate ? "!" : "="}${spell(term.term)})`;
    case "capture":
      return `(${spell(term.term)})`;
    case "reference":
      return `(?:\\${term.group})`;
  }
}

/** `regexp2` refuses a count that needs more than 31 bits. No text is that long. */
const MAX_COUNT = 2 ** 31 - 2;

function spellCount({ min, max }: { min: number; max: number }): string {
  if (max > MAX_COUNT) return ["*", "+"][min] ?? `{${Math.min(min, MAX_COUNT)},}`;
  if (min === max) return `{${min}}`;
  return max === 1 ? "?" : `{${min},${max}}`;
}

function spellSet(set: CodePoints): string {
  if (set.length === 0) return "(?:(?!))";
  const ranges = set.map(([first, last]) =>
    first === last ? spellPoint(first) : `${spellPoint(first)}-${spellPoint(last)}`,
  );
  return set.length === 1 && set[0]![0] === set[0]![1] ? ranges[0]! : `[${ranges.join("")}]`;
}

function spellPoint(point: number): string {
  const character = String.fromCodePoint(point);
  if (/[0-9A-Za-z_@:,;%]/.test(character)) return character;
  const hex = point.toString(16).toUpperCase();
  if (point < 0x80) return `\\x${hex.padStart(2, "0")}`;
  return point > 0xffff ? `\\u{${hex}}` : `\\u${hex.padStart(4, "0")}`;
}
