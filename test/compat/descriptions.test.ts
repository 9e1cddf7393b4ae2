import { describe, expect, test } from "vitest";
import { compareEditions } from "../../generator/compat/compare.js";
import { editionOf } from "../../generator/compat/edition.js";
import { subjectOf } from "../../generator/compat/report.js";
import { contractOf } from "../support/contracts.js";
import { createProject } from "../support/project.js";
import { INTEGER, object, STRING } from "./comparing.js";

const named = (name) => ({ $ref: `#/components/schemas/${name}` });
const json = (schema, more = {}) => ({ content: { "application/json": { schema } }, ...more });
const gives = (schema, more = {}) => ({ responses: { 200: json(schema), ...more } });
const takes = (schema, more = {}) => ({ requestBody: json(schema, more), responses: {} });
const openapi = (schemas, paths, more = {}) => ({ openapi: "3.0.3", paths, components: { schemas, ...more } });
const upTo = (maxLength) => object({ name: { ...STRING, maxLength } });

function changes(old, next, settings = {}) {
  const [before, after] = [old, next].map((api) =>
    editionOf(contractOf({ "api.json": api, "contract.json": settings })),
  );
  const report = compareEditions({ old: before, new: after });
  return report.changes.map((change) => `${change.verdict} ${subjectOf(change)}: ${change.message}`);
}
const verdicts = (old, next) => changes(old, next).map((line) => line.split(":")[0]);

describe("use gives the direction", () => {
  const cases = [
    ["a request", { "/pets": { post: takes(named("Pet")) } }, "breaking", "compatible"],
    ["a response", { "/pets": { get: gives(named("Pet")) } }, "compatible", "breaking"],
    ["both", { "/pets": { post: takes(named("Pet")), get: gives(named("Pet")) } }, "breaking", "breaking"],
    ["a list in a response", { "/pets": { get: gives({ items: named("Pet") }) } }, "compatible", "breaking"],
    ["no operation", { "/other": { get: gives(STRING) } }, "breaking", "breaking"],
  ];
  test.each(cases)("%s", (_, paths, tighter, looser) => {
    const api = (limit) => openapi({ Pet: upTo(limit) }, paths);
    expect(verdicts(api(9), api(5))).toEqual([`${tighter} Pet /name`]);
    expect(verdicts(api(5), api(9))).toEqual([`${looser} Pet /name`]);
  });

  test("a request's own copy of a schema is judged as an input, and its original not at all", () => {
    const pet = (maxLength) => object({ id: { ...INTEGER, readOnly: true }, name: { ...STRING, maxLength } });
    const api = (limit) => openapi({ Pet: pet(limit) }, { "/pets": { post: takes(named("Pet")) } });
    expect(verdicts(api(5), api(9))).toEqual(["compatible Pet /name", "compatible PetInput /name"]);
    expect(verdicts(api(9), api(5))).toEqual(["compatible Pet /name", "breaking PetInput /name"]);
  });

  test("a first readOnly field is minor, and needs no x-since", () => {
    const paths = { "/pets": { post: takes(named("Pet")), get: gives(named("Pet")) } };
    const next = object({ name: STRING, id: { ...INTEGER, readOnly: true }, nick: STRING }, ["id"]);
    const [old, current] = [
      [object({ name: STRING }), "1.0"],
      [next, "1.1"],
    ].map(([Pet, version]) =>
      editionOf(contractOf({ "api.json": openapi({ Pet }, paths), "contract.json": { version } })),
    );
    expect(compareEditions({ old, new: current })).toMatchObject({ bump: "minor", problems: [] });
  });

  test("what an application receives on a channel is an input", () => {
    const api = (verb, limit) => ({
      asyncapi: "2.6.0",
      channels: { lights: { [verb]: { message: { name: "Dim", payload: upTo(limit) } } } },
    });
    expect(verdicts(api("publish", 9), api("publish", 5))).toEqual(["breaking Dim /name"]);
    expect(verdicts(api("subscribe", 9), api("subscribe", 5))).toEqual(["compatible Dim /name"]);
  });
});

describe("operations", () => {
  const api = (paths) => openapi({}, { "/ping": { get: gives(STRING) }, ...paths });

  test("a removed one is major, with or without a body, and a new one minor", () => {
    const more = api({ "/pets/{id}": { get: gives(upTo(5)), delete: { responses: {} } } });
    expect(changes(more, api({}))).toEqual([
      "breaking DELETE /pets/{id}: the operation was removed",
      "breaking GET /pets/{id}: the operation was removed",
    ]);
    expect(verdicts(api({}), more)).toEqual(["compatible DELETE /pets/{id}", "compatible GET /pets/{id}"]);
  });

  test("a new operationId or parameter name is no change on the wire", () => {
    const old = api({ "/pets/{id}": { get: { operationId: "getPet", ...gives(upTo(5)) } } });
    const next = (limit) => api({ "/pets/{petId}": { get: { operationId: "readPet", ...gives(upTo(limit)) } } });
    expect(changes(old, next(5))).toEqual([]);
    expect(verdicts(old, next(9))).toEqual(["breaking ReadPetResponse /name"]);
  });

  test("a body that moves from one shared response to another is compared", () => {
    const responses = { Short: json(upTo(5)), Long: json(upTo(9)) };
    const use = (name) => ({ get: { responses: { 200: { $ref: `#/components/responses/${name}` } } } });
    const edition = (name) => openapi({}, { "/a": use("Short"), "/b": use("Long"), "/c": use(name) }, { responses });
    expect(verdicts(edition("Short"), edition("Long"))).toEqual(["breaking LongResponse /name"]);
  });

  test("a lost success is major, and a lost failure is not", () => {
    const both = api({ "/pets": { get: gives(upTo(5), { 404: json(upTo(9)) }) } });
    expect(changes(both, api({ "/pets": { get: gives(upTo(5)) } }))).toEqual([
      "compatible GET /pets: the body of the response 404 was removed",
    ]);
    expect(changes(both, api({ "/pets": { get: { responses: { 404: json(upTo(9)) } } } }))).toEqual([
      "breaking GET /pets: the body of the response 200 was removed",
    ]);
  });

  test("a request that starts to need a body is major", () => {
    const [none, optional, needed] = [{ responses: {} }, takes(upTo(5)), takes(upTo(5), { required: true })].map(
      (post) => api({ "/pets": { post } }),
    );
    expect(changes(none, optional)).toEqual(["compatible POST /pets: new body for the request"]);
    const form = api({
      "/pets": { post: { requestBody: { required: true, content: { "multipart/form-data": {} } } } },
    });
    for (const [old, next] of [
      [none, needed],
      [optional, needed],
      [none, form],
    ])
      expect(changes(old, next)).toContain("breaking POST /pets: the request now needs a body");
  });

  test("a media type that is gone is major", () => {
    const taking = (media) =>
      api({ "/pets": { patch: { requestBody: { content: { [media]: { schema: upTo(5) } } } } } });
    expect(changes(taking("application/json"), taking("application/json; charset=utf-8"))).toEqual([]);
    expect(changes(taking("application/json"), taking("application/merge-patch+json"))).toEqual([
      "breaking PATCH /pets: the request can no longer be application/json",
    ]);
  });

  test.each([
    [{ default: json(upTo(5)) }, { 200: json(STRING) }, true],
    [{ 200: {}, "4XX": json(upTo(5)) }, { 200: {}, default: json(STRING) }, true],
    [{ 200: {}, default: json(upTo(5)) }, { 200: {}, 404: json(STRING), default: json(upTo(5)) }, true],
    [{ 200: {}, default: json(upTo(5)) }, { 200: {}, 404: json(upTo(5)), default: json(upTo(5)) }, false],
    [{ 200: {}, default: json(upTo(5)) }, { 200: json(STRING), default: json(upTo(5)) }, false],
  ])("a status is compared with the response that covers it (%#)", (old, next, isMajor) => {
    const found = verdicts(...[old, next].map((responses) => api({ "/pets": { get: { responses } } })));
    expect(found.some((line) => line.startsWith("breaking"))).toBe(isMajor);
  });

  test("operations may trade their IDs", () => {
    const numbered = (a, b) =>
      api({
        "/a": { get: { operationId: a, ...gives(upTo(5)) } },
        "/b": { get: { operationId: b, ...gives(INTEGER) } },
      });
    expect(changes(numbered("p", "p_1"), numbered("p_1", "p"))).toEqual([]);
  });

  test("roots keep the operations that have one as a body", () => {
    const giving = (name) => openapi({ A: upTo(5), B: INTEGER }, name ? { "/a": { get: gives(named(name)) } } : {});
    const roots = { roots: ["A"] };
    expect(changes(giving("A"), giving(), roots)).toEqual(["breaking GET /a: the operation was removed"]);
    expect(changes(giving("A"), giving("B"), roots)).toEqual([
      "breaking GET /a: the response 200 is no longer of the type A",
    ]);
  });

  test("roots leave the other operations out", () => {
    const more = api({ "/pets": { get: gives(upTo(5)) } });
    expect(changes(more, api({}), { roots: ["GetPingResponse"] })).toEqual([]);
  });
});

test("the report names the operations that hold a type, and says what it doesn't judge", () => {
  const api = (limit) => openapi({ Pet: upTo(limit) }, { "/pets": { get: gives(named("Pet")) } });
  const project = createProject({ "old.json": api(5), "new.json": api(9) });
  const { status, stdout } = project.run("breaking new.json --against old.json");
  expect(status).toBe(1);
  expect(stdout).toContain("Parameters and headers are not.");
  expect(stdout).toMatch(/breaking +Pet \/name: .*\n +in GET \/pets\n +a new writer may send/);
});

test("a branch that is known only by its many keys is named by a few", () => {
  const branch = (prefix, limit) => {
    const keys = [..."abcdefg"].map((letter) => prefix + letter);
    return object(
      { ...Object.fromEntries(keys.map((key) => [key, STRING])), name: { ...STRING, maxLength: limit } },
      keys,
    );
  };
  const api = (limit) => openapi({ Owner: { anyOf: [branch("u", limit), branch("e", 1)] } }, {});
  expect(changes(api(5), api(9))[0]).toContain('in the branch that requires "ua", "ub", "uc" and 4 more:');
});

test("a tag that passes from one variant to another is major", () => {
  const entry = object({ t: STRING }, ["t"]);
  const api = (mapping) =>
    openapi(
      {
        Credit: entry,
        Debit: entry,
        Entry: { oneOf: [named("Credit"), named("Debit")], discriminator: { propertyName: "t", mapping } },
      },
      {},
    );
  expect(verdicts(api({ in: "Credit", out: "Debit" }), api({ in: "Debit", out: "Credit" }))).toContain(
    "breaking Entry",
  );
});
