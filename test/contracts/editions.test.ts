import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compile, createEvaluator, loadContract } from "../../generator/index.js";
import { findFixtures } from "../../generator/load/index.js";
import { listedVersions } from "../../generator/load/version.js";
import { writeEdition } from "../support/edition.js";
import { scratchFolder } from "../support/scratch.js";

const dir = scratchFolder();

const sync = loadContract("schemas/sync");

test.each(listedVersions(sync.settings))("sync %s passes on the messages of every version whole", (version) => {
  const model = compile(loadContract(writeEdition(sync.dir, version, join(dir, version))));
  const evaluator = createEvaluator(model);
  for (const { path } of findFixtures(sync).filter(({ valid, type }) => valid && type === "Message")) {
    const message = JSON.parse(readFileSync(path, "utf8"));
    const result = evaluator.parse(model.root!, readFileSync(path));
    if (version !== "1.5" && message.type.includes("tombstone")) {
      expect(result, path).toMatchObject({ error: { code: "unknown_message_type", issues: [{ path: "/type" }] } });
    } else expect(result, path).toEqual({ ok: true, value: message });
  }
});

test("publishing 1.0 knows neither the later fields nor the later versions", () => {
  const model = compile(loadContract(writeEdition("schemas/publishing", "1.0", dir)));
  const parse = (value: unknown): unknown => createEvaluator(model).parse(model.root!, JSON.stringify(value));
  const snapshot = JSON.parse(
    readFileSync("schemas/publishing/fixtures/1.1/AnalyticsSnapshot/valid/window-pair.json", "utf8"),
  );
  expect(parse(snapshot)).toMatchObject({
    error: { code: "incompatible_version", issues: [{ path: "/schema_version" }] },
  });
  expect(parse({ ...snapshot, schema_version: "1.0" })).toMatchObject({
    error: { code: "validation_error", issues: [{ path: "/window_end" }, { path: "/window_start" }] },
  });
});

test("migrations that go round in a cycle are refused before any code is generated", () => {
  const edition = writeEdition(sync.dir, "1.1", join(dir, "cycle"));
  const migrations = [
    { from: "1.0", to: "1.1", steps: [] },
    { from: "1.1", to: "1.0", steps: [] },
  ];
  const settings = JSON.parse(readFileSync(join(edition, "contract.json"), "utf8"));
  writeFileSync(join(edition, "contract.json"), JSON.stringify({ ...settings, migrations }));
  expect(() => compile(loadContract(edition))).toThrow(
    /contract\.json:1:\d+: Going from 1\.1 to 1\.0 would make a cycle/,
  );
});
