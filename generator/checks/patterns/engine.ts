import { withScalarEnds } from "./code-points.js";
import type { CodePoints, Engine } from "./matcher.js";
import { subterms, type Term } from "./term.js";

/** Uses only the syntax that all three engines read alike: no class escapes, no dot and no names. */
export function engineOf(term: Term): Engine {
  const repeatsCapture = subterms(term).some((part) => part.op === "repeat" && groupsIn(part).length > 0);
  return { kind: "engine", source: spellFor(term, false), ...(repeatsCapture && { regexp2: spellFor(term, true) }) };
}

type Repeat = Extract<Term, { op: "repeat" }>;

function spellFor(pattern: Term, regexp2: boolean): string {
  let lastGroup = groupsIn(pattern).length;

  /** A lookbehind is matched `backwards`. */
  function spell(term: Term, backwards: boolean): string {
    switch (term.op) {
      case "set":
        return spellSet(withScalarEnds(term.set));
      case "sequence":
        return term.terms
          .map((part) => (part.op === "choice" ? `(?:${spell(part, backwards)})` : spell(part, backwards)))
          .join("");
      case "choice":
        return term.terms.map((part) => spell(part, backwards)).join("|");
      case "repeat": {
        if (regexp2 && groupsIn(term).length > 0) return spellRounds(term, backwards);
        const body = spell(term.term, backwards);
        return (["set", "capture", "reference"].includes(term.term.op) ? body : `(?:${body})`) + spellCount(term);
      }
      case "start":
        return "^";
      case "end":
        return "$";
      case "ahead":
        return `(?${term.negate ? "!" : "="}${spell(term.term, false)})`;
      case "behind":
        return `(?<${term.negate ? "!" : "="}${spell(term.term, true)})`;
      case "capture":
        return `(${regexp2 ? `?<${term.group}>` : ""}${spell(term.term, backwards)})`;
      case "reference":
        return `(?:\\${term.group})`;
    }
  }

  /**
   * ECMA-262 clears a repeat's captures in each round, and refuses an optional round that matches nothing. `regexp2` does
   * neither, so a round first captures the empty text, and an optional one must leave less of the text than it found.
   */
  function spellRounds(repeat: Repeat, backwards: boolean): string {
    const inOrder = (...parts: string[]): string => `(?:${(backwards ? parts.toReversed() : parts).join("")})`;
    const round = inOrder(...groupsIn(repeat).map((group) => `(?<${group}>)`), `(?:${spell(repeat.term, backwards)})`);
    if (repeat.min === repeat.max || !mayBeEmpty(repeat.term)) return round + spellCount(repeat);
    const rest = `(?<${++lastGroup}>[\\s\\S]*)`;
    const advancing = backwards
      ? inOrder(`(?<=${rest})`, round, `(?<!\\${lastGroup})`)
      : inOrder(`(?=${rest})`, round, `(?!\\${lastGroup})`);
    const optional = advancing + spellCount({ ...repeat, min: 0, max: repeat.max - repeat.min });
    return repeat.min === 0 ? optional : inOrder(round + spellCount({ ...repeat, max: repeat.min }), optional);
  }

  return spell(pattern, false);
}

function groupsIn(term: Term): number[] {
  return subterms(term).flatMap((part) => (part.op === "capture" ? [part.group] : []));
}

function mayBeEmpty(term: Term): boolean {
  if (term.op === "sequence") return term.terms.every(mayBeEmpty);
  if (term.op === "choice") return term.terms.some(mayBeEmpty);
  if (term.op === "repeat") return term.min === 0 || mayBeEmpty(term.term);
  return term.op === "capture" ? mayBeEmpty(term.term) : term.op !== "set";
}

/** `regexp2` refuses a count that needs more than 31 bits. No text is that long. */
const MAX_COUNT = 2 ** 31 - 2;

function spellCount({ min, max, greedy }: Repeat): string {
  const lazy = greedy ? "" : "?";
  if (max > MAX_COUNT) return (["*", "+"][min] ?? `{${Math.min(min, MAX_COUNT)},}`) + lazy;
  if (min === max) return `{${min}}`;
  return (max === 1 ? "?" : `{${min},${max}}`) + lazy;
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
