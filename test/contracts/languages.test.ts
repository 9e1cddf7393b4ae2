import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { canonical, type JsonObject } from "../../generator/load/json.js";
import { ask, type Driver } from "../../generator/verify/driver.js";
import type { Language, Outcome } from "../../generator/verify/trial.js";
import { scratchFolder } from "../support/scratch.js";
import { hasCargo, hasGo, hasPython } from "../support/toolchains.js";
import { buildDrivers } from "./build.js";
import { contextFor, DUE, fixture, hashOf, jobIn, NOW, OUTCOMES, receiptOf, resultOf, type Fields } from "./jobs.js";

const dir = scratchFolder();
let drivers: Map<Language, Driver>;

beforeAll(async () => {
  drivers = await buildDrivers(dir);
});

function askIn(language: Language, key: string, inputs: unknown[]): Promise<Outcome[]> {
  const texts = inputs.map((input) => (typeof input === "string" ? input : JSON.stringify(input)));
  return ask(
    drivers.get(language)!,
    texts.map((text) => ({ key, input: Buffer.from(text) })),
  );
}

/** The outcomes, once every language has given the same bytes or the same issues. */
async function agreed(key: string, ...inputs: unknown[]): Promise<Outcome[]> {
  const languages = [...drivers.keys()];
  const outcomes = await Promise.all(languages.map((language) => askIn(language, key, inputs)));
  languages.forEach((language, index) => expect(outcomes[index], language).toEqual(outcomes[0]));
  return outcomes[0]!;
}

function textOf(outcome: Outcome | undefined): string {
  expect(outcome).toHaveProperty("encoded");
  return (outcome as { encoded: string }).encoded;
}

function failure(code: string, keyword: string, path: string): unknown {
  return { code, issues: [{ path, keyword, message: expect.any(String) }] };
}

describe("the publish lifecycle", () => {
  const EDGES: Record<string, string[]> = {
    draft: ["reviewed", "cancelled"],
    reviewed: ["approved", "draft", "cancelled"],
    approved: ["scheduled", "publishing", "draft", "cancelled"],
    scheduled: ["publishing", "approved", "draft", "cancelled"],
    publishing: ["published", "failed", "unknown"],
    unknown: ["published", "failed"],
    failed: ["draft"],
    published: [],
    cancelled: [],
  };

  function after(from: string, to: string): Fields {
    return {
      ...jobIn(from),
      state: to,
      updated_at: NOW,
      ...(to === "publishing" && { attempts: 1 }),
      ...(OUTCOMES.includes(to) && { error_code: undefined, ...resultOf(to) }),
      ...(to === "draft" && { approval_id: undefined }),
      ...(from === "scheduled" && to !== "publishing" && { scheduled_at: undefined }),
    };
  }

  test("of the 81 pairs of states, the 19 edges have their effects and the rest are refused", async () => {
    const pairs = Object.keys(EDGES).flatMap((from) => Object.keys(EDGES).map((to) => [from, to] as const));
    const outcomes = await agreed(
      "transition",
      ...pairs.map(([from, to]) => ({ job: jobIn(from), to, context: contextFor(to) })),
    );
    expect([outcomes.length, outcomes.filter((outcome) => "encoded" in outcome).length]).toEqual([81, 19]);
    pairs.forEach(([from, to], index) => {
      const label = `${from} to ${to}`;
      if (EDGES[from]!.includes(to)) expect(JSON.parse(textOf(outcomes[index])), label).toEqual(after(from, to));
      else expect(outcomes[index], label).toEqual(failure("transition_refused", "x-lifecycle", "/state"));
    });
  });

  test("a new attempt clears the last one's error", async () => {
    const job = { ...jobIn("approved"), attempts: 3, error_code: "timeout" };
    const [outcome] = await agreed("transition", { job, to: "publishing", context: contextFor("publishing") });
    expect(JSON.parse(textOf(outcome))).toEqual({ ...after("approved", "publishing"), attempts: 4 });
  });

  test("a job is due at its time, under an approval that has a nanosecond left", async () => {
    const approval = { ...fixture("Approval"), expires_at: "2026-10-16T07:00:00.000000001+00:00" };
    const [outcome] = await agreed("transition", {
      job: jobIn("scheduled"),
      to: "publishing",
      context: { now: DUE, approval },
    });
    expect(JSON.parse(textOf(outcome))).toMatchObject({ state: "publishing", updated_at: DUE });
  });

  const approval = (change: Fields): Fields => ({ approval: { ...fixture("Approval"), ...change } });
  const receipt = (change: Fields): Fields => ({ receipt: receiptOf("failed", change) });
  const edited = { ...(fixture("PublishJob").payload as JsonObject), text: "Edited after the review." };
  const GATED = [
    ["reviewed", "approved"],
    ["scheduled", "approved"],
    ["approved", "scheduled"],
    ["approved", "publishing"],
    ["scheduled", "publishing"],
  ];
  const SENDING = GATED.filter(([, to]) => to === "publishing");
  const FAILING = [
    ["publishing", "failed"],
    ["unknown", "failed"],
  ];

  test.each<[name: string, guard: string, edges: string[][], context: Fields, job?: Fields]>([
    ["no approval", "approval", GATED, { approval: undefined }],
    ["a revoked approval", "approval-stands", GATED, approval({ decision: "revoked" })],
    ["an expired approval", "approval-expiry", GATED, approval({ expires_at: NOW })],
    ["another job's approval", "approval-job", GATED, approval({ id: "approval-2" })],
    ["another variant's approval", "approval-job", GATED, approval({ variant_id: "variant-2" })],
    ["a job that names no approval", "approval-job", [["reviewed", "approved"]], {}, { approval_id: undefined }],
    ["an approval for another account", "approval-account", GATED, approval({ account_id: "acme-other" })],
    ["an approval for another platform", "approval-platform", GATED, approval({ platform: "x" })],
    ["another account", "account", GATED, { account: { ...fixture("Account"), id: "acme-other" } }],
    ["an account on another platform", "account", GATED, { account: { ...fixture("Account"), platform: "x" } }],
    ["a payload edited and rehashed", "approval-hash", GATED, {}, { payload: edited, payload_sha256: hashOf(edited) }],
    ["a schedule with no time", "schedule", [["approved", "scheduled"]], {}, { scheduled_at: undefined }],
    ["a pause", "paused", SENDING, { paused: true }],
    ["a job that is not due", "due", [["scheduled", "publishing"]], { now: "2026-10-16T06:59:59.999Z" }],
    [
      "a replay of a published job",
      "replay",
      SENDING,
      { prior_receipts: [receiptOf("failed"), receiptOf("published")] },
    ],
    ["a blind retry by a copy of an unknown job", "replay", SENDING, { prior_receipts: [receiptOf("unknown")] }],
    ["an outcome with no receipt", "receipt", FAILING, { receipt: undefined }],
    ["another job's receipt", "receipt-job", FAILING, receipt({ job_id: "job-2" })],
    ["another account's receipt", "receipt-job", FAILING, receipt({ account_id: "acme-other" })],
    ["another platform's receipt", "receipt-job", FAILING, receipt({ platform: "x" })],
    ["a receipt with another key", "receipt-job", FAILING, receipt({ idempotency_key: "launch:variant-2:0001" })],
    ["a receipt of another outcome", "receipt-outcome", FAILING, receipt({ outcome: "unknown" })],
    [
      "settling an unknown job without evidence",
      "reconciliation",
      [["unknown", "failed"]],
      receipt({ evidence: "none" }),
    ],
  ])("refuses %s", async (_name, guard, edges, context, job) => {
    const requests = edges.map(([from, to]) => ({
      job: { ...jobIn(from!), ...job },
      to,
      context: { ...contextFor(to!), ...context },
    }));
    const refusal = failure("transition_refused", `guard:${guard}`, "");
    expect(await agreed("transition", ...requests)).toEqual(edges.map(() => refusal));
  });

  test("an approval by anything but a person is not a valid context", async () => {
    const context = { now: NOW, ...approval({ reviewer_kind: "model" }) };
    expect(await agreed("transition", { job: jobIn("reviewed"), to: "approved", context })).toEqual([
      failure("validation_error", "const", "/approval/reviewer_kind"),
    ]);
  });
});

describe("migration", () => {
  test.each(["minimal", "embedded-version"])(
    "a 1.0 job (%s) keeps its payload's bytes, and so its approval",
    async (name) => {
      const old: JsonObject = { ...fixture("PublishJob", name, "1.0"), state: "approved", approval_id: "approval-1" };
      const approval = { ...fixture("Approval", "minimal", "1.0"), approved_payload_sha256: hashOf(old.payload!) };
      const migrated = (await agreed("migrate", old, approval)).map(textOf);
      expect(migrated).toEqual([old, approval].map((document) => canonical({ ...document, schema_version: "1.2" })));

      const [job, current] = migrated.map((text) => JSON.parse(text));
      const [outcome] = await agreed("transition", { job, to: "publishing", context: { now: NOW, approval: current } });
      expect(textOf(outcome)).toContain(`"payload":${canonical(old.payload!)}`);
    },
  );

  test("documents cross a major version, which parsing alone refuses", async () => {
    const note = { type: "Note", schema_version: "1.0", body: "Buy milk." };
    const notebook = { type: "Notebook", schema_version: "1.1", notes: [{ type: "Note", body: "Nested." }] };
    const outcomes = await agreed("ledger-migrate", note, { ...note, schema_version: "1.1", edits: 2 }, notebook);
    const current = { type: "Note", schema_version: "2.0", text: "Buy milk." };
    expect(outcomes.map((outcome) => JSON.parse(textOf(outcome)))).toEqual([
      { ...current, revision: 1 },
      { ...current, revision: 3 },
      { ...notebook, schema_version: "2.0", notes: [{ type: "Note", text: "Nested.", revision: 1 }] },
    ]);
    expect(await agreed("ledger-parse", note)).toEqual([failure("incompatible_version", "version", "/schema_version")]);
  });

  test("a step that lacks its input invents nothing", async () => {
    const [outcome] = await agreed("ledger-migrate", { type: "Note", schema_version: "1.1" });
    expect(outcome).toMatchObject({ code: "validation_error", issues: [{ path: "/text" }] });
  });

  test("unknown versions fail", async () => {
    const drafts = ["0.9", "1.3", "2.0"].map((schema_version) => ({ ...fixture("Draft"), schema_version }));
    const refusal = failure("incompatible_version", "version", "/schema_version");
    expect(await agreed("migrate", ...drafts)).toEqual([refusal, refusal, refusal]);
  });
});

test("a field that is too new is refused with the version that added it", async () => {
  const snapshot = { ...fixture("AnalyticsSnapshot", "count-or-status"), schema_version: "1.1" };
  expect(await agreed("parse", snapshot)).toEqual([
    {
      code: "validation_error",
      issues: [{ path: "/metric_status", keyword: "x-since", message: expect.stringContaining("1.2") }],
    },
  ]);
});

test("a job that one language hashes verifies in the others", async () => {
  const variant = {
    ...fixture("PlatformVariant", "one-video"),
    text: "Déjà là : 日本語 🎉 \u2028 <&>",
    platform_options: "?",
  };
  const options =
    '{"😀":0.1,"\uff5e":30.0,"small":1e-07,"large":1E21,"third":0.3333333333333333,"id":18446744073709551615}';
  const jobs = (await agreed("stage", JSON.stringify(variant).replace('"?"', options))).map(textOf);

  const written =
    '{"id":18446744073709551615,"large":1e+21,"small":1e-7,"third":0.3333333333333333,"😀":0.1,"\uff5e":30}';
  expect(jobs[0]).toContain(`"platform_options":${written}`);
  expect(await agreed("parse", jobs[0], jobs[0]!.replace("12.5", "12.6"))).toEqual([
    { encoded: jobs[0] },
    failure("validation_error", "rule:payload-hash", "/payload_sha256"),
  ]);
});

describe("an approval token in lists, optionals, unions and maps", () => {
  const grants = readFileSync("test/contracts/ledger/fixtures/2.0/Grants/valid/everywhere.json", "utf8");

  function expectMasked(outputs: string[]): void {
    for (const output of outputs) {
      expect(output).toContain("visible-label");
      expect(output).not.toContain("hush");
    }
  }

  async function printedIn(language: Language): Promise<Record<string, string>> {
    return JSON.parse(textOf((await askIn(language, "ledger-print", [grants]))[0]));
  }

  test("is encoded", async () => {
    expect(await agreed("ledger-parse", grants)).toEqual([{ encoded: canonical(JSON.parse(grants)) }]);
  });

  test("is redacted", async () => {
    const outcomes = await Promise.all(
      [...drivers.keys()].map((language) => askIn(language, "ledger-redact", [grants])),
    );
    const texts = outcomes.flat().map((outcome) => canonical(JSON.parse(textOf(outcome))));
    expect(texts).toEqual(texts.map(() => texts[0]));
    expectMasked(texts);
  });

  test("is in no issue", async () => {
    const broken = { ...JSON.parse(grants), latest: "hush-2", either: { token: "hush-4" }, inline: ["hush".repeat(9)] };
    const [outcome] = await agreed("ledger-parse", broken);
    expect(outcome).toMatchObject({
      code: "validation_error",
      issues: [{ path: "/either" }, { path: "/inline/0" }, { path: "/latest" }],
    });
    expect(JSON.stringify(outcome)).not.toContain("hush");
  });

  test.runIf(hasCargo)("is masked by Rust's Debug", async () => {
    const printed = await printedIn("rust");
    expectMasked(["{:?}", "{:#?}"].map((way) => printed[way]!));
  });

  test.runIf(hasPython)("is masked by Python's repr, pprint and logging", async () => {
    const printed = await printedIn("python");
    expectMasked(["repr", "str", "pprint", "logging"].map((way) => printed[way]!));
  });

  test.runIf(hasGo)("is masked by Go's fmt and slog", async () => {
    const printed = await printedIn("go");
    expectMasked(["%v", "%+v", "%#v", "slog text", "slog JSON"].map((way) => printed[way]!));
  });
});
