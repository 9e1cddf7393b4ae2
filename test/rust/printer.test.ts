import { expect, test } from "vitest";
import { WIRE_ISSUES } from "../../generator/checks/plan.js";
import { compile } from "../../generator/compile.js";
import { contractFromText, loadContract } from "../../generator/load/index.js";
import { packagePath } from "../../generator/load/package.js";
import { HEADER_PATTERN } from "../../generator/targets/header.js";
import { attributesOf } from "../../generator/targets/rust/comments.js";
import { rust } from "../../generator/targets/rust/index.js";
import { readTemplateFile } from "../../generator/targets/templates.js";
import { scratchFolder } from "../support/scratch.js";
import { generate, write } from "./cargo.js";

const dir = scratchFolder();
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

test.each([
  [{ package: 'a"\n[b]' }, "can't name a Rust crate"],
  [{ derives: ["Eq)] mod x; #[derive(Eq"] }, "is not the path of a Rust derive"],
])("the option %j is refused", async (options, message) => {
  await expect(generate(plain("a"), options)).rejects.toThrow(message);
});

test("a crate name that is taken is refused where it stands", () => {
  write(dir, [
    { path: "contract.json", text: '{ "outputs": [\n{ "package": "core", "target": "rust" }] }' },
    { path: "a.json", text: '{ "type": "string" }' },
  ]);
  const contract = loadContract(dir);
  const request = { contract, model: compile(contract), output: contract.settings.outputs[0]! };
  expect(() => rust(request)).toThrow(`contract.json:2:14: "core" can't name a Rust crate.`);
});

test.each([
  ["chrono", "There is no conversion from uuid to chrono."],
  ["u8> } mod x; struct A<T", "is not a Rust type."],
  ["Id // note", "is not a Rust type."],
  [{ type: "Id", decode: "|x| x", encode: "b" }, '"|x| x" names no function.'],
])("the type %j is refused where it stands", (uuid, message) => {
  write(dir, [
    {
      path: "contract.json",
      text: `{ "outputs": [{ "target": "rust", "types": { "uuid":\n${JSON.stringify(uuid)} } }] }`,
    },
    { path: "a.json", text: '{ "type": "string", "format": "uuid" }' },
  ]);
  const contract = loadContract(dir);
  const output = contract.settings.outputs[0]!;
  const generating = () => rust({ contract, model: compile(contract, output), output });
  expect(generating).toThrow("contract.json:2:1: ");
  expect(generating).toThrow(message);
});

test("a type may have arguments, and the output's dependencies replace the usual ones", async () => {
  const schema = { type: "array", prefixItems: ["uuid", "date"].map((format) => ({ type: "string", format })) };
  const files = await generate(contractFromText("a", JSON.stringify(schema)), {
    types: { uuid: "::ids::Id<(u8, [u8; 4]), 2>", date: "jiff" },
    dependencies: { jiff: "0.2", ids: { path: 'a"b', optional: false, features: ["x"] } },
  });
  expect(files[0]!.text).toContain(
    'ids = { path = "a\\"b", optional = false, features = ["x"] }\njiff = "0.2"\nserde ',
  );
  expect(files.find(({ path }) => path === "src/types.rs")!.text).toContain("Option<::ids::Id<(u8, [u8; 4]), 2>>");
});

test("a plain contract has no optional runtime and no further dependency", async () => {
  const files = await generate(plain("a"));
  expect(
    files.filter(({ path }) => /conversion|draft|edits|engine|matching|operators|rules|secret|sha256/.test(path)),
  ).toEqual([]);
  expect(files[0]!.text.split("[dependencies]")[1]!.match(/^\w+/gm)).toEqual(["serde", "serde_json"]);
});

test.each([
  [{}, "1.82"],
  [{ "x-rules": [{ id: "a", rule: "sha256(self) != self", message: "m" }] }, "1.85"],
  [{ pattern: "(.+)\\1" }, "1.82"],
])("a crate with %j asks for the Rust that its dependencies need", async (keywords, version) => {
  const [manifest] = await generate(contractFromText("a", JSON.stringify({ type: "string", ...keywords })));
  expect(manifest!.text).toContain(`rust-version = "${version}"`);
});

test.each([
  [{ type: "string" }, []],
  [{ type: "object", properties: { a: { type: ["string", "null"] } } }, ["use super::Extra;", "use super::Maybe;"]],
  [
    { type: "array", description: "See https://example.com." },
    ["#![allow(rustdoc::bare_urls)]", "use serde_json::Value;"],
  ],
])("the types of %j import and allow only what they need", async (schema, lines) => {
  const files = await generate(contractFromText("item", JSON.stringify(schema)));
  const { text } = files.find(({ path }) => path === "src/types.rs")!;
  expect(text.match(/^(?:use |#!\[allow).*/gm) ?? []).toEqual(lines);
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
  expect(readTemplateFile("rust/runtime/error.rs").replaceAll("format!(", "")).toContain(`"${keyword}", "${message}`);
});
