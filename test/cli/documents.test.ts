import { createHash } from "node:crypto";
import { readdirSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createProject, pointContract, type Files } from "../support/project.js";

const message = (tag: string, more: object): object => ({
  type: "object",
  properties: { type: { const: tag }, v: { type: "string" }, ...more },
  required: ["type", "v", ...Object.keys(more)],
  additionalProperties: false,
});

const NOTES: Files = {
  "schemas/notes/contract.json": {
    version: "2.0",
    history: { "1.0": "First.", "2.0": "A note's body is its text." },
    envelope: { root: "Entry", versionField: "v" },
    migrations: [{ from: "1.0", to: "2.0", steps: [{ type: "Note", set: { text: "self.body" }, remove: ["body"] }] }],
  },
  "schemas/notes/entry.json": {
    title: "Entry",
    oneOf: [{ $ref: "#/$defs/Note" }, { $ref: "#/$defs/Ping" }],
    $defs: { Note: message("note", { text: { type: "string" } }), Ping: message("ping", {}) },
  },
  "schemas/notes/fixtures/1.0/Note/valid/old.json": { type: "note", v: "1.0", body: "Hi" },
};
const PING = '{"type":"ping","v":"2.0"}';

describe("validate", () => {
  test("it finds the contract and the type from the tag", () => {
    const project = createProject({ ...NOTES, ...pointContract("shapes") });
    expect(project.run("validate", PING)).toEqual({ status: 0, stdout: "OK: Ping 2.0\n", stderr: "" });
    expect(project.run("validate - --type Point", '{"x":1,"y":2}').stdout).toBe("OK: Point\n");
    expect(project.run("validate --type Note", PING)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("ERROR: <stdin>:1: /type: "),
    });
    expect(project.run("validate --type Pont", PING)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Did you mean "Point"?'),
    });
  });

  test("each issue has its file, line and pointer", () => {
    const project = createProject({ ...pointContract("shapes"), "a.json": '\n{\n  "x": "one"\n}\n' });
    const { status, stdout } = project.run("validate a.json");
    expect(status).toBe(1);
    expect(stdout).toMatch(/^INVALID\nERROR: a.json:3: \/x: .* \[type\]\nERROR: a.json:2: \/y: .* \[required\]\n$/);
  });

  test("what can't be read gives 2, and the other files still get their verdicts", () => {
    const project = createProject({ ...NOTES, "good.json": PING, "cut.json": '{\n"type":' });
    const { status, stdout, stderr } = project.run("validate absent.json cut.json good.json");
    expect(status).toBe(2);
    expect(stderr).toBe("error: Can't read absent.json: there is no such file.\n");
    expect(stdout).toMatch(
      /^INVALID \(cut.json\)\nERROR: cut.json:2: .*\[invalid_json\]\nOK: Ping 2.0 \(good.json\)\n$/,
    );
  });

  test("--json reports each failing line of JSON Lines", () => {
    const lines = [PING, "", '{"type":"ping","v":"3.0"}', '{"type":"note","v":"2.0"}', PING].join("\r\n");
    const { status, stdout } = createProject(NOTES).run("validate --json", lines);
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      ok: false,
      failures: [
        { line: 3, code: "incompatible_version", issues: [{ path: "/v" }] },
        { line: 4, code: "validation_error", issues: [{ path: "/text", keyword: "required" }] },
      ],
      files: [{ file: "<stdin>", lines: true, invalid: 2, valid: [{ type: "Ping", version: "2.0", count: 2 }] }],
    });
  });

  test("a long file, which threads share, is reported in order and in full", () => {
    const note = JSON.stringify({ type: "note", v: "2.0", text: "é".repeat(20) });
    const bad = Array.from({ length: 60 }, (_, index) => (index + 1) * 10_000);
    const lines = `${`${note}\n`.repeat(9998)}\n{"type":"note","v":"2.0"}\n`.repeat(bad.length);
    const { failures, files } = JSON.parse(
      createProject({ ...NOTES, "a.jsonl": lines }).run("validate a.jsonl --json").stdout,
    );
    expect(failures).toMatchObject(bad.map((line) => ({ line, issues: [{ line, path: "/text" }] })));
    expect(files[0].valid).toEqual([{ type: "Note", version: "2.0", count: 9998 * bad.length }]);
  });
});

describe("hash", () => {
  const sha256 = (text: string): string => createHash("sha256").update(text).digest("hex");

  test("it hashes the canonical form, or a part of it", () => {
    const project = createProject({ "a.json": '\ufeff{ "b": [1.0, 1e-7, 18446744073709551615], "a/b": "é" }' });
    expect(project.run("hash a.json").stdout).toBe(`${sha256('{"a/b":"é","b":[1,1e-7,18446744073709551615]}')}\n`);
    expect(JSON.parse(project.run("hash a.json --pointer /a~1b --json").stdout)).toEqual({
      ok: true,
      sha256: sha256('"é"'),
    });
    expect(project.run("hash a.json --pointer /b/3")).toEqual({
      status: 2,
      stdout: "",
      stderr: "error: a.json has no value at /b/3.\n",
    });
  });
});

describe("migrate", () => {
  const old = '{"type":"note","v":"1.0","body":"Hi"}\n{"type":"note","v":"0.9","body":"?"}\nnot JSON\n';
  const migrated = '{"text":"Hi","type":"note","v":"2.0"}\n';

  test("it streams canonical lines, and lists what is unmapped", () => {
    const project = createProject({ ...NOTES, "old.jsonl": old });
    const { status, stdout, stderr } = project.run("migrate old.jsonl");
    expect({ status, stdout }).toEqual({ status: 1, stdout: migrated });
    expect(stderr).toMatch(
      /^unmapped: old.jsonl:2: \/v: .*\[incompatible_version\]\nunmapped: old.jsonl:3: .*\[invalid_json\]\n/,
    );
    expect(JSON.parse(project.run("migrate old.jsonl --json").stdout)).toMatchObject({
      ok: false,
      migrated: 1,
      documents: [JSON.parse(migrated)],
      unmapped: [{ line: 2 }, { line: 3 }],
    });
  });

  test("--out makes a new owner-only file, whole or not at all", () => {
    const project = createProject({ ...NOTES, "old.jsonl": old });
    symlinkSync("nowhere", project.path("link"));
    expect(project.run("migrate old.jsonl --out new.jsonl").stdout).toBe(
      "Migrated 1 document to new.jsonl; 2 unmapped.\n",
    );
    expect([project.read("new.jsonl"), statSync(project.path("new.jsonl")).mode & 0o777]).toEqual([migrated, 0o600]);
    for (const taken of ["new.jsonl", "link"]) {
      expect(project.run(`migrate old.jsonl --out ${taken}`)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("already exists"),
      });
    }
    const failed = project.run("migrate old.jsonl absent.json --out other.jsonl --json");
    expect(JSON.parse(failed.stdout)).toMatchObject({ ok: false, error: { code: "usage" } });
    expect(readdirSync(project.dir).sort()).toEqual(["link", "new.jsonl", "old.jsonl", "schemas"]);
  });
});
