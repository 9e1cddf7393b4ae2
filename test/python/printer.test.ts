import { expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { contractFromText } from "../../generator/load/index.js";
import { python } from "../../generator/targets/python/index.js";

async function generated(schema: object, path: string): Promise<string> {
  const contract = contractFromText("item", JSON.stringify(schema));
  const files = await python({ contract, model: compile(contract), output: { target: "python" } });
  return files.find((file) => file.path === path)!.text;
}

test("names that differ only in how a sigma is written keep their own checks and patterns", async () => {
  const $defs = { ΟΔΟΣΒήτα: { type: "string", pattern: "^a" }, ΟδοςΒήτα: { type: "string", pattern: "^b" } };
  const defined = (await generated({ $defs }, "_checks.py")).match(/^(?:def check|pattern)_οδος[^ (]*/gm);
  expect(new Set(defined).size).toBe(4);
});

test.each([
  [{ default: "" }, '"""Default: ""."""'],
  [{ description: '"Quoted" text' }, '""""Quoted" text"""'],
  [{ description: 'Ends in ""' }, String.raw`"""Ends in \"\""""`],
  [{ description: String.raw`Ends in \"` }, String.raw`"""Ends in \\\""""`],
  [{ description: 'Has """" inside' }, String.raw`"""Has \"\"\"\" inside"""`],
  [{ description: 'Two "lines"\nof """text"' }, '"""Two "lines"\nof \\"\\"\\"text"\n"""'],
])("the docstring of %j escapes only the quotation marks that would close it", async (notes, docstring) => {
  expect(await generated({ type: "string", ...notes }, "types.py")).toContain(`\n${docstring}\n`);
});
