import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { FIELDS, keywordOf, spellingOf } from "../../generator/load/keywords.js";
import { createSampler } from "../../generator/samples/index.js";
import { generateOutput } from "../../generator/targets/index.js";
import { compare, edition } from "../compat/comparing.js";

const text = { type: "string" };
const number = { type: "number" };
const list = { type: "array" };
const object = { type: "object" };
const positive = { minimum: 1 };

/** A schema, the keyword's value, a value that only the keyword refuses, and the issue as `path keyword`. */
const ASSERTIONS = {
  $ref: [{ ...number, $defs: { Positive: positive } }, "#/$defs/Positive", 0, " minimum"],
  type: [{}, "string", 1, " type"],
  const: [text, "a", "b", " const"],
  enum: [text, ["a", "b"], "c", " enum"],
  format: [text, "uuid", "a", " format"],
  pattern: [text, "^x\\d$", "a", " pattern"],
  minLength: [text, 40, "a", " minLength"],
  maxLength: [text, 1, "ab", " maxLength"],
  minimum: [number, 5000, 4999, " minimum"],
  exclusiveMinimum: [number, 5000, 5000, " exclusiveMinimum"],
  maximum: [number, -5000, 0, " maximum"],
  exclusiveMaximum: [number, -5000, -5000, " exclusiveMaximum"],
  multipleOf: [number, 97, 1, " multipleOf"],
  minItems: [list, 6, [1], " minItems"],
  maxItems: [list, 1, [1, 2], " maxItems"],
  uniqueItems: [list, true, [1, 1], " uniqueItems"],
  prefixItems: [list, [text], [1], "/0 type"],
  items: [list, text, [1], "/0 type"],
  contains: [list, { const: 7 }, [1], " contains"],
  minContains: [{ ...list, contains: text }, 3, ["a"], " minContains"],
  maxContains: [{ ...list, contains: text }, 1, ["a", "b"], " maxContains"],
  unevaluatedItems: [{ ...list, prefixItems: [text] }, false, ["a", 1], "/1 unevaluatedItems"],
  minProperties: [object, 5, { a: 1 }, " minProperties"],
  maxProperties: [object, 1, { a: 1, b: 1 }, " maxProperties"],
  required: [object, ["a"], {}, "/a required"],
  dependentRequired: [object, { a: ["b"] }, { a: 1 }, "/b dependentRequired"],
  properties: [{ ...object, required: ["a"] }, { a: text }, { a: 1 }, "/a type"],
  patternProperties: [object, { "^a": text }, { ab: 1 }, "/ab type"],
  additionalProperties: [object, text, { a: 1 }, "/a type"],
  propertyNames: [object, { maxLength: 1 }, { ab: 1 }, "/ab propertyNames"],
  unevaluatedProperties: [object, text, { a: 1 }, "/a type"],
  allOf: [number, [positive], 0, " minimum"],
  anyOf: [number, [{ minimum: 900 }, { maximum: -900 }], 0, " anyOf"],
  oneOf: [number, [{ minimum: 0 }, { maximum: 900 }], 5, " oneOf"],
  dependentSchemas: [object, { a: { required: ["b"] } }, { a: 1 }, "/b required"],
  not: [number, positive, 2, " not"],
  if: [{ ...number, then: { multipleOf: 97 } }, positive, 2, " multipleOf"],
  then: [{ ...number, if: positive }, { multipleOf: 97 }, 2, " multipleOf"],
  else: [{ ...number, if: positive }, { multipleOf: 97 }, -2, " multipleOf"],
  "x-rules": [number, [{ id: "small", rule: "self < 50.0" }], 50, " rule:small"],
};

const record = { ...object, properties: { state: { enum: ["on", "off"] } }, required: ["state"] };

/** A schema, the keyword's value, and what the docs then say. */
const ANNOTATIONS = {
  title: [text, "A short label", "A short label"],
  description: [text, "Some words.", "Some words."],
  default: [text, "zebra", "zebra"],
  examples: [text, ["zebra"], "zebra"],
  deprecated: [text, true, "Deprecated"],
  readOnly: [text, true, "readOnly"],
  writeOnly: [text, true, "writeOnly"],
  "x-name": [text, "Zebra", "Zebra"],
  "x-message": [text, "must be a zebra", "must be a zebra"],
  "x-since": [text, "1.4", "1.4"],
  "x-values": [{ enum: ["a", "b"] }, { a: { description: "A zebra." } }, "A zebra."],
  "x-open": [{ enum: ["a", "b"] }, true, "Later versions may add others"],
  "x-opaque": [text, true, "opaque"],
  "x-sensitive": [text, "private", "private"],
  "x-direction": [text, "input", "input"],
  "x-deprecation": [text, { use: "Zebra" }, "Zebra"],
  "x-lifecycle": [record, { field: "state", transitions: { on: ["off"] } }, "stateDiagram"],
};

async function filesOf(schema, target) {
  const { contract, model } = edition(schema);
  return generateOutput({ contract, model, output: { target } });
}

async function docsOf(schema) {
  const pages = (await filesOf(schema, "docs")).filter(({ path }) => path.endsWith(".md"));
  return pages.map((page) => page.text.replace(/^.*CONTRACT_FINGERPRINT.*$/m, "")).join("\n");
}

async function exportOf(schema) {
  return JSON.parse((await filesOf(schema, "jsonschema")).find(({ path }) => path.startsWith("Subject."))!.text);
}

function ajvAccepts(schema, value) {
  const formats = { uuid: /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i };
  return new Ajv2020({ strict: false, formats }).validate(schema, value);
}

test("every keyword of the table has a case here", () => {
  const written = FIELDS.filter((field) => keywordOf(field).vocabulary !== "derived");
  expect([...Object.keys(ASSERTIONS), ...Object.keys(ANNOTATIONS)].sort()).toEqual(written.map(spellingOf).sort());
  const asserting = written.filter((field) => keywordOf(field).role === "assertion").map(spellingOf);
  expect(Object.keys(ASSERTIONS)).toEqual(expect.arrayContaining(asserting));
});

describe.each(Object.entries(ASSERTIONS))("%s", (keyword, [loose, value, refused, issue]) => {
  const strict = { ...loose, [keyword]: value };
  const isStandard = !keyword.startsWith("x-");

  test("validation refuses what it forbids", () => {
    const issuesOf = (schema) => {
      const { model, evaluator } = edition(schema);
      const result = evaluator().validate(model.root!, refused);
      return result.ok ? [] : result.error.issues.map((each) => `${each.path} ${each.keyword}`);
    };
    expect(issuesOf(loose)).toEqual([]);
    expect(issuesOf(strict)).toEqual([issue]);
  });

  test("breaking calls its addition major", () => {
    const { changes } = compare(loose, strict, true);
    expect(changes.map(({ verdict }) => verdict)).toContain("breaking");
  });

  test("samples satisfy it", () => {
    const { contract, model } = edition(strict);
    const sampler = createSampler(contract, model, 1);
    const samples = Array.from({ length: 10 }, () => sampler.valid(model.root!));
    expect(samples.filter((sample) => sample === undefined || !ajvAccepts(strict, sample))).toEqual([]);
  });

  test("the docs show it", async () => {
    expect(await docsOf(strict)).not.toBe(await docsOf(loose));
  });

  test("the jsonschema target keeps it", async () => {
    const exported = await exportOf(strict);
    if (isStandard) expect(ajvAccepts(exported, refused)).toBe(false);
    else expect(exported.description).toContain("can't check");
  });
});

describe.each(Object.entries(ANNOTATIONS))("%s", (keyword, [plain, value, shown]) => {
  const annotated = { ...plain, [keyword]: value };

  test("the docs show it", async () => {
    expect(await docsOf(plain)).not.toContain(shown);
    expect(await docsOf(annotated)).toContain(shown);
  });

  test("the jsonschema target writes only standard keywords", async () => {
    const [exported] = await filesOf(annotated, "jsonschema");
    expect(Object.hasOwn(JSON.parse(exported!.text), keyword)).toBe(!keyword.startsWith("x-"));
  });
});
