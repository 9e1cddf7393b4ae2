import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { canonical, pointerOf } from "../../generator/load/json.js";
import { createRandom } from "../../generator/samples/random.js";
import { runtimeSource } from "../../generator/targets/typescript/runtime.js";
import * as runtime from "../../templates/typescript/runtime/index.js";

describe("reports", () => {
  test("keep the 100 least paths by UTF-8 bytes, without repeats", () => {
    const random = createRandom(3);
    const keys = ["", "a", "a-", "a0", "a/", "~", "\ue000", "😀", "1", 1, 2, 10];
    for (let round = 0; round < 50; round++) {
      const root = runtime.startReport(undefined);
      const paths = new Set<string>();
      const visit = (place: runtime.Report, path: (string | number)[]): void => {
        for (let count = path.length < 3 ? random.between(2, 12) : 0; count > 0; count--) {
          const key = random.pick(keys);
          visit(runtime.below(place, key), [...path, key]);
        }
        if (random.chance(0.3)) return;
        runtime.failAt(place, "k: m");
        paths.add(pointerOf(path));
      };
      visit(root, []);
      const expected = [...paths].sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b))).slice(0, 100);
      expect(runtime.issuesOf(root.log).map(({ path }) => path)).toEqual(expected);
    }
  });

  test("let a wrong type displace the other issues at its path", () => {
    const root = runtime.startReport(undefined);
    runtime.failAt(root, "enum: a");
    runtime.failAt(root, "type: c");
    runtime.failAt(root, "type: b");
    expect(runtime.issuesOf(root.log)).toEqual([{ path: "", keyword: "type", message: "b" }]);
  });
});

test("a failure is an Error that serialises to its code and issues", () => {
  const issues = [{ path: "/a", keyword: "type", message: "must be a string" }];
  const returned = runtime.refusal("validation_error", issues).error;
  for (const error of [returned, new runtime.ContractError("validation_error", issues)]) {
    expect(error).toBeInstanceOf(Error);
    expect(String(error)).toBe("ContractError: validation_error: /a must be a string");
    expect(JSON.parse(JSON.stringify(error))).toEqual({ code: "validation_error", issues });
    error.message = "reworded";
    expect(error.message).toBe("reworded");
  }
});

test.each([0, 24, 64, 65, 128, 129, 200])("the canonical text of %i items or members", (length) => {
  const list = Array.from({ length }, (_, index) => [`\n${index}`, index / 3]);
  const map = Object.fromEntries(list.toReversed());
  expect(runtime.canonical([list, { ...map, gone: undefined }])).toBe(canonical([list, map]));
});

test("objects with the same keys in any order have one text, also after many other keys have been met", () => {
  const texts = () =>
    [
      { b: 1, a: 2 },
      { a: 2, b: 1 },
      { b: 1, c: undefined, a: 2 },
    ].map(runtime.canonical);
  const before = texts();
  for (let index = 0; index < 20_000; index++)
    expect(runtime.canonical({ b: 1, [`a${index}`]: 2 })).toBe(`{"a${index}":2,"b":1}`);
  expect(new Set([...before, ...texts()])).toEqual(new Set(['{"a":2,"b":1}']));
});

test("records are distinct if any member differs, and not only the first", () => {
  const list = (last) => [{ id: "a", n: 1 }, { n: 1, id: "b" }, last];
  expect([{ id: "a", n: 2 }, { id: "c" }, { n: 1, id: "a" }].map((last) => runtime.isUnique(list(last)))).toEqual([
    true,
    true,
    false,
  ]);
});

test("sha256 agrees with Node's at every padding length, whatever it hashed before", () => {
  const short = Array.from({ length: 200 }, (_, length) => "é".repeat(length % 2) + "x".repeat(length));
  const aroundTheKeptBuffer = Array.from({ length: 70 }, (_, more) => "€".repeat(5400 + more));
  for (const text of [...short, ...aroundTheKeptBuffer, "😀".repeat(100_000), ...short]) {
    expect(runtime.sha256(text)).toBe(createHash("sha256").update(text).digest("hex"));
  }
});

test.each([
  [19.99, 1n, -2, true],
  [0.015, 1n, -2, false],
  [0.1 + 0.2, 1n, -1, false],
  [-4.5, 15n, -1, true],
  [1e308, 5n, -1, true],
  [1e23, 1n, 23, true],
  [5e-324, 1n, -8, false],
  [18446744073709551615n, 5n, 0, true],
  [0, 7n, 3, true],
])("%s is a multiple of %s × 10^%s: %s", (value, digits, exponent, expected) => {
  expect(runtime.isMultipleOf(value, digits, exponent)).toBe(expected);
});

test("uniqueness is that of canonical text, in short and long lists", () => {
  for (const padding of [[], Array.from({ length: 20 }, (_, index) => index + 100)]) {
    const unique = (...items: unknown[]): boolean => runtime.isUnique([...padding, ...items]);
    expect(unique(1, "1", [1], { 1: 1 }, [], {}, null, 2n ** 53n + 1n, 2 ** 53)).toBe(true);
    expect(unique({ a: 1, b: [2] }, { b: [2], a: 1, c: undefined })).toBe(false);
    expect(unique(5, 5n)).toBe(false);
    expect(unique(0, -0)).toBe(false);
  }
});

test.each([
  ["2026-10-15t07:00:00.123999z", "2026-10-15T07:00:00.123Z"],
  ["0001-01-01T00:30:00+01:00", "0000-12-31T23:30:00.000Z"],
  ["0000-02-29T00:00:00.5Z", "0000-02-29T00:00:00.500Z"],
  ["2016-12-31T15:59:60-08:00", "2017-01-01T00:00:00.000Z"],
])("toDate(%s)", (text, expected) => expect(runtime.toDate(text).toISOString()).toBe(expected));

test("timestamps order as their instants do, in the years 1 to 9999", () => {
  const random = createRandom(4);
  const [first, last] = [Date.parse("0000-01-01T00:00:00Z"), Date.parse("9999-12-31T23:59:59.999Z")];
  const draw = (): string => {
    const day = random.pick([first, -86_400_000, 0, first + random.between(0, 3_652_000) * 86_400_000]);
    const time = random.pick([last, day + random.between(0, 2) * random.pick([1, 1000, 40_000_000])]);
    return new Date(time).toISOString().replace("Z", random.pick(["Z", "z", "+23:59", "-23:59", "+05:30"]));
  };
  for (let round = 0; round < 2000; round++) {
    const texts = [draw(), draw()];
    const [a, b] = texts.map((text) => runtime.timestamp(text, () => true));
    const [x = NaN, y = NaN] = texts.map((text) => Date.parse(text.toUpperCase()));
    const inRange = [x, y].every((time) => time >= Date.parse("0001-01-01T00:00:00Z") && time <= last);
    expect([runtime.less(a, b), runtime.equal(a, b)], `${texts}`).toEqual(
      inRange ? [x < y, x === y] : [undefined, undefined],
    );
    expect(runtime.toDate(texts[0]!).getTime()).toBe(x);
  }
});

test("a string is escaped as JSON.stringify does it, wherever it stands and however many escapes it has", () => {
  const random = createRandom(5);
  const pieces = ["a", "plain text ", "\n", '"', "\\", "\t", "\0", "\u001f", "\u007f", "é", "😀", "\u2028"];
  for (let round = 0; round < 3000; round++) {
    const text = Array.from({ length: random.between(0, 12) }, () => random.pick(pieces)).join("");
    const value = random.pick([
      text,
      [text, 1, text, text, [text], null],
      { a: text, b: [], c: text, [`d${text}`]: 1 },
    ]);
    expect(runtime.canonicalIfJson(value)).toBe(JSON.stringify(value));
  }
  expect(() => runtime.canonicalIfJson(["\n\n\n\n\n\n\n\ud800"])).toThrow("not JSON");
});

test("the modules join into one, in which no name is declared twice", () => {
  const source = runtimeSource();
  const names = source.match(/(?<=^(?:export )?(?:declare )?(?:function\*?|const|let|class|interface|type) )\w+/gm)!;
  expect(names).toEqual(expect.arrayContaining(Object.keys(runtime)));
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
  expect(source).not.toMatch(/^import /m);
});
