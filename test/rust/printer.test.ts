import { expect, test } from "vitest";
import { WIRE_ISSUES } from "../../generator/checks/plan.js";
import { UsageError } from "../../generator/load/fault.js";
import { contractFromText, loadContract } from "../../generator/load/index.js";
import { packagePath } from "../../generator/load/package.js";
import { HEADER_PATTERN } from "../../generator/targets/header.js";
import { attributesOf } from "../../generator/targets/rust/comments.js";
import { readTemplateFile } from "../../generator/targets/templates.js";
import { generate } from "./cargo.js";

const plain = (name: string) => contractFromText(name, '{ "type": "string" }');

test.each([
  ["my-api", "my-api"],
  ["My API", "my_api"],
  ["type", "type_contract"],
  ["serde-json", "serde_json_contract"],
  ["3d", "contract_3_d"],
])("the contract %s gives the crate %s", async (name, crate) => {
  expect((await generate(plain(name)))[0]!.text).toContain(`name = "${crate}"\n`);
});

test.each([{ package: "core" }, { package: 'a"\n[b]' }, { derives: ["Eq)] mod x; #[derive(Eq"] }])(
  "the option %j is refused",
  async (options) => {
    await expect(generate(plain("a"), options)).rejects.toThrow(UsageError);
  },
);

test("a plain contract has no optional runtime and no further dependency", async () => {
  const files = await generate(plain("a"));
  expect(files.filter(({ path }) => /edits|engine|matching|rules|sha256/.test(path))).toEqual([]);
  expect(files[0]!.text.split("[dependencies]")[1]!.match(/^\w+/gm)).toEqual(["serde", "serde_json"]);
});

test("every file of a module has the header, and none names the crate's root", async () => {
  for (const { text } of await generate(loadContract(packagePath("test/rust/contracts/shop")), { layout: "module" })) {
    expect(text.split("\n")[0]).toMatch(HEADER_PATTERN);
    expect(text).not.toContain("crate::");
  }
});

test.each([
  ["See `a[0]<b>`, [b] and <i>.", ["See `a[0]<b>`, \\[b\\] and \\<i>."]],
  ["A [link](https://example.com/a).", ["A [link](https://example.com/a)."]],
  ['```json\n{ "a":  1 }\n```\nAfter.', ["```text", '{ "a":  1 }', "```", "After."]],
  ["Before.\n\n    code ```\n\nAfter.", ["Before.", "", "````text", "code ```", "````", "", "After."]],
  ["-     item", ["- item"]],
])("the description %j stays text", (description, lines) => {
  expect(attributesOf({ description })).toEqual(lines.map((line) => `/// ${line}`.trimEnd()));
});

test.each(Object.entries(WIRE_ISSUES))("the runtime words the %s issue as the plan does", (_, { keyword, message }) => {
  expect(readTemplateFile("rust/runtime/error.rs")).toMatch(new RegExp(`"${keyword}", (?:format!\\()?"${message}`));
});
