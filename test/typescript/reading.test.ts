import { describe, expect, test } from "vitest";
import { WIRE_ISSUES } from "../../generator/checks/plan.js";
import { createRandom } from "../../generator/samples/random.js";
import { canonical, read, readExactly, readQuickly, shortestLength } from "../../templates/typescript/runtime/index.js";

function outcome(input: string | Uint8Array, maxBytes = 1 << 24): unknown {
  const reading = read(input, maxBytes);
  return reading.ok ? reading.value : reading.error.code;
}

const nested = (levels: number): string => "[".repeat(levels) + "]".repeat(levels);

describe("reading", () => {
  test.each([
    ["9007199254740991", 9007199254740991],
    ["9007199254740992", 9007199254740992n],
    ["\ufeff9007199254740993", 9007199254740993n],
    ["[-9223372036854775808]", [-9223372036854775808n]],
    ["[-9223372036854775809]", [-(2 ** 63)]],
    ["18446744073709551615", 18446744073709551615n],
    ["18446744073709551616", 2 ** 64],
    ["9007199254740993.0", 2 ** 53],
    ["1e-999", 0],
    ['"\\ud83d\\ude00"', "😀"],
    ['"\\\\ud800"', "\\ud800"],
  ])("%s", (text, value) => expect(outcome(text)).toEqual(value));

  test.each([
    "1e309",
    "1E+0309 ",
    "9".repeat(310),
    `${"9".repeat(210)}e99`,
    '"\\ud800"',
    '"\\uDC00"',
    '"\\\\ud83d\\ude00"',
    '"\\ud83d\\ud83d\\ude00"',
    '"\\ud83d\\ude00\\ude00"',
    '"\ud800"',
  ])("refuses %j, even where a later member overwrites it", (text) => {
    expect(outcome(text)).toBe("invalid_json");
    expect(outcome(`{"a":${text},"a":1}`)).toBe("invalid_json");
  });

  test("counts depth in overwritten members, whatever brackets the strings hold", () => {
    expect(outcome(`{"a":${nested(126)},"a":1}`)).toEqual({ a: 1 });
    expect(outcome(`{"a":${nested(127)},"a":1}`)).toBe("limit_exceeded");
    for (const decoy of ['"]]"', '"]]\\"x"', '"}\\\\"', '"]" ']) {
      expect(outcome(`${`[${decoy},`.repeat(128)}1${"]".repeat(128)}`)).toBe("limit_exceeded");
    }
    expect(outcome(`"${"[".repeat(300)}"`)).toBe("[".repeat(300));
  });

  test("judges size, then UTF-8, then the first fault", () => {
    expect(outcome(Uint8Array.of(0xff, 0xff), 1)).toBe("limit_exceeded");
    expect(outcome(Buffer.concat([Buffer.from(nested(200)), Uint8Array.of(0xff)]))).toBe("invalid_json");
    expect(outcome(`${"[".repeat(128)}x`)).toBe("limit_exceeded");
    expect(outcome(`[1e999,${nested(200)}]`)).toBe("invalid_json");
    expect(outcome('"é😀"', 8)).toBe("é😀");
    expect(outcome('"é😀"', 7)).toBe("limit_exceeded");
    expect(outcome(Buffer.from("\ufeff\ufeff1"))).toBe("invalid_json");
  });

  test("words its failures as the plan does, and quotes none of the text", () => {
    const issuesOf = (text: string, maxBytes = 999): unknown => {
      const reading = read(text, maxBytes);
      return reading.ok || reading.error.issues;
    };
    expect(issuesOf(nested(128))).toEqual([{ path: "", ...WIRE_ISSUES.depth }]);
    expect(issuesOf("12", 1)).toEqual([{ path: "", ...WIRE_ISSUES.size }]);
    expect(issuesOf('{"é":secret}')).toEqual([
      { path: "", keyword: "json", message: `${WIRE_ISSUES.syntax.message}: unexpected character at byte 6` },
    ]);
  });

  test("refuses what is neither text nor bytes", () => {
    for (const input of [undefined, null, 5, {}, []]) expect(outcome(input as never)).toBe("invalid_json");
  });

  test("keeps __proto__ as a key on the exact path", () => {
    const text = '{"__proto__":{"a":9007199254740993}}';
    expect(canonical(outcome(text))).toBe(text);
  });

  test("lets ordinary documents through the screen", () => {
    const event = { id: "550e8400-e29b", micros: 1767225600000000, share: 0.1 + 0.2, text: "a]}\n", tags: [[1], {}] };
    for (const value of [event, Array(500).fill(event), Array(5000).fill(event)]) {
      for (const space of [0, 2]) expect(readQuickly(JSON.stringify(value, null, space))).toEqual(value);
    }
    expect(readQuickly('["\\ud83d\\ude00","12345678901234567890",1e30]')).toEqual(["😀", "12345678901234567890", 1e30]);
  });

  test("accounts for all of a compact text, and never for more than any spelling of a number takes", () => {
    const text = '{"a":[1,-20,0.5,-87.25,true,false,null,"é😀",[],{}],"":{"b":1200}}';
    expect(shortestLength(JSON.parse(text), 0)).toBe(text.length);
    const random = createRandom(13);
    const digits = (most: number): string =>
      Array.from({ length: random.between(1, most) }, () => random.pick([..."0001234567899"])).join("");
    for (let round = 0; round < 50_000; round++) {
      const most = random.pick([2, 4, 18]);
      const fraction = random.chance(0.5) ? `.${digits(most)}` : "";
      const exponent = random.chance(0.5) ? `e${random.between(-20, 20)}` : "";
      const literal = `${random.pick(["", "-"])}${BigInt(digits(most))}${fraction}${exponent}`;
      if (shortestLength(Number(literal), 0) > literal.length) expect.fail(literal);
    }
  });

  test("sees a wide integer and an overflow in what it doesn't measure", () => {
    const list = (last: string): string => `[${"1,".repeat(40)}${last}]`;
    expect(outcome(list("-9007199254740993"))).toEqual([...Array(40).fill(1), -9007199254740993n]);
    for (const space of ["", " ", "\n", "\t", "\r"]) {
      expect(outcome(`[${space}9007199254740993]`)).toEqual([2n ** 53n + 1n]);
      expect(outcome(`[${space}{"":${space}10000000000000001}]`)).toEqual([{ "": 10n ** 16n + 1n }]);
    }
    expect(outcome(list("9".repeat(310)))).toBe("invalid_json");
    expect(outcome(`{"":1e999,"":${list("1")}}`)).toBe("invalid_json");
  });

  test("finds too much depth that is overwritten at any level, in short and long texts", () => {
    for (const padding of ["", "x".repeat(300_000)]) {
      for (let level = 0; level < 127; level += padding === "" ? 1 : 42) {
        const text = (levels: number): string =>
          `${"[".repeat(level)}{"":${nested(levels - level - 1) || 0},"":"${padding}"}${"]".repeat(level)}`;
        expect([read(text(127), Infinity).ok, outcome(text(128))]).toEqual([true, "limit_exceeded"]);
      }
    }
  });

  test("doesn't let the keys of a polluted prototype account for an overwritten member", () => {
    let seen;
    Object.assign(Object.prototype, { abcde: 1 });
    try {
      seen = outcome('{"a":1e999,"a":1}');
    } finally {
      Reflect.deleteProperty(Object.prototype, "abcde");
    }
    expect(seen).toBe("invalid_json");
  });

  test("on mutated documents, the exact path, the screen and JSON.parse agree", () => {
    const random = createRandom(7);
    // prettier-ignore
    const scalars = ["1", "-0.5", "1e308", "2e308", "9007199254740993", "123456789012345", "0.12345678901234567", "true",
      "1e15", "12e3", "1e-9", "0.001", "1e19", "1e30",
      "null", '"a"', '"]"', '"\\"}"', '"\\\\"', '"\\ud83d\\ude00"', '"\\udc00"', '"é"', '" x"', nested(46), nested(124), nested(126)];
    const value = (depth: number): string => {
      if (depth === 0 || random.chance(0.3)) return random.pick(scalars);
      const parts = Array.from({ length: random.between(0, 3) }, () => value(depth - 1));
      if (random.chance(0.5)) return `[${parts.join(random.pick([",", " ,\n"]))}]`;
      return `{${parts.map((part) => `${random.pick(['"a"', '"b"', '"]"'])}:${part}`)}}`;
    };
    const seen = new Set<string>();
    for (let round = 0; round < 10_000; round++) {
      let text = value(3);
      if (random.chance(0.5)) {
        const at = random.between(0, text.length);
        text = text.slice(0, at) + random.pick([...'"\\,:[]{}0e.-\t\0', ""]) + text.slice(at + random.between(0, 1));
      }
      const exact = readExactly(text, 0);
      const quick = read(text, Infinity);
      const summary = exact.ok ? canonical(exact.value) : exact.error.code;
      expect(quick.ok ? canonical(quick.value) : quick.error.code, text).toBe(summary);
      if (exact.ok) expect(canonical(JSON.parse(summary)), text).toBe(canonical(JSON.parse(text)));
      else if (exact.error.message.includes("unexpected")) expect(() => JSON.parse(text), text).toThrow(SyntaxError);
      seen.add(exact.ok ? `wide: ${exact.wide}` : summary);
    }
    expect([...seen].sort()).toEqual(["invalid_json", "limit_exceeded", "wide: false", "wide: true"]);
  });
});
