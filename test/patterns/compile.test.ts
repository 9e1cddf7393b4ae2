import { describe, expect, test } from "vitest";
import { compilePattern } from "../../generator/checks/patterns/compile.js";
import { engineOf } from "../../generator/checks/patterns/engine.js";
import { parsePattern } from "../../generator/checks/patterns/regex.js";
import { createRandom, type Random } from "../../generator/samples/random.js";
import { runProgram } from "./run-program.js";
import { isMatch, machineOf } from "../../generator/solver/machine.js";
import { createTerms } from "../../generator/solver/term.js";

const raw = String.raw;
const SEMVER = raw`^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(?:-((?:0|[1-9]\d*|\d*[a-zA-Z-][0-9a-zA-Z-]*)(?:\.(?:0|[1-9]\d*|\d*[a-zA-Z-][0-9a-zA-Z-]*))*))?(?:\+([0-9a-zA-Z-]+(?:\.[0-9a-zA-Z-]+)*))?$`;

describe("the kind of program", () => {
  test.each([
    ["^a{1,2000}$", "runs"],
    ["^.{1,256}$", "runs"],
    ["^[a-z][a-z0-9_]*$", "runs"],
    ["^x-", "runs"],
    [raw`^(?:\d{2}:){2}\d{2}$`, "runs"],
    [raw`^\p{L}+$`, "runs"],
    ["^[a-z]*a$", "automaton"],
    ["^[a-z]([a-z0-9-]{0,61}[a-z0-9])?$", "automaton"],
    [raw`\S`, "automaton"],
    [SEMVER, "automaton"],
    ["^(a+)+$", "automaton"],
    [raw`^(?=.*[a-z])(?=.*[A-Z])(?=.*\d).{8,64}$`, "automaton"],
    [raw`^(?:(?!\.\.).)*$`, "automaton"],
    [raw`\bcat\b`, "automaton"],
    ["^[a-z-]+(?<!-)$", "automaton"],
    [raw`^(.)\1$`, "engine"],
    ["a.{40}$", "engine"],
    ["(?:(?:a{1000}){1000}){1000}", "engine"],
    ["(?:){4000000000}a", "engine"],
  ])("%s is %s", (source, kind) => {
    expect(compilePattern(source).kind).toBe(kind);
  });

  test("an automaton is minimal, with the states that end the match last", () => {
    expect(compilePattern("ab|aab")).toMatchObject({ classCount: 3, accepting: [false, false, true], firstFinal: 2 });
    expect(compilePattern(".*")).toMatchObject({ accepting: [true], firstFinal: 0 });
  });

  test("no run ends on a surrogate", () => {
    const set = [[0xe000, 0xffff]];
    expect(compilePattern(raw`^[\uDC00-\uFFFF]$`)).toEqual({
      kind: "runs",
      runs: [{ set, min: 1, max: 1 }],
      toEnd: true,
    });
  });
});

test.each([
  [raw`^\_\-$`, "_-", true],
  [raw`^[\w-.]+$`, "a-.", true],
  [raw`^\_😀$`, "_😀", true],
  [raw`^\_[\uD83D][\uDE00-\uDE4F]$`, "_😀", true],
  [raw`^\_[\u0080-\uFFFF]+$`, "_😀", true],
  [raw`^\_\p{L}$`, "_p{L}", false],
  [raw`^\p{L}+\-\d+$`, "abc-1", true],
  [raw`^[\p{L}-_]\u{e9}\x{e9}\@$`, "-éé@", true],
  [raw`\A\pL\PL\z`, "é1", true],
  [raw`\Aa\z`, "a\n", false],
  ["^[[:alpha:]_][^[:space:]][[:punct:][:digit:]]+$", "aé`1", true],
  ["^[[:alpha:]]$", ":]", false],
  [raw`^\011{a}]$`, "\t{a}]", true],
  ["^a{$", "a{", true],
  ["^a$", "a\n", false],
  [raw`^\p{Script=Greek}\P{Lu}$`, "αb", true],
  [raw`^\p{digit}$`, "৪", true],
  [raw`(?<=\1(a))b`, "aab", true],
  [raw`(?<=\1(a))b`, "cab", false],
])("%s on %j is %s", (source, text, found) => {
  expect(runProgram(compilePattern(source), text)).toBe(found);
});

test.each([raw`\s`, raw`\w`, raw`\D`, "."])("%s has the code points that JavaScript gives it", (source) => {
  const program = compilePattern(`^${source}$`);
  const native = new RegExp(source, "u");
  const characters = [...Array(0x3100).keys(), 0xfeff, 0x10ffff].map((point) => String.fromCodePoint(point));
  expect(characters.filter((character) => runProgram(program, character) !== native.test(character))).toEqual([]);
});

const ATOMS = raw`a a b b c - . \d \w \W \s \S [ab] [^a] [a-c1] é 😀 [^😀b] \n [] [^]`.split(" ");
const COUNTS = ["*", "+", "?", "{2}", "{0}", "{1,3}", "{2,}", "*?", "{0,2}?"];
const LETTERS = [..."aaabbbc1- \né😀"];

function randomPattern(random: Random, depth: number): string {
  const element = (): string => {
    if (random.chance(0.12)) return random.pick(["^", "$", raw`\b`, raw`\B`]);
    if (depth > 0 && random.chance(0.12))
      return `(?${random.pick(["=", "!", "<=", "<!"])}${randomPattern(random, depth - 1)})`;
    const atom = depth > 0 && random.chance(0.25) ? `(${randomPattern(random, depth - 1)})` : random.pick(ATOMS);
    return atom + (random.chance(0.4) ? random.pick(COUNTS) : "");
  };
  const branch = (): string => Array.from({ length: random.between(0, 3) }, element).join("");
  return random.chance(0.25) ? `${branch()}|${branch()}` : branch();
}

/** V8 also tries a match between the halves of a surrogate pair, which ECMA-262 does not. */
function nativeSearch(source: string): RegExp {
  return new RegExp(`^[^]*?(?:${source})`, "u");
}

test("programs, the backtracking machine and languages agree with JavaScript on random patterns", () => {
  const random = createRandom(1);
  const kinds = new Set<string>();
  for (let round = 0; round < Number(process.env.TERCET_ROUNDS ?? 1500); round++) {
    let source = (random.chance(0.6) ? "^" : "") + randomPattern(random, 2) + (random.chance(0.6) ? "$" : "");
    if (random.chance(0.15)) source = raw`(${randomPattern(random, 1)})\1?${source}\1`;
    const program = compilePattern(source);
    kinds.add(program.kind);
    const native = nativeSearch(source);
    const engine = engineOf(parsePattern(source));
    const atom = createTerms().matches(source);
    const hasMachine = round % 10 === 0 && machineOf(atom) !== undefined;
    const wrong = Array.from({ length: 40 }, () =>
      Array.from({ length: random.between(0, 6) }, () => random.pick(LETTERS)),
    ).filter((letters) => {
      const text = letters.join("");
      const verdicts = [
        runProgram(engine, text),
        runProgram(program, text),
        hasMachine ? isMatch(atom, text) : undefined,
      ];
      return verdicts.includes(!native.test(text));
    });
    expect(wrong, source).toEqual([]);
  }
  expect(kinds.size).toBe(3);
});

test("a pattern with a reference has no machine", () => {
  expect(machineOf(createTerms().matches(raw`(a+)\1`))).toBeUndefined();
});
