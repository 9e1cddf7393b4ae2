import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { describe, expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { createEvaluator } from "../../generator/evaluate/index.js";
import { findFixtures, loadContract, type Fixture } from "../../generator/load/index.js";
import { compareVersions, listedVersions } from "../../generator/load/version.js";

function keyOf({ version, type, path }: Fixture): string {
  return `${version}/${type}/${basename(path, ".json")}`;
}

describe.each(["sync", "publishing", "assistant"])("%s", (name) => {
  const contract = loadContract(`schemas/${name}`);
  const model = compile(contract);
  const evaluator = createEvaluator(model);
  const fixtures = findFixtures(contract);
  const valid = fixtures.filter((fixture) => fixture.valid);
  /** For each invalid fixture, the keyword and the path of its one issue. */
  const broken: Record<string, string> = JSON.parse(readFileSync(`test/contracts/broken-rules/${name}.json`, "utf8"));

  function issuesOf(some: Fixture[]): Record<string, string> {
    const entries = some.flatMap((fixture) => {
      const type = model.types.find((candidate) => candidate.name === fixture.type)!;
      const result = evaluator.parse(type, readFileSync(fixture.path));
      if (result.ok) return [];
      const { code, issues } = result.error;
      const prefix = code === "validation_error" ? "" : `${code}: `;
      return [[keyOf(fixture), prefix + issues.map(({ keyword, path }) => `${keyword} ${path}`).join(", ")]];
    });
    return Object.fromEntries(entries);
  }

  test("the valid fixtures pass", () => {
    expect(valid).not.toEqual([]);
    expect(issuesOf(valid)).toEqual({});
  });

  test("each invalid fixture breaks its own rule and no other", () => {
    const invalid = fixtures.filter((fixture) => !fixture.valid);
    expect(Object.keys(broken).sort()).toEqual(invalid.map(keyOf).sort());
    expect(issuesOf(invalid)).toEqual(broken);
  });

  const rules = contract.schemas.flatMap((schema) => schema.rules ?? []).map(({ id }) => id);
  test.each(rules)("the rule %s has a fixture that passes and one that breaks it", (id) => {
    const breaking = Object.keys(broken).find((key) => broken[key]!.startsWith(`rule:${id} `));
    expect(valid.map(keyOf)).toContain(breaking);
  });
});

test("sync has a fixture for every message at each version that has it", () => {
  const contract = loadContract("schemas/sync");
  const { definition } = compile(contract).root!;
  const variants = definition.kind === "union" ? definition.variants : [];
  const wanted = listedVersions(contract.settings).flatMap((version) =>
    variants
      .filter(({ notes }) => compareVersions(notes.since ?? "1.0", version) <= 0)
      .map(({ tags }) => `${tags![0]} ${version}`),
  );
  const present = findFixtures(contract)
    .filter(({ valid }) => valid)
    .map(({ path }) => JSON.parse(readFileSync(path, "utf8")))
    .map(({ type, schema_version }) => `${type} ${schema_version}`);
  expect(wanted).toHaveLength(5 * 6 + 3);
  expect(present).toEqual(expect.arrayContaining(wanted));
});
