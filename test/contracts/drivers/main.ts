// Copied beside the generated `publishing` and `ledger`. It speaks the line protocol of `verify`'s drivers.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import * as ledger from "./ledger/typescript/index.js";
import * as publishing from "./publishing/typescript/index.js";

function must<T>(result: { ok: true; value: T } | { ok: false; error: unknown }): T {
  if (!result.ok) throw result.error;
  return result.value;
}

const operations: Record<string, (input: Buffer) => string> = {
  parse: (input) => publishing.encodeDocument(must(publishing.parseDocument(input))),
  migrate: (input) => publishing.encodeDocument(must(publishing.migrate(input))),
  transition(input) {
    const { job, to, context } = JSON.parse(input.toString());
    return publishing.encodePublishJob(must(publishing.transitionPublishJob(job, to, context)));
  },
  stage(input) {
    const payload = must(publishing.parsePlatformVariant(input));
    const { brand_id, campaign_id, account_id, platform, created_at } = payload;
    const job = publishing.makePublishJob({
      id: "job-1" as publishing.JobId,
      variant_id: payload.id,
      brand_id,
      campaign_id,
      account_id,
      platform,
      state: "draft",
      idempotency_key: "launch:variant-1:0001" as publishing.IdempotencyKey,
      payload,
      payload_sha256: createHash("sha256").update(publishing.encodePlatformVariant(payload)).digest("hex"),
      attempts: 0,
      created_at,
      updated_at: created_at,
    });
    return publishing.encodePublishJob(job);
  },
  "ledger-parse": (input) => ledger.encodeEntry(must(ledger.parseEntry(input))),
  "ledger-migrate": (input) => ledger.encodeEntry(must(ledger.migrate(input))),
  "ledger-redact": (input) => JSON.stringify(ledger.redactEntry(must(ledger.parseEntry(input)))),
};

for (let rest = readFileSync(0); rest.length > 0;) {
  const start = rest.indexOf("\n") + 1;
  const [name, length] = rest.subarray(0, start).toString().split(" ");
  const end = start + Number(length);
  try {
    console.log(JSON.stringify({ encoded: operations[name!]!(rest.subarray(start, end)) }));
  } catch (error) {
    console.log(JSON.stringify(error));
  }
  rest = rest.subarray(end);
}
