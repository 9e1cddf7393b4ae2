import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { findBreakingChanges } from "../../generator/compat/index.js";
import { createEvaluator } from "../../generator/evaluate/index.js";
import { lintContract } from "../../generator/lint/index.js";
import { loadContract } from "../../generator/load/index.js";
import { readCases } from "../../generator/verify/case-files.js";
import { contractSubject } from "../../generator/verify/contracts.js";
import { verify } from "../../generator/verify/index.js";
import type { Subject } from "../../generator/verify/trial.js";
import { outlineOf } from "../model/outline.js";
import { passed, runCases } from "./case-run.js";
import { failuresOf, figure, type Part } from "./part.js";

/** Real protocols and API descriptions, unedited, through `verify`. */
export const apis: Part = async ({ corpus, languages, seed }) => {
  const folder = join(corpus, "apis");
  const subjects = readdirSync(folder).map((name) =>
    contractSubject(loadContract(join(folder, name)), { samples: 3, seed }),
  );
  const { findings, inputs, checkedByAjv } = await verify(subjects, { languages });
  return {
    sampled: inputs,
    lines: [
      subjects.map(({ label, model }) => `${label}: ${figure(model.types.length)} types`).join("; "),
      `${figure(inputs)} examples, samples and mutations, ${findings.length} with a finding; Ajv judged ${figure(checkedByAjv)}`,
    ],
    failures: failuresOf(findings),
  };
};

/** What the cases of `dialects/` describe, as some of their types' outlines. */
const OUTLINES = {
  "discriminator-mapping-only": { Step: "op: Start(Start) Halt(Halt)" },
  "discriminator-on-parent": { Vehicle: "kind: Van(Van) Bike(Bike)", Garage: "{ ride: Vehicle }" },
  "enum-or-any-string": { QueryEngine: "enum Small Large ..." },
  "enum-varnames": { Level: "enum Low High", Phase: "enum Draft Live" },
  "non-latin-names": { Type注文: "{ 住所: string, цена: integer, buyer: Покупатель }" },
  "schemars-unsigned-formats": { Quota: "{ bytes: uint64, port: uint32, len: uint64 }" },
  "type-missing-on-objects": { Parcel: "{ size: Size, labels?: [string] }", Size: "{ mm: integer }" },
  "typebox-record": { Usage: "{ sizes: {string: integer} }" },
  "typebox-ref-by-bare-id": { Disk: "{ top: Folder }", Folder: "{ name: string, kind: FolderKind, kids: [Folder] }" },
};

/** Schemas as other tools write them: their verdicts in each language, and the types that each case asks for. */
export const dialects: Part = async (run) => {
  const folder = join(run.corpus, "dialects");
  const names = readdirSync(folder).flatMap((name) => /(.*)\.json$/.exec(name)?.[1] ?? []);
  const cases = names.flatMap((name) =>
    readCases(join(folder, `${name}.json`)).map((each) => ({
      ...each,
      settings: { ...each.settings, impliedTypes: each.description.includes("impliedTypes") },
    })),
  );
  const { subjects, tests, findings, sampled, samplesLine } = await runCases(cases, 100, run);
  const folders = ["openapi-components-root", "same-defs-in-each-file"].map((name) =>
    contractSubject(loadContract(join(folder, name, "schemas")), { samples: 20, seed: run.seed }),
  );
  const verified = await verify(folders, { languages: run.languages });

  const failures = failuresOf([...findings, ...verified.findings]);
  let count = 0;
  const expect = (what: string, found: unknown, wanted: unknown): void => {
    count++;
    if (!isDeepStrictEqual(found, wanted))
      failures.push(`${what}: ${JSON.stringify(found)}, not ${JSON.stringify(wanted)}`);
  };
  const subject = (name: string): Subject => subjects.find(({ label }) => label.includes(`${name}.json`))!;
  const typeOf = ({ model }: Subject, name: string) => model.types.find((type) => type.name === name)!;
  for (const [name, types] of Object.entries(OUTLINES)) {
    const outline = outlineOf(subject(name).model);
    for (const [type, text] of Object.entries(types))
      expect(`${name}, ${type}`, outline[type]?.replace(", ...any", ""), text);
  }
  for (const [name, type] of [
    ["enum-descriptions-vendor", "PrefsWrap"],
    ["enum-varnames", "Level"],
  ]) {
    const { members } = typeOf(subject(name), type).definition;
    expect(`${name}, members without a comment`, members.filter(({ notes }) => !notes.description).length, 0);
  }
  const linted = lintContract(subject("custom-type-keywords").contract).map(({ rule }) => rule);
  expect("custom-type-keywords", linted.filter((rule) => rule === "foreign-type-keyword").length >= 3, true);

  const [components, exports] = folders;
  const bad = readFileSync(join(folder, "openapi-components-root/bad.json"));
  const evaluator = createEvaluator(components.model);
  for (const name of ["Lamp", "Room"]) expect(name, typeOf(components, name).definition.kind, "record");
  const { error } = evaluator.parse(typeOf(components, "Lamp"), bad);
  expect(
    "bad.json",
    error?.issues.map(({ path, keyword }) => [path, keyword]),
    [["/watts", "type"]],
  );
  const addresses = exports.model.types.filter(
    ({ name, definition }) => /Addr/.test(name) && definition.kind === "record",
  );
  expect(
    "same-defs-in-each-file",
    addresses.map(({ name }) => name),
    ["Addr"],
  );
  const [path, against] = ["new", "old"].map((edition) => join(folder, "pydantic-title-renames-type", edition));
  expect("pydantic-title-renames-type", findBreakingChanges({ path, against })[0].sourceBreaks, []);

  return {
    sampled: sampled + verified.inputs,
    lines: [`${passed(tests, "tests")}, in ${cases.length} cases`, `${count} claims about their types`, samplesLine],
    failures,
  };
};
