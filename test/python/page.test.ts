import { expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { contractFromText } from "../../generator/load/index.js";
import { generateOutput } from "../../generator/targets/index.js";

const SCHEMA = JSON.stringify({
  title: "Note",
  description: 'Ends """ a string\n\nand a line \\',
  type: "object",
  properties: { text: { type: "string", description: "What it says." }, size: { type: "integer" } },
  required: ["text"],
  additionalProperties: false,
});

async function pageWith(target: string): Promise<string> {
  const contract = contractFromText("note", SCHEMA, { settings: { outputs: [{ target }] } });
  const files = await generateOutput({ contract, model: compile(contract), output: { target: "docs" } });
  return files.find(({ path }) => path === "index.html")!.text;
}

test("the reference page shows a type in Python if that is an output", async () => {
  const panel = /<summary>Python<\/summary>[^]*?<\/pre>/.exec(await pageWith("python"))?.[0] ?? "";
  expect(panel.replace(/<[^>]*>/g, "").replaceAll("&#x3D;", "=")).toMatch(
    /\nclass Note\(Record\):\n {4}text: str\n {4}size: int \| None = None$/,
  );
  expect(await pageWith("go")).not.toContain("<summary>Python");
});
