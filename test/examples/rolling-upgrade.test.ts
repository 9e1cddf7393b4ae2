import { beforeAll, describe, expect, test } from "vitest";
import { runUpgrade, type Transcript } from "../../docs/examples/rolling-upgrade/upgrade.js";
import { hasCargo, hasGo } from "../support/toolchains.js";

describe.runIf(hasCargo && hasGo)("a 1.3 relay between a 1.5 client and a 1.5 node", () => {
  let transcript: Transcript;

  beforeAll(async () => {
    transcript = await runUpgrade();
  });

  function logged(name: keyof Transcript, verb: string): string[] {
    return transcript[name].filter((line) => line.startsWith(`${verb} `)).map((line) => line.slice(verb.length + 1));
  }

  test("the relay is the older edition", () => {
    expect(logged("relay", "version")).toEqual([expect.stringMatching(/^1\.3 listening on ws:\/\/127\.0\.0\.1:/)]);
    expect(logged("node", "version")).toEqual([expect.stringMatching(/^1\.5 listening on ws:\/\/127\.0\.0\.1:/)]);
    expect(logged("relay", "forwarding")).toEqual([
      'the unknown event type "TOMBSTONE_REMOVED"',
      'the unknown record type "key_envelope"',
    ]);
  });

  test("newer fields, record kinds and event types arrive byte for byte, in mixed versions", () => {
    const sent = logged("client", "sent");
    const received = logged("node", "received");
    expect(received).toEqual([...sent.slice(0, 4), sent.at(-1)]);
    expect(received.map((frame) => JSON.parse(frame))).toMatchObject([
      { schema_version: "1.0" },
      { schema_version: "1.5", payload: { events: [{ type: "TOMBSTONE_REMOVED" }] } },
      { schema_version: "1.5", payload: { records: [{ record_type: "key_envelope", wrapped_key: "d3JhcHBlZA==" }] } },
      { schema_version: "1.6", payload: { battery: 0.5 } },
      { schema_version: "1.5", type: "heartbeat" },
    ]);
  });

  test("a 2.0 message gets an error that names it", () => {
    const { message_id } = JSON.parse(logged("client", "sent").find((frame) => frame.includes('"2.0"'))!);
    const replies = logged("client", "received").map((frame) => JSON.parse(frame));
    expect(replies.filter(({ type }) => type === "error")).toMatchObject([
      { schema_version: "1.3", payload: { error_code: "incompatible_version", in_reply_to: message_id } },
    ]);
  });

  test("an unknown type and a malformed frame are logged and dropped", () => {
    expect(logged("relay", "dropped")).toEqual([
      '"purge_tombstone": unknown_message_type',
      '"heartbeat": incompatible_version',
      '"": invalid_json',
    ]);
  });

  test("the node's answers come back until the client closes the connection", () => {
    const replies = logged("client", "received").map((frame) => JSON.parse(frame));
    expect(replies.filter(({ type }) => type !== "error")).toMatchObject([
      { type: "heartbeat", schema_version: "1.5" },
      { type: "batch_ack", payload: { batch_id: "batch-12", ok: true, last_origin_sequence: 43 } },
      { type: "heartbeat" },
      { type: "heartbeat", message_id: JSON.parse(logged("client", "sent").at(-1)!).message_id },
    ]);
    expect(transcript.client.at(-1)).toBe("closed with 1000");
  });
});
