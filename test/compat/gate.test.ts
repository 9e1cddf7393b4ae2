import { describe, expect, test } from "vitest";
import { findBreakingChanges, type ContractReport } from "../../generator/compat/index.js";
import { loadContract } from "../../generator/load/index.js";
import { packagePath } from "../../generator/load/package.js";
import { listedVersions } from "../../generator/load/version.js";
import { createProject, type Files } from "../support/project.js";
import { writeEdition } from "../support/edition.js";
import { INTEGER, object, outline, STRING } from "./comparing.js";

interface Release {
  version: string;
  history?: string[];
  /** The fields of the message `ping`. */
  fields?: Record<string, unknown>;
  required?: string[];
  messages?: object[];
  settings?: object;
  files?: Files;
}

type Policy = "tolerant" | "strict";

function message(tag: string, policy: Policy, fields: Record<string, unknown> = {}, required: string[] = []): object {
  return object({ type: { const: tag }, v: STRING, ...fields }, ["type", "v", ...required], {
    additionalProperties: policy === "tolerant",
  });
}

function gate(policy: Policy, old: Release, next: Release): ContractReport {
  const project = createProject();
  for (const [folder, release] of Object.entries({ old, new: next })) {
    const { version, history = ["1.0"], fields, required, messages = [], settings, files } = release;
    const all: Files = {
      "contract.json": {
        version,
        history: Object.fromEntries(history.map((listed) => [listed, "A release."])),
        envelope: { root: "Message", versionField: "v", policy },
        ...settings,
      },
      "message.json": { oneOf: [{ $ref: "ping.json" }, message("pong", policy), ...messages] },
      "ping.json": message("ping", policy, fields, required),
      ...files,
    };
    project.write(Object.fromEntries(Object.entries(all).map(([path, content]) => [`${folder}/${path}`, content])));
  }
  return findBreakingChanges({ path: project.path("new"), against: project.path("old") })[0]!;
}

const problemsOf = ({ problems }: ContractReport): string[] =>
  problems.map(({ rule, message: text }) => `${rule}: ${text}`);
const since = (version: string, schema: object = STRING) => ({ ...schema, "x-since": version });
const FIRST = { version: "1.0" };

describe.each<Policy>(["tolerant", "strict"])("under %s", (policy) => {
  test("a dated field is minor", () => {
    const report = gate(policy, FIRST, { version: "1.1", fields: { note: since("1.1") } });
    expect(report).toMatchObject({ bump: "minor", backward: "compatible", forward: "compatible", problems: [] });
  });

  test("a new message type is minor, and needs its date", () => {
    const dated = gate(policy, FIRST, { version: "1.1", messages: [since("1.1", message("bye", policy))] });
    expect(outline(dated)).toEqual(["compatible Message message-added"]);
    expect(dated.problems).toEqual([]);
    expect(problemsOf(gate(policy, FIRST, { version: "1.1", messages: [message("bye", policy)] }))).toEqual([
      'since: Message: the new message type where "type" is "bye" has no x-since',
    ]);
  });

  test("a removed message type is major", () => {
    const report = gate(policy, { version: "1.0", messages: [message("bye", policy)] }, { version: "1.1" });
    expect(report.changes).toMatchObject([{ verdict: "breaking", witness: { type: "bye", v: "1.0" } }]);
  });

  test("a breaking change needs a new major", () => {
    const change = { fields: { n: INTEGER }, required: ["n"] };
    expect(problemsOf(gate(policy, FIRST, { version: "1.1", ...change }))).toEqual([
      "version: the changes need a major bump, and the version only went from 1.0 to 1.1",
    ]);
    expect(gate(policy, FIRST, { version: "2.0", ...change })).toMatchObject({
      bump: "major",
      problems: [],
      changes: [{ witness: { type: "ping", v: "1.0" }, refusal: { by: "new", path: "/n", keyword: "required" } }],
    });
  });
});

describe("versions", () => {
  test("compare as numbers, and may not go down", () => {
    expect(gate("tolerant", { version: "1.9" }, { version: "1.10", fields: { a: since("1.10") } }).problems).toEqual(
      [],
    );
    expect(problemsOf(gate("tolerant", { version: "1.10" }, { version: "1.9" }))).toEqual([
      "version: the version went down, from 1.10 to 1.9",
    ]);
  });

  test("an addition needs a raise, and the new version as its date", () => {
    expect(problemsOf(gate("tolerant", FIRST, { version: "1.0", fields: { a: STRING } }))).toEqual([
      "version: the changes need a minor bump, and the version is still 1.0",
      'since: Ping /a: the new field "a" has no x-since',
    ]);
    expect(problemsOf(gate("tolerant", FIRST, { version: "1.1", fields: { a: since("1.0") } }))).toEqual([
      'since: Ping /a: the new field "a" has x-since 1.0, but was added in 1.1',
    ]);
  });

  test("under strict, a member of a closed enum is minor only if it is dated", () => {
    const old = { version: "1.0", fields: { mode: { enum: ["a"] } } };
    const adding = (notes: object) =>
      gate("strict", old, { version: "1.1", fields: { mode: { enum: ["a", "b"], "x-values": notes } } });
    expect(adding({ b: { since: "1.1" } })).toMatchObject({ bump: "minor", problems: [] });
    expect(adding({}).changes).toMatchObject([{ verdict: "breaking", witness: { mode: "b", v: "1.0" } }]);
  });

  test("under strict, a later date on an old field breaks the versions before it", () => {
    const release = (date: string) => ({ version: "1.2", history: ["1.0", "1.1"], fields: { a: since(date) } });
    expect(gate("strict", release("1.1"), release("1.2")).changes).toMatchObject([
      { verdict: "breaking", witness: { a: "", v: "1.1" } },
    ]);
  });

  test.each([
    ["a field", (date: string) => object({ a: since(date) }), { a: "" }],
    ["the type", (date: string) => since(date), ""],
    ["a member", (date: string) => ({ enum: ["a", "b"], "x-values": { b: { since: date } } }), "b"],
  ])("under strict, a changed date on %s of a part of a message has a witness", (_, part, witness) => {
    const release = (date: string) => ({
      version: "1.2",
      history: ["1.0", "1.1"],
      fields: { part: { $ref: "part.json" } },
      files: { "part.json": part(date) },
    });
    const refusedBy = (by: string) => [
      { type: "Part", verdict: "breaking", witness, refusal: { by, keyword: "x-since", version: "1.1" } },
    ];
    expect(gate("strict", release("1.1"), release("1.2")).changes).toMatchObject(refusedBy("new"));
    expect(gate("strict", release("1.2"), release("1.1")).changes).toMatchObject(refusedBy("old"));
    expect(gate("tolerant", release("1.1"), release("1.2")).changes).toEqual([]);
  });

  test("another root for the envelope is compared with the old one", () => {
    const files = { "fewer.json": { oneOf: [{ $ref: "ping.json" }] } };
    const settings = { envelope: { root: "Fewer", versionField: "v", policy: "tolerant" } };
    expect(gate("tolerant", { ...FIRST, files }, { ...FIRST, files, settings }).changes).toMatchObject([
      { verdict: "breaking", witness: { type: "pong" } },
    ]);
  });

  test("under strict, a released version has to stay listed", () => {
    expect(outline(gate("strict", FIRST, { version: "1.1", history: [] }))).toEqual(["breaking  version-dropped"]);
  });

  test("a change of policy is major either way", () => {
    const other = (policy: Policy) => ({
      version: "1.1",
      settings: { envelope: { root: "Message", versionField: "v", policy } },
    });
    expect(outline(gate("strict", FIRST, other("tolerant")))).toEqual(["breaking  policy"]);
    expect(outline(gate("tolerant", FIRST, other("strict")))).toEqual(["breaking  policy"]);
  });

  test("a message type can't leave an output, since it could come back as another", () => {
    const root = (...tags: string[]) => ({
      "message.json": { oneOf: tags.map((tag) => message(tag, "tolerant")), "x-direction": "output" },
    });
    const report = gate(
      "tolerant",
      { ...FIRST, files: root("a", "b", "c") },
      { version: "1.1", files: root("a", "b") },
    );
    expect(outline(report)).toEqual(["breaking Message message-removed"]);
  });

  test("a lower maxBytes is major", () => {
    expect(gate("tolerant", FIRST, { version: "1.0", settings: { maxBytes: 1000 } })).toMatchObject({
      bump: "major",
      backward: "breaking",
    });
  });
});

test("what is deprecated stays until its removeIn", () => {
  const deprecated = { ...STRING, deprecated: true, "x-deprecation": { since: "1.0", removeIn: "3.0" } };
  const old = { version: "1.0", fields: { a: deprecated }, files: { "legacy.json": deprecated } };
  expect(problemsOf(gate("tolerant", old, { version: "2.0" }))).toEqual([
    'deprecation: Ping /a: the field "a" was removed in 2.0, before its removeIn of 3.0',
    "deprecation: the type Legacy was removed in 2.0, before its removeIn of 3.0",
  ]);
  expect(gate("tolerant", old, { version: "3.0" }).problems).toEqual([]);
  const nested = { version: "1.0", fields: { a: object({ b: deprecated }) } };
  expect(problemsOf(gate("tolerant", nested, { version: "2.0" }))).toEqual([
    'deprecation: Ping /a: the field "a" was removed in 2.0, before the removeIn of 3.0 of its field "b"',
  ]);
});

describe("fixtures", () => {
  const PATH = "fixtures/1.0/Ping/valid/plain.json";
  const released = { version: "1.0", fields: { n: INTEGER }, files: { [PATH]: { type: "ping", v: "1.0", n: 1 } } };

  test("may be reformatted, but not edited or deleted", () => {
    const withFiles = (files: Files) => problemsOf(gate("tolerant", released, { ...released, files }));
    expect(withFiles({ [PATH]: '{"n":1,"v":"1.0",\r\n"type":"ping"}' })).toEqual([]);
    expect(withFiles({ [PATH]: { type: "ping", v: "1.0", n: 2 } })).toEqual([
      `fixture: ${PATH} is released, and was edited`,
    ]);
    expect(withFiles({})).toEqual([`fixture: ${PATH} is released, and was deleted`]);
  });

  test("must still parse", () => {
    expect(problemsOf(gate("tolerant", released, { ...released, fields: { n: STRING } }))).toContain(
      `fixture: ${PATH} does not parse: /n must be a string`,
    );
  });

  test("of an earlier major must parse where there is no envelope to migrate", () => {
    const settings = { envelope: undefined };
    const next = { ...released, settings, version: "2.0", fields: { n: STRING } };
    expect(problemsOf(gate("tolerant", { ...released, settings }, next))).toEqual([
      `fixture: ${PATH} does not parse: /n must be a string`,
    ]);
    expect(gate("tolerant", { ...released, settings }, { ...next, history: [] }).problems).toEqual([]);
  });

  test("of an earlier major must migrate, until their version is dropped", () => {
    const next = { ...released, version: "2.0", fields: { count: INTEGER }, required: ["count"] };
    const hop = (steps: object[]) => ({ ...next, settings: { migrations: [{ from: "1.0", to: "2.0", steps }] } });
    expect(
      problemsOf(gate("strict", released, hop([{ type: "Ping", set: { count: "self.n" }, remove: ["n"] }]))),
    ).toEqual([]);
    expect(problemsOf(gate("strict", released, hop([{ type: "Ping", remove: ["n"] }])))).toEqual([
      `fixture: ${PATH} does not migrate: /count is required`,
    ]);
    expect(gate("strict", released, { ...next, history: [], files: {} }).problems).toEqual([]);
    expect(gate("strict", released, { ...hop([]), history: [] }).problems).toMatchObject([{ rule: "fixture" }]);
  });

  test("of a message that a major version removes may go with it", () => {
    const files = { ...released.files, "fixtures/1.0/Message/valid/bye.json": { type: "bye", v: "1.0" } };
    const old = { ...released, messages: [message("bye", "tolerant")], files };
    const next = { ...released, version: "2.0", settings: { migrations: [{ from: "1.0", to: "2.0", steps: [] }] } };
    expect(gate("tolerant", old, { ...next, files }).problems).toMatchObject([
      { rule: "fixture", fix: expect.stringContaining("delete the fixture along with its type") },
    ]);
    expect(gate("tolerant", old, next).problems).toEqual([]);
  });
});

test("the names that two single files give their types are no source break", () => {
  const schema = object({ line: object({ sku: STRING }) });
  const project = createProject({ "before.json": schema, "after.json": schema });
  expect(findBreakingChanges({ path: project.path("after.json"), against: project.path("before.json") })).toMatchObject(
    [{ changes: [], sourceBreaks: [] }],
  );
});

test.each(["sync", "publishing"])("each release of %s is minor", (name) => {
  const source = packagePath("schemas", name);
  const project = createProject();
  const editions = listedVersions(loadContract(source).settings).map((version) =>
    writeEdition(source, version, project.path(version)),
  );
  expect(editions.length).toBeGreaterThan(2);
  editions.slice(1).forEach((path, index) => {
    const [report] = findBreakingChanges({ path, against: editions[index]! });
    expect(report!.changes.filter(({ verdict }) => verdict !== "compatible")).toEqual([]);
    expect(report).toMatchObject({ bump: "minor", backward: "compatible", forward: "compatible", problems: [] });
  });
});
