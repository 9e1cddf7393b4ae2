import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compile, loadContract } from "../../generator/index.js";

const sources = ["generator", "templates"]
  .flatMap((root) => readdirSync(root, { recursive: true, withFileTypes: true }))
  .filter((entry) => entry.isFile() && !/[\\/](?:dist|target)\b/.test(entry.parentPath))
  .map((entry) => join(entry.parentPath, entry.name));

test.each([
  ["publishing", /^(?:Publish|Platform|Analytics|Approval|Idempotency)\w/],
  ["assistant", /^(?:Mail|Task|Calendar|Saved|Feedback|Authentication)\w/],
])("the generator's source names neither %s nor its types", (name, distinctive) => {
  const types = compile(loadContract(`schemas/${name}`)).types.filter((type) => distinctive.test(type.name));
  const mention = new RegExp(`\\b(?:${[name, ...types.map((type) => type.name)].join("|")})\\b`);
  expect(Math.min(types.length, sources.length)).toBeGreaterThan(5);
  expect(sources.filter((path) => mention.test(readFileSync(path, "utf8")))).toEqual([]);
});
