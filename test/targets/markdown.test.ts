import { marked } from "marked";
import { expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import type { Contract } from "../../generator/load/contract.js";
import { loadContract } from "../../generator/load/index.js";
import { generateOutput } from "../../generator/targets/index.js";
import { contractOf } from "../support/contracts.js";

async function pagesOf(contract: Contract): Promise<Record<string, string>> {
  const files = await generateOutput({ contract, model: compile(contract), output: { target: "docs" } });
  return Object.fromEntries(files.map(({ path, text }) => [path, text]));
}

test("the catalogue has the messages, the event types and what each version added, and no dead link", async () => {
  const pages = await pagesOf(loadContract("schemas/sync"));
  expect(pages["README.md"]).toContain(
    "| `tombstone_ack` | [TombstoneAckMessage](types.md#tombstoneackmessage) | 1.5 |",
  );
  expect(pages["README.md"]).toMatch(/^\| 1\.3 \|.*`KEY_ENVELOPE_ADDED` in \[EventTypes\]/m);
  expect(pages["enums.md"]).toMatch(/^\| `TOMBSTONE_REMOVED` \| 1\.5 \|/m);
  const links = [...`${pages["README.md"]}${pages["types.md"]}`.matchAll(/\[(\w+)\]\((\w+\.md)#\w+\)/g)];
  expect(links.length).toBeGreaterThan(50);
  expect(links.filter(([, name, page]) => !pages[page!]!.includes(`\n## ${name}\n`))).toEqual([]);
});

test("conditions are put in words", async () => {
  const condition = {
    if: { properties: { kind: { enum: ["a", "b"] } } },
    then: { required: ["url"], properties: { text: { maxLength: 5 } } },
  };
  const pages = await pagesOf(
    contractOf({ "post.json": { type: "object", properties: { kind: { type: "string" } }, allOf: [condition] } }),
  );
  expect(pages["types.md"]).toContain('- If `kind` is `"a"` or `"b"`: `url` is present; `text` has `maxLength: 5`.');
});

test("a lifecycle is drawn with its guards, and schema text stays text", async () => {
  const state = {
    enum: ['a"; b', "end"],
    description: "<script>|[x](y)\n# `a|b` *c*",
    deprecated: true,
    "x-deprecation": { use: "phase" },
  };
  const lifecycle = {
    field: "state",
    transitions: { 'a"; b': ["end"] },
    guards: [{ id: "ready", to: ["end"], rule: "true || false" }],
  };
  const pages = await pagesOf(
    contractOf({
      "job.json": { type: "object", properties: { state }, required: ["state"], "x-lifecycle": lifecycle },
    }),
  );
  expect(pages["types.md"]).toContain(
    'stateDiagram-v2\n  state "a#34;#59; b" as s0\n  state "end" as s1\n  s0 --> s1: ready\n',
  );
  expect(pages["types.md"]).toContain("| \\<script\\>\\|x (y) `a\\|b` *c* **Deprecated.** Use phase instead. |");
  expect(pages["types.md"]).toContain("| `ready` | `true \\|\\| false` |");
});

test("a description keeps its lists, code and links, and gains no HTML or image", async () => {
  const description = [
    "See {@link Note.text} and [the guide](https://example.com/a_(b)).",
    "1. **one**\n2. two\n   > quoted",
    "~~~\n```\n<b>\n~~~",
    "![alt](https://example.com/a.png) [run](javascript:x()) <img src=x> {@link a}`` ` <img src=y> `` __proto__",
  ].join("\n\n");
  const pages = await pagesOf(contractOf({ "note.json": { type: "object", description, properties: { text: {} } } }));
  const html = (marked.parse(pages["types.md"]!) as string).replaceAll("\n", "");
  expect(html).toContain(
    '<p>See <a href="types.md#note"><code>Note.text</code></a> and <a href="https://example.com/a_(b)">the guide</a>.</p>' +
      "<ol><li><strong>one</strong></li><li>two<blockquote><p>quoted</p></blockquote></li></ol>" +
      "<pre><code>```&lt;b&gt;</code></pre>",
  );
  expect(html).toContain(
    "[run](javascript:x()) &lt;img src=x&gt; <code>a</code> <code>` &lt;img src=y&gt;</code> __proto__",
  );
  expect(html).not.toContain("<img");
});

test("a pattern's escaped pipe survives in a table", async () => {
  const properties = { pair: { type: "string", pattern: "^a\\|b|c*$" } };
  const pages = await pagesOf(contractOf({ "row.json": { type: "object", properties } }));
  expect(marked.parse(pages["types.md"]!)).toContain("<td><code>pattern: ^a\\|b|c*$</code></td>");
});

test("a variant lists no rule of another branch", async () => {
  const branch = (kind: string, more: object = {}) => ({
    type: "object",
    properties: { kind: { const: kind } },
    required: ["kind"],
    ...more,
  });
  const ruled = { if: { required: ["n"] }, then: { "x-rules": [{ id: "only-a", rule: "true" }] } };
  const pages = await pagesOf(
    contractOf({ "item.json": { oneOf: [branch("a", ruled), branch("b")], "x-open": true } }),
  );
  const sections = pages["types.md"]!.split("\n## ").slice(1);
  expect(sections.map((section) => [section.split("\n")[0], section.includes("only-a")])).toEqual([
    ["Item", true],
    ["ItemA", true],
    ["ItemB", false],
    ["ItemUnknown", false],
  ]);
});
