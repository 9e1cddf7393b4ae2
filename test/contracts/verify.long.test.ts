import { expect, test } from "vitest";
import { verifyContracts } from "../../generator/index.js";
import { languages } from "../support/toolchains.js";

test("the languages agree on the three contracts' fixtures, examples and samples", async () => {
  const report = await verifyContracts("schemas", { languages, samples: 6, seed: 1 });
  expect(report.findings).toEqual([]);
  expect(report).toMatchObject({ ok: true, contracts: 3 });
});
