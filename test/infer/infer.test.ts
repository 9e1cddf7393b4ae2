import { describe, expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { createEvaluator } from "../../generator/evaluate/index.js";
import { inferSchema } from "../../generator/infer/index.js";
import { layOut } from "../../generator/infer/layout.js";
import { contractFromText } from "../../generator/load/index.js";
import { canonical, type Json, type JsonObject } from "../../generator/load/json.js";
import { createRandom } from "../../generator/samples/random.js";
import { createProject } from "../support/project.js";
import { randomValue } from "../support/random-schema.js";

/** Infers a schema, and makes sure that it loads as written and accepts every sample. */
async function infer(samples: string[], tag?: string, enums?: boolean): Promise<JsonObject> {
  const schema = await inferSchema([{ name: "a.jsonl", chunks: [Buffer.from(samples.join("\n"))] }], {
    name: "Thing",
    tag,
    enums,
  });
  const model = compile(contractFromText("thing", layOut(schema)));
  const evaluator = createEvaluator(model);
  const type = model.types.find(({ name }) => name === "Thing")!;
  expect(
    samples.filter((sample) => !evaluator.parse(type, sample).ok),
    layOut(schema),
  ).toEqual([]);
  return schema;
}

test("the command prints a schema laid out as by hand", () => {
  const project = createProject({
    "a.json": {
      id: "0b9d6c1e-5f43-4a7b-9c28-3e1f7a5d8b60",
      at: "2026-01-02T03:04:05Z",
      from: { city: "A" },
      to: { city: "B" },
      note: null,
    },
    "b.json": {
      id: "1b9d6c1e-5f43-4a7b-9c28-3e1f7a5d8b60",
      from: { city: "C" },
      to: { city: "D" },
      note: "x",
      tags: [],
    },
  });
  expect(project.run("infer a.json b.json --name Trip").stdout).toBe(`{
  "$schema": "https://json-schema.org/draft/2020-12/schema",
  "title": "Trip",
  "type": "object",
  "properties": {
    "id": { "type": "string", "format": "uuid" },
    "at": { "type": "string", "format": "date-time" },
    "from": { "$ref": "#/$defs/From" },
    "to": { "$ref": "#/$defs/From" },
    "note": { "type": ["string", "null"] },
    "tags": { "type": "array" }
  },
  "required": ["id", "from", "to", "note"],
  "$defs": {
    "From": {
      "type": "object",
      "properties": { "city": { "type": "string" } },
      "required": ["city"]
    }
  }
}
`);
});

test("formats and widths are those that the contract would accept", async () => {
  const { properties } = await infer([
    '{"day":"2023-02-30","big":9007199254740993,"huge":18446744073709551615,"vast":1e30,"$ref":"x:y","__proto__":1}',
    '{"day":"2023-02-01","big":-1,"huge":1,"vast":1,"$ref":"x:y","__proto__":2}',
  ]);
  expect(properties).toMatchObject({ big: { format: "int64" }, huge: { format: "uint64" }, vast: { type: "number" } });
  expect([(properties as JsonObject).day, (properties as JsonObject).$ref]).toEqual([
    { type: "string" },
    { type: "string" },
  ]);
});

test("a tag gives a union with a named branch for each value", async () => {
  const schema = await infer(
    ['{"x":1,"kind":"key-up"}', '{"kind":"key_up","x":{"kind":"other"}}', '{"kind":"click"}', '{"kind":2}'],
    "kind",
  );
  expect(schema.oneOf).toHaveLength(4);
  expect(schema.$defs).toMatchObject({ ClickThing: { properties: { kind: { const: "click" } }, required: ["kind"] } });
  await expect(infer(['{"kind":"a"}', "{}"], "kind")).rejects.toThrow(/^a\.jsonl:2: with --tag/);
  await expect(infer(["{}", "{"])).rejects.toThrow(/^a\.jsonl:2: /);
});

test("every sample is accepted, whatever the samples", async () => {
  await infer(["[".repeat(120) + "]".repeat(120)]);
  await infer([`${'{"a":'.repeat(120)}1${"}".repeat(120)}`]);
  for (let seed = 0; seed < 40; seed++) {
    const random = createRandom(seed);
    await infer(Array.from({ length: random.between(1, 30) }, () => canonical(randomValue(random, 4))));
  }
});

describe("sample values", () => {
  const logins = Array.from({ length: 60 }, (_, index) => ({
    kind: "login",
    state: ["open", "shut"][index % 2],
    password: ["hunter", "letmein"][index % 2],
    auth: { values: ["opensesame"] },
  })).map((login) => JSON.stringify(login));

  test("stay out of the schema, apart from the tag's", async () => {
    expect(layOut(await infer(logins))).not.toMatch(/login|open|shut|hunter|letmein/);
    expect(layOut(await infer(logins, "kind")).match(/login|open|shut|hunter|letmein/g)).toEqual(["login"]);
  });

  test("become enums on request, unless their key names a credential", () => {
    const { stdout } = createProject().run("infer --name Login --enums", logins.join("\n"));
    expect(JSON.parse(stdout).properties).toMatchObject({ state: { enum: ["open", "shut"] } });
    expect(stdout).not.toMatch(/hunter|letmein|opensesame/);
  });
});

describe("keys that are data", () => {
  const inferFrom = (...samples: Json[]) => infer(samples.map(canonical));
  const user = { role: "r", age: 1 };
  const USER = { type: "object", properties: { age: { type: "integer" }, role: { type: "string" } } };

  test.each([
    "ann@example.com",
    "0b9d6c1e-5f43-4a7b-9c28-3e1f7a5d8b60",
    "sk_live_abcdefgh",
    "cus_NffrFeUfNV2Hib",
    "eyJhbGciOiJub25lIn0.e30.",
    "QxLmZtRvKwPb",
    "deadbeefcafebabe",
    "user_42",
    "u10234",
    "17",
    "2026-01-02",
    "192.0.2.7",
    "+44 20 7946 0000",
    "https://example.com/reset",
    "db.example.com",
    "p4ssw0rd",
    "open!sesame",
  ])("%s is left out, alone or beside fields", async (key) => {
    const { properties } = await inferFrom({ map: { [key]: user }, mixed: { a: 1, b: true, [key]: "x" } });
    expect(properties).toEqual({
      map: { type: "object", additionalProperties: { ...USER, required: ["age", "role"] } },
      mixed: {
        type: "object",
        properties: { a: { type: "integer" }, b: { type: "boolean" } },
        required: ["a", "b"],
        additionalProperties: { type: "string" },
      },
    });
  });

  test("the names that people give to fields are kept", async () => {
    const names =
      `id $ref @type _links x-request-id addressLine1 address_line_2 sha256 contentSha256 base64Data ipv4 utf8 i18n
      last_30_days 2fa_enabled p99 ec2InstanceId oauth2 XMLHttpRequest http.status_code dc:title größe 名前 isOnByDefault
      strengths MAX_RETRY_COUNT internationalization createdBy noFallthroughCasesInSwitch`.split(/\s+/);
    const { required } = await inferFrom(Object.fromEntries([...names, "First Name"].map((name) => [name, 1])));
    expect((required as string[]).toSorted()).toEqual([...names, "First Name"].sort());
  });

  test.each<[string, Json[]]>([
    ["its name says so", [{ scoreByName: { alice: 1, bob: 2 } }]],
    ["it is a plural of like records", [{ users: { alice: user, bob: user } }]],
    ["its keys keep changing", [{ score: { alice: 1, bob: 2 } }, { score: { carol: 1 } }, { score: { dave: 3 } }]],
    ["its other keys are data", [{ seen: { alice: 1, "bob@example.com": 2 } }]],
    ["it is inside another", [{ "1": { alice: 1 }, "2": { bob: 1 }, "3": { carol: 1 } }]],
  ])("an object is a map if %s", async (_, samples) => {
    expect(layOut(await inferFrom(...samples))).not.toMatch(/alice|bob|carol|dave/i);
  });

  test("a record with optional fields is no map", async () => {
    const samples = Array.from({ length: 30 }, (_, index) => ({ [["name", "city", "note"][index % 3]!]: "x" }));
    expect(Object.keys((await inferFrom(...samples)).properties!)).toEqual(["name", "city", "note"]);
  });

  test("every sample is still accepted, and no such key gets through", async () => {
    for (let seed = 0; seed < 30; seed++) {
      const random = createRandom(seed);
      const keys = ["a", "b", "c", "d", "items", "byName", "/entries", "leak@example.com", "leak_123"];
      const value = (depth: number): Json => {
        if (depth === 0 || random.chance(0.2)) return random.pick<Json>([1, "x", null, [], {}]);
        const members = Array.from({ length: random.between(1, 5) }, () => value(depth - 1));
        return random.chance(0.2) ? members : Object.fromEntries(members.map((each) => [random.pick(keys), each]));
      };
      const schema = await inferFrom(...Array.from({ length: random.between(1, 8) }, () => value(3)));
      expect(layOut(schema)).not.toMatch(/leak|\/entries/i);
    }
  });
});
