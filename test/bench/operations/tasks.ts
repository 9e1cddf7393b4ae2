import { readFileSync } from "node:fs";
import type { JsonObject } from "../../../generator/load/json.js";
import { contextFor, type Fields, fixture, hashOf, jobIn, NOW, receiptOf } from "../../contracts/jobs.js";

export interface Task {
  operation:
    | "parseJob"
    | "parsePage"
    | "parseReadings"
    | "encodeReadings"
    | "parseInventory"
    | "migrate"
    | "transition"
    | "redact";
  text: string;
  context?: string;
  expected: unknown;
}

/** One of the few platforms whose posts may be long enough. */
const PLATFORM = { platform: "devto" };
const MOST_MEDIA = 20;

/** A scheduled carousel, with an image and a paragraph for each unit of size. */
function jobOf(size: number): Fields {
  const job = jobIn("scheduled");
  const payload = {
    ...(job.payload as JsonObject),
    ...PLATFORM,
    format: "carousel",
    text: "Version 2.0 is out, with a faster start and a new look. Read what changed, and tell us what you think.\n".repeat(
      size,
    ),
    media: Array.from({ length: Math.min(size, MOST_MEDIA) }, (_, index) => ({
      ...fixture("MediaAsset"),
      id: `media-${index}`,
    })),
  };
  return { ...job, ...PLATFORM, payload, payload_sha256: hashOf(payload) };
}

function contextOf(job: Fields, receipts: number): Fields {
  return {
    ...contextFor("publishing"),
    approval: { ...fixture("Approval"), ...PLATFORM, approved_payload_sha256: job.payload_sha256 },
    account: { ...fixture("Account"), ...PLATFORM },
    prior_receipts: Array.from({ length: receipts }, () => receiptOf("failed", PLATFORM)),
  };
}

function pageOf(size: number): Fields & { messages: Fields[] } {
  const page = JSON.parse(readFileSync("schemas/assistant/fixtures/1.0/MessagePage/valid/typical.json", "utf8"));
  const messages = Array.from({ length: size }, (_, index) => ({ ...page.messages[0], id: `message-${index}` }));
  return { ...page, messages, totalItemsInView: size };
}

function readingsOf(size: number): Fields {
  const readings = Array.from({ length: size }, (_, index) => ({
    device: `meter-${index}`,
    at: new Date(Date.UTC(2026, 9, 15, 7, index, 0, 125)).toISOString(),
    frame: Buffer.alloc(24, index).toString("base64"),
  }));
  return { readings };
}

function inventoryOf(size: number): Fields {
  const kinds = [{ lumens: 800 }, { unit: "kWh" }, { size: { width: 1920, height: 1080 } }];
  return { devices: Array.from({ length: size }, (_, index) => ({ name: `device-${index}`, ...kinds[index % 3] })) };
}

/** The first document with at least `scale` times the bytes of the usual one. */
function scaled<T>(make: (size: number) => T, usual: number, scale: number): T {
  const length = (size: number): number => JSON.stringify(make(size)).length;
  const wanted = scale * length(usual);
  let size = usual;
  while (length(size) < wanted) size++;
  return make(size);
}

/** Every operation, on documents of `scale` times the usual size. */
export function tasksAt(scale: number): Task[] {
  const job = scaled(jobOf, 2, scale);
  const context = scaled((receipts) => contextOf(job, receipts), 2, scale);
  const page = scaled(pageOf, 25, scale);
  const [readings, inventory] = [scaled(readingsOf, 20, scale), scaled(inventoryOf, 45, scale)];
  return [
    { operation: "parseReadings", text: JSON.stringify(readings), expected: readings },
    { operation: "encodeReadings", text: JSON.stringify(readings), expected: readings },
    { operation: "parseInventory", text: JSON.stringify(inventory), expected: inventory },
    { operation: "parseJob", text: JSON.stringify(job), expected: job },
    {
      operation: "transition",
      text: JSON.stringify(job),
      context: JSON.stringify(context),
      expected: { ...job, state: "publishing", attempts: 1, updated_at: NOW },
    },
    { operation: "migrate", text: JSON.stringify({ ...job, schema_version: "1.0" }), expected: job },
    { operation: "parsePage", text: JSON.stringify(page), expected: page },
    {
      operation: "redact",
      text: JSON.stringify(page),
      expected: { ...page, messages: page.messages.map(({ sender: _sender, subject: _subject, ...rest }) => rest) },
    },
  ];
}
