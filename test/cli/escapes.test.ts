import { expect, test } from "vitest";
import { printable } from "../../generator/cli/terminal.js";
import { createProject, type Project } from "../support/project.js";

const HOSTILE = "a\x1b[2J\x07\x7f\x9b\x85\u061c\u200f\u202e\u2066\u2028\r\n ::add-mask::b ##[error]c ##vso[task.x]";
const FILE = "::stop-commands::\x1b\u202e.json";

function hostileProject(): Project {
  const record = (member: object) => ({
    title: "Order",
    type: "object",
    description: HOSTILE,
    properties: { [HOSTILE]: member },
    required: [HOSTILE],
  });
  return createProject({
    "old.json": record({ enum: [HOSTILE] }),
    "new.json": record({ type: "integer", default: HOSTILE }),
    "faulty.json": record({ $ref: `#/$defs/${HOSTILE}` }),
    [FILE]: { [HOSTILE]: HOSTILE },
  });
}

test.each([
  ...["text", "github", "markdown"].map((format) => `breaking new.json --against old.json --format ${format}`),
  "breaking new.json --against old.json --json",
  "lint new.json",
  "lint faulty.json --format github",
  "generate faulty.json --format github",
  "validate FILE --schemas new.json",
  "validate FILE --schemas new.json --json",
  "hash TEXT",
  "infer FILE --name Order --tag TEXT",
  "sample --schemas old.json",
])("%s shows a user's text, and lets it steer nothing", (line) => {
  const words = line.split(" ").map((word) => ({ FILE, TEXT: HOSTILE })[word] ?? word);
  const { stdout, stderr } = hostileProject().run(words);
  const output = stdout + stderr;
  expect(output).toContain("u202e");
  expect(output.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]|##(vso)?\[/u);
  const commands = output.split("\n").filter((each) => each.trimStart().startsWith("::"));
  const own = line.endsWith("github") ? /^::(error|warning|notice)[ :]/ : /^$/;
  expect(commands.filter((each) => !own.test(each))).toEqual([]);
});

test("escaped JSON keeps its value, and ordinary text stays as it is", () => {
  const value = { [HOSTILE]: [`\\${HOSTILE}`, "###[", "\\##["] };
  expect(JSON.parse(printable(JSON.stringify(value)))).toEqual(value);
  const ordinary = "std::fs\t2001:db8::1 ## [x] größe 東京 👩‍👧 שלום";
  expect(printable(ordinary)).toBe(ordinary);
});
