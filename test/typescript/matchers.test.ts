import { expect, test } from "vitest";
import { STRING_FORMATS } from "../../generator/checks/patterns/formats.js";
import { createRandom } from "../../generator/samples/random.js";
import { evaluatorOf, generate } from "./contracts.js";

const ATOMS = [
  "a",
  "b",
  "-",
  "\\d",
  "\\\\",
  "\\[",
  "\\]",
  "[a-c]",
  "[^a]",
  ".",
  "[\\^/\\]-]",
  "é",
  "😀",
  "[😀-😂]",
  "\\s",
];
const COUNTS = ["", "", "", "?", "*", "+", "{2}", "{4}", "{1,3}", "{2,}"];
const CHARACTERS = [..."aab-1\\[]^/ \né😀😁\ue000"];

test("printed patterns agree with the engine, in each of their forms", () => {
  const random = createRandom(2);
  const sequence = (depth: number): string =>
    Array.from({ length: random.between(1, 3) }, () => {
      const atom = depth > 0 && random.chance(0.2) ? `(?:${sequence(0)}|${sequence(0)})` : random.pick(ATOMS);
      return atom + random.pick(COUNTS);
    }).join("");
  let matches = 0;
  for (let round = 0; round < 300; round++) {
    const pattern = random.pick(["^", "^", ""]) + sequence(1) + random.pick(["$", "$", ""]);
    const subject = evaluatorOf({ pattern });
    const engine = new RegExp(pattern, "u");
    const texts = Array.from({ length: 200 }, () => {
      const alphabet = random.shuffled(CHARACTERS).slice(0, random.between(1, 3));
      return Array.from({ length: random.between(0, 6) }, () => random.pick(alphabet)).join("");
    });
    const expected = texts.filter((text) => engine.test(text));
    expect(texts.filter(subject.is), pattern).toEqual(expected);
    matches += expected.length;
  }
  expect(matches).toBeGreaterThan(3000);
});

test("a date-time is matched natively, with the calendar of its format", async () => {
  const checks = (await generate({ format: "date-time" })).find(({ path }) => path === "checks.ts")!;
  expect(checks.text).toContain("linear(/");
  const subject = evaluatorOf({ format: "date-time" });
  const engine = new RegExp(STRING_FORMATS.get("date-time")!.pattern, "u");
  const two = (number: number): string => String(number).padStart(2, "0");
  const texts = ["0000", "1900", "2000", "2023", "2024"].flatMap((year) =>
    Array.from({ length: 14 * 33 }, (_, day) => `${year}-${two(day % 14)}-${two(Math.floor(day / 14))}T00:00:00.5Z`),
  );
  const accepted = texts.filter(subject.is);
  expect(accepted).toEqual(texts.filter((text) => engine.test(text)));
  expect(accepted).toHaveLength(3 * 366 + 2 * 365);
});

test.each([
  ["^[^b]+$", "😀"],
  ["^(?:0|[1-9][^b]*)$", "1😀"],
  ["^(?:ac)*$", "ac"],
  ["^[😀a]*$", "😀"],
])("%s matches a text of megabytes, and refuses a near miss", (pattern, piece) => {
  const subject = evaluatorOf({ pattern });
  const text = piece.repeat(2_000_000);
  expect([subject.is(text), subject.is(`${text}b`)]).toEqual([true, false]);
});
