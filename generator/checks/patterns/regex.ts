import { createRequire } from "node:module";
import { type AST, RegExpParser, visitRegExpAST } from "@eslint-community/regexpp";
import { PATTERN_SYNTAX, unicodeSpelling } from "../../load/regex.js";
import { complement, intersection, LAST_CODE_POINT, union } from "./code-points.js";
import type { CodePoints } from "./matcher.js";

/** A pattern without its spelling: every class is explicit, and `\b` is its lookarounds. */
export type Regex =
  | { op: "set"; set: CodePoints }
  | { op: "sequence" | "choice"; regexes: Regex[] }
  | { op: "repeat"; regex: Regex; min: number; max: number; greedy: boolean }
  | { op: "start" | "end" }
  | { op: "ahead" | "behind"; regex: Regex; negate: boolean }
  /** Only the groups that are referred to capture. They are numbered from 1, in the order in which they open. */
  | { op: "capture"; regex: Regex; group: number }
  | { op: "reference"; group: number };

const DIGIT: CodePoints = [[0x30, 0x39]];
const WORD: CodePoints = [...DIGIT, [0x41, 0x5a], [0x5f, 0x5f], [0x61, 0x7a]];
const LINE_END = setOf("\n\r\u2028\u2029");
const SPACE = union([...LINE_END, ...setOf("\t\v\f \u00a0\u1680\u202f\u205f\u3000\ufeff"), [0x2000, 0x200a]]);
const HIGH_SURROGATES: CodePoints = [[0xd800, 0xdbff]];
const LOW_SURROGATES: CodePoints = [[0xdc00, 0xdfff]];

const parser = new RegExpParser(PATTERN_SYNTAX);

/** A pattern that wasn't written for the `u` flag may spell code points as surrogates. The regex is over code points. */
export function parsePattern(source: string): Regex {
  const spelling = unicodeSpelling(source);
  const unicode = spelling === source;
  const pattern = parser.parsePattern(spelling, 0, spelling.length, { unicode: true });
  const groups = referencedGroups(pattern);

  function alternatives(branches: AST.Alternative[]): Regex {
    const regexes = branches.map(({ elements }) =>
      sequence(unicode ? elements.map(element) : joinPairs(elements.map(element))),
    );
    if (regexes.every((regex) => regex.op === "set"))
      return { op: "set", set: union(regexes.flatMap(({ set }) => set)) };
    return regexes.length === 1 ? regexes[0]! : { op: "choice", regexes };
  }

  function element(node: AST.Element): Regex {
    switch (node.type) {
      case "Character":
      case "CharacterSet":
      case "CharacterClass":
      case "ExpressionCharacterClass":
        return { op: "set", set: codePoints(node, unicode) };
      case "Group":
        return alternatives(node.alternatives);
      case "CapturingGroup": {
        const regex = alternatives(node.alternatives);
        return groups.includes(node) ? { op: "capture", regex, group: groups.indexOf(node) + 1 } : regex;
      }
      case "Backreference": {
        const group = groupOf(node);
        return group ? { op: "reference", group: groups.indexOf(group) + 1 } : sequence([]);
      }
      case "Quantifier":
        return { op: "repeat", regex: element(node.element), min: node.min, max: node.max, greedy: node.greedy };
      case "Assertion":
        return assertion(node);
    }
  }

  function assertion(node: AST.Assertion): Regex {
    switch (node.kind) {
      case "start":
      case "end":
        return { op: node.kind };
      case "word":
        return wordBoundary(node.negate);
      case "lookahead":
        return { op: "ahead", regex: alternatives(node.alternatives), negate: node.negate };
      case "lookbehind":
        return { op: "behind", regex: alternatives(node.alternatives), negate: node.negate };
    }
  }

  return alternatives(pattern.alternatives);
}

/** The regex and everything in it, inner regexes first. */
export function subexpressions(regex: Regex): Regex[] {
  const children = "regexes" in regex ? regex.regexes : "regex" in regex ? [regex.regex] : [];
  return [...children.flatMap(subexpressions), regex];
}

function referencedGroups(pattern: AST.Pattern): AST.CapturingGroup[] {
  const groups: AST.CapturingGroup[] = [];
  visitRegExpAST(pattern, {
    onCapturingGroupEnter: (group) => void (group.references.some(groupOf) && groups.push(group)),
  });
  return groups;
}

/** A reference to a group that can't have closed yet matches the empty text. Engines differ on that, so it has no group. */
function groupOf(reference: AST.Backreference): AST.CapturingGroup | undefined {
  const group = reference.resolved as AST.CapturingGroup;
  let shared: AST.Node = reference;
  while (shared.start > group.start || shared.end < group.end) shared = shared.parent!;
  if (shared.type !== "Alternative") return undefined;
  let around: AST.Node | null = shared;
  while (around && around.type !== "Assertion") around = around.parent;
  const backwards = around?.kind === "lookbehind";
  return group.start < reference.start === backwards ? undefined : group;
}

function sequence(regexes: Regex[]): Regex {
  return regexes.length === 1 ? regexes[0]! : { op: "sequence", regexes };
}

const WORD_TERM: Regex = { op: "set", set: WORD };

function wordBoundary(negate: boolean): Regex {
  const regexes = [false, true].map((outside) =>
    sequence([
      { op: "behind", regex: WORD_TERM, negate: outside },
      { op: "ahead", regex: WORD_TERM, negate: outside === negate },
    ]),
  );
  return { op: "choice", regexes };
}

function codePoints(
  node: AST.CharacterClassElement | AST.CharacterSet | AST.CharacterClass,
  unicode: boolean,
): CodePoints {
  switch (node.type) {
    case "Character":
      return [[node.value, node.value]];
    case "CharacterClassRange": {
      const range: CodePoints = [[node.min.value, node.max.value]];
      // Without the flag, a range that takes in all the surrogates is how a pattern admits the higher planes.
      const astral = !unicode && node.min.value <= 0xd800 && node.max.value >= 0xdfff;
      return astral ? [...range, [0x10000, LAST_CODE_POINT]] : range;
    }
    case "CharacterClass": {
      const set = union(node.elements.flatMap((element) => codePoints(element, unicode)));
      return node.negate ? complement(set) : set;
    }
    case "CharacterSet": {
      if (node.kind === "any") return complement(LINE_END);
      const set = node.kind === "property" ? property(node) : { digit: DIGIT, word: WORD, space: SPACE }[node.kind];
      return node.negate ? complement(set) : set;
    }
    case "ExpressionCharacterClass":
    case "ClassStringDisjunction":
      throw new Error(`${node.raw} needs the v flag`);
  }
}

/** refa's tables give the same output whichever Unicode version Node has. They take 30 ms to load, so only on demand. */
function property({ key, value }: AST.UnicodePropertyCharacterSet): CodePoints {
  const { JS } = createRequire(import.meta.url)("refa") as typeof import("refa");
  const set = JS.createCharSet([{ kind: "property", key, value, strings: false, negate: false }], { unicode: true });
  return set.ranges.map(({ min, max }) => [min, max]);
}

/** Without the `u` flag, a code point above U+FFFF is written as two regexes. */
function joinPairs(regexes: Regex[]): Regex[] {
  const joined: Regex[] = [];
  for (const regex of regexes) {
    const highs = within(joined.at(-1), HIGH_SURROGATES);
    const lows = within(regex, LOW_SURROGATES);
    if (highs && lows) joined[joined.length - 1] = { op: "set", set: pairs(highs, lows) };
    else joined.push(regex);
  }
  return joined;
}

function within(regex: Regex | undefined, bounds: CodePoints): CodePoints | undefined {
  return regex?.op === "set" && intersection(regex.set, complement(bounds)).length === 0 ? regex.set : undefined;
}

function pairs(highs: CodePoints, lows: CodePoints): CodePoints {
  const ranges: CodePoints = [];
  for (const [first, last] of highs) {
    for (let high = first; high <= last; high++) {
      const base = 0x10000 + (high - 0xd800) * 0x400 - 0xdc00;
      for (const [from, to] of lows) ranges.push([base + from, base + to]);
    }
  }
  return union(ranges);
}

function setOf(characters: string): CodePoints {
  return union([...characters].map((character) => [character.codePointAt(0)!, character.codePointAt(0)!]));
}
