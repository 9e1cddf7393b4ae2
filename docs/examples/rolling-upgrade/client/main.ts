// The client sends old, current and faulty frames over one connection, and prints what comes back.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import WebSocket from "ws";
import * as protocol from "./protocol/index.js";

const socket = new WebSocket(process.argv[2]!);
await once(socket, "open");

function send(frame: string): void {
  console.log(`sent ${frame}`);
  socket.send(frame);
}

function heartbeat(): protocol.HeartbeatMessage {
  return protocol.makeHeartbeatMessage({ message_id: randomUUID(), payload: { node_id: "laptop" } });
}

const restored: protocol.EventEnvelope = {
  event_id: "event-43",
  type: "TOMBSTONE_REMOVED",
  origin_id: "laptop",
  origin_sequence: 43,
  occurred_at: "2026-03-02T09:29:58Z",
  payload: { file_id: "file-2", name: "résumé.txt" },
};
const key = protocol.makeKeyEnvelopeRecord({ file_id: "file-7", recipient_id: "phone", wrapped_key: "d3JhcHBlZA==" });
// None of the three knows `battery` yet.
const withNewField = { node_id: "laptop", battery: 0.5 };
const messages: protocol.Message[] = [
  { ...heartbeat(), schema_version: "1.0" },
  protocol.makeEventBatchMessage({ message_id: randomUUID(), payload: { batch_id: "batch-12", events: [restored] } }),
  protocol.makeSnapshotChunkMessage({
    message_id: randomUUID(),
    payload: { snapshot_id: "snapshot-3", chunk_index: 0, records: [key] },
  }),
  { ...heartbeat(), schema_version: "1.6", payload: withNewField },
  // Valid here, but newer than the relay.
  protocol.makePurgeTombstoneMessage({ message_id: randomUUID(), payload: { file_id: "file-2" } }),
];
const last = heartbeat();

socket.on("message", (frame: Buffer) => {
  const result = protocol.parseMessage(frame);
  if (!result.ok) return console.log(`dropped: ${result.error.code}`);
  console.log(`received ${protocol.encodeMessage(result.value)}`);
  if (result.value.type === "heartbeat" && result.value.message_id === last.message_id) socket.close(1000);
});

for (const message of messages) send(protocol.encodeMessage(message));
// `encodeMessage` would refuse to write these two.
send(JSON.stringify({ ...heartbeat(), schema_version: "2.0" }));
send('{"type": "heartbeat", ');
send(protocol.encodeMessage(last));

const [status] = await once(socket, "close");
console.log(`closed with ${status}`);
