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
