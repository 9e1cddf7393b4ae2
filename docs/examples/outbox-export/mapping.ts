import { createHash } from "node:crypto";
import {
  CURRENT_SCHEMA_VERSION,
  encodePlatformVariant,
  isCampaignId,
  isPlatformVariant,
  isTimestamp,
  STORAGE_STATUS_MAP,
} from "../../../generated/publishing/typescript/index.js";
import type { Post, Snapshot } from "./outbox.js";

type Fields = Record<string, unknown>;

/** A document that storage suggests: its unchecked fields, or the reason why there can be none. */
export type Candidate = { type: string; id: string; source: string } & ({ fields: Fields } | { reason: string });

const STATES = new Map<string, string>(Object.entries(STORAGE_STATUS_MAP));
const RECEIPT_EVIDENCE = new Map([
  ["published", "api_response"],
  ["reconciled_published", "owner_verified_native_account"],
]);
const METRICS = ["views", "impressions", "likes", "replies", "reposts", "saves", "clicks", "signups"];
const PUBLIC_ACCOUNT_FIELDS = [
  "platform",
  "brand_id",
  "env_prefix",
  "handle",
  "server",
  "chat_id",
  "display_name",
  "audience_ids",
  "locale",
  "consent",
];

export function fromPost(post: Post): Candidate[] {
  const source = `posts/${post.id}`;
  const needsApproval = ![undefined, "draft", "cancelled"].includes(STATES.get(post.status));
  const approval = { type: "Approval", id: idOf(post, "approval"), source };
  return [
    { type: "Draft", id: idOf(post, "draft"), source, reason: "its authorship and brief were not recorded" },
    // Hashing the exported payload would fake a review of a document that nobody has seen.
    ...(needsApproval
      ? [{ ...approval, reason: "no reviewer or payload hash was recorded; it needs a new review" }]
      : []),
    ...variantAndJob(post, needsApproval ? approval.id : undefined),
    ...(post.status === "published" ? [receipt(post)] : []),
    ...post.snapshots.map((row) => snapshot(post, row)),
    ...evidence(post),
  ];
}

export function fromAccount(account: Fields): Candidate {
  const fields = { display_name: "unknown", ...pick(account, PUBLIC_ACCOUNT_FIELDS) };
  return { type: "Account", id: account.id as string, source: `accounts/${account.id}`, fields };
}

function variantAndJob(post: Post, approvalId: string | undefined): Candidate[] {
  const variant = { type: "PlatformVariant", id: idOf(post, "variant"), source: `posts/${post.id}` };
  const job = { ...variant, type: "PublishJob", id: idOf(post, "job") };
  const state = STATES.get(post.status);
  if (state === undefined || post.brand_id === null) {
    const reason = state === undefined ? "its status has no canonical state" : "no brand_id was recorded";
    return [variant, job].map((place) => ({ ...place, reason }));
  }
  const shared = {
    ...pick(post, ["brand_id", "campaign_id", "account_id", "platform"]),
    created_at: utc(post.created_at),
  };
  const fields = {
    ...shared,
    draft_id: idOf(post, "draft"),
    locale: post.locale ?? "und",
    format: "text",
    text: post.text,
  };
  const payload: unknown = { type: variant.type, schema_version: CURRENT_SCHEMA_VERSION, id: variant.id, ...fields };
  if (!isPlatformVariant(payload))
    return [
      { ...variant, fields },
      { ...job, reason: "its payload is unmapped" },
    ];
  const jobFields = {
    ...shared,
    variant_id: variant.id,
    approval_id: approvalId,
    state,
    idempotency_key: post.id,
    payload,
    payload_sha256: createHash("sha256").update(encodePlatformVariant(payload)).digest("hex"),
    scheduled_at: utc(post.scheduled_at),
    attempts: post.events.filter(({ kind }) => kind === "send_claimed").length,
    remote_post_id: post.remote_id ?? undefined,
    error_code: state === "unknown" ? (post.last_error ?? undefined) : undefined,
    updated_at: utc(post.events.at(-1)?.at ?? post.created_at),
  };
  return [
    { ...variant, fields },
    { ...job, fields: jobFields },
  ];
}

function receipt(post: Post): Candidate {
  const place = { type: "PublishReceipt", id: idOf(post, "receipt"), source: `posts/${post.id}` };
  const event = post.events.findLast(({ kind }) => RECEIPT_EVIDENCE.has(kind));
  if (event === undefined) return { ...place, reason: "no event shows how the outcome is known" };
  const outcome = { outcome: "published", evidence: RECEIPT_EVIDENCE.get(event.kind), observed_at: utc(event.at) };
  return { ...place, fields: { ...linkTo(post), idempotency_key: post.id, ...outcome } };
}

function snapshot(post: Post, row: Snapshot): Candidate {
  const place = {
    type: "AnalyticsSnapshot",
    id: idOf(post, `snapshot:${row.id}`),
    source: `metric_snapshots/${row.id}`,
  };
  if (post.status !== "published" || post.remote_id === null)
    return { ...place, reason: "its post has no remote post ID" };
  const fields = {
    ...linkTo(post),
    campaign_id: post.campaign_id ?? (isCampaignId(post.campaign) ? post.campaign : undefined),
    source: row.source,
    observed_at: utc(row.observed_at),
    metrics: Object.fromEntries(METRICS.map((name) => [name, row[name]])),
    window_start: utc(row.window_start),
    window_end: utc(row.window_end),
    metric_status: parseColumn(row.metric_status),
  };
  return { ...place, fields };
}

function evidence(post: Post): Candidate[] {
  const source = `campaign_variants/${post.id}`;
  const items = parseColumn(post.evidence_json) ?? [];
  if (!Array.isArray(items) || !items.every((item) => typeof item?.id === "string")) {
    return [{ type: "Evidence", id: idOf(post, "evidence"), source, reason: "evidence_json is malformed" }];
  }
  return items.map((item: Fields) => {
    const known = pick(item, ["claim", "url", "doi", "excerpt", "verification", "checked_by"]);
    const fields = { checked_by: "unknown", ...known, checked_at: utc(item.checked_at) };
    return { type: "Evidence", id: `${post.campaign_id}:${item.id}`, source, fields };
  });
}

function idOf(post: Post, part: string): string {
  return `legacy:${post.id}:${part}`;
}

function linkTo(post: Post): Fields {
  return { job_id: idOf(post, "job"), ...pick(post, ["account_id", "platform"]), remote_post_id: post.remote_id };
}

function pick(row: object, keys: string[]): Fields {
  return Object.fromEntries(Object.entries(row).filter(([key, value]) => keys.includes(key) && value !== null));
}

/** Moves a time with an offset to UTC. Anything else is left for the contract to refuse: no zone is guessed. */
function utc(time: unknown): unknown {
  const [, local, fraction = "", offset] = /^(.{19})(\.\d+)?([+-]\d\d:\d\d)$/.exec(String(time)) ?? [];
  const instant = new Date(`${local}${offset}`);
  if (!isTimestamp(`${local}Z`) || Number.isNaN(instant.getTime())) return time ?? undefined;
  return `${instant.toISOString().slice(0, 19)}${fraction}Z`;
}

/** Text that isn't JSON stays text, which the contract refuses. */
function parseColumn(text: string | null): unknown {
  try {
    return text === null ? undefined : JSON.parse(text);
  } catch {
    return text;
  }
}
