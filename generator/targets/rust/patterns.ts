import { encodeInstruction } from "../../checks/patterns/engine.js";
import type { Automaton, CodePoints, Engine, Matcher, Program, Runs } from "../../checks/patterns/matcher.js";
import type { Plan } from "../../checks/plan.js";
import { matcherName } from "./names.js";
import { countLiteral, indent, type Lines, packed } from "./syntax.js";

export function patternViews({ matchers }: Plan): { name: string; source: string; parameters: string; body: string }[] {
  return matchers.map((matcher) => {
    const body = bodyOf(matcher.program);
    return {
      name: matcherName(matcher),
      source: matcher.source.replace(/[^\x20-\x7e]/gu, (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`),
      parameters: `${countsSteps(matcher) ? "cx: &Checker, " : ""}${body[0] === "true" ? "_" : "text"}: &str`,
      body: indent(body).join("\n"),
    };
  });
}

function countsSteps({ program }: Matcher): boolean {
  return program.kind === "engine";
}

/** A Rust expression for whether `text` matches. */
export function matchCall(matcher: Matcher, text: string): string {
  return `patterns::${matcherName(matcher)}(${countsSteps(matcher) ? "cx, " : ""}${text})`;
}

/** A Rust expression for a function from a text to whether it matches. */
export function matchFunction(matcher: Matcher): string {
  return countsSteps(matcher) ? `|text| ${matchCall(matcher, "text")}` : `patterns::${matcherName(matcher)}`;
}

function bodyOf(program: Program): Lines {
  switch (program.kind) {
    case "runs":
      return runs(program);
    case "automaton":
      return automaton(program);
    case "engine":
      return engine(program);
  }
}

/** A field that holds a list, from its opening bracket on. */
function listField(open: string, lines: Lines): Lines {
  return [open, ...indent(lines), "],"];
}

function engine({ registers, sets, code }: Engine): Lines {
  const ranges = sets.map((set) => `&[${set.map(([first, last]) => `(${hex(first)}, ${hex(last)})`).join(", ")}],`);
  const instructions = code.map((instruction) => `[${encodeInstruction(instruction).join(", ")}]`);
  const fields = [
    `registers: ${registers},`,
    ...listField("sets: &[", ranges),
    ...listField("code: &[", packed(instructions)),
  ];
  return ["static ENGINE: Engine = Engine {", ...indent(fields), "};", "ENGINE.matches(cx, text)"];
}

function runs({ runs: all, toEnd }: Runs): Lines {
  if (all.length === 0) return [toEnd ? "text.is_empty()" : "true"];
  const spelt = all.map(({ set }) => setOf(set));
  const sets = [...new Set(spelt)];
  const takes = all.map(
    ({ min, max }, index) =>
      `rest.take(&SET_${sets.indexOf(spelt[index]!)}, ${countLiteral(min)}, ${countLiteral(max)})`,
  );
  const [first, ...later] = toEnd ? [...takes, "rest.is_empty()"] : takes;
  return [
    ...sets.map((set, index) => `const SET_${index}: Set = ${set};`),
    "let mut rest = Rest(text);",
    first!,
    ...indent(later.map((take) => `&& ${take}`)),
  ];
}

function setOf(set: CodePoints): string {
  const ascii = set.filter(([first]) => first < 128).flatMap(([first, last]) => [first, Math.min(last, 127)]);
  const others = set
    .filter(([, last]) => last >= 128)
    .map(([first, last]) => `(${hex(Math.max(first, 128))}, ${hex(last)})`);
  const byte = (code: number): string => {
    const character = String.fromCharCode(code);
    return /[^\x20-\x7e]|["\\]/.test(character) ? `\\x${code.toString(16).padStart(2, "0")}` : character;
  };
  return `Set::new(b"${ascii.map(byte).join("")}", &[${others.join(", ")}])`;
}

function hex(codePoint: number): string {
  return `0x${codePoint.toString(16)}`;
}

function automaton({ ascii, starts, classes, classCount, next, accepting, firstFinal }: Automaton): Lines {
  const width = classCount + 1;
  const rows = accepting.map((accepts, state) => {
    const targets = next.slice(state * classCount, (state + 1) * classCount).map((target) => target * width);
    return `${Number(accepts)}, ${targets.join(", ")},`;
  });
  const fields = [
    ...listField("ascii: [", packed(ascii)),
    ...listField("others: &[", packed(starts.map((start, index) => `(${hex(start)}, ${classes[index]})`))),
    ...listField("rows: &[", rows),
    `first_final: ${firstFinal * width},`,
  ];
  return ["static AUTOMATON: Automaton = Automaton {", ...indent(fields), "};", "AUTOMATON.matches(text)"];
}
