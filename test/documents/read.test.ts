import { describe, expect, test } from "vitest";
import { readDocuments, type ReadOptions } from "../../generator/documents/read.js";
import { refusalOf } from "../../generator/documents/refusal.js";

/** `line:text` for each document, from chunks of `size` bytes. */
async function read(
  name: string,
  content: string | Buffer,
  size: number,
  options: Partial<ReadOptions> = {},
): Promise<string[]> {
  const bytes = Buffer.from(content);
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
    bytes.subarray(index * size, (index + 1) * size),
  );
  const found: string[] = [];
  for await (const documents of readDocuments({ name, chunks }, { maxBytes: 100, ...options })) {
    for (const { line, input } of documents) {
      found.push(
        `${line ?? "whole"}:${typeof input === "string" || line === undefined ? String(input) : Buffer.from(input).toString("hex")}`,
      );
    }
  }
  return found;
}

describe.each([1, 2, 5, 1000])("in chunks of %i bytes", (size) => {
  test("lines keep their numbers across blank lines, CRLF and split characters", async () => {
    expect(await read("a.JSONL", '"é😀"\r\n\n \t\r\n[]\n{}', size)).toEqual(['1:"é😀"', "4:[]", "5:{}"]);
  });

  test("a line that isn't UTF-8 spoils no other", async () => {
    expect(await read("a.ndjson", Buffer.from('1\n2\n"\xff"\n"\xc3\xa9"\n5\n', "latin1"), size)).toEqual([
      "1:1",
      "2:2",
      "3:22ff22",
      '4:"é"',
      "5:5",
    ]);
  });

  test("without a telling name, a whole value followed by more is JSON Lines", async () => {
    expect(await read("-", "{}\n[]", size)).toEqual(["1:{}", "2:[]"]);
    expect(await read("-", "\n{}\n[]\n1\n", size)).toEqual(["2:{}", "3:[]", "4:1"]);
    for (const whole of ["{}\n\n", "[\n1\n]\n", "", "{\n}"])
      expect(await read("-", whole, size)).toEqual([`whole:${whole}`]);
    expect(await read("a.json", "{}\n[]", size)).toEqual(["whole:{}\n[]"]);
    expect(await read("a.json", "{\n[]", size, { lines: true })).toEqual(["1:{", "2:[]"]);
  });

  test("of what is too large, only enough is kept to refuse it", async () => {
    const [long, next] = await read("a.jsonl", `"${"x".repeat(5000)}"\n1`, size);
    expect(long!.length - "1:".length).toBeGreaterThan(100);
    expect(long!.length).toBeLessThan(110 + size);
    expect(next).toBe("2:1");
    const [spaces] = await read("a.jsonl", `${" ".repeat(5000)}1\n`, size);
    expect(spaces!.length - "1:".length).toBeGreaterThan(100);
  });
});

test("an issue's line is that of the last duplicate, of a list's item, or of the nearest ancestor", () => {
  const input = '{\n"a": {"b": 1},\n"list": [\n0,\n{"c/d":\n 1}],\n"a": {\n}}';
  const issues = ["", "/a/b", "/list/0", "/list/1/c~1d", "/list/9", "/none"].map((path) => ({
    path,
    keyword: "k",
    message: "m",
  }));
  expect(refusalOf("f", { input }, { code: "validation_error", issues }).issues.map(({ line }) => line)).toEqual([
    1, 7, 4, 5, 3, 1,
  ]);
});

test.each([
  ["a member is on the line of its key", '{\n"a":\n[\n[],\n{}]}', "/a", 2],
  ["an item that follows an empty list", '{\n"a":\n[\n[],\n{}]}', "/a/1", 5],
  ["text that isn't JSON fails where that shows", "[\n1,\n]", "", 3],
  ["nesting without end is not followed", `\n${"[".repeat(100_000)}`, "", 2],
])("an issue's line: %s", (_, input, path, line) => {
  const issues = [{ path, keyword: "k", message: "m" }];
  expect(refusalOf("f", { input }, { code: "validation_error", issues }).issues[0]!.line).toBe(line);
});
