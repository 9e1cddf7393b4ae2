import { expect, test } from "vitest";
import { compile } from "../../generator/compile.js";
import { createEvaluator } from "../../generator/evaluate/index.js";
import { contractOf, faultsOf } from "../support/contracts.js";
import { integer, ref, string } from "./outline.js";

const record = (properties, required = [], more = {}) => ({ type: "object", properties, required, ...more });
const tagged = (key, value, properties = {}, more = {}) =>
  record({ [key]: { const: value }, ...properties }, [key], more);
const envelope = { root: "T", versionField: "v" };
const strict = { version: "1.1", history: { "1.0": "First." }, envelope };

function load(schema, settings = {}, files = {}) {
  const model = compile(contractOf({ "t.json": schema, "contract.json": settings, ...files }));
  const evaluator = createEvaluator(model);
  const type = (name) => model.types.find((each) => each.name === name);
  const issues = (value) =>
    evaluator.validate(type("T"), value).error?.issues.map(({ path, keyword }) => `${path} ${keyword}`) ?? [];
  return { evaluator, type, issues };
}

const since = { "x-since": "1.1" };

test.each([
  ["a constant", { oneOf: [{ const: "a" }, { const: "b", ...since }] }, "b", "/p"],
  ["an untagged branch", { anyOf: [record({}, ["a"]), record({}, ["b"], since)] }, { b: 1 }, "/p"],
  [
    "a field of an untagged branch",
    { anyOf: [record({ z: since }, ["a"]), record({}, ["b"])] },
    { a: 1, z: 1 },
    "/p/z",
  ],
  [
    "a branch beside null",
    { oneOf: [tagged("k", "a"), tagged("k", "b", {}, since), { type: "null" }] },
    { k: "b" },
    "/p",
  ],
])("%s that is too new fails with x-since", (_, p, value, path) => {
  const { issues } = load({ oneOf: [tagged("type", "a", { v: string, p })] }, strict);
  expect(issues({ type: "a", v: "1.0", p: value })).toEqual([`${path} x-since`]);
  expect(issues({ type: "a", v: "1.1", p: value })).toEqual([]);
  expect(issues({ type: "a", v: "1.0", p: true })).toEqual([`/p ${Object.keys(p)[0]}`]);
});

test("an embedded document can't state a version from before its type", () => {
  const schema = {
    oneOf: [tagged("type", "a", { v: string, p: ref("Note") })],
    $defs: { Note: record({ v: string }, [], since) },
  };
  expect(load(schema, strict).issues({ type: "a", v: "1.1", p: { v: "1.0" } })).toEqual(["/p x-since"]);
});

test("a nested number with the version field's name is no version", () => {
  const { issues } = load({ oneOf: [tagged("type", "a", { v: string, p: record({ v: integer }) })] }, strict);
  expect(issues({ type: "a", v: "1.0", p: { v: 7 } })).toEqual([]);
});

test("messages may leave out their type, and hold unions of their own", () => {
  const ack = tagged("type", "ack", { v: string }, { oneOf: [tagged("ok", true), tagged("ok", false)] });
  const { issues } = load({ oneOf: [ack, { ...tagged("type", "ping"), type: undefined }] }, strict);
  expect(issues({ type: "ack", v: "1.0", ok: true })).toEqual([]);
  expect(issues({ type: "ack", v: "1.0" })).toEqual(["/ok required"]);
});

test.each(["Draft", "draft"])("a migration step for %s reaches the types that extend it", (type) => {
  const $defs = {
    Draft: tagged("type", "draft", { text: string }),
    Job: tagged("type", "job", { plain: ref("Draft"), extended: { ...ref("Draft"), properties: { n: integer } } }),
  };
  const [old, renamed] = [
    { type: "draft", body: "x" },
    { type: "draft", text: "x" },
  ];
  const migrating = (embedded) => {
    const steps = [{ type, embedded, set: { text: "self.body" }, remove: ["body"] }];
    const { evaluator } = load(
      { ...record({ v: string }, ["v"]), oneOf: [ref("Draft"), ref("Job")], $defs },
      { version: "2.0", history: { "1.0": "First." }, envelope, migrations: [{ from: "1.0", to: "2.0", steps }] },
      { "fixtures/1.0/T/valid/draft.json": { ...old, v: "1.0" } },
    );
    return (value) => evaluator.migrate(JSON.stringify({ ...value, v: "1.0" })).value;
  };
  expect(migrating(false)(old)).toEqual({ ...renamed, v: "2.0" });
  expect(migrating(true)({ type: "job", plain: old, extended: old })).toEqual({
    type: "job",
    v: "2.0",
    plain: renamed,
    extended: renamed,
  });
});

const job = record({ state: { enum: ["new", "done"] } }, ["state"], {
  "x-lifecycle": { field: "state", transitions: { new: ["done"] } },
});

test("a type that narrows the state inherits no lifecycle", () => {
  const { type } = load({ $defs: { Job: job, Done: { ...ref("Job"), properties: { state: { const: "done" } } } } });
  expect([type("Job").transition !== undefined, type("Done").transition]).toEqual([true, undefined]);
});

test("a union of states has a lifecycle", () => {
  const { evaluator, type } = load({
    ...job,
    oneOf: [tagged("state", "new"), tagged("state", "done", { at: string })],
  });
  expect(evaluator.transition(type("T"), { state: "new" }, "done")).toEqual({ ok: true, value: { state: "done" } });
  expect(evaluator.transition(type("T"), { state: "done" }, "new").error.code).toBe("transition_refused");
});

test("an expression that is too deep is a fault", () => {
  const rule = Array(3000).fill("true").join(" && ");
  expect(faultsOf({ "t.json": { "x-rules": [{ id: "long", rule }] } })).toMatchObject([
    { message: "This expression is more than 128 operations deep." },
  ]);
});
