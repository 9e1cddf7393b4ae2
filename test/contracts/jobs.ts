import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { canonical, type Json, type JsonObject } from "../../generator/load/json.js";

export type Fields = Record<string, unknown>;

export const DUE = "2026-10-16T07:00:00Z";
export const NOW = "2026-10-16T08:00:00Z";
export const OUTCOMES = ["published", "failed", "unknown"];

export function fixture(type: string, name = "minimal", version = "1.2"): JsonObject {
  return JSON.parse(readFileSync(`schemas/publishing/fixtures/${version}/${type}/valid/${name}.json`, "utf8"));
}

export function hashOf(value: Json): string {
  return createHash("sha256").update(canonical(value)).digest("hex");
}

/** A valid job in that state, with what a caller sets before asking for the next. */
export function jobIn(state: string): Fields {
  return {
    ...fixture("PublishJob"),
    state,
    approval_id: "approval-1",
    scheduled_at: DUE,
    ...(OUTCOMES.includes(state) && resultOf(state, "timeout")),
  };
}

export function resultOf(outcome: string, errorCode = "rate_limited"): Fields {
  return outcome === "published"
    ? { remote_post_id: "at://did:plc:abc/post/1", remote_url: "https://example.com/post/1" }
    : { error_code: errorCode };
}

export function receiptOf(outcome: string, change: Fields = {}): Fields {
  return { ...fixture("PublishReceipt"), remote_post_id: undefined, outcome, ...resultOf(outcome), ...change };
}

/** A context that satisfies every guard on the way to that state. */
export function contextFor(to: string): Fields {
  return {
    now: NOW,
    approval: fixture("Approval"),
    account: fixture("Account"),
    receipt: OUTCOMES.includes(to) ? receiptOf(to) : undefined,
    prior_receipts: [receiptOf("failed"), receiptOf("published", { idempotency_key: "launch:variant-2:0001" })],
    paused: false,
  };
}
