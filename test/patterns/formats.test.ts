import { isIPv6 } from "node:net";
import { expect, test } from "vitest";
import { compilePattern } from "../../generator/checks/patterns/compile.js";
import { STRING_FORMATS } from "../../generator/checks/patterns/formats.js";
import { remember } from "../../generator/load/maps.js";
import { createRandom } from "../../generator/samples/random.js";
import { runProgram } from "./run-program.js";

const programs = new Map();

function matches(format: string, text: string): boolean {
  return runProgram(
    remember(programs, format, () => compilePattern(STRING_FORMATS.get(format)!.pattern)),
    text,
  );
}

const TEXTS: Record<string, [valid: string[], invalid: string[]]> = {
  "date-time": [
    ["2024-02-29t01:02:03.5z", "2016-12-31T23:59:60-00:00"],
    ["2024-02-29 01:02:03Z", "2024-01-01T01:02:03"],
  ],
  date: [["0000-02-29"], ["2024-4-01", "2024-04-31"]],
  time: [["23:59:59+23:59"], ["24:00:00Z", "10:00:00.Z", "10:00:00+01"]],
  duration: [
    ["P3W", "P1Y2M3DT4H5M6S", "PT90M", "p1d", "p1yt2h"],
    ["P", "P1DT", "P1Y1D", "P1W1D", "PT1.5S"],
  ],
  email: [
    [
      "a+b@c",
      '"a\\" b"@example.org',
      "a@[192.0.2.1]",
      "a@[IPv6:2001:db8::1]",
      "a@[001.002.003.004]",
      "a@[IPv6:1:2:3:4::01.2.3.4]",
    ],
    ["a..b@c", "a@-b", "a@b.", "é@b", "a@[IPv6:1:2:3:4:5:6::7]", "a@[IPv6:1:2:3:4:5::1.2.3.4]", "a@[0001.2.3.4]"],
  ],
  hostname: [
    ["a", `${"a".repeat(63)}.b-c`],
    ["a".repeat(64), "a-.b", "a..b", "a_b"],
  ],
  ipv4: [["192.0.2.255"], ["192.0.2.256", "192.0.02.1", "192.0.2"]],
  ipv6: [
    ["::", "1:2:3:4:5:6:7::", "::192.0.2.1"],
    [":::", "1::2::3", "1:2:3:4::5:6:7:8"],
  ],
  uri: [
    ["a:", "a:/", "a://", "a:b//c", "x://u:p@[::1]:80/a%20b?q#f"],
    ["", "/a", "a:%2", "a://h:x", "a:é", "a:#b#"],
  ],
  "uri-reference": [
    ["", "/", "a/b:c", "//h", "a:b", "?#"],
    [":", "1:b", "a b", "//h:x"],
  ],
  iri: [["a://é/😀?\ue000"], ["é:a", "a:/\ue000", "a:\uffff"]],
  "iri-reference": [
    ["é", "#é"],
    ["é:a", "<é>"],
  ],
  "uri-template": [
    ["", "/a{?b,c*}{/d.e:12}"],
    ["{", "{a b}", "{a:0}", "%", "{a*:1}"],
  ],
  uuid: [["0123abcd-ABCD-0000-ffff-0123456789ab"], ["0123abcdABCD0000ffff0123456789ab"]],
  "json-pointer": [
    ["", "//~0~1\n"],
    ["a", "/~", "/~2"],
  ],
  "relative-json-pointer": [
    ["0", "10#", "1/a"],
    ["", "00", "1#/a", "/a"],
  ],
  byte: [
    ["", "aGk=", "aA==", "+/+/"],
    ["aGk", "a===", "aGk=aGk=", "-_-_", "aG k="],
  ],
  decimal: [
    ["0", "-19.990", "+.5", "1e-7"],
    ["", "1,5", "NaN", "1e", "."],
  ],
};

for (const bits of [8n, 16n, 32n, 64n]) {
  const misspelt = ["", "-0", "01", "+1", "1.0", "1e1"];
  const [half, all] = [2n ** (bits - 1n), 2n ** bits];
  TEXTS[`int${bits}`] = [
    [-half, 0, 99, half - 10n, half - 1n].map(String),
    [-half - 1n, half, ...misspelt].map(String),
  ];
  TEXTS[`uint${bits}`] = [[0, 99, half, all - 1n].map(String), [-1, all, all * 10n, ...misspelt].map(String)];
}

test.each([...STRING_FORMATS])("%s needs no engine, and tells good texts from bad", (name, { pattern }) => {
  const [valid, invalid] = TEXTS[name]!;
  expect(compilePattern(pattern).kind).toBe(name === "uuid" ? "runs" : "automaton");
  expect([...valid, ...invalid].filter((text) => matches(name, text))).toEqual(valid);
});

test("February has a 29th in leap years alone", () => {
  const years = Array.from({ length: 10_000 }, (_, year) => year);
  const leap = years.filter((year) => year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0));
  expect(years.filter((year) => matches("date", `${String(year).padStart(4, "0")}-02-29`))).toEqual(leap);
});

test("IPv6 addresses are those that Node accepts", () => {
  const random = createRandom(6);
  const groups = ["0", "a1", "FFFF", "1", "22", "333", "b", "c", "", "", "12345", "192.0.2.1"];
  const texts = Array.from({ length: 20_000 }, () =>
    Array.from({ length: random.between(2, 10) }, () => random.pick(groups)).join(":"),
  );
  expect(texts.filter((text) => matches("ipv6", text))).toEqual(texts.filter(isIPv6));
});
