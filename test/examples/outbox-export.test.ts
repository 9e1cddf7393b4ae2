import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { existsSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import sqlite from "node-sqlite3-wasm";
import { beforeAll, expect, test } from "vitest";
import { exportDocuments, type Unmapped } from "../../docs/examples/outbox-export/export.js";
import { fromPost } from "../../docs/examples/outbox-export/mapping.js";
import { readPosts, type Post } from "../../docs/examples/outbox-export/outbox.js";
import * as publishing from "../../generated/publishing/typescript/index.js";
import { scratchFolder } from "../support/scratch.js";

const EXAMPLE = "docs/examples/outbox-export";
const dir = scratchFolder();
const database = join(dir, "outbox.db");
const out = join(dir, "export.jsonl");
let before: Buffer;
let lines: string[];
let summary: { counts: Record<string, number>; unmapped: Unmapped[] };

function run(args: string[], env: NodeJS.ProcessEnv = {}): SpawnSyncReturns<string> {
  const command = ["--import", "tsx", `${EXAMPLE}/main.ts`, database, "--accounts", `${EXAMPLE}/accounts.json`];
  return spawnSync(process.execPath, [...command, ...args], { encoding: "utf8", env: { ...process.env, ...env } });
}

function exported(id: string): unknown {
  return lines.map((line) => JSON.parse(line)).find((document) => document.id === id);
}

function legacy(post: number, part: string): string {
  return `legacy:post-00000000000${post}:${part}`;
}

beforeAll(() => {
  const connection = new sqlite.Database(database);
  connection.exec(readFileSync(`${EXAMPLE}/sample.sql`, "utf8"));
  connection.close();
  before = readFileSync(database);
  const { stdout, stderr } = run(["--out", out]);
  expect(stderr).toBe("");
  summary = JSON.parse(stdout);
  lines = readFileSync(out, "utf8").trimEnd().split("\n");
});

test("every line is a valid document in canonical form, and the database is untouched", () => {
  const encoded = lines.map(publishing.parseDocument).map((read) => read.ok && publishing.encodeDocument(read.value));
  expect(encoded).toEqual(lines);
  expect(summary.counts).toEqual({
    Account: 1,
    PlatformVariant: 3,
    PublishJob: 3,
    PublishReceipt: 1,
    AnalyticsSnapshot: 1,
    Evidence: 1,
  });
  expect(readFileSync(database).equals(before)).toBe(true);
});

test("statuses, times and unknowns are mapped", () => {
  expect(exported(legacy(1, "job"))).toMatchObject({
    state: "published",
    attempts: 1,
    updated_at: "2026-10-15T07:00:02Z",
  });
  expect(exported(legacy(2, "job"))).toMatchObject({
    state: "scheduled",
    scheduled_at: "2026-10-20T07:00:00Z",
    payload: { locale: "und" },
  });
  expect(exported(legacy(3, "job"))).toMatchObject({ state: "unknown", error_code: "timeout" });
  expect(exported(legacy(1, "receipt"))).toMatchObject({ job_id: legacy(1, "job"), evidence: "api_response" });
  expect(exported(legacy(1, "snapshot:1"))).toMatchObject({
    metrics: { likes: 12, views: null },
    window_start: "2026-10-15T07:00:00Z",
    metric_status: { views: { value: 1200 } },
  });
  expect(exported("launch:notes")).toMatchObject({ checked_by: "unknown", checked_at: "2026-10-14T08:30:00Z" });
});

test.each([
  [legacy(1, "draft"), /authorship/],
  [legacy(2, "approval"), /no reviewer/],
  [legacy(4, "job"), /no brand_id/],
  [legacy(5, "job"), /no canonical state/],
  [legacy(6, "variant"), /secret/],
  [legacy(6, "job"), /secret/],
  [legacy(1, "snapshot:2"), /^\/window_end/],
  [legacy(3, "snapshot:3"), /no remote post ID/],
  ["launch:size", /other content/],
  ["acme-reddit", /^\/brand_id.*\/consent/],
])("%s is unmapped", (id, reason) => {
  expect(exported(id)).toBeUndefined();
  expect(summary.unmapped.find((entry) => entry.id === id)?.reason).toMatch(reason);
});

test("a row with a gap is unmapped, and nothing is guessed", () => {
  const post = readPosts(database)[0]!;
  const reasonWith = (change: Partial<Post>, part: string): string | undefined =>
    exportDocuments(fromPost({ ...post, ...change }), []).unmapped.find(({ id }) => id === legacy(1, part))?.reason;
  expect(reasonWith({ events: [] }, "receipt")).toMatch(/no event/);
  expect(reasonWith({ created_at: "2026-10-14T09:00:00" }, "variant")).toMatch(/^\/created_at/);
  expect(reasonWith({ created_at: "2026-02-30T09:00:00+01:00" }, "variant")).toMatch(/^\/created_at/);
  expect(reasonWith({ snapshots: [{ ...post.snapshots[0]!, metric_status: "{" }] }, "snapshot:1")).toMatch(
    /^\/metric_status/,
  );
  expect(reasonWith({ evidence_json: "[null]" }, "evidence")).toMatch(/malformed/);
});

test("no approval is made up, so an exported job can't be published", () => {
  const job = exported(legacy(2, "job")) as publishing.PublishJob;
  expect(job.approval_id).toBe(legacy(2, "approval"));
  expect(publishing.transitionPublishJob(job, "publishing", { now: "2026-11-01T00:00:00Z" })).toMatchObject({
    error: { code: "transition_refused", issues: [{ path: "", keyword: "guard:approval" }] },
  });
});

test("--type limits both lists, and a secret from the environment keeps a document out", () => {
  const { stdout, stderr } = run(["--type", "Account"], { OUTBOX_API_TOKEN: "acme.example.com" });
  expect(stdout).toBe("");
  expect(JSON.parse(stderr).unmapped).toMatchObject([
    { id: "acme-bluesky", reason: "its text looks secret" },
    { id: "acme-reddit" },
  ]);
});

test.skipIf(process.platform === "win32")("--out makes an owner-only file, and refuses a link", () => {
  expect(statSync(out).mode & 0o777).toBe(0o600);
  symlinkSync(join(dir, "elsewhere"), join(dir, "link"));
  expect(run(["--out", join(dir, "link")])).toMatchObject({ status: 2, stderr: expect.stringContaining("EEXIST") });
  expect(existsSync(join(dir, "elsewhere"))).toBe(false);
});
